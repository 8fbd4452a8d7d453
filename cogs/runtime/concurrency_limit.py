"""Limiting how many moves are played at once."""

import asyncio

AT_ONCE = 12
"""Few enough that reading from Discord keeps ahead of playing, and enough to share commits."""


class ConcurrencyLimit:
    """Lets `AT_ONCE` moves run at a time, while the rest wait.

    Without it, a burst of moves would advance in step and all of them would be answered late.
    """

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._queued = 0
        self.crowded_since: float | None = None
        """The loop time since which moves have been queueing, or None.

        A move that is read now may have been waiting unread since then.
        """

    async def __aenter__(self) -> None:
        if self._places.locked() and self.crowded_since is None:
            self.crowded_since = asyncio.get_running_loop().time()
        self._queued += 1
        try:
            await self._places.acquire()
        finally:
            self._queued -= 1
            if not self._queued:
                self.crowded_since = None

    async def __aexit__(self, *error: object) -> None:
        self._places.release()
