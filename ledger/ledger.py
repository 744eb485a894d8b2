"""The ledger of all campaigns in one store: making one, reading it, and writing to it exactly once."""

import secrets
from collections.abc import Callable
from typing import Any

from ledger.book import Book
from ledger.chain import canonical, digest
from ledger.chance import Below
from ledger.draft import Draft
from ledger.entry import Entry
from ledger.record import Record
from ledger.refusals import Invalid, Missing, Stale
from ledger.rows import Retry, cut_off, decoded, entries_stream, retries_stream
from ledger.rule import Body
from ledger.rules.core.setup import TITLE
from ledger.seat import GM_SEAT, Seat
from ledger.shelf import Shelf, Volume
from ledger.store import Conflict, Row, Store

CAMPAIGNS = "campaigns"
Work = Callable[[Draft], Any]
"""Plays acts on a draft. It runs again if another writer got in first. What it returns must be JSON."""


class Listing(Record):
    id: str
    name: str


class RetryKey(Record):
    key: str
    request: bytes  # whatever makes two requests the same one


class Written(Record):
    book: Book
    entries: list[Entry]
    result: Any


class Ledger:
    def __init__(self, store: Store, below: Below = secrets.randbelow) -> None:
        self.store = store
        self.shelf = Shelf(store)
        self._below = below

    def campaigns(self) -> list[Listing]:
        return [decoded(row, Listing) for row in self.store.read(CAMPAIGNS)]

    def create(
        self, fields: Body, work: Work | None = None, *, beside: Callable[[str], list[Row]] = lambda id: []
    ) -> Book:
        """A new campaign, stored at once with whatever `work` plays in it and the rows that go `beside` it."""
        draft = Draft(Book(new_campaign_id()), GM_SEAT, self._below)
        draft.play({**fields, "type": "create_campaign"})
        if work:
            work(draft)
        id = draft.book.id
        self.enlist(Listing(id, draft.campaign[TITLE]), [*_rows(draft), *beside(id)])
        return self.open(id)

    def enlist(self, listing: Listing, rows: list[Row]) -> None:
        """Store a campaign's first rows together with its place in the list. Conflict: some are there already."""
        last = max((row.version for row in self.store.read(CAMPAIGNS)), default=0)
        while True:
            try:
                return self.store.append([*rows, Row(CAMPAIGNS, last + 1, "campaign", canonical(listing))])
            except Conflict:
                if not (newer := self.store.read(CAMPAIGNS, last)):
                    raise
                last = newer[-1].version

    def volume(self, id: str) -> Volume:
        volume = self.shelf.get(id) if is_campaign_id(id) else None
        if volume is None:
            raise Missing("no_campaign", "There is no such campaign.")
        return volume

    def open(self, id: str) -> Book:
        return self.volume(id).newest_book()

    def write(
        self,
        id: str,
        seat: Seat,
        work: Work,
        *,
        retry: RetryKey | None = None,
        if_head: int | None = None,
        just_read: Book | None = None,
    ) -> Written:
        """Store all that `work` plays, or nothing. It is durable before anyone can see it.

        `just_read` is the book if this request has already checked it against the store.
        """
        volume = self.volume(id)
        beaten_at = None
        with volume.turn():
            while True:
                book = just_read if just_read is volume.book and beaten_at is None else volume.newest_book()
                if book.seq == beaten_at:  # so it was no other writer that was in the way
                    raise cut_off(book.seq + 1)
                if retry and (first_reply := _first_reply(volume, seat, retry)):
                    return first_reply
                if if_head is not None and if_head != book.seq:
                    raise Stale("stale", f"The campaign is at entry {book.seq}, not {if_head}. Read it again.")
                try:
                    return self._attempt(volume, Draft(book, seat, self._below), work, retry)
                except Conflict:
                    beaten_at = book.seq

    def _attempt(self, volume: Volume, draft: Draft, work: Work, retry: RetryKey | None) -> Written:
        result = work(draft)
        if not draft.decided:
            return Written(draft.book, [], result)
        rows, first, kept = _rows(draft), draft.book.seq + 1, None
        if retry:
            kept = Retry(_retry_id(draft.seat, retry), digest(retry.request), first, draft.timeline.seq, result)
            rows.append(Row(retries_stream(volume.id), first, "retry", canonical(kept)))
        self.store.append(rows)
        if kept:
            volume.retries[kept.key] = kept
        volume.publish(draft.book.extended(draft.decided), rows[len(draft.stored) - 1])
        return Written(volume.book, [entry for entry, _ in draft.decided], result)


def new_campaign_id() -> str:
    return secrets.token_hex(6)


def is_campaign_id(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _rows(draft: Draft) -> list[Row]:
    stream = entries_stream(draft.book.id)
    return [Row(stream, seq, "entry", stored) for seq, stored in enumerate(draft.stored, draft.book.seq + 1)]


def _retry_id(seat: Seat, retry: RetryKey) -> str:
    return digest(canonical([seat.id, retry.key]))


def _first_reply(volume: Volume, seat: Seat, retry: RetryKey) -> Written | None:
    kept = volume.retries.get(_retry_id(seat, retry))
    if kept is None:
        return None
    if kept.request != digest(retry.request):
        raise Invalid("retry_key_reused", "That Idempotency-Key was used for another request. Use a new key.")
    return Written(volume.book, volume.book.entries(kept.first, kept.last), kept.result)
