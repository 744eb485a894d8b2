"""How a roll came out. Shifts below 0 fail, 0 ties, 1 or 2 succeed, and 3 or more succeed with style."""

from collections.abc import Callable
from typing import Annotated, Literal

from ledger.campaign import Campaign
from ledger.event import Event, Events
from ledger.fields import FEW, GM_ONLY, AspectRef, CharacterRef, Count, about
from ledger.names import Names
from ledger.record import Record
from ledger.rule import Act, Hook
from ledger.rules.core.characters import Character
from ledger.rules.fate.aspects import boost
from ledger.rules.fate.rolls import ROLLS, Roll
from ledger.table import Table
from ledger.words import counted

Outcome = Literal["fail", "tie", "success", "style"]
STYLE = 3


def outcome_of(shifts: int) -> Outcome:
    return "fail" if shifts < 0 else "tie" if shifts == 0 else "success" if shifts < STYLE else "style"


class Resolve(Act):
    """Close a roll and apply its outcome."""

    character: CharacterRef
    boost: Annotated[bool, about("An attack with style trades one shift for a boost.")] = False
    split: Annotated[dict[CharacterRef, Count], FEW, about("Each target's share of a divided attack.")] | None = None
    at_cost: Annotated[bool, GM_ONLY, about("A failure becomes a success at a serious cost.")] = False
    aspect: Annotated[AspectRef, GM_ONLY, about("The hidden aspect that is discovered.")] | None = None
    force: Annotated[bool, about("Push through: past a harmful obstacle, or a contest's absent side.")] = False


class RollResolved(Event, tag="roll.resolved"):
    character: str
    target: str | None
    outcome: Outcome
    shifts: int
    at_cost: bool = False

    def fold(self, campaign: Campaign) -> Campaign:
        return campaign.set(ROLLS, self.character, None)

    def text(self, names: Names) -> str:
        verb = {"fail": "fails", "tie": "ties", "success": "succeeds", "style": "succeeds with style"}[self.outcome]
        against = f" against {names.character(self.target)}" if self.target else ""
        margin = f", by {counted(abs(self.shifts), 'shift')}" if self.shifts else ""
        cost = ", but gets there at a cost" if self.at_cost else ""
        return f"{names.character(self.character)} {verb}{against}{margin}{cost}."


class Verdict(Record):
    roll: Roll
    roller: Character
    act: Resolve
    shifts: int  # against the highest opposition

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.shifts)

    @property
    def achieved(self) -> bool:
        """A tie or better, or a failure that the GM lets through at a cost."""
        return self.shifts >= 0 or self.act.at_cost


BOOSTED = Hook[Callable[[Table, Roll, Character, str], Events]]()
"""After someone in a roll has earned the boost with this id."""


def earn_boost(table: Table, roll: Roll, earner: Character) -> Events:
    earned = boost(table, earner)
    yield earned
    for boosted in BOOSTED.of(table):
        yield from boosted(table, roll, earner, earned.aspect)
