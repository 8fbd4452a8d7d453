"""Private lines that are committed with their move, but may not have reached their player."""

from collections.abc import Sequence

import msgspec

from db.database import Database, Statement


def keep(channel: int, player: int, interaction: int, lines: Sequence[str]) -> list[Statement]:
    sql = "INSERT INTO unsent_whispers (channel, interaction, player, lines) VALUES (?, ?, ?, ?)"
    return [(sql, (channel, interaction, player, msgspec.json.encode(lines)))] if lines else []


def drop(channel: int, interaction: int) -> Statement:
    sql = "DELETE FROM unsent_whispers WHERE channel = ? AND interaction = ?"
    return sql, (channel, interaction)


async def read(database: Database, channel: int, interaction: int) -> list[str]:
    sql = "SELECT lines FROM unsent_whispers WHERE channel = ? AND interaction = ?"
    rows = await database.read(sql, channel, interaction)
    return msgspec.json.decode(rows[0][0], type=list[str]) if rows else []


async def everyone_owed(database: Database) -> list[tuple[int, int, int]]:
    """The channel, player and interaction of each whisper, oldest first."""
    sql = "SELECT channel, player, interaction FROM unsent_whispers ORDER BY interaction"
    return await database.read(sql)
