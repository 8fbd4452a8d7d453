"""Which messages still have a panel's buttons."""

from db.database import Database, Statement


def keep(channel: int, message: int, version: int) -> Statement:
    """Build the statement that records a panel. It does nothing if the table has been erased."""
    sql = """
        INSERT OR REPLACE INTO panels (channel, message, version)
        SELECT channel, ?, ? FROM tables WHERE channel = ?
    """
    return sql, (message, version, channel)


def drop(channel: int, message: int) -> Statement:
    return "DELETE FROM panels WHERE channel = ? AND message = ?", (channel, message)


async def superseded(database: Database, channel: int) -> list[int]:
    """List the panels older than the channel's newest, which always keeps its buttons."""
    await database.flush()
    rows = await database.read(
        "SELECT message FROM panels WHERE channel = ?"
        " AND version < (SELECT max(version) FROM panels WHERE channel = ?)",
        channel,
        channel,
    )
    return [message for (message,) in rows]
