"""Letting a rush of moves through a few at a time."""

import asyncio

AT_ONCE = 12
"""Few enough that reading from Discord keeps ahead of playing, and enough to share commits."""


class ConcurrencyLimit:
    """Without it a rush would go through each stage together, and every move would be late."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._queued = 0
        self.crowded_since: float | None = None
        """By the loop's clock. A move that is read now may have lain unread since then."""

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
