"""An entry's bytes and the hash chain over them.

Stored, an entry is lines: its hash, its public part, then each sealed part, in canonical JSON.
The hash covers the hash before it and the public part, which holds a digest of each sealed part.
"""

from functools import cache, reduce
from hashlib import sha256
from operator import or_
from typing import Any

import msgspec

from ledger.entry import Entry, Sealed, StoredEntry
from ledger.event import event_types
from ledger.record import replace
from ledger.refusals import Damaged

canonical = msgspec.json.Encoder(order="sorted").encode


def digest(text: bytes) -> str:
    return sha256(text).hexdigest()


def link(entry: Entry, previous: str) -> tuple[Entry, bytes]:
    """The entry with its hash, and the bytes to store."""
    parts = [canonical(part) for part in entry.sealed]
    entry = replace(entry, seals=tuple(map(digest, parts)))
    public = canonical(replace(entry, sealed=()))
    hash = digest(previous.encode() + public)
    return replace(entry, hash=hash), b"\n".join([hash.encode(), public, *parts])


def read(stored: bytes, seq: int, previous: str) -> Entry:
    """The entry that should stand at `seq`, after the hash `previous`."""
    read_public, read_part = _decoders()
    try:
        written, _, rest = stored.partition(b"\n")
        public, *parts = rest.split(b"\n")
        hash = digest(previous.encode() + public)
        if hash.encode() != written:
            raise Damaged(seq, "does not match its hash: it was changed or moved, or an entry before it is gone")
        entry: Entry = read_public(public)
        if entry.seq != seq or entry.seals != tuple(map(digest, parts)):
            raise Damaged(seq, "has a sealed part that was changed or is gone")
        return replace(entry, hash=hash, sealed=tuple(map(read_part, parts)))
    except (ValueError, msgspec.DecodeError) as fault:
        raise Damaged(seq, f"cannot be read by this version of fate-ledger ({fault})") from None


@cache
def _decoders() -> tuple[Any, Any]:
    any_event: Any = reduce(or_, event_types())
    return (
        msgspec.json.Decoder(StoredEntry[any_event]).decode,
        msgspec.json.Decoder(Sealed[any_event]).decode,
    )
