"""Deciding one act: may this seat send it, do the rules allow it, and what follows. Pure, given its chance."""

from typing import Any

import msgspec

from ledger.campaign import WHEN, Campaign, When
from ledger.chance import Chance
from ledger.event import Event, Events, Secret
from ledger.names import HIDDEN
from ledger.record import Record
from ledger.refusals import Forbidden, Invalid, Refused
from ledger.rule import ACTS, GUARDS, REACTIONS, Act, ActType, Body, fold
from ledger.seat import GM_ALONE, VIEWER, Seat
from ledger.table import Table
from ledger.timeline import Timeline


class Decision(Record):
    events: list[Event]
    secrets: list[Secret | None]
    campaign: Campaign
    when: When


def decide(timeline: Timeline, body: Body, seat: Seat, chance: Chance) -> Decision:
    kind, before = ACTS[body["type"]], timeline.campaign
    if seat.id == VIEWER.id:
        raise Forbidden("read_only", "A viewer's key only reads.")
    asked = _read_fields(kind, body, before, seat)
    table, act = Table(timeline, seat, chance, asked), asked[kind.record]
    if not seat.is_gm:
        kind.by.check(table, act)
    for guarded in (Act, kind.record):
        for guard in GUARDS[guarded].of(table):
            guard(table, act)

    events: list[Event] = []
    secrets: list[Secret | None] = []

    def happen(happening: Events) -> None:
        for event in happening:
            table.parts = fold(table, event).parts
            events.append(event)
            secrets.append(_secret(table, event))
            if type(event) in REACTIONS:
                for react in REACTIONS[type(event)].of(table):
                    happen(react(table, event))

    happen(kind.decide(table, act))
    was, now = before[WHEN], table[WHEN]
    # An entry that ends an arc, session or scene belongs to it.
    when = When(was.arc, now.session or was.session, now.scene or was.scene)
    return Decision(events, secrets, table.at(table.seq), when)


def _read_fields(kind: ActType, body: Body, campaign: Campaign, seat: Seat) -> dict[type, Any]:
    asked: dict[type, Any] = {}
    for fields in kind.fields:
        given = [name for name, default in fields.defaults.items() if body.get(name, default) != default]
        own = fields.record is kind.record
        if not (own or given):
            continue
        if campaign.seq and not fields.rule.is_on(campaign):
            needs = kind.name if own else given[0]
            raise Refused("rule_off", f"This campaign plays without {fields.rule.title}, which “{needs}” needs.")
        for name in () if seat.is_gm else fields.gm_only:
            if name in given:
                raise Forbidden("gm_only", f"Only the GM may set “{name}”.")
        try:
            asked[fields.record] = msgspec.convert(body, fields.record)
        except msgspec.ValidationError as fault:
            raise Invalid("invalid", f"{fault}.") from None
    return asked


def _secret(campaign: Campaign, event: Event) -> Secret | None:
    """Whatever happens to a hidden thing is the GM's secret, so no rule can forget to seal it."""
    hidden = campaign[HIDDEN]
    if hidden and any(id in hidden for id in (getattr(event, "aspect", None), *event.characters())):
        return Secret(GM_ALONE)
    return event.secret(campaign)
