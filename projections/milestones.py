"""Each milestone, with the changes to sheets that were made after it."""

from ledger.book import Book
from ledger.record import Record, replace
from ledger.seat import Seat
from projections.entries import EntryView
from projections.history import Search, matches

CHANGES_TO_SHEETS = ("character.updated", "aspect.rewritten")


class MilestoneView(Record):
    entry: EntryView
    changes: list[EntryView]


def milestones(book: Book, seat: Seat) -> list[MilestoneView]:
    reached = _standing(book, seat, Search(type="milestone"))
    ends = [*(entry.seq for entry in reached[1:]), None]
    views = []
    for entry, end in zip(reached, ends, strict=False):
        between = Search(after=entry.seq, before=end)
        changes = {
            each.seq: each for kind in CHANGES_TO_SHEETS for each in _standing(book, seat, replace(between, type=kind))
        }
        views.append(MilestoneView(entry, [changes[seq] for seq in sorted(changes)]))
    return views


def _standing(book: Book, seat: Seat, search: Search) -> list[EntryView]:
    return [entry for entry in matches(book, seat, search) if not entry.undone_by]
