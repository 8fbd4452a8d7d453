"""The real process against the floor."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from statistics import median, quantiles

from benchmarks.rig import Rig, rig
from benchmarks.tables import FLOOR, FULL, LIVE, LIVE_ROUND, NO_GAME, TYPED
from tests.support.discord_players import CHANNEL
from tests.support.discord_server import Exchange

Row = tuple[str, float, float, str]
"""What is measured, our figure, the baseline's, and a remark."""

SAMPLES = 280
FULL_TABLES, MOVES_AT_A_FULL_TABLE = 8, 70
"""That is nearly three rounds, after which few monsters are left."""
TABLES = 1000
BURSTS = {None: 3, 0.005: 1}
"""How many bursts are sent, by the seconds that are added to each commit."""


def pictured(exchange: Exchange) -> bool:
    return any("image" in embed for embed in exchange.messages[0]["embeds"])


async def _in_turns(*rigs: Rig, tables: int = 1, moves: int = SAMPLES) -> list[list[Exchange]]:
    """Make this many moves at each table. The processes take turns, a move each."""
    made: list[list[Exchange]] = [[] for _ in rigs]
    for sample in range(tables * moves):
        for one, exchanges in zip(rigs, made, strict=True):
            exchanges.append(await one.move(CHANNEL + sample // moves))
            await asyncio.sleep(0.01)  # Let each finish what follows its answer.
    return made


def _median(exchanges: Iterable[Exchange]) -> float:
    return median(exchange.seconds * 1000 for exchange in exchanges)


async def live() -> AsyncIterator[Row]:
    async with (
        rig(LIVE) as clicked,
        rig(TYPED) as typed,
        rig(NO_GAME) as no_game,
        rig(FLOOR) as floor,
    ):
        answers = await _in_turns(clicked, typed, no_game, floor)
    clicks, commands, echoes, bare = map(_median, answers)
    yield "A live table’s move (ms) / floor", clicks, bare, "target 1.7×"
    yield "The same click with no game behind it (ms) / floor", echoes, bare, ""
    yield "A typed move with tracked monsters (ms) / floor", commands, bare, ""
    async with rig(LIVE, commit_delay=0) as bot:
        commits, calls = [], []
        for _ in range(5 * len(LIVE_ROUND)):
            await asyncio.sleep(2.3 if not commits else 0.02)
            bot.tally.write_text("")
            made = len(bot.discord.calls)
            await bot.move()
            commits.append(len(bot.tally.read_text()))
            calls.append(
                next(i for i, c in enumerate(bot.discord.calls[made:], 1) if "callback" in c)
            )
    yield "Commits before the answer, median / target", median(commits), 1, f"most {max(commits)}"
    yield "Discord calls up to the answer, median / target", median(calls), 1, f"most {max(calls)}"


async def full() -> AsyncIterator[Row]:
    async with rig(FULL, tables=FULL_TABLES) as bot, rig(FLOOR, tables=FULL_TABLES) as floor:
        ours, bare = await _in_turns(bot, floor, tables=FULL_TABLES, moves=MOVES_AT_A_FULL_TABLE)
    drawn = [exchange for exchange in ours if pictured(exchange)]
    slow = quantiles((exchange.seconds * 1000 for exchange in drawn), n=20)[-1]
    remark = f"target 6×; one in twenty takes over {slow:.0f} ms"
    yield (
        "A full table’s move, with its picture (ms) / floor",
        _median(drawn),
        _median(bare),
        remark,
    )


async def _bursts(count: int, *rigs: Rig) -> list[list[list[Exchange]]]:
    """Make a move at every table at once, this many times. The processes take turns."""
    made: list[list[list[Exchange]]] = [[] for _ in rigs]
    for _ in range(count):
        for one, waves in zip(rigs, made, strict=True):
            waves.append(await asyncio.gather(*(one.move(CHANNEL + n) for n in range(TABLES))))
            await asyncio.sleep(1)
    return made


def _slowest(waves: list[list[Exchange]]) -> float:
    return median(max(e.seconds or 0 for e in wave) * 1000 for wave in waves)


async def burst() -> AsyncIterator[Row]:
    for delay, bursts in BURSTS.items():
        async with (
            rig(LIVE, tables=TABLES, commit_delay=delay) as bot,
            rig(FLOOR, tables=TABLES, commit_delay=delay) as floor,
        ):
            ours, bare = await _bursts(bursts, bot, floor)
        late, floor_late = (
            sum(e.acknowledged is None for wave in waves for e in wave) for waves in (ours, bare)
        )
        deferred = sum(e.deferred for wave in ours for e in wave)
        remark = f"target 2.5×, none deferred; of {bursts * TABLES:,}, {deferred:,} were deferred"
        remark += f" and {late:,} late (floor: {floor_late:,} late)"
        disk = ", +5 ms a commit" if delay else ""
        yield f"Slowest of 1,000 at once{disk} (ms) / floor", _slowest(ours), _slowest(bare), remark
    async with rig(NO_GAME, tables=TABLES) as no_game, rig(FLOOR, tables=TABLES) as floor:
        echoes, bare = map(_slowest, await _bursts(BURSTS[None], no_game, floor))
    yield "Slowest of 1,000 at once, with no game behind them (ms) / floor", echoes, bare, ""


async def scale() -> AsyncIterator[Row]:
    async with rig(LIVE, tables=100_000, log=10_000) as large, rig(LIVE) as small:
        ours, fresh = map(_median, await _in_turns(large, small))
    what = "A live move among 100,000 tables, with a 10,000-line log (ms) / alone"
    yield what, ours, fresh, "target 1×"
