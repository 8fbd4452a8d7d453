"""Bringing a file up to the newest schema, by the numbered files in db/migrations."""

import re
import sqlite3
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path

from db.database.errors import StorageError

APPLICATION_ID = 0x414C4C59  # "ALLY"
BUSY_SECONDS = 3.0
MIN_SQLITE = (3, 27, 0)
"""For VACUUM INTO. No statement may need a newer one."""
MIGRATIONS = resources.files("db") / "migrations"


def migrations() -> dict[int, str]:
    """Each script by the number in its name, in order. Other files are ignored."""
    scripts: dict[int, str] = {}
    for file in MIGRATIONS.iterdir():
        if named := re.fullmatch(r"(\d{4})_\w+\.sql", file.name):
            if int(named[1]) in scripts:
                raise StorageError(f"two migrations have the number {named[1]}")
            scripts[int(named[1])] = file.read_text("utf-8")
    return dict(sorted(scripts.items()))


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < MIN_SQLITE:
        needed = ".".join(map(str, MIN_SQLITE))
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the bot needs {needed} or newer"
        )


def version_of(connection: sqlite3.Connection) -> int:
    """The last migration applied, or 0 for an empty file."""
    [(owner, version, objects)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if not objects:
        return 0
    if owner != APPLICATION_ID:
        raise StorageError("it belongs to another program")
    return int(version)


def usable_version(connection: sqlite3.Connection) -> int:
    """Return the file's schema version, or raise if it is newer than this release knows."""
    version = version_of(connection)
    if version > max(migrations()):
        raise StorageError("it was made by a newer release; upgrade the bot")
    return version


def migrate(path: Path) -> None:
    """Create or migrate the file, and prove that it can be written."""
    scripts = migrations()
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        version = usable_version(connection)
        pending = [script for number, script in scripts.items() if number > version]
        connection.execute("PRAGMA journal_mode = WAL")
        if version and pending:
            copy(connection, path.with_name(f"{path.name}.schema-{version}.backup"))
            # Free pages may hold what was deleted without being overwritten.
            connection.execute("VACUUM")
        steps = [
            "PRAGMA secure_delete = ON",
            "BEGIN IMMEDIATE",
            *pending,
            f"PRAGMA application_id = {APPLICATION_ID}",
            f"PRAGMA user_version = {max(scripts)}",
            "COMMIT",
        ]
        connection.executescript("\n;".join(steps))


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """Write one consistent moment of the database. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        connection.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()
