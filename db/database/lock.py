"""The lock that keeps a second bot from running on the same database."""

import sqlite3
from pathlib import Path

from db.database.errors import DatabaseBusy, DatabaseInUse, as_storage_errors

WAIT_SECONDS = 0.25
"""Long enough to outlast `inspect`, which takes the lock for an instant."""


def lock_file(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}.lock")


def acquire(database: Path) -> sqlite3.Connection:
    """Hold the lock until the connection is closed or the process dies.

    It is a transaction on an empty file beside the database, because SQLite already knows how to
    take the operating system's lock on every platform.
    """
    try:
        with as_storage_errors():
            holder = sqlite3.connect(
                lock_file(database),
                timeout=WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                holder.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE;")
            except sqlite3.Error:
                holder.close()
                raise
    except DatabaseBusy:
        raise DatabaseInUse("another allybot is running on it; stop that one first") from None
    return holder


def is_held(database: Path) -> bool:
    if not lock_file(database).exists():
        return False
    try:
        acquire(database).close()
    except DatabaseInUse:
        return True
    return False
