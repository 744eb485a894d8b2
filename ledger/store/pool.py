"""Connections to a database, lent one at a time.

The libraries' pools do not get over an outage soon enough. eventsourcing's keeps its write lock for
good if a connection cannot be opened, and holds readers up behind a waiting writer. psycopg's waits
ever longer between its tries to reconnect.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Generic, Protocol, TypeVar

from eventsourcing.persistence import PersistenceError

WAIT_SECONDS = 2  # no call waits more than twice, so a request fails within 5 seconds
CONNECTIONS = 10


class Closable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closable)


@contextmanager
def within_wait(turns: threading.Semaphore) -> Iterator[None]:
    if not turns.acquire(timeout=WAIT_SECONDS):
        raise PersistenceError("the database is busy")
    try:
        yield
    finally:
        turns.release()


class Pool(Generic[C]):
    def __init__(self, connect: Callable[[], C], reusable: Callable[[C], bool]) -> None:
        self._connect = connect
        self._reusable = reusable
        self._idle: deque[C] = deque()
        self._turns = threading.Semaphore(CONNECTIONS)

    @contextmanager
    def lend(self) -> Iterator[C]:
        with within_wait(self._turns):
            connection = self._take()
            try:
                yield connection
            finally:
                if self._reusable(connection):
                    self._idle.append(connection)
                else:
                    connection.close()
                    self.close()  # what broke this one has probably broken the rest

    def _take(self) -> C:
        with suppress(IndexError):
            return self._idle.pop()
        return self._connect()

    def close(self) -> None:
        """Those in use are left alone: another thread may be inside the database's C code."""
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
