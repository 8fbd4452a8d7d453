"""Running long work in threads, so that one table never holds up the others."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from rules.state import Game

T = TypeVar("T")
P = ParamSpec("P")

# Two, so that one long job holds up no other. More would gain nothing, and each keeps a heap.
_threads = ThreadPoolExecutor(2)
_channel: ContextVar[int | None] = ContextVar("channel", default=None)
_table_locks: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


def work_for(channel: int | None) -> None:
    """Say which table the running task, and any task that it starts, works for."""
    _channel.set(channel)


async def in_thread(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a job, such as reading a file, in a thread outside the pool that plays moves."""
    async with _table_lock():
        return await asyncio.to_thread(job, *args, **kwargs)


async def run_in_thread(game: Game, job: Callable[[], T]) -> T:
    """Run a table's heavy work in a thread.

    Small tables run inline, because the thread switch costs more than their work.
    """
    if not game.is_large:
        return job()
    async with _table_lock():
        return await asyncio.get_running_loop().run_in_executor(_threads, copy_context().run, job)


def _table_lock() -> asyncio.Lock:
    """Return the lock that keeps the current table to one thread at a time."""
    return _table_locks.setdefault(_channel.get(), asyncio.Lock())
