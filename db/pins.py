"""Which message is each table's pinned status."""

from typing import NamedTuple

from db.database import Database, Statement


class Pin(NamedTuple):
    message: int | None = None
    given_up: bool = False
    """Discord refused it, and the table has been told."""
    posting_since: int | None = None
    """Set if a status may have been posted at that time, and its id was never saved."""


async def load(database: Database, channel: int) -> Pin:
    rows = await database.read("SELECT message, posting_since FROM pins WHERE channel = ?", channel)
    if not rows:
        return Pin()
    [(message, posting_since)] = rows
    return Pin(message, message is None and posting_since is None, posting_since)


def begin_posting(channel: int, now: int) -> Statement:
    """Build the statement that records that a status is about to be posted."""
    sql = """
        INSERT OR REPLACE INTO pins (channel, posting_since)
        SELECT channel, ? FROM tables WHERE channel = ?
    """
    return sql, (now, channel)


def keep(channel: int, message: int | None) -> Statement:
    """Build the statement that records the status message. It does nothing for an erased table."""
    sql = """
        INSERT OR REPLACE INTO pins (channel, message)
        SELECT channel, ? FROM tables WHERE channel = ?
    """
    return sql, (message, channel)


def give_up(channel: int) -> Statement:
    return keep(channel, None)


def try_again(channel: int) -> Statement:
    """Build the statement that reverses `give_up`."""
    sql = "DELETE FROM pins WHERE channel = ? AND message IS NULL AND posting_since IS NULL"
    return sql, (channel,)


def clear(channel: int) -> Statement:
    return "DELETE FROM pins WHERE channel = ?", (channel,)
