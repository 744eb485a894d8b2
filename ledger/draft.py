"""Entries that are decided but not stored yet. Dropping a draft changes nothing."""

import secrets
from collections.abc import Sequence

import ledger.rules  # noqa: F401 - importing a rule registers it
from ledger import chain
from ledger.book import Book
from ledger.campaign import Campaign
from ledger.chance import Below, Chance
from ledger.clock import now
from ledger.decide import decide
from ledger.entry import Entry
from ledger.refusals import Invalid, for_each_act
from ledger.rule import Body
from ledger.sealing import seal
from ledger.seat import Seat


class Draft:
    def __init__(self, book: Book, seat: Seat, below: Below = secrets.randbelow) -> None:
        self.book = book
        self.seat = seat
        self.timeline = book.timeline
        self.decided: list[tuple[Entry, Campaign]] = []
        self.stored: list[bytes] = []
        self._below = below

    @property
    def campaign(self) -> Campaign:
        return self.timeline.campaign

    def play(self, body: Body, *, seat: Seat | None = None, may_roll: bool = True) -> Entry:
        """Decide one more act. If it is refused, the draft is as it was."""
        seat, chance = seat or self.seat, Chance(self._below, may_roll=may_roll)
        decision = decide(self.timeline, body, seat, chance)
        entry, stored = chain.link(seal(decision, body, seat, chance, now()), self.timeline.hash)
        self.timeline = self.timeline.then(entry, decision.campaign)
        self.decided.append((entry, self.campaign))
        self.stored.append(stored)
        return entry

    def play_batch(self, bodies: Sequence[Body]) -> None:
        """Only the last act may use chance. Otherwise a sender could make a bad roll fail the batch, and try again."""

        def play(place: int) -> None:
            if bodies[place]["type"] == "undo":
                raise Invalid("undo_in_batch", "An undo cannot be part of a batch. Send it by itself.")
            self.play(bodies[place], may_roll=place == len(bodies) - 1)

        for_each_act(range(len(bodies)), play)

    def preview(self) -> Book:
        """The book as it would be."""
        return self.book.fork().extended(self.decided)
