"""How long the full table waits for the bot's turn as overlord, in the real process."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.rig import Rig, rig, wait_for_the_next_panel
from benchmarks.serving import Row, pictured
from benchmarks.tables import FULL, against_the_bot

TARGETS = {"normal": 20, "hard": 150}
"""For each level, the most full-table moves that a turn may take as long as."""
TABLES, ROUNDS = 6, 3


async def overlord_turns() -> AsyncIterator[Row]:
    for level, target in TARGETS.items():
        kind, turns, moves = against_the_bot(level), [], []
        async with rig(FULL, kind, tables=TABLES) as bot:
            for people, ours in zip(bot.channels[FULL], bot.channels[kind], strict=True):
                for _ in range(ROUNDS):
                    turns.append(await _wait_in_a_round(bot, ours))
                    moves += [await bot.move(people) for _ in range(20)]
        move = median(exchange.seconds * 1000 for exchange in moves if pictured(exchange))
        what = f"The {level} overlord’s turn at a full table (ms) / a move there"
        yield what, median(turns), move, f"target {target}×; the slowest took {max(turns):.0f} ms"


async def _wait_in_a_round(bot: Rig, channel: int) -> float:
    """Play the heroes for a round, and return the milliseconds that the bot kept them waiting."""
    waited, round_number = 0.0, await _round(bot, channel)
    while await _round(bot, channel) == round_number:
        exchange = await bot.try_move(channel)
        if exchange.private or not exchange.messages[-1]["components"]:
            await wait_for_the_next_panel(bot.discord, exchange)
            waited += time.perf_counter() - exchange.sent
        await asyncio.sleep(0.01)  # Let it finish what follows its answer.
    if not waited:
        raise RuntimeError(f"Round {round_number} ended with no wait for the bot.")
    return waited * 1000


async def _round(bot: Rig, channel: int) -> int:
    """The latest round that the channel's messages have shown."""
    await bot.discord.panel(channel)
    shown = (
        message for message in bot.discord.sent.values() if message["channel_id"] == str(channel)
    )
    titles = " ".join(embed.get("title", "") for message in shown for embed in message["embeds"])
    return max(map(int, re.findall(r"Round (\d+)", titles)), default=1)
