"""Checking whether a queued turn ping (a hand-over) is still due."""

from db.database import Database
from db.records import Post


async def was_undone(database: Database, post: Post) -> bool:
    """Whether the move that made this post has been undone.

    That is the last move up to the post's version, since a log line's time is its version.
    """
    rows = await database.read(
        "SELECT undone FROM log WHERE channel = ? AND at <= ? ORDER BY line DESC LIMIT 1",
        post.channel,
        post.version,
    )
    return any(undone for (undone,) in rows)
