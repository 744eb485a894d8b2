"""One thread that watches the store for all open feeds, so that a quiet feed costs nothing."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledger.refusals import Refusal
from ledger.shelf import Volume

LOOK_SECONDS = 0.5
Restless = Callable[[], bool]


class Lookout:
    """Wakes a campaign's feeds when the command line or another server has written to it, or one of them asks."""

    def __init__(self) -> None:
        self._feeds: dict[Restless, Volume] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, volume: Volume, restless: Restless) -> Iterator[None]:
        with self._lock:
            if self._thread is None:
                thread = threading.Thread(target=self._watch, name="lookout", daemon=True)
                thread.start()
                self._thread = thread
            self._feeds[restless] = volume
        try:
            yield
        finally:
            with self._lock:
                del self._feeds[restless]

    def _watch(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            self._look()

    def _look(self) -> None:
        followed: defaultdict[Volume, list[Restless]] = defaultdict(list)
        with self._lock:
            for restless, volume in self._feeds.items():
                followed[volume].append(restless)
        for volume, feeds in followed.items():
            if any(restless() for restless in feeds) or _has_news(volume):
                volume.wake()


def _has_news(volume: Volume) -> bool:
    try:
        return not volume.if_newest()
    except Refusal:
        return True
