"""Looking back, and bringing records in: the history, sessions and their replays, and imports."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice

from flask import Response
from msgspec.structs import asdict

from api.pages.page import asked, blueprint, render
from api.pages.sitting import Sitting
from api.pages.words import label
from api.rest.reads import download
from ledger.fields import Seq
from ledger.record import Record, replace
from ledger.refusals import Forbidden
from ledger.rules.core.characters import cast, retired
from ledger.rules.core.sessions import SESSIONS
from ledger.table import Sight
from projections import history as past
from projections.entries import EntryView
from projections.milestones import milestones
from projections.recap import recap as written
from projections.replay import replay as replayed
from projections.table import session, sessions

ENTRIES_A_PAGE = 50
STEPS_BEFORE = 6
FAMILIES_WITHOUT_FATE = ("arc", "character", "note", "player", "session", "token")


class Step(Record):
    at: Seq | None = None


@blueprint.get("/c/<campaign>/history")
def history(campaign: str) -> Response:
    here, search = Sitting(campaign), replace(asked(past.Search), order="desc", limit=ENTRIES_A_PAGE)
    found = list(islice(_found(here, search), ENTRIES_A_PAGE + 1))
    entries = found[:ENTRIES_A_PAGE]
    filters = {name: value for name, value in asdict(search).items() if value and name not in ("order", "limit")}
    return render(
        "history",
        here=here,
        entries=entries,
        filters=filters,
        older=found != entries and here.url("history", **filters | {"before": entries[-1].seq}),
        options=_filters(here),
    )


def _found(here: Sitting, search: past.Search) -> Iterator[EntryView]:
    """To a reader, a session has the awards that were made for it later, and the rows that a spreadsheet gave it."""
    searches = [search]
    if held := here.book.campaign[SESSIONS].get(search.session or 0):
        anytime, end = replace(search, session=None), (held.last or here.book.seq) + 1
        searches.append(
            replace(anytime, after=max(search.after or 0, held.first - 1), before=min(search.before or end, end))
        )
        if not search.for_session:
            searches.append(replace(anytime, for_session=held.number))
    found = merge(*(past.matches(here.book, here.seat, each) for each in searches), key=lambda entry: -entry.seq)
    return (next(same) for _, same in groupby(found, key=lambda entry: entry.seq))


def _filters(here: Sitting) -> dict[str, list[tuple[str | int, str]]]:
    families = [kind for kind in past.event_kinds() if "." not in kind] if here.plays_fate else FAMILIES_WITHOUT_FATE
    sight = Sight(here.book.campaign, here.seat)
    return {
        "session": [(held.number, f"Session {held.number}") for held in reversed(sessions(here.book))],
        "player": [("gm", "GM"), *((player["id"], player["name"]) for player in here.table["players"])],
        "character": [(who.id, who.name) for who in (*cast(sight), *retired(sight))],
        "type": [(family, label(family)) for family in families],
    }


@blueprint.get("/c/<campaign>/sessions")
def session_list(campaign: str) -> Response:
    here = Sitting(campaign)
    return render("sessions", here=here, sessions=sessions(here.book), milestones=milestones(here.book, here.seat))


@blueprint.get("/c/<campaign>/sessions/<int:number>")
def replay(campaign: str, number: int) -> Response:
    here = Sitting(campaign)
    held = session(here.book, number)
    at = min(max(asked(Step).at or 0, held.first), held.last)
    step = replayed(here.book, here.seat, number, after=at - 1, limit=1).steps[0]
    earlier = here.latest(STEPS_BEFORE, after=held.first - 1, before=at)
    return render("replay", here=here, then=Sitting(campaign, at), session=held, step=step, earlier=earlier)


@blueprint.get("/c/<campaign>/sessions/<int:number>/recap")
def recap(campaign: str, number: int) -> Response:
    """It is made to be pasted where everyone reads it, so it is a viewer's whatever the seat."""
    here = Sitting(campaign)
    return render("recap", here=here, number=number, text=written(here.book, number))


@blueprint.get("/c/<campaign>/sessions/<int:number>/recap.md")
def recap_file(campaign: str, number: int) -> Response:
    return download(written(Sitting(campaign).book, number).encode(), "text/markdown", f"session-{number}.md")


@blueprint.get("/c/<campaign>/import")
def importing(campaign: str) -> Response:
    here = Sitting(campaign)
    if not here.plays:
        raise Forbidden("read_only", "A viewer only reads.")
    return render("import", here=here)
