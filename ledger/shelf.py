"""The campaigns that are in memory, each kept level with the store."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

from ledger import chain
from ledger.book import Book
from ledger.entry import Entry
from ledger.keys import Keyring
from ledger.record import Record
from ledger.refusals import Damaged
from ledger.store import Row, Store

T = TypeVar("T")
CAMPAIGNS_IN_MEMORY = 64
ROWS_A_READ = 2_000


def entries_stream(campaign: str) -> str:
    return f"entries/{campaign}"


def keys_stream(campaign: str) -> str:
    return f"keys/{campaign}"


def retries_stream(campaign: str) -> str:
    return f"retries/{campaign}"


class Retry(Record):
    """What a request with a retry key did. Its version in its stream is its first entry's seq."""

    key: str  # a digest of the seat and its key
    request: str  # a digest of the request
    first: int
    last: int
    result: Any = None


class Volume:
    """One campaign in memory. `lock` is held to read from the store into it, and to write."""

    def __init__(self, store: Store, id: str) -> None:
        self._store = store
        self.id = id
        self.book = Book(id)
        self.keyring = Keyring(keys_stream(id), {})
        self.retries: dict[str, Retry] = {}
        self.lock = threading.RLock()
        self.grown = threading.Condition()

    def newest_keys(self) -> Keyring:
        keyring = self.keyring
        self.keyring = keyring = keyring.extended(self._store.read(keyring.stream, keyring.version))
        return keyring

    def newest_book(self) -> Book:
        """The command line or another server may have written, so every request asks the store."""
        if self._store.read(entries_stream(self.id), self.book.seq, 1):
            with self.lock:
                self._catch_up()
        return self.book

    def publish(self, book: Book) -> None:
        self.book = book
        with self.grown:
            self.grown.notify_all()

    def _catch_up(self) -> None:
        while rows := self._store.read(entries_stream(self.id), self.book.seq, ROWS_A_READ):
            entries = list(checked(rows, self.book.seq, self.book.hash))
            for row in self._store.read(retries_stream(self.id), self.book.seq, len(rows)):
                retry = msgspec.json.decode(row.state, type=Retry)
                self.retries[retry.key] = retry
            self.publish(self.book.extended((entry, None) for entry in entries))


def checked(rows: Iterable[Row], after: int = 0, previous: str = "") -> Iterator[Entry]:
    for seq, row in enumerate(rows, after + 1):
        entry = checked_row(row, seq, previous)
        previous = entry.hash
        yield entry


def checked_row(row: Row, seq: int, previous: str) -> Entry:
    if row.version != seq:
        raise Damaged(seq, "is missing")
    return chain.read(row.state, seq, previous)


def decoded(row: Row, kind: type[T]) -> T:
    return msgspec.json.decode(row.state, type=kind)


class Shelf:
    """Holds the campaigns used last. Dropping one loses nothing: it is read again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: OrderedDict[str, Volume] = OrderedDict()
        self._volumes = WeakValueDictionary[str, Volume]()  # also those that only a feed or a writer still holds
        self._lock = threading.Lock()

    def get(self, id: str) -> Volume | None:
        """None if there is no such campaign, so that made-up ids cannot push real ones out."""
        if id not in self._volumes and not self._store.read(entries_stream(id), limit=1):
            return None
        with self._lock:
            volume = self._volumes[id] = self._recent[id] = self._volumes.get(id) or Volume(self._store, id)
            self._recent.move_to_end(id)
            if len(self._recent) > CAMPAIGNS_IN_MEMORY:
                self._recent.popitem(last=False)
        return volume

    def clear(self) -> None:
        with self._lock:
            self._recent.clear()
            self._volumes.clear()
