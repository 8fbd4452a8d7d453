"""Keeping one table's long work from holding up the others."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from rules.state import Game

T = TypeVar("T")


async def aside(game: Game, work: Callable[[], T]) -> T:
    """In a thread if it can be long. At other tables it takes less than the way there and back."""
    return await asyncio.to_thread(work) if game.sizable else work()
