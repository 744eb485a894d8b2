"""What differs between two views of the same thing, from what to what."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ledger.record import Record

Whose = Literal["character", "player", "table"]


class Change(Record, rename={"was": "from", "now": "to"}):
    kind: Whose
    of: str
    what: str  # a path in the view, such as fate.count or weapons.mp5.loaded
    was: Any
    now: Any
    text: str


def changes(kind: Whose, of: str, name: str, before: Any, after: Any) -> list[Change]:
    if before == after:
        return []
    found = _differences(msgspec.to_builtins(before), msgspec.to_builtins(after), (), ())
    return [
        Change(kind, of, ".".join(path), was, now, f"{' '.join((name, *words))}: {_said(was)} → {_said(now)}")
        for path, words, was, now in found
    ]


def _differences(
    was: Any, now: Any, path: tuple[str, ...], words: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], Any, Any]]:
    if was == now:
        return
    old, new = _members(was), _members(now)
    if old is None or new is None:
        yield path, words, was, now
        return
    for key in old | new:
        # A thing in a list is told by its name, unless it is what comes or goes.
        item = isinstance(now, list | tuple)
        said = (key.replace("_", " "),) if not item else (_said(new[key]),) if key in old and key in new else ()
        yield from _differences(old.get(key), new.get(key), (*path, key), (*words, *said))


def _members(value: Any) -> dict[str, Any] | None:
    """Things in a list go by their id, and slots by their place."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value):
        return {item.get("id", str(place)): item for place, item in enumerate(value, 1)}
    return None


def _said(value: Any) -> str:
    match value:
        case None | [] | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case dict():
            return str(value.get("name") or ", ".join(f"{key} {_said(each)}" for key, each in value.items() if each))
        case list() | tuple():
            return ", ".join(map(_said, value))
    return str(value)
