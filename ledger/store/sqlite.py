"""The store in one SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from ledger.refusals import Unreadable
from ledger.store.streams import FORMAT_STREAM, Store, check_format

WAIT_SECONDS = 2
APPEND_ONLY = [
    f"CREATE TRIGGER IF NOT EXISTS no_{change.lower()} BEFORE {change} ON stored_events "
    "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    for change in ("UPDATE", "DELETE")
]


class DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # The library leaves this to the build's default, which may not sync a commit in WAL mode.
        connection.cursor().execute("PRAGMA synchronous=FULL")
        return connection


def open_sqlite(place: str) -> Store:
    path = Path(place).expanduser().resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        ready = _is_ready(path)
        datastore = SQLiteDatastore(path.as_uri(), originator_id_type="text")
        datastore.pool = DurablePool(db_name=path.as_uri(), lock_timeout=WAIT_SECONDS, pool_timeout=WAIT_SECONDS)
        recorder = SQLiteAggregateRecorder(datastore)
        if not ready:
            recorder.create_table_statements += APPEND_ONLY
            recorder.create_table()
    except (OSError, sqlite3.Error, PersistenceError) as fault:
        raise Unreadable("bad_store", f"Cannot open the store {path}: {fault}.") from fault
    store = Store(recorder, datastore.close)
    store.mark_format()
    return store


def _is_ready(path: Path) -> bool:
    """Look before writing, so that a newer store or another program's database is refused untouched."""
    with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        if not tables:
            return False
        if "stored_events" not in tables:
            raise Unreadable("bad_store", f"{path} is another program's database, not a ledger.")
        newest = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        check_format(connection.execute(newest, [FORMAT_STREAM]).fetchone()[0])
        return True
