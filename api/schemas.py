"""The marshmallow schemas of acts, made from what the rules declare."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import inspect

from ledger.names import unknown
from ledger.refusals import Invalid
from ledger.rule import ACTS, Body
from ledger.rules.core.setup import choices_type

KINDS_OF_CONTROL = ("Cc", "Cs")


class Words(fields.String):
    """Text without its outer spaces. A name is one line; neither holds control characters."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs).strip()
        allowed = "\n\r\t" if self.metadata.get("long") else ""
        if not text.isprintable() and any(
            unicodedata.category(letter) in KINDS_OF_CONTROL and letter not in allowed for letter in set(text)
        ):
            raise ValidationError("Must not hold control characters" + ("." if allowed else " or line breaks."))
        return text


class Flag(fields.Boolean):
    """Only true and false: the stock field would read "no" and 0 too."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Day(fields.Date):
    """Checked as a date and kept as JSON."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return super()._deserialize(value, attr, data, **kwargs).isoformat()


class Either(fields.Field[Any]):
    """The first of its options that fits."""

    def __init__(self, options: list[fields.Field[Any]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = options

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        for option in self.options:
            try:
                return option.deserialize(value)
            except ValidationError:
                continue
        raise ValidationError(self.metadata.get("description", "Not a valid value."))


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """A field's type without its marks and its "or null", and those as a dictionary."""
    if isinstance(kind, inspect.Metadata):
        inner, marks = unwrapped(kind.type)
        return inner, marks | (kind.extra_json_schema or {}) | (kind.extra or {})
    if isinstance(kind, inspect.UnionType) and kind.includes_none:
        rest = tuple(each for each in kind.types if not isinstance(each, inspect.NoneType))
        inner, marks = unwrapped(rest[0] if len(rest) == 1 else inspect.UnionType(rest))
        return inner, marks | {"nullable": True}
    return kind, {}


def _field(declared: inspect.Type, required: bool = False) -> fields.Field[Any]:  # noqa: C901 - one case a type
    kind, marks = unwrapped(declared)
    common: dict[str, Any] = {"required": required, "allow_none": marks.pop("nullable", False), "metadata": marks}
    match kind:
        case _ if marks.get("rules"):
            return fields.Nested(record_schema(choices_type()), **common)
        case inspect.StrType(pattern=str(pattern)):
            return Words(validate=validate.Regexp(pattern), **common)
        case inspect.StrType():
            return Words(validate=_length(kind.min_length, kind.max_length), **common)
        case inspect.IntType():
            return fields.Integer(strict=True, validate=validate.Range(kind.ge, kind.le), **common)
        case inspect.BoolType():
            return Flag(**common)
        case inspect.DateType():
            return Day(**common)
        case inspect.LiteralType():
            return Words(validate=validate.OneOf(kind.values), **common)
        case inspect.VarTupleType():
            return fields.List(_field(kind.item_type), validate=_length(kind.min_length, kind.max_length), **common)
        case inspect.DictType():
            size = _length(kind.min_length, kind.max_length)
            return fields.Dict(_field(kind.key_type), _field(kind.value_type), validate=size, **common)
        case inspect.StructType():
            return fields.Nested(record_schema(kind.cls), **common)
        case inspect.UnionType():
            return Either([_field(each) for each in kind.types], **common)
    raise TypeError(f"No schema field for {kind}")


def _length(least: int | None, most: int | None) -> validate.Length | None:
    return None if least is None and most is None else validate.Length(least, most)


def declared_fields(record: type[msgspec.Struct]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _fields(record: type[msgspec.Struct]) -> dict[str, fields.Field[Any]]:
    return {field.name: _field(field.type, field.required) for field in declared_fields(record)}


@cache
def record_schema(record: type[msgspec.Struct]) -> type[Schema]:
    return Schema.from_dict(dict(_fields(record)), name=record.__name__)


@cache
def act_schema(name: str) -> Schema:
    """The act's own fields, and those that other rules add to it."""
    kind = ACTS[name]
    merged: dict[str, fields.Field[Any]] = {"type": Words(required=True, validate=validate.Equal(name))}
    for each in kind.fields:
        merged |= _fields(each.record)
    return Schema.from_dict(dict(merged), name=kind.record.__name__)()


def offered_acts() -> list[str]:
    return [name for name, kind in ACTS.items() if kind.offered]


def read_act(given: object) -> Body:
    """An act as a client sent it, checked."""
    name = given.get("type") if isinstance(given, dict) else None
    if not isinstance(name, str):
        raise Invalid("invalid", "An act is an object with a “type”, such as add_player.", field="type")
    if name not in ACTS or not ACTS[name].offered:
        raise unknown("act", name[:50].encode(errors="replace").decode(), offered_acts(), "type")
    return checked(act_schema(name), given)


def read_campaign(given: object) -> Body:
    """The fields that start a campaign, checked."""
    return checked(
        act_schema("create_campaign"), {**given, "type": "create_campaign"} if isinstance(given, dict) else given
    )


def checked(schema: Schema, given: Any) -> Body:
    try:
        body: Body = schema.load(given)
    except ValidationError as fault:
        errors = dict(_flat(fault.messages))
        refusal = Invalid("invalid", " ".join(f"{path}: {' '.join(said)}" for path, said in list(errors.items())[:5]))
        refusal.errors = errors
        raise refusal from None
    return body


def _flat(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _flat(inner, path if key == "_schema" else (*path, str(key)))
    else:
        yield ".".join(path).encode(errors="replace").decode()[:300] or "body", list(messages)
