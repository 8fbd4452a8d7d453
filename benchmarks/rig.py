"""Real processes on the loopback stand-in, with tables to play at."""

import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from benchmarks.tables import Kind, Moves
from cogs.runtime.dispatcher import OUTDATED
from tests.support.discord_players import CHANNEL, until
from tests.support.discord_server import Exchange
from tests.support.loopback import Loopback


class Rig:
    """The bot or the floor, behind one way of making the next move."""

    def __init__(self, discord: Loopback) -> None:
        self.discord = discord
        self.tally = discord.database.with_name("commits")
        self.channels: dict[Kind, range] = {}
        self._moves: dict[int, Moves] = {}

    def seat(self, kind: Kind, channels: range) -> None:
        self.channels[kind] = channels
        self._moves |= {channel: kind.moves(self.discord, channel) for channel in channels}

    async def move(self, channel: int = CHANNEL) -> Exchange:
        exchange = await self.try_move(channel)
        if exchange.messages and exchange.messages[0]["flags"]:
            raise RuntimeError(f"A move was refused: {exchange.text}")
        return exchange

    async def try_move(self, channel: int) -> Exchange:
        return await next(self._moves[channel])


async def wait_for_the_next_panel(discord: Loopback, click: Exchange) -> None:
    """Wait until another panel has replaced the clicked one, at a table with the bot in a seat.

    The click may have been too late, if the bot played a card just after it showed that panel.
    """
    if click.private and OUTDATED not in click.text:
        raise RuntimeError(f"A move was refused: {click.text}")
    channel, clicked = int(click.payload["channel"]["id"]), click.payload["message"]
    await until(lambda: discord.panels.get(channel, clicked) is not clicked, 60)


@asynccontextmanager
async def rig(
    *kinds: Kind, tables: int = 1, log: int = 0, commit_delay: float | None = None
) -> AsyncIterator[Rig]:
    """`tables` of each kind, in the channels from CHANNEL on."""
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(Path(folder, "bench.db")) as discord:
            made, options = Rig(discord), {}
            for index, kind in enumerate(kinds):
                first = CHANNEL + index * tables
                made.seat(kind, range(first, first + tables))
            if kinds[0].opening:
                await _set_up(made, log)
            if kinds[0].script:
                options["script"] = kinds[0].script
            if commit_delay is not None:
                options |= {"COMMIT_DELAY": str(commit_delay), "COMMIT_TALLY": str(made.tally)}
            await discord.start(**options)
            yield made


async def _set_up(made: Rig, log: int) -> None:
    discord = made.discord
    await discord.start()
    for kind, (first, *_) in made.channels.items():
        for command, given in kind.opening:
            await _type(discord, first, command, given)
    await until(lambda: len(discord.pins) == len(made.channels))
    await discord.stop()
    for channels in made.channels.values():
        _multiply(discord.database, channels, log)
        for channel in channels:
            discord.panels[channel] = discord.panels[channels[0]] | {"channel_id": str(channel)}


async def _type(discord: Loopback, channel: int, command: str, options: dict[str, Any]) -> None:
    """Type a command, and wait for its panel. A panel that came after the next would be stale."""
    before = discord.panels.get(channel)
    exchange = await discord.slash(command, channel=channel, **options)
    if exchange.messages[0]["flags"]:
        raise RuntimeError(f"/{command} was refused: {exchange.text}")
    await until(lambda: discord.panels.get(channel) is not before)


def _multiply(path: Path, channels: range, log: int) -> None:
    """Copy the first channel's table into the others, and lengthen its log."""
    first = channels[0]
    count = "WITH n(i) AS (SELECT 1 WHERE {0} > 0 UNION ALL SELECT i + 1 FROM n WHERE i < {0})"
    copies = count.format(len(channels) - 1)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            f"""
            BEGIN;
            {copies} INSERT INTO snapshots (channel, step, line, rolled, save, secrets)
                SELECT channel + i, step, line, rolled, save, secrets FROM n, tables
                JOIN snapshots USING (channel, step) WHERE channel = {first};
            {copies} INSERT INTO tables (channel, guild, version, step, details)
                SELECT channel + i, guild, version, step, details FROM n, tables
                WHERE channel = {first};
            {count.format(log)} INSERT INTO log (channel, line, at, player, text)
                SELECT channel, -i, at, player, text FROM n, log
                WHERE channel = {first} AND line = 1;
            COMMIT;
            """
        )
