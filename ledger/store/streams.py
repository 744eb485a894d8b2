"""What every store does, whatever database is under it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from eventsourcing.persistence import AggregateRecorder, IntegrityError, PersistenceError, StoredEvent

from ledger.refusals import StoreAway, Unreadable

ROWS_A_READ = 2_000
FORMAT = 1
FORMAT_STREAM = "format"  # its highest version is the format of the store


class Row(NamedTuple):
    stream: str
    version: int
    topic: str
    state: bytes


class Conflict(Exception):
    """Another writer has taken one of the versions."""


class Store:
    def __init__(self, recorder: AggregateRecorder, close: Callable[[], None]) -> None:
        self._recorder = recorder
        self.close = close

    def read(self, stream: str, after: int = 0, limit: int | None = None) -> list[Row]:
        try:
            events = self._recorder.select_events(stream, gt=after, limit=limit)
        except PersistenceError as fault:
            raise away(fault) from fault
        return [Row(stream, event.originator_version, event.topic, event.state) for event in events]

    def scan(self, stream: str) -> Iterator[Row]:
        """A whole stream, a page at a time. It never stops partway through one append's rows."""
        after = 0
        while rows := self.read(stream, after, ROWS_A_READ):
            yield from rows
            if len(rows) < ROWS_A_READ:
                return
            after = rows[-1].version

    def append(self, rows: Sequence[Row]) -> None:
        """All or none, and durable on return."""
        try:
            self._recorder.insert_events([StoredEvent(*row) for row in rows])
        except PersistenceError as fault:
            # The commit may have gone through and only its reply been lost.
            if self.read(rows[0].stream, rows[0].version - 1, 1) == [rows[0]]:
                return
            raise (Conflict() if isinstance(fault, IntegrityError) else away(fault)) from fault

    def mark_format(self) -> None:
        if not self.read(FORMAT_STREAM):
            self.append([Row(FORMAT_STREAM, FORMAT, "format", b"")])


def away(fault: Exception) -> StoreAway:
    return StoreAway("store_away", f"The ledger's store cannot be used just now ({fault}). Try again in a moment.")


def check_format(version: int | None, of: str = "store") -> None:
    if version and version > FORMAT:
        raise Unreadable(
            "newer_format",
            f"This {of} has format {version}, and this fate-ledger reads up to {FORMAT}. Upgrade fate-ledger.",
        )
