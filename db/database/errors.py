"""How storage fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_LOCKED = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}
_FILE_ERRORS = {
    *_LOCKED,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class StorageError(Exception):
    """The database failed, and nothing was changed. The text is the cause."""


class DatabaseBusy(StorageError):
    """Another program has the file locked for now. Trying again may work."""


class DatabaseInUse(StorageError):
    """Another bot is running on the file."""


@contextmanager
def as_storage_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise storage_error(error) from error


def storage_error(error: Exception) -> StorageError:
    if _code(error) in _LOCKED:
        return DatabaseBusy(str(error))
    return StorageError(str(error))


def is_fault_of_the_file(error: Exception) -> bool:
    """Whether any other write would have failed too."""
    return _code(error) in _FILE_ERRORS


def _code(error: Exception) -> int:
    """Return SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
