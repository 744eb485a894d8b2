"""New entries as server-sent events."""

import time
from collections.abc import Callable, Iterator
from typing import Annotated

import msgspec
from flask import Response, request

from api.access import Caller, caller
from api.rest.lookout import Lookout
from api.rest.route import route
from api.site import Site, site
from ledger.book import Book
from ledger.fields import about
from ledger.keys import Keyring
from ledger.record import Record
from ledger.refusals import Invalid, Refusal, StoreAway
from ledger.rules.core.players import playing
from projections.entries import entry_view
from projections.history import Position

KEEP_ALIVE_SECONDS = 5
ENTRIES_A_WRITE = 100
EVENT_STREAM = "text/event-stream"
RESUME = {"Last-Event-ID": "Resume after this entry. It comes before `after`."}
lookout = Lookout()


class FeedOptions(Record):
    after: Annotated[Position, about("Start after this entry. By default, after the newest.")] | None = None


@route("GET", "/campaigns/<campaign>/feed", query=FeedOptions, reply=bytes, media=(EVENT_STREAM,), headers=RESUME)
def follow_feed(campaign: str, query: FeedOptions) -> Response:
    """Each new entry as a server-sent event: `id` is its seq, and `data` the Entry as JSON."""
    who, here = caller(campaign), site()
    after = _start(query, who.book)
    if not here.feeds.acquire(blocking=False):
        raise StoreAway("too_many_feeds", "The server has as many feeds open as it takes. Try again in a moment.")
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(_events(here, who, after, gone), mimetype=EVENT_STREAM)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(here.feeds.release)
    return response


def _start(query: FeedOptions, book: Book) -> int:
    resumed = request.headers.get("Last-Event-ID") or str(book.seq if query.after is None else query.after)
    if not (resumed.isascii() and resumed.isdigit() and len(resumed) < 19 and int(resumed) <= book.seq):
        raise Invalid("out_of_range", f"A feed starts after an entry from 0 to {book.seq}.", field="Last-Event-ID")
    return int(resumed)


def _events(here: Site, who: Caller, after: int, gone: Callable[[], bool]) -> Iterator[bytes]:
    volume, quiet_since = here.ledger.volume(who.book.id), time.monotonic()
    keyring = volume.keyring

    def over() -> bool:
        return here.stopping.is_set() or gone()

    # An id with no data is no event, but a reader that drops before the first entry then resumes from here.
    yield b"retry: 1000\nid: %d\n\n" % after
    with lookout.watching(volume, lambda: over() or volume.keyring is not keyring):
        while not over():
            try:
                book, keyring = volume.if_newest() or (volume.newest_book(), volume.newest_keys())
            except Refusal:
                return  # the reader reconnects, and is told why
            if not _still_admitted(who, book, keyring):
                return
            if entries := book.entries(after + 1, after + ENTRIES_A_WRITE):
                views = (entry_view(book, entry, who.seat) for entry in entries)
                yield b"".join(b"id: %d\ndata: %b\n\n" % (view.seq, msgspec.json.encode(view)) for view in views)
                after, quiet_since = entries[-1].seq, time.monotonic()
            elif time.monotonic() - quiet_since >= KEEP_ALIVE_SECONDS:
                yield b": keep-alive\n\n"
                quiet_since = time.monotonic()
            with volume.grown:
                if volume.book.seq <= after:
                    volume.grown.wait(quiet_since + KEEP_ALIVE_SECONDS - time.monotonic())


def _still_admitted(who: Caller, book: Book, keyring: Keyring) -> bool:
    key = keyring.keys.get(who.key.hash)
    seated = not who.seat.player or any(player.id == who.seat.id for player in playing(book.campaign))
    return key is not None and key.works(book.campaign) and seated
