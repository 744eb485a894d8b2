"""A campaign's name and its choice of rules, which can change between scenes."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypedDict

import msgspec

from ledger.campaign import WHEN, Campaign, Part
from ledger.event import Event, Events
from ledger.fields import Name, RuleChoices, about
from ledger.names import Names
from ledger.record import Record
from ledger.refusals import Invalid, Refused
from ledger.rule import CHOICES, GM, Act, Rule, choose, house_rules
from ledger.table import Sight, Table
from ledger.view import TABLE
from ledger.words import listed

rule = Rule("the campaign")
Edition = Literal["core", "condensed", "accelerated", "none"]


class Basics(Record):
    edition: Annotated[Edition, about("The edition of Fate, or none for a table that plays another game.")] = "core"
    weapon_ratings: Annotated[bool, about("Weapons add to hits and armor takes from them.")] = False
    table_dice: Annotated[bool, about("Players may enter dice that they rolled at the table.")] = False


TITLE = Part("")
BASICS = Part(Basics())


def plays_fate(choices: Mapping[str, Any]) -> bool:
    return bool(choices["edition"] != "none")


def edition(campaign: Campaign) -> Edition:
    return campaign[BASICS].edition


@cache
def choices_type() -> type[Record]:
    """The basics, and for each house rule a key that holds its settings."""
    house = [(each.key, each.settings_type | msgspec.UnsetType, msgspec.UNSET) for each in house_rules()]
    made: Any = msgspec.defstruct("Rules", house, bases=(Basics,))
    return made  # type: ignore[no-any-return]


def _with_defaults(choices: Mapping[str, Any]) -> dict[str, Any]:
    """Defaults are stored, so that a later release cannot change a running campaign."""
    try:
        chosen = msgspec.convert(choices, choices_type())
    except msgspec.ValidationError as fault:
        raise Invalid("invalid", f"{fault}.", field="rules") from None
    complete: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(chosen, order="sorted"))
    return complete


def _chosen(campaign: Campaign, choices: Mapping[str, Any]) -> Campaign:
    return choose(campaign, choices).put(BASICS, msgspec.convert(choices, Basics))


def _told(choices: Mapping[str, Any]) -> str:
    fate = [f"Fate {choices['edition'].title()}"] if plays_fate(choices) else []
    if fate:
        fate += [key.replace("_", " ") for key in ("weapon_ratings", "table_dice") if choices[key]]
    return listed([*fate, *(each.title for each in house_rules() if each.chosen(choices))] or ["no rules"])


class CampaignCreated(Event, tag="campaign.created"):
    name: str
    rules: RuleChoices

    def fold(self, campaign: Campaign) -> Campaign:
        return _chosen(campaign, self.rules).put(TITLE, self.name)

    def text(self, names: Names) -> str:
        return f"The campaign “{self.name}” begins, with {_told(self.rules)}."


class RulesChanged(Event, tag="rules.changed"):
    rules: RuleChoices

    def fold(self, campaign: Campaign) -> Campaign:
        return _chosen(campaign, self.rules)

    def text(self, names: Names) -> str:
        return f"The rules change: the table plays with {_told(self.rules)}."


class CreateCampaign(Act):
    """Start a campaign."""

    name: Name
    rules: RuleChoices = msgspec.field(default_factory=dict)
    arc: Annotated[Name, about("The first arc's name.")] | None = None


@rule.act("create_campaign", CreateCampaign, by=GM, offered=False)
def create_campaign(table: Table, act: CreateCampaign) -> Events:
    yield CampaignCreated(act.name, _with_defaults(act.rules))


class ChangeRules(Act):
    """Choose the campaign's rules anew, between scenes. A rule that is switched off keeps its data."""

    rules: RuleChoices


@rule.act("change_rules", ChangeRules, by=GM)
def change_rules(table: Table, act: ChangeRules) -> Events:
    if table[WHEN].scene:
        raise Refused("scene_open", "Rules change between scenes. End the scene first.")
    yield RulesChanged(_with_defaults(act.rules))


class CampaignShown(TypedDict):
    name: str
    rules: RuleChoices


@TABLE.piece(rule)
def show(sight: Sight, _: None) -> CampaignShown:
    return {"name": sight[TITLE], "rules": dict(sight[CHOICES])}
