"""Which message is each table's pinned status."""

from typing import NamedTuple

from db.database import Database, Statement


class Pin(NamedTuple):
    message: int | None = None
    given_up: bool = False
    """Discord refused it, and the table has been told."""


async def load(database: Database, channel: int) -> Pin:
    rows = await database.read("SELECT message FROM pins WHERE channel = ?", channel)
    if not rows:
        return Pin()
    [(message,)] = rows
    return Pin(message, given_up=message is None)


def keep(channel: int, message: int | None) -> Statement:
    """Writes nothing for a table that was erased meanwhile."""
    sql = """
        INSERT OR REPLACE INTO pins (channel, message)
        SELECT channel, ? FROM tables WHERE channel = ?
    """
    return sql, (message, channel)


def give_up(channel: int) -> Statement:
    return keep(channel, None)


def try_again(channel: int) -> Statement:
    return "DELETE FROM pins WHERE channel = ? AND message IS NULL", (channel,)


def clear(channel: int) -> Statement:
    return "DELETE FROM pins WHERE channel = ?", (channel,)
