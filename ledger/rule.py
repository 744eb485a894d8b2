"""What a rule is: its acts, and the ways it meets other rules.

Rules register as they are imported, and run in that order. Every rule always folds; off, it does nothing else.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from ledger.campaign import Campaign, Part
from ledger.event import Event, Events
from ledger.fields import GM_ONLY, Seq, Text, about
from ledger.record import Record
from ledger.refusals import Forbidden
from ledger.table import Table

A = TypeVar("A", bound="Act")
E = TypeVar("E", bound=Event)
F = TypeVar("F")
S = TypeVar("S", bound=Record)
Body = dict[str, Any]
"""An act as JSON, once its schema has passed it."""


class Act(Record, kw_only=True):
    """What someone asks for. A subclass declares the fields; its docstring is shown to users."""

    note: Text | None = None
    answers: Annotated[Seq, about("Refuse the act unless this entry still waits for the character.")] | None = None


class Sender(Record):
    """Who may send an act besides the GM, who may send any."""

    text: str
    check: Callable[[Table, Any], None]


def _nobody(table: Table, act: Act) -> None:
    raise Forbidden("gm_only", "Only the GM may do that.")


GM = Sender("the GM", _nobody)
ANYONE = Sender("the GM or any player", lambda table, act: None)


class Fields:
    """The fields that one rule gives an act."""

    def __init__(self, rule: "Rule", record: type[Record]) -> None:
        self.rule = rule
        self.record = record

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {field.name: field.default for field in msgspec.structs.fields(self.record)}

    @cached_property
    def gm_only(self) -> list[str]:
        return [field.name for field in msgspec.structs.fields(self.record) if _has_mark(field.type, GM_ONLY)]


def _has_mark(hint: Any, mark: msgspec.Meta) -> bool:
    inner = getattr(hint, "__args__", ())
    return mark in getattr(hint, "__metadata__", ()) or any(_has_mark(each, mark) for each in inner)


class ActType(Record):
    name: str
    rule: "Rule"
    record: type[Act]
    by: Sender
    decide: Callable[[Table, Any], Events]
    offered: bool  # False: only the ledger's own code sends it

    @property
    def fields(self) -> list[Fields]:
        """Its own first, then those that other rules add."""
        return FIELDS[self.name]


class Hook(Generic[F]):
    """A place where rules add functions of type F: terms, guards, or steps that shape a roll."""

    def __init__(self) -> None:
        self.added: list[tuple[Rule | None, F]] = []  # None runs even when its rule is off

    def of(self, campaign: Campaign) -> list[F]:
        on = campaign[ON]
        return [function for rule, function in self.added if rule is None or rule in on]


class Slot(Hook[F]):
    """A hook with one filler: the last rule that is on."""

    def filler(self, campaign: Campaign) -> F:
        return self.of(campaign)[-1]


RULES: list["Rule"] = []
ACTS: dict[str, ActType] = {}
FIELDS: defaultdict[str, list[Fields]] = defaultdict(list)
GUARDS: defaultdict[type[Act], Hook[Callable[[Table, Any], None]]] = defaultdict(Hook)
REACTIONS: defaultdict[type[Event], Hook[Callable[[Table, Any], Events]]] = defaultdict(Hook)
FOLDS: defaultdict[type[Event], list[Callable[[Campaign, Any], Campaign]]] = defaultdict(list)

CHOICES = Part[Mapping[str, Any]]({})
"""The campaign's rules as JSON, with every default written out."""
ON = Part[frozenset["Rule"]](frozenset())
SETTINGS = Part[Mapping["Rule", Any]]({})


class Rule:
    def __init__(self, title: str, *, needs: Callable[[Mapping[str, Any]], bool] = lambda choices: True) -> None:
        self.title = title
        self.needs = needs
        RULES.append(self)

    def chosen(self, choices: Mapping[str, Any]) -> bool:
        return self.needs(choices)

    def is_on(self, campaign: Campaign) -> bool:
        return self in campaign[ON]

    def act(
        self, name: str, record: type[A], *, by: Sender, offered: bool = True
    ) -> Callable[[Callable[[Table, A], Events]], Callable[[Table, A], Events]]:
        """Declare an act. Its function refuses it or yields events, each folded before the function goes on."""
        FIELDS[name].insert(0, Fields(self, record))
        return _calling(lambda decide: ACTS.update({name: ActType(name, self, record, by, decide, offered)}))

    def extends(self, *acts: str) -> Callable[[type[S]], type[S]]:
        """Add optional fields to other rules' acts. `table.asked` reads them."""

        def extend(record: type[S]) -> type[S]:
            for name in acts:
                FIELDS[name].append(Fields(self, record))
            return record

        return extend

    def guards(self, act: type[A]) -> Callable[[Callable[[Table, A], None]], Callable[[Table, A], None]]:
        """Refuse an act before it is decided. `Act` itself guards them all."""
        return self.adds(GUARDS[act])

    def after(
        self, event: type[E], *, even_off: bool = False
    ) -> Callable[[Callable[[Table, E], Events]], Callable[[Table, E], Events]]:
        """React to an event with more events in the same entry."""
        return self.adds(REACTIONS[event], even_off=even_off)

    def folds(self, event: type[E]) -> Callable[[Callable[[Campaign, E], Campaign]], Callable[[Campaign, E], Campaign]]:
        """Keep this rule's part in step with another rule's event."""
        return _calling(FOLDS[event].append)

    def adds(self, hook: Hook[F], *, even_off: bool = False) -> Callable[[F], F]:
        return _calling(lambda function: hook.added.append((None if even_off else self, function)))


class HouseRule(Rule, Generic[S]):
    """A rule that a campaign switches on by putting `key`, with its settings, among its rules."""

    def __init__(
        self, key: str, title: str, settings: type[S], *, needs: Callable[[Mapping[str, Any]], bool] = lambda _: True
    ) -> None:
        super().__init__(title, needs=needs)
        self.key = key
        self.settings_type = settings

    def chosen(self, choices: Mapping[str, Any]) -> bool:
        return self.key in choices and self.needs(choices)

    def settings(self, campaign: Campaign) -> S:
        """As last chosen, also while the rule is off."""
        chosen: S | None = campaign[SETTINGS].get(self)
        return chosen or self.settings_type()


def house_rules() -> list[HouseRule[Any]]:
    return [rule for rule in RULES if isinstance(rule, HouseRule)]


def choose(campaign: Campaign, choices: Mapping[str, Any]) -> Campaign:
    settings = {
        rule: msgspec.convert(choices[rule.key], rule.settings_type) for rule in house_rules() if rule.key in choices
    }
    return (
        campaign.put(CHOICES, choices)
        .put(ON, frozenset(rule for rule in RULES if rule.chosen(choices)))
        .put(SETTINGS, {**campaign[SETTINGS], **settings})
    )


def fold(campaign: Campaign, event: Event) -> Campaign:
    campaign = event.fold(campaign)
    for follow in FOLDS.get(type(event), ()):
        campaign = follow(campaign, event)
    return campaign


def _calling(register: Callable[[Any], object]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        register(function)
        return function

    return decorate
