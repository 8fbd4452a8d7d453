"""One queue for everything sent to channels, kept under Discord's global rate limit."""

import asyncio
import heapq
from enum import IntEnum
from itertools import count

PER_SECOND = 40
"""Of Discord's 50. Answers to interactions do not count against it."""
BURST = 8


class Priority(IntEnum):
    HAND_OVER = 0
    REMINDER = 1
    PIN = 2


class Pacer:
    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._order = count()
        self._free_at = 0.0
        self._releasing: asyncio.Task[None] | None = None

    async def turn(self, priority: Priority) -> None:
        """Wait until one more call may be made."""
        mine = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._order), mine))
        if self._releasing is None:
            self._releasing = asyncio.create_task(self._release())
        await mine

    async def _release(self) -> None:
        clock = asyncio.get_running_loop().time
        while self._waiting:
            self._free_at = max(self._free_at, clock() - BURST * self._interval) + self._interval
            await asyncio.sleep(self._free_at - clock())
            *_, waiter = heapq.heappop(self._waiting)
            if not waiter.done():
                waiter.set_result(None)
        self._releasing = None

    def close(self) -> None:
        if self._releasing:
            self._releasing.cancel()
