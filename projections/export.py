"""A campaign's record as one seat may see it, in a form that verifies without the other seats' secrets."""

from collections.abc import Iterator
from itertools import islice

from ledger import chain
from ledger.book import Book
from ledger.lines import entry_line
from ledger.refusals import Damaged
from ledger.rows import entries_stream
from ledger.seat import Seat
from ledger.store import Store

LINES_A_CHUNK = 200


def export(store: Store, book: Book, seat: Seat) -> Iterator[bytes]:
    """JSON Lines up to the book's head, in chunks."""
    lines = _lines(store, book, seat)
    while chunk := b"".join(islice(lines, LINES_A_CHUNK)):
        yield chunk


def _lines(store: Store, book: Book, seat: Seat) -> Iterator[bytes]:
    rows, previous = store.scan(entries_stream(book.id)), ""
    for seq in range(1, book.seq + 1):
        if (row := next(rows, None)) is None:
            raise Damaged(seq, "is missing")
        # Checked again, since a changed audience would hand a secret to the wrong seat.
        previous = chain.read(row.state, seq, previous).hash
        yield entry_line(row.state, seat.hears)
