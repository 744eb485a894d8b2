"""The newest entries, each with the state that it leaves, as they stand after every undo so far."""

from ledger import limits
from ledger.campaign import BLANK, Campaign
from ledger.entry import Entry
from ledger.event import Event, Secret
from ledger.names import Names
from ledger.record import Record
from ledger.rule import fold
from ledger.seat import Audience


class EntryUndone(Event, tag="entry.undone"):
    entry: int
    reason: str | None = None
    audience: Audience | None = None  # those who could see the entry, if it was wholly secret

    def text(self, names: Names) -> str:
        return f"Entry {self.entry} is undone" + (f": {self.reason}" if self.reason else ".")

    def secret(self, campaign: Campaign) -> Secret | None:
        return Secret(self.audience) if self.audience else None


def undoes(events: tuple[Event, ...] | list[Event]) -> int | None:
    return events[0].entry if events and type(events[0]) is EntryUndone else None


def fold_entry(campaign: Campaign, entry: Entry) -> Campaign:
    campaign = campaign.at(entry.seq)
    for event in entry.every_event():
        campaign = fold(campaign, event)
    return campaign


class Step(Record):
    entry: Entry
    campaign: Campaign
    stands: bool = True  # False for an entry that was undone, and for an undo


class Timeline(Record):
    steps: tuple[Step, ...] = ()

    @property
    def campaign(self) -> Campaign:
        return self.steps[-1].campaign if self.steps else BLANK

    @property
    def seq(self) -> int:
        return self.campaign.seq

    @property
    def hash(self) -> str:
        return self.steps[-1].entry.hash if self.steps else ""

    def then(self, entry: Entry, campaign: Campaign | None = None) -> "Timeline":
        """One entry later. Pass the state that it leaves if deciding has already folded it."""
        target = undoes(entry.every_event())
        if target:
            past = self._without(target)
            return past.adding(Step(entry, past.campaign.at(entry.seq), stands=False))
        return self.adding(Step(entry, campaign or fold_entry(self.campaign, entry)))

    def adding(self, step: Step) -> "Timeline":
        return Timeline((*self.steps[-limits.UNDO_REACH :], step))

    def before(self, seq: int) -> "Timeline":
        return Timeline(self.steps[: seq - self.seq - 1])

    def since(self, seq: int) -> tuple[Step, ...]:
        return self.steps[seq - self.seq - 1 :]

    def _without(self, target: int) -> "Timeline":
        steps = list(self.before(target).steps)
        for step in self.since(target):
            stands, last = step.stands and step.entry.seq != target, steps[-1].campaign
            steps.append(Step(step.entry, fold_entry(last, step.entry) if stands else last.at(step.entry.seq), stands))
        return Timeline(tuple(steps))
