"""What a host can do to the file while the bot runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from db.database import lock, schema
from db.database.errors import StorageError, as_storage_errors


class Inspection(NamedTuple):
    exists: bool
    writable: bool
    """Whether this user could write the file, or create it."""
    in_use: bool = False
    """Whether a bot is running on it."""
    tables: int = 0
    pending_migrations: int = 0


def inspect(path: Path) -> Inspection:
    """Check the file without changing it. Raises StorageError if it is damaged or not ours."""
    schema.require_sqlite()
    with as_storage_errors():
        nearest = next(parent for parent in path.resolve().parents if parent.exists())
        writable = nearest.is_dir() and os.access(nearest, os.W_OK)
        if not path.exists():
            return Inspection(exists=False, writable=writable)
        address = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, timeout=schema.BUSY_SECONDS, uri=True)) as connection:
            version = schema.usable_version(connection)
            [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise StorageError(f"it is damaged ({' '.join(verdict.split())})")
            tables = 0
            if version:
                [(tables,)] = connection.execute("SELECT count(*) FROM tables")
        return Inspection(
            exists=True,
            writable=writable and os.access(path, os.W_OK),
            in_use=lock.is_held(path),
            tables=tables,
            pending_migrations=sum(number > version for number in schema.migrations()),
        )


def backup(source: Path, target: Path) -> None:
    """Copy one consistent moment of the database, while the bot may be writing to it."""
    schema.require_sqlite()
    if not source.is_file():
        raise StorageError("there is no such file")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name")
    with (
        as_storage_errors(),
        closing(sqlite3.connect(source, timeout=schema.BUSY_SECONDS)) as connection,
    ):
        schema.version_of(connection)
        schema.copy(connection, target)
