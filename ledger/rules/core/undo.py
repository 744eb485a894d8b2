"""Undo appends. It is allowed only if every later entry would have come out the same without the undone one."""

from collections.abc import Callable
from typing import Annotated

from ledger import limits
from ledger.campaign import Campaign, When
from ledger.chance import RecordedChance
from ledger.decide import Decision, decide
from ledger.entry import SEALED, Entry
from ledger.event import Events
from ledger.fields import Seq, Text, about
from ledger.refusals import Forbidden, Invalid, Refusal, Refused
from ledger.rule import ANYONE, Act, Hook, Rule
from ledger.seat import Seat
from ledger.table import Table
from ledger.timeline import EntryUndone, Step, Timeline, undoes

rule = Rule("undo")
BLOCKERS = Hook[Callable[[Campaign, Entry, Entry], bool]]()
"""Does the later entry (the second) keep the first from being undone, even if it would come out the same?"""


class Undo(Act):
    """Take an entry back. It stays in the history, marked as undone."""

    entry: Annotated[Seq, about("By default, the sender's latest that stands.")] | None = None
    reason: Annotated[Text, about("Needed if the entry rolled, moved cards, revealed or spent.")] | None = None


@rule.act("undo", Undo, by=ANYONE)
def undo(table: Table, act: Undo) -> Events:
    target = _named(table, act.entry) if act.entry else _latest(table)
    _check_sender(table, target, act.reason)
    _check_later_entries(table.timeline, target)
    yield EntryUndone(target.seq, act.reason, target.sealed[0].audience if target.act == SEALED else None)


def _in_reach(timeline: Timeline) -> tuple[Step, ...]:
    return timeline.steps[1:]


def _latest(table: Table) -> Entry:
    for step in reversed(_in_reach(table.timeline)):
        if step.stands and step.entry.by == table.seat.id:
            return step.entry
    raise Refused("nothing_to_undo", "You have no recent entry to undo.")


def _named(table: Table, seq: int) -> Entry:
    timeline = table.timeline
    if seq > timeline.seq:
        raise Invalid("out_of_range", f"This campaign has entries 1 to {timeline.seq}.", field="entry")
    if seq == 1:
        raise Refused("cannot_undo", "The start of the campaign cannot be undone.")
    if seq <= timeline.seq - limits.UNDO_REACH:
        raise Refused("out_of_reach", f"Undo reaches {limits.UNDO_REACH} entries back. Make a correction instead.")
    step = timeline.since(seq)[0]
    if not table.seat.is_gm and step.entry.by != table.seat.id:
        raise Forbidden("not_yours", "A player may undo only their own entry.")
    if undoes(step.entry.every_event()):
        raise Refused("cannot_undo", "An undo cannot be undone. Record the act again.")
    if not step.stands:
        raise Refused("already_undone", f"Entry {seq} is already undone.")
    return step.entry


def _check_sender(table: Table, target: Entry, reason: str | None) -> None:
    weight = next((event.commits for event in target.every_event() if event.commits), None)
    if table.seat.is_gm:
        if weight and not reason:
            raise Invalid("reason_needed", f"That entry {weight}, so undoing it needs a reason.", field="reason")
    elif weight:
        raise Forbidden("gm_only", f"That entry {weight}, so only the GM can undo it.")
    elif any(_seems_to_stand(step, table.seat) for step in table.timeline.since(target.seq)[1:]):
        raise Forbidden("gm_only", "Play has moved on since that entry, so only the GM can undo it.")


def _seems_to_stand(step: Step, seat: Seat) -> bool:
    """Whether another's secret entry was undone is a secret too."""
    return step.stands or step.entry.seen_by(seat).act == SEALED


def _check_later_entries(timeline: Timeline, target: Entry) -> None:
    campaign = timeline.before(target.seq).campaign
    for step in timeline.since(target.seq)[1:]:
        later = step.entry
        if not step.stands:
            continue
        blocked = any(blocks(campaign, target, later) for blocks in BLOCKERS.of(campaign))
        again = None if blocked else _decided_again(Timeline((Step(target, campaign.at(later.seq - 1)),)), later)
        if again is None:
            # Why it would differ can depend on a secret, so only the entry is named.
            act = later.body["type"].replace("_", " ")
            detail = f"Entry {later.seq} ({act}) depends on entry {target.seq}. Undo it first, or make a correction."
            raise Refused("undo_conflict", detail, choices=[str(later.seq)])
        campaign = again


def _decided_again(timeline: Timeline, entry: Entry) -> Campaign | None:
    """The state after the entry, if it comes out as it did."""
    chance = RecordedChance(entry.sealed[-1].data.rolled, entry.sealed[0].data.ids)
    try:
        again = decide(timeline, entry.body, entry.seat, chance)
    except Refusal:
        return None
    same = tuple(again.events) == entry.every_event() and again.when == When(entry.arc, entry.session, entry.scene)
    return again.campaign if same and _sealed_alike(again, entry) else None


def _sealed_alike(again: Decision, entry: Entry) -> bool:
    """Who may see an entry is fixed, so it must not turn out to have told or kept a secret wrongly."""
    sealed = sorted(sorted(part.audience) for part in entry.sealed for _ in part.data.events)
    return sealed == sorted(sorted(set(secret.audience)) for secret in again.secrets if secret)
