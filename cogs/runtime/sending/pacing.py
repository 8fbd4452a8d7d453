"""One queue for everything sent to channels, kept under Discord's global rate limit."""

import asyncio
import heapq
import logging
import math
from collections.abc import Callable, Coroutine
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

log = logging.getLogger(__name__)

PER_SECOND = 40
"""Our limit on calls, under Discord's 50. Answers to interactions do not count against it."""
BURST = 8


class Priority(IntEnum):
    HAND_OVER = 0
    REMINDER = 1
    PIN = 2
    OLD_PANEL = 3


class Pace(NamedTuple):
    per_second: float = PER_SECOND
    edit_delay: float = 2.0
    """Seconds to wait before editing a status, so that a burst of moves costs one edit."""
    retries: tuple[float, ...] = (2, 5, 15)
    """Seconds before each new try of a failed post. After the last, it is tried every minute."""
    pin_rest: float = 5.0
    """The fewest seconds between two edits of a status."""
    old_pin_rest: float = 60.0
    """The same for a status over an hour old, since Discord caps edits of those more tightly."""
    crowded_rest: float = 1.0
    """The seconds between calls for statuses and old panels, while moves wait to be played."""


UNPACED = Pace(math.inf, edit_delay=0, retries=(), pin_rest=0, old_pin_rest=0, crowded_rest=0)
"""For a simulated Discord, which has no rate limit and waits for every timer."""


class Pacer:
    """Spaces out calls to Discord by priority.

    It also owns the background tasks that make those calls, so that closing it stops them all.
    """

    def __init__(self, pace: Pace) -> None:
        self.pace, self._interval = pace, 1 / pace.per_second
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._order = count()
        self._free_at = 0.0
        self._releasing = False
        self._last_call = -math.inf
        self.is_crowded: Callable[[], bool] = lambda: False
        """Tells whether moves are waiting to be played."""

    async def turn(self, priority: Priority) -> None:
        """Wait until one more call may be made."""
        mine = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._order), mine))
        if not self._releasing:
            self._releasing = True
            self.spawn(self._release())
        await mine

    async def _release(self) -> None:
        clock = asyncio.get_running_loop().time
        while self._waiting:
            self._free_at = max(self._free_at, clock() - BURST * self._interval) + self._interval
            await asyncio.sleep(self._free_at - clock())
            if self._gives_way(self._waiting[0][0], clock()):
                continue
            self._last_call = clock()
            *_, waiter = heapq.heappop(self._waiting)
            if not waiter.done():
                waiter.set_result(None)
        self._releasing = False

    def _gives_way(self, priority: Priority, now: float) -> bool:
        """Whether a call should wait, to leave the CPU to moves that Discord is timing."""
        resting = now < self._last_call + self.pace.crowded_rest
        return priority >= Priority.PIN and resting and self.is_crowded()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A delivery failed", exc_info=error)

    async def close(self) -> None:
        """Cancel the background tasks. Unsent posts stay in the outbox for the next start."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
