"""How long the heaviest interactions keep the event loop from every other table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from statistics import median

from benchmarks import extremes
from benchmarks.rig import Rig, rig
from benchmarks.serving import Row, pictured
from benchmarks.tables import FULL, LIVE
from db.saves import envelope
from tests.support.discord_players import CHANNEL, choices_of
from tests.support.discord_server import Exchange
from tests.support.loopback import Loopback

REPEATS = 5
TABLES = 3
Deed = Callable[[], Awaitable[Exchange]]


def _heaviest(discord: Loopback, channel: int) -> dict[str, Deed]:
    """In an order in which each can be done."""
    slash = partial(discord.slash, channel=channel)

    async def agreed(command: str, **options: object) -> Exchange:
        exchange = await slash(command, **options)
        labels = list(choices_of(exchange.messages[-1]))
        if "Back" not in labels:
            return exchange
        return await discord.click(labels[0], on=exchange.messages[-1], channel=channel)

    save = envelope.export(extremes.brawl().game)
    return {
        "import the worst table": partial(agreed, "campaign import", file=save),
        "add 100 cards": partial(slash, "homebrew add", file=extremes.largest_card_file()),
        "an archer’s panel": partial(slash, "turn start", who="Jain"),
        "a typed walk": partial(slash, "move", figure="Jain", to="AE20 AP20", anyway=True),
        "undo": partial(slash, "undo"),
        "odds": partial(slash, "odds", attack="Jain", defense="Zombie master"),
        "the whole map": partial(slash, "map show"),
        "the status": partial(slash, "status"),
        "export": partial(slash, "campaign export"),
        "the overlord’s turn": partial(slash, "fix round", turn="overlord"),
        "a monster’s panel": partial(slash, "monster activate", figure="Goblin Archer master"),
        "load the largest map": partial(agreed, "map load", file=extremes.largest_map()),
        "load 100 tiles": partial(agreed, "map load", file=extremes.largest_link().encode()),
        "end the quest": partial(agreed, "quest end", winner="nobody"),
        "start the largest quest": partial(agreed, "quest start", map=extremes.largest_quest()),
    }


async def _on_the_loop(bot: Rig, deed: Deed) -> float:
    before = bot.loop_milliseconds()
    exchange = await deed()
    if exchange.private and not exchange.messages[0].get("embeds"):
        raise RuntimeError(f"Refused: {exchange.text}")
    await asyncio.sleep(0.05)
    return bot.loop_milliseconds() - before


async def stalls() -> AsyncIterator[Row]:
    async with rig(FULL, LIVE, tables=TABLES) as bot:
        usual = []
        for channel in bot.channels[FULL]:
            for _ in range(50):
                usual.append(await bot.move(channel))
                await asyncio.sleep(0.01)
        await asyncio.sleep(3)  # Their pins are brought up to date.
        taken: dict[str, list[float]] = {}
        for channel in range(CHANNEL - REPEATS, CHANNEL):
            await bot.discord.slash("settings", channel=channel, pin=False)
            for what, deed in _heaviest(bot.discord, channel).items():
                taken.setdefault(what, []).append(await _on_the_loop(bot, deed))
    move = median(exchange.seconds * 1000 for exchange in usual if pictured(exchange))
    what = max(taken, key=lambda what: median(taken[what]))
    remark = f"target 5×; the longest of {len(taken)} is to {what}"
    yield "Time on the event loop (ms) / a full table’s move", median(taken[what]), move, remark
