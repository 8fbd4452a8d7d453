"""The connection that writes, a whole transaction at a time."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

from db.database import schema

Statement = tuple[str, tuple[Any, ...]]


class Writer(aiosqlite.Connection):
    """An aiosqlite connection that runs a transaction as one job of its thread.

    aiosqlite's own methods go to the thread and back for each statement. For a live table's move,
    those trips add up to a tenth of its time.
    """

    def __init__(self, path: Path) -> None:
        connect = partial(
            sqlite3.connect, path, timeout=schema.BUSY_SECONDS, isolation_level="IMMEDIATE"
        )
        super().__init__(connect, iter_chunk_size=1)

    async def transact(
        self, statements: Iterable[Statement], syncing: Sequence[asyncio.Event]
    ) -> None:
        """Write all of the statements or none, and set `syncing` when only the commit is left."""
        loop = asyncio.get_running_loop()
        grouped: dict[str, list[tuple[Any, ...]]] = {}
        for sql, parameters in statements:
            grouped.setdefault(sql, []).append(parameters)

        def announce_the_sync() -> None:
            for event in syncing:
                event.set()

        def write(connection: sqlite3.Connection) -> None:
            try:
                for sql, rows in grouped.items():
                    connection.executemany(sql, rows)
                if syncing:
                    loop.call_soon_threadsafe(announce_the_sync)
                connection.commit()
            except Exception:
                connection.rollback()
                raise

        await self._execute(write, self._conn)  # type: ignore[no-untyped-call]
