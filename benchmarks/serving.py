"""The real process against the floor."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.rig import ROUND, Rig, rig
from tests.support.loopback import CHANNEL

Row = tuple[str, float, float, str]
"""What is measured, our figure, the baseline's, and a remark."""

SAMPLES = 60 * len(ROUND)
TABLES = 1000
BURSTS = 3


async def _medians(*rigs: Rig) -> list[float]:
    times: list[list[float]] = [[] for _ in rigs]
    for _ in range(SAMPLES):
        for one, taken in zip(rigs, times, strict=True):
            taken.append((await one.move()).seconds * 1000)
            await asyncio.sleep(0.01)  # Let each finish what follows its answer.
    return [median(taken) for taken in times]


async def latency() -> AsyncIterator[Row]:
    async with rig() as bot, rig(is_floor=True) as floor:
        ours, bare = await _medians(bot, floor)
    yield "Median answer (ms) / floor", ours, bare, "target 2×"
    async with rig(commit_delay=0) as bot:
        commits, calls = [], []
        for _ in range(5 * len(ROUND)):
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


async def burst() -> AsyncIterator[Row]:
    for delay in (None, 0.005):
        async with (
            rig(tables=TABLES, commit_delay=delay) as bot,
            rig(is_floor=True, commit_delay=delay) as floor,
        ):
            results: dict[Rig, list] = {bot: [], floor: []}
            for _ in range(BURSTS):
                for one in (bot, floor):
                    moves = (one.move(CHANNEL + table) for table in range(TABLES))
                    results[one].append(await asyncio.gather(*moves))
                    await asyncio.sleep(1)
        slowest = [
            median(max(e.seconds or 0 for e in wave) * 1000 for wave in waves)
            for waves in results.values()
        ]
        late, floor_late = (
            sum(e.acknowledged is None for wave in waves for e in wave)
            for waves in results.values()
        )
        deferred = sum(e.deferred for wave in results[bot] for e in wave)
        remark = f"target 3×; {late} late, {deferred} deferred (floor: {floor_late} late)"
        disk = ", +5 ms a commit" if delay else ""
        yield f"Slowest of 1,000 at once{disk} (ms) / floor", *slowest, remark


async def memory() -> AsyncIterator[Row]:
    async with rig(tables=20) as bot, rig(is_floor=True) as floor:
        for replies in range(20, 20_001, 20):
            for one in (bot, floor):
                await asyncio.gather(*(one.move(CHANNEL + table) for table in range(20)))
            if replies in (2_000, 10_000, 20_000):
                what = f"Memory after {replies:,} replies (MB) / floor"
                yield what, bot.megabytes(), floor.megabytes(), "target 120 MB, flat"


async def scale() -> AsyncIterator[Row]:
    async with rig(tables=100_000, log=10_000) as large, rig() as small:
        ours, fresh = await _medians(large, small)
    yield (
        "Median answer with 100,000 tables and a 10,000-line log (ms) / one table",
        ours,
        fresh,
        "target 1×",
    )
