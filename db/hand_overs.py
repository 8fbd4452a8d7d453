"""Checking whether a queued turn ping (a hand-over) is still due."""

from db.database import Database
from db.records import Post


async def was_undone(database: Database, post: Post) -> bool:
    """Whether the move that made this post has been undone.

    The move's log line is found by its time, which equals the post's version.
    """
    rows = await database.read(
        "SELECT undone FROM log WHERE channel = ? AND at >= ? ORDER BY line LIMIT 1",
        post.channel,
        post.version,
    )
    return any(undone for (undone,) in rows)
