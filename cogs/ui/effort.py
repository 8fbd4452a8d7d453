"""Keeping one table's long work from holding up the others."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rules.state import Game

T = TypeVar("T")

# Two, so that one long job holds up no other. More would gain nothing, and each keeps a heap.
_threads = ThreadPoolExecutor(2)


async def aside(game: Game, work: Callable[[], T]) -> T:
    """In a thread if it can be long. At other tables it takes less than the way there and back."""
    if not game.sizable:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_threads, work)
