"""The SQLite file: opening and migrating it, reading, and committing in batches."""

import asyncio
import sqlite3
from collections.abc import Iterable
from contextlib import AsyncExitStack, closing, suppress
from importlib import resources
from pathlib import Path
from typing import Any, Self

import aiosqlite

APPLICATION_ID = 0x414C4C59  # "ALLY"
BUSY_SECONDS = 3.0

Statement = tuple[str, tuple[Any, ...]]


class StorageError(Exception):
    """The database failed, and nothing was changed. The text is SQLite's own cause."""


class Database:
    """One writer and one reader, so that a read never waits for a commit or shares its fate."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._waiting: list[tuple[list[Statement], asyncio.Future[None]]] = []
        self._postponed: list[Statement] = []
        self._writing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            await asyncio.to_thread(_prepare, path)
            async with AsyncExitStack() as stack:
                writer = await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
                )
                reader = await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
                )
                await writer.execute_fetchall("PRAGMA synchronous = FULL")
                stack.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(str(error)) from error
        return cls(writer, reader)

    async def close(self) -> None:
        with suppress(StorageError):
            await self.flush()
        if self._writing:
            await self._writing
        await self._reader.close()
        await self._writer.close()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def commit(self, statements: Iterable[Statement]) -> None:
        """Return once all of `statements` are on disk. They must not depend on their order.

        Commits that arrive during another are made as one, so a slow disk costs each waiting
        move one more sync, not one for every move ahead of it.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((list(statements), done))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_batches())
        await asyncio.shield(done)

    def write_later(self, statement: Statement) -> None:
        """Write with the next commit. For what a crash may lose."""
        self._postponed.append(statement)

    async def flush(self) -> None:
        if self._postponed:
            await self.commit(())

    async def _write_batches(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            postponed, self._postponed = self._postponed, []
            try:
                await self._write([*postponed, *(s for statements, _ in batch for s in statements)])
            except Exception as error:
                self._postponed += postponed
                for _, done in batch:
                    done.set_exception(StorageError(str(error)))
            else:
                for _, done in batch:
                    done.set_result(None)
        self._writing = None

    async def _write(self, statements: list[Statement]) -> None:
        # Each call crosses to aiosqlite's thread and back, so make one for each kind of statement.
        grouped: dict[str, list[tuple[Any, ...]]] = {}
        for sql, parameters in statements:
            grouped.setdefault(sql, []).append(parameters)
        if not grouped:
            return
        try:
            # The first takes the write lock. The rest are queued at once, to run back to back.
            first, *rest = grouped.items()
            await self._writer.executemany(*first)
            await asyncio.gather(*(self._writer.executemany(*group) for group in rest))
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise


def _prepare(path: Path) -> None:
    """Create or migrate the file, and prove that it can be written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    folder = resources.files("db") / "migrations"
    migrations = sorted(folder.iterdir(), key=lambda file: file.name)
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        version = _schema_version(connection)
        if version > len(migrations):
            raise StorageError("it was made by a newer release; upgrade the bot")
        connection.execute("PRAGMA journal_mode = WAL")
        pending = "".join(file.read_text("utf-8") for file in migrations[version:])
        connection.executescript(
            f"BEGIN IMMEDIATE; {pending} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {len(migrations)}; COMMIT;"
        )


def _schema_version(connection: sqlite3.Connection) -> int:
    [(owner, version, objects)] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if objects and owner != APPLICATION_ID:
        raise StorageError("it belongs to another program")
    return int(version) if objects else 0


def backup(source: Path, target: Path) -> None:
    """Copy one consistent moment of the database, while the bot may be writing to it."""
    if not source.is_file():
        raise StorageError("there is no such file")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name")
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as connection:
            _schema_version(connection)
            connection.execute("VACUUM INTO ?", (str(partial),))
        partial.rename(target)
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            partial.unlink()
        raise StorageError(str(error)) from error
