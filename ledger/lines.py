"""An entry as one line of JSON, as exports and backups hold it.

The line is the entry's public part with two more fields: `hash`, and `sealed`, which has an item
for each of its `seals`: the part itself, or null where it is withheld.
"""

import json
from collections.abc import Callable
from typing import Any

import msgspec

from ledger.chain import canonical, digest
from ledger.refusals import Damaged
from ledger.seat import Audience

Line = dict[str, Any]


def entry_line(stored: bytes, may_open: Callable[[Audience], bool]) -> bytes:
    """Made from the stored bytes, since an entry that was decoded may have gained fields."""
    hash, public, *parts = stored.split(b"\n")
    shown = (part if may_open(msgspec.json.decode(part)["audience"]) else b"null" for part in parts)
    return b'%b,"sealed":[%b],"hash":"%b"}\n' % (public[:-1], b",".join(shown), hash)


def parse(text: bytes) -> Line | None:
    """Spacing and the order of fields are free. Whatever two readers could read differently is not."""
    strict = msgspec.json.decode
    try:
        line = json.loads(text, object_pairs_hook=_each_field_once, parse_float=strict, parse_constant=strict)
        canonical(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    return line if isinstance(line, dict) else None


def _each_field_once(fields: list[tuple[str, Any]]) -> Line:
    if len(unique := dict(fields)) < len(fields):
        raise ValueError("a field is there twice")
    return unique


def stored_entry(line: Line | None, seq: int, previous: str) -> tuple[str, bytes]:
    """The hash and stored bytes of the line that should stand at `seq`. A withheld part stays `null`."""
    if line is None:
        raise Damaged(seq, "cannot be read: its line was changed or cut short")
    public = canonical({field: value for field, value in line.items() if field not in ("hash", "sealed")})
    hash, seals, sealed = digest(previous.encode() + public), line.get("seals"), line.get("sealed")
    if type(line.get("seq")) is int and line["seq"] != seq:
        raise Damaged(seq, f"is missing or out of place: entry {line['seq']} stands there")
    if hash != line.get("hash"):
        raise Damaged(seq, "does not match its hash: it was changed")
    if not (isinstance(seals, list) and isinstance(sealed, list) and len(seals) == len(sealed)):
        raise Damaged(seq, "has gained or lost a sealed part")
    parts = [canonical(part) for part in sealed]
    if any(part != b"null" and digest(part) != seal for part, seal in zip(parts, seals, strict=True)):
        raise Damaged(seq, "has a sealed part that was changed")
    return hash, b"\n".join([hash.encode(), public, *parts])
