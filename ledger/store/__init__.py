"""Append-only streams of bytes, on eventsourcing's recorders."""

from ledger.store.streams import FORMAT, Conflict, Row, Store, check_format

__all__ = ["FORMAT", "Conflict", "Row", "Store", "check_format", "open_store"]


def open_store(place: str) -> Store:
    """The store at a file path, made if it is not there."""
    from ledger.store.sqlite import open_sqlite

    return open_sqlite(place)
