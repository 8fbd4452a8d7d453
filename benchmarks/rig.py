"""Real processes on the loopback stand-in, with tables to play at."""

import re
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from itertools import cycle
from pathlib import Path
from typing import Any

from tests.support.loopback import CHANNEL, Exchange, Loopback, until

HEROES = ("Ashrian", "Grisban", "Jain", "Tarha")
Command = tuple[str, dict[str, Any]]
OPENING: list[Command] = [
    *(("party add", {"hero": hero}) for hero in HEROES),
    ("party overlord", {}),
    ("reward ally", {"name": "Serena"}),
    ("reward skill", {"name": "Holy Hammer"}),
    ("quest start", {"name": "Reclamation"}),
    ("monster add", {"name": "Goblin Archer"}),
    ("monster add", {"name": "Ettin"}),
]
ROUND: list[Command] = [
    ("ally move", {}),
    ("ally attack", {"target": "EtM"}),
    ("dice done", {"best": True}),
    ("heal", {"figure": "EtM", "amount": 8}),
    *(("turn end", {"who": who}) for who in (*HEROES, "overlord")),
]


class Rig:
    """The bot or the floor, behind one way of making the next move."""

    def __init__(self, discord: Loopback, is_floor: bool) -> None:
        self.discord, self.is_floor = discord, is_floor
        self._scripts: dict[int, Iterator[Command]] = {}
        self.tally = discord.database.with_name("commits")

    async def move(self, channel: int = CHANNEL) -> Exchange:
        script = [("floor", {})] if self.is_floor else ROUND
        command, options = next(self._scripts.setdefault(channel, cycle(script)))
        exchange = await self.discord.slash(command, channel=channel, **options)
        if exchange.messages and exchange.private:
            raise RuntimeError(f"/{command} was refused: {exchange.text}")
        return exchange

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.discord.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024


@asynccontextmanager
async def rig(
    is_floor: bool = False, tables: int = 1, log: int = 0, commit_delay: float | None = None
) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(Path(folder, "bench.db")) as discord:
            made, options = Rig(discord, is_floor), {}
            if is_floor:
                options["script"] = Path(__file__).with_name("floor.py")
            else:
                await discord.start()
                for command, given in OPENING:
                    await discord.slash(command, **given)
                await until(lambda: discord.pins)
                await discord.stop()
                _multiply(discord.database, tables, log)
            if commit_delay is not None:
                options |= {"COMMIT_DELAY": str(commit_delay), "COMMIT_TALLY": str(made.tally)}
            await discord.start(**options)
            yield made


def _multiply(path: Path, tables: int, log: int) -> None:
    """Copy the first table into the channels after it, and lengthen its log."""
    count = "WITH n(i) AS (SELECT 1 WHERE {0} > 0 UNION ALL SELECT i + 1 FROM n WHERE i < {0})"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            f"""
            BEGIN;
            {count.format(tables - 1)} INSERT INTO snapshots
                SELECT channel + i, step, line, rolled, save FROM n, tables
                JOIN snapshots USING (channel, step) WHERE channel = {CHANNEL};
            {count.format(tables - 1)} INSERT INTO tables
                SELECT channel + i, guild, version, step, details, NULL, 0 FROM n, tables
                WHERE channel = {CHANNEL};
            {count.format(log)} INSERT INTO log (channel, line, at, player, text, undone)
                SELECT channel, -i, at, player, text, 0 FROM n, log WHERE line = {len(OPENING)};
            COMMIT;
            """
        )
