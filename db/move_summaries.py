"""Reading the stored summaries (gists) of moves, for a message or for a player's recap."""

from collections.abc import Iterable, Mapping

import msgspec

from db.database import Database, Statement
from db.records import UNTOLD, Post, Record, Summary

_gists = msgspec.json.Decoder(list[Summary])


async def told_in(
    database: Database, channel: int, message: int, undone: Mapping[int, bool]
) -> list[Summary]:
    """Return the gists of the moves shown in a message, except those that are undone.

    `undone` overrides the stored state of its lines.
    """
    rows = await database.read(
        "SELECT line, undone, gists FROM log INDEXED BY log_by_message"
        " WHERE channel = ? AND told_in = ? AND gists IS NOT NULL ORDER BY line",
        channel,
        message,
    )
    standing = (gists for line, stored, gists in rows if not undone.get(line, stored))
    return [gist for gists in standing for gist in _gists.decode(gists)]


async def missed(database: Database, record: Record, users: Iterable[int]) -> list[Summary]:
    """Return the gists of this quest's moves since the earliest of the `users`' last turns."""
    turns = [await _last_turn(database, record, user, record.history.line) for user in users]
    return await _after(database, record, min(turns, default=record.history.line))


async def recap(database: Database, record: Record, user: int) -> list[Summary]:
    """Return the gists since the user's last turn.

    A turn counts as the last only once another player has taken one after it.
    """
    rows = await database.read(
        "SELECT line FROM log WHERE channel = ? AND line > ? AND turn_of IS NOT ?"
        " AND turn_of IS NOT NULL AND gists IS NOT NULL AND NOT undone ORDER BY line DESC LIMIT 1",
        record.channel,
        record.history.quest_began,
        user,
    )
    up_to = rows[0][0] if rows else 0
    return await _after(database, record, await _last_turn(database, record, user, up_to))


async def _last_turn(database: Database, record: Record, user: int, up_to: int) -> int:
    rows = await database.read(
        "SELECT line FROM log WHERE channel = ? AND line > ? AND line <= ? AND turn_of = ?"
        " AND NOT undone ORDER BY line DESC LIMIT 1",
        record.channel,
        record.history.quest_began,
        up_to,
        user,
    )
    return int(rows[0][0]) if rows else record.history.quest_began


async def _after(database: Database, record: Record, line: int) -> list[Summary]:
    rows = await database.read(
        "SELECT gists FROM log"
        " WHERE channel = ? AND line > ? AND gists IS NOT NULL AND NOT undone ORDER BY line",
        record.channel,
        line,
    )
    return [gist for (gists,) in rows for gist in _gists.decode(gists)]


def record_message(post: Post, message: int) -> Statement:
    """Build the statement that records which message shows a move, when it is not the answer."""
    sql = "UPDATE log SET told_in = ? WHERE channel = ? AND at = ?"
    return sql, (message, post.channel, post.version)


def claim(post: Post) -> Statement:
    """Build the statement that gives a hand-over all the bot's moves that nothing tells yet.

    The post has no message yet, so its version stands in for the message's id.
    """
    sql = (
        "UPDATE log INDEXED BY log_by_message SET told_in = ?"
        " WHERE channel = ? AND told_in = ? AND gists IS NOT NULL"
    )
    return sql, (post.version, post.channel, UNTOLD)
