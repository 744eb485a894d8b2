"""The kinds of field that acts are made of. Schemas, OpenAPI and the pages' forms all read these marks."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta

from ledger import limits

T = TypeVar("T")


def about(description: str) -> Meta:
    return Meta(description=description)


def names(kind: str) -> Meta:
    """The field names something of this kind, so a form can offer the choices."""
    return Meta(extra={"names": kind})


GM_ONLY = Meta(extra={"gm_only": True})

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.NOTE_LENGTH, extra={"long": True})]
Words = Annotated[str, Meta(min_length=1, max_length=limits.NOTE_LENGTH, extra={"long": True})]
Ref = Annotated[str, Meta(min_length=1, max_length=limits.REF_LENGTH)]

Rating = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Seq = Annotated[int, Meta(ge=1, le=2**53), names("entry")]
SessionNumber = Annotated[int, Meta(ge=1, le=limits.SESSION_NUMBER)]

Many = Annotated[tuple[T, ...], Meta(max_length=limits.LIST_ITEMS)]
Some = Annotated[tuple[T, ...], Meta(min_length=1, max_length=limits.LIST_ITEMS)]
FEW = Meta(max_length=limits.LIST_ITEMS)

PlayerRef = Annotated[Ref, names("player")]
CharacterRef = Annotated[Ref, names("character")]
AspectRef = Annotated[Ref, names("aspect")]
ZoneRef = Annotated[Ref, names("zone")]
WeaponRef = Annotated[Ref, names("weapon")]
SkillRef = Annotated[Name, names("skill")]
TrackRef = Annotated[Name, names("track")]
ZonePair = Annotated[tuple[ZoneRef, ...], Meta(min_length=2, max_length=2)]

RuleChoices = Annotated[dict[str, Any], Meta(extra={"rules": True})]
"""Its shape depends on which rules exist: see `ledger.rules.core.setup.choices_type`."""
