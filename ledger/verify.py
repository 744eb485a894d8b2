"""Following a chain from its first entry, and checking receipts against it."""

from collections.abc import Iterable, Iterator

from ledger.lines import Line, stored_entry
from ledger.record import Record
from ledger.refusals import Damaged
from ledger.shelf import checked, entries_stream
from ledger.store import Store


class Receipt(Record):
    """An entry's seq and hash. It vouches for that entry and all before it."""

    seq: int
    hash: str


class Verdict(Record):
    ok: bool
    head: Receipt  # the last entry that follows from the first
    broken_at: int | None
    detail: str


def verdict(hashes: Iterable[str], receipts: Iterable[Receipt] = ()) -> Verdict:
    """`hashes` gives each sound entry's hash in turn, and raises Damaged at the first that is not."""
    head, waiting = Receipt(0, ""), sorted(receipts, key=lambda receipt: -receipt.seq)
    try:
        for seq, hash in enumerate(hashes, 1):
            while waiting and waiting[-1].seq == seq:
                if waiting.pop().hash != hash:
                    raise Damaged(seq, "does not match its receipt: it or an entry before it was rewritten")
            head = Receipt(seq, hash)
        if waiting:
            raise Damaged(head.seq + 1, f"is missing: the record stops short of entry {waiting[0].seq}")
        if not head.seq:
            raise Damaged(1, "is missing")
    except Damaged as damage:
        return Verdict(False, head, damage.seq, damage.detail)
    return Verdict(True, head, None, f"The chain is whole up to entry {head.seq}.")


def stored_hashes(store: Store, campaign: str) -> Iterator[str]:
    """Read afresh: what a server has in memory says nothing of the store."""
    return (entry.hash for entry in checked(store.scan(entries_stream(campaign))))


def exported_hashes(lines: Iterable[Line | None]) -> Iterator[str]:
    hash = ""
    for seq, line in enumerate(lines, 1):
        hash, _ = stored_entry(line, seq, hash)
        yield hash
