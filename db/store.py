"""Tables, their logs and what must be announced. Times are milliseconds since 1970."""

import zlib
from collections.abc import Iterable

import msgspec

from db.database import Database, Statement
from db.records import Change, Details, History, LogLine, Post, PostKind, Record
from db.saves import envelope
from rules.state import Game
from rules.state.table import Table

UNDO_DEPTH = 200  # The trigger in the first migration has the same figure.
RECENT_INTERACTIONS = 25
HOUR = 3_600_000
GRACE = 30 * 24 * HOUR

_details = msgspec.json.Decoder(Details)
_OF_A_TABLE = ("snapshots", "log", "outbox", "pins", "tables")


class Store:
    """Callers hold a channel's lock from `load` until their write returns."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def load(self, channel: int) -> Record:
        rows = await self.database.read(
            "SELECT version, step, details, save FROM tables"
            " LEFT JOIN snapshots USING (channel, step) WHERE channel = ?",
            channel,
        )
        if not rows:
            return Record(channel, Table(), History())
        [(version, step, encoded, packed)] = rows
        details = _details.decode(encoded)
        table = Table(unpack(packed), details.seats, details.settings)
        return Record(channel, table, details.history, version, step)

    async def commit_move(
        self, record: Record, change: Change, also: Iterable[Statement] = ()
    ) -> None:
        """One transaction: the new state, its snapshot, the log line and the announcements."""
        table, history, channel, entry = record.table, record.history, record.channel, change.entry
        history.line = entry.line
        history.interactions = [*history.interactions, change.interaction][-RECENT_INTERACTIONS:]
        statements = [*also, *map(_enqueue, change.posts)]
        if change.undoable:
            save = envelope.encode(table.game)
            envelope.decode(save)  # What could not be loaded again must never be stored.
            record.step, history.redo = record.step + 1, []
            history.oldest = max(history.oldest, record.step - UNDO_DEPTH)
            snapshot = (channel, record.step, entry.line, change.rolled, zlib.compress(save, 1))
            statements.append(("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", snapshot))
        details = msgspec.json.encode(Details(table.seats, table.settings, history))
        hours = table.settings.reminder_hours if table.game.quest else 0
        remind_at = entry.at + hours * HOUR if hours else None
        statements += [
            (
                "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET"
                " version = excluded.version, step = excluded.step, details = excluded.details,"
                " remind_at = excluded.remind_at, reminded = 0",
                (channel, change.guild, record.version, record.step, details, remind_at),
            ),
            ("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", (channel, *entry)),
        ]
        await self.database.commit(statements)

    async def forget(self, channel: int) -> None:
        await self.database.commit(_erase(channel))

    async def log(self, channel: int, up_to: int, count: int) -> list[LogLine]:
        rows = await self.database.read(
            "SELECT line, at, player, text, undone FROM log"
            " WHERE channel = ? AND line <= ? ORDER BY line DESC LIMIT ?",
            *(channel, up_to, count),
        )
        return [LogLine(*row) for row in reversed(rows)]

    async def unannounced(self) -> list[Post]:
        rows = await self.database.read("SELECT * FROM outbox ORDER BY channel, version, kind")
        return [
            Post(channel, version, PostKind(kind), text, tuple(msgspec.json.decode(pings)))
            for channel, version, kind, text, pings in rows
        ]

    def announced(self, post: Post) -> None:
        """Costs no commit of its own. If a crash loses it, the post is only repeated."""
        self.database.write_later(
            ("DELETE FROM outbox WHERE channel = ? AND version = ? AND kind = ?", post[:3])
        )

    async def pin(self, channel: int) -> tuple[int | None, bool]:
        """The pinned status message, and whether pinning has been refused."""
        rows = await self.database.read("SELECT message FROM pins WHERE channel = ?", channel)
        return (rows[0][0], rows[0][0] is None) if rows else (None, False)

    async def set_pin(self, channel: int, message: int | None) -> None:
        sql = "INSERT OR REPLACE INTO pins SELECT channel, ? FROM tables WHERE channel = ?"
        await self.database.commit([(sql, (message, channel))])

    async def clear_pin(self, channel: int) -> None:
        await self.database.commit([("DELETE FROM pins WHERE channel = ?", (channel,))])

    async def reminders_due(self, now: int, channel: int | None = None) -> dict[int, int]:
        """By channel, how many reminders it has had since its last move."""
        sql = "SELECT channel, reminded FROM tables WHERE remind_at <= ?"
        if channel is None:
            return dict(await self.database.read(sql, now))
        return dict(await self.database.read(f"{sql} AND channel = ?", now, channel))

    async def commit_reminder(self, post: Post, next_at: int | None) -> None:
        sql = "UPDATE tables SET remind_at = ?, reminded = reminded + 1 WHERE channel = ?"
        await self.database.commit([(sql, (next_at, post.channel)), _enqueue(post)])

    async def stop_reminders(self, channel: int) -> None:
        sql = "UPDATE tables SET remind_at = NULL WHERE channel = ?"
        await self.database.commit([(sql, (channel,))])

    async def guilds(self) -> set[int]:
        return {guild for (guild,) in await self.database.read("SELECT DISTINCT guild FROM tables")}

    async def note_membership(self, now: int, left: Iterable[int], present: Iterable[int]) -> None:
        await self.database.commit(
            [("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, now)) for guild in left]
            + [("DELETE FROM departures WHERE guild = ?", (guild,)) for guild in present]
        )

    async def erase_departed(self, now: int) -> None:
        rows = await self.database.read(
            "SELECT guild, channel FROM departures LEFT JOIN tables USING (guild) WHERE at <= ?",
            now - GRACE,
        )
        if rows:
            await self.database.commit(
                [statement for _, channel in rows for statement in _erase(channel)]
                + [("DELETE FROM departures WHERE guild = ?", (guild,)) for guild, _ in rows]
            )


def retry_pin(channel: int) -> Statement:
    return "DELETE FROM pins WHERE channel = ? AND message IS NULL", (channel,)


def unpack(snapshot: bytes | None) -> Game:
    """Step 0, the empty table, has no snapshot."""
    return envelope.decode(zlib.decompress(snapshot)) if snapshot else Game()


def _enqueue(post: Post) -> Statement:
    row = (*post[:4], msgspec.json.encode(post.pings))
    return "INSERT OR REPLACE INTO outbox VALUES (?, ?, ?, ?, ?)", row


def _erase(channel: int) -> list[Statement]:
    return [(f"DELETE FROM {name} WHERE channel = ?", (channel,)) for name in _OF_A_TABLE]
