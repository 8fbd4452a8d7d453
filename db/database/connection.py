"""The open database: reading, and committing in batches."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite

from db.database import lock, schema
from db.database.errors import (
    StorageError,
    as_storage_errors,
    is_fault_of_the_file,
    storage_error,
)
from db.database.writer import Statement, Writer

log = logging.getLogger(__name__)

SCRUB_WAIT_MILLISECONDS = 100
MAX_REBUILT_BYTES = 16 * 1024 * 1024
"""The largest file that is rebuilt after an erasure. A larger one would block tables too long."""

PAGE_CACHE_KILOBYTES = 256
"""What each connection keeps of the file. The system caches the file too, so more gains little."""

_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


class _Commit(NamedTuple):
    statements: list[Statement]
    syncing: asyncio.Event | None
    done: asyncio.Future[None]


class Database:
    """An open database.

    One connection writes and another reads, so a read never waits for a commit or fails with one.
    """

    def __init__(
        self, writer: Writer, reader: aiosqlite.Connection, opened: AsyncExitStack
    ) -> None:
        self._writer, self._reader, self._opened = writer, reader, opened
        self._waiting: list[_Commit] = []
        self._postponed: list[Statement] = []
        self._writing: asyncio.Task[None] | None = None
        self._writer_free = asyncio.Lock()
        self._scrub_due = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Lock, migrate and open the file.

        Raises DatabaseInUse if another bot has it, and DatabaseBusy if it is locked for the moment.
        """
        schema.require_sqlite()
        with as_storage_errors():
            async with AsyncExitStack() as stack:
                await asyncio.to_thread(path.parent.mkdir, parents=True, exist_ok=True)
                held = await asyncio.to_thread(lock.acquire, path)
                stack.callback(held.close)
                await asyncio.to_thread(schema.migrate, path)
                writer = Writer(path)
                await stack.enter_async_context(writer)
                reader = await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=schema.BUSY_SECONDS, isolation_level=None)
                )
                await writer.execute_fetchall("PRAGMA synchronous = FULL")
                await writer.execute_fetchall("PRAGMA secure_delete = ON")
                for each in (writer, reader):
                    await each.execute_fetchall(f"PRAGMA cache_size = -{PAGE_CACHE_KILOBYTES}")
                return cls(writer, reader, stack.pop_all())

    async def close(self) -> None:
        with suppress(StorageError):
            await self.flush()
        if self._writing:
            await self._writing
        await self._opened.aclose()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise storage_error(error) from error

    async def commit(
        self, statements: Iterable[Statement], syncing: asyncio.Event | None = None
    ) -> None:
        """Return once all of `statements` are on disk. They must not depend on their order.

        Commits that arrive during another are made as one, so a slow disk costs each waiting
        move one more sync, not one for every move ahead of it.

        `syncing` is set when only the wait for the disk is left. From then on, work on the event
        loop does not delay the commit, which may still fail.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Commit(list(statements), syncing, done))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_batches())
        await asyncio.shield(done)

    def write_later(self, statement: Statement) -> None:
        """Queue a statement for the next commit. Use it only for what a crash may safely lose."""
        self._postponed.append(statement)

    async def remember(self, statement: Statement) -> None:
        """Write a statement now, or with a later commit if that fails.

        Use it to record that something was sent, so that it is not sent again.
        """
        self.write_later(statement)
        with suppress(StorageError):
            await self.flush()

    async def flush(self) -> None:
        if self._postponed:
            await self.commit(())

    async def erase(self, deletions: Iterable[Statement]) -> None:
        """Commit, and leave no copy of the deleted rows on disk."""
        await self.commit(deletions)
        self._scrub_due = True
        await self.finish_erasing()

    async def finish_erasing(self) -> None:
        """Rebuild the file and empty its WAL. If a backup is reading, a later call will.

        `secure_delete` overwrites a row, but not the copies left where it lay before a page split.
        """
        if not self._scrub_due:
            return
        run = self._writer.execute_fetchall
        async with self._writer_free:
            self._scrub_due = False
            try:
                # Every table's moves wait behind this, so it must not wait long for a reader.
                await run(f"PRAGMA busy_timeout = {SCRUB_WAIT_MILLISECONDS}")
                [(size,)] = await run(_SIZE)
                if size <= MAX_REBUILT_BYTES:
                    await run("VACUUM")
                [(blocked, _, _)] = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                log.warning("Could not clear erased rows from the disk yet: %s", error)
                blocked = True
            finally:
                await run(f"PRAGMA busy_timeout = {int(schema.BUSY_SECONDS * 1000)}")
            if blocked:
                self._scrub_due = True

    async def _write_batches(self) -> None:
        while self._waiting:
            async with self._writer_free:
                batch, self._waiting = self._waiting, []
                postponed, self._postponed = self._postponed, []
                await self._write_batch(batch, postponed)
        self._writing = None

    async def _write_batch(self, batch: list[_Commit], postponed: list[Statement]) -> None:
        try:
            if statements := [*postponed, *(s for commit in batch for s in commit.statements)]:
                await self._writer.transact(statements, [c.syncing for c in batch if c.syncing])
        except Exception as error:
            if is_fault_of_the_file(error):
                self._postponed += postponed
            elif len(batch) + len(postponed) > 1:
                # One statement is at fault, and only its own commit should fail.
                for statement in postponed:
                    await self._write_batch([], [statement])
                for commit in batch:
                    await self._write_batch([commit], [])
                return
            elif postponed:
                log.error("Dropped a write that cannot succeed: %s", error)
            for commit in batch:
                commit.done.set_exception(storage_error(error))
        else:
            for commit in batch:
                commit.done.set_result(None)
