"""Whether a hand-over that waited in the outbox is still due."""

from db.database import Database
from db.records import Post


async def was_undone(database: Database, post: Post) -> bool:
    """A move's log line is stamped with the version that its posts carry."""
    rows = await database.read(
        "SELECT undone FROM log WHERE channel = ? AND at >= ? ORDER BY line LIMIT 1",
        post.channel,
        post.version,
    )
    return any(undone for (undone,) in rows)
