"""Maps that players are building: one for each player in a channel."""

from typing import NamedTuple

import msgspec

from db.database import Database
from db.store import GRACE
from rules.board.tile_builder import Build

_steps: msgspec.json.Decoder[Build] = msgspec.json.Decoder(Build)


class StoredBuild(NamedTuple):
    build: Build = ()
    at: int = 0
    """When it last changed."""


async def load(database: Database, channel: int, player: int) -> StoredBuild:
    sql = "SELECT steps, at FROM builds WHERE channel = ? AND player = ?"
    rows = await database.read(sql, channel, player)
    return StoredBuild(_steps.decode(rows[0][0]), rows[0][1]) if rows else StoredBuild()


async def keep(database: Database, channel: int, player: int, kept: StoredBuild) -> None:
    sql = "INSERT OR REPLACE INTO builds (channel, player, at, steps) VALUES (?, ?, ?, ?)"
    await database.commit([(sql, (channel, player, kept.at, msgspec.json.encode(kept.build)))])


async def expire(database: Database, now: int) -> None:
    """Erase the builds that have not changed for the grace period.

    That is as long as a departed server's tables are kept, so no build outlives them.
    """
    if await database.read("SELECT 1 FROM builds WHERE at <= ? LIMIT 1", now - GRACE):
        await database.erase([("DELETE FROM builds WHERE at <= ?", (now - GRACE,))])
