"""The table, the sheets and the list of sessions, now or after an earlier entry."""

import datetime
from typing import TypedDict

import msgspec

from ledger.book import Book
from ledger.record import Record
from ledger.refusals import Invalid, Missing
from ledger.rules.core.characters import SHEET, any_character, cast, retired
from ledger.rules.core.sessions import SESSIONS, Session
from ledger.seat import Seat
from ledger.table import Sight
from ledger.view import TABLE, Shown

SHEETS_KEPT = 64
BYTES_A_KEPT_SHEET = 16_000


class Head(TypedDict):
    seq: int
    hash: str


class Heading(TypedDict):
    """What a table has besides the rules' pieces."""

    id: str
    head: Head


class SessionView(Record):
    number: int
    title: str | None
    date: datetime.date | None
    arc: int
    first: int
    last: int
    open: bool
    absent: list[str]


def table(book: Book, seat: Seat, at: int | None = None) -> Shown:
    sight = Sight(book.at(at), seat)
    heading: Heading = {"id": book.id, "head": {"seq": sight.seq, "hash": book.entry(sight.seq).hash}}
    return {**heading, **TABLE.show(sight, None)}


def sheets(book: Book, seat: Seat, at: int | None = None, *, with_retired: bool = True) -> list[Shown]:
    sight = Sight(book.at(at), seat)
    return SHEET.each(sight, [*cast(sight), *(retired(sight) if with_retired else ())])


def sheet(book: Book, seat: Seat, ref: str, at: int | None = None) -> Shown:
    sight = Sight(book.at(at), seat)
    try:
        return SHEET.show(sight, any_character(sight, ref))
    except Invalid as refusal:
        if refusal.code == "unknown_name":
            raise Missing(refusal.code, refusal.detail, choices=refusal.choices) from None
        raise


def sheet_json(book: Book, seat: Seat, ref: str) -> bytes:
    """The sheet as it stands. A seat that asks again before the next entry gets the same bytes."""
    told = book.told.get((seat.id, ref))
    if told is None:
        told = msgspec.json.encode(sheet(book, seat, ref))
        if len(book.told) < SHEETS_KEPT and len(told) + len(ref) <= BYTES_A_KEPT_SHEET:
            book.told[seat.id, ref] = told
    return told


def sessions(book: Book) -> list[SessionView]:
    return [_session(book, held) for _, held in sorted(book.campaign[SESSIONS].items())]


def session(book: Book, number: int) -> SessionView:
    if number not in book.campaign[SESSIONS]:
        raise Missing("no_session", f"There is no session {number}.")
    return _session(book, book.campaign[SESSIONS][number])


def _session(book: Book, held: Session) -> SessionView:
    span = held.first, held.last or book.seq, held.last is None
    return SessionView(held.number, held.title, held.date, held.arc, *span, sorted(held.absent))
