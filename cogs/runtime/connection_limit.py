"""Discord's daily allowance of connections. A bot that passes it has its token reset."""

import asyncio
import logging
import math
from typing import NamedTuple

import discord

log = logging.getLogger(__name__)


class ConnectionAllowance(NamedTuple):
    shards: int
    total: int
    remaining: int
    seconds_to_reset: float

    @property
    def covers_a_start(self) -> bool:
        """Whether enough connections are left to start the bot.

        Each shard takes one, and a tenth of the total is kept for reconnections.
        """
        return self.remaining - self.shards >= self.total // 10

    def __str__(self) -> str:
        minutes = math.ceil(self.seconds_to_reset / 60)
        return f"{self.remaining} of today's {self.total} are left, renewed in {minutes} min"


async def allowance(client: discord.Client) -> ConnectionAllowance:
    shards, _, limit = await client.http.get_bot_gateway()
    return ConnectionAllowance(
        shards, limit["total"], limit["remaining"], limit["reset_after"] / 1000
    )


async def wait_for_allowance(client: discord.Client) -> None:
    """Sleep until enough of today's connections are left to start the bot.

    Discord keeps the count, so this works however often the process is restarted.
    """
    while not (left := await allowance(client)).covers_a_start:
        log.warning("Waiting to connect, or Discord may reset the token. Connections: %s.", left)
        await asyncio.sleep(max(left.seconds_to_reset, 1))
