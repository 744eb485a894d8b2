"""Views are put together from a piece of each rule that is on. This is where a view loses its secrets."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar, get_type_hints

from msgspec import Meta

from ledger.campaign import Campaign
from ledger.names import HIDDEN
from ledger.rule import ON, Rule
from ledger.seat import Audience
from ledger.table import Sight

T = TypeVar("T")
Shown = dict[str, Any]
Piece = Callable[[Sight, T], Mapping[str, Any]]
VIEWS: list["View[Any]"] = []


class View(Generic[T]):
    """How one kind of thing is shown. Each piece returns a TypedDict, which also types it in OpenAPI."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.mark = Meta(extra={"view": name})  # Annotated[Shown, VIEW.mark] nests this view in another
        self._pieces: list[tuple[Rule, Piece[T], Callable[[Campaign, T], Audience | None] | None]] = []
        VIEWS.append(self)

    def piece(
        self, rule: Rule, *, to: Callable[[Campaign, T], Audience | None] | None = None
    ) -> Callable[[Piece[T]], Piece[T]]:
        """Add a rule's fields. With `to`, only that audience gets them. A later piece overrides an earlier one."""

        def add(piece: Piece[T]) -> Piece[T]:
            self._pieces.append((rule, piece, to))
            return piece

        return add

    def show(self, sight: Sight, thing: T) -> Shown:
        shown: Shown = {}
        on = sight[ON]
        for rule, piece, audience in self._pieces:
            if rule in on and (audience is None or sight.seat.hears(audience(sight, thing))):
                shown.update(piece(sight, thing))
        return shown

    def each(self, sight: Sight, things: Iterable[T]) -> list[Shown]:
        """Those of the things that the seat may know of."""
        hidden = () if sight.seat.is_gm else sight[HIDDEN]
        return [self.show(sight, thing) for thing in things if getattr(thing, "id", None) not in hidden]

    def shapes(self) -> list[tuple[type, bool]]:
        """Each piece's TypedDict, and whether every seat gets it under every choice of rules."""
        return [
            (get_type_hints(piece)["return"], audience is None and rule.chosen({"edition": "none"}))
            for rule, piece, audience in self._pieces
        ]


TABLE = View[None]("Table")
