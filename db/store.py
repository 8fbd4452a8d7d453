"""Tables, their logs and what must be announced. Times are milliseconds since 1970."""

import asyncio
import zlib
from collections.abc import Iterable

import msgspec

from db import move_summaries
from db.database import Database, Statement
from db.recent_tables import RecentTables, StoredTable
from db.records import Change, Details, History, LogLine, Post, PostKind, Record
from db.saves import envelope, quest_files
from rules.figures import readiness
from rules.secrets import view
from rules.state import Game
from rules.state.decks import Secrets
from rules.state.table import Table

UNDO_DEPTH = 200  # The trigger in the first migration has the same figure.
RECENT_INTERACTIONS = 25
HOUR = 3_600_000
GRACE_PERIOD = 30 * 24 * HOUR
"""How long the data of a departed server, a deleted channel or an idle map build is kept."""
LARGE_SNAPSHOT = 8 * 1024
"""The compressed size in bytes above which a snapshot is decoded in a thread."""

_details = msgspec.json.Decoder(Details)
_secrets = msgspec.json.Decoder(Secrets)

_SAVE_SNAPSHOT = """
    INSERT INTO snapshots (
        channel, step, line, rolled, revealed, save, secrets, quest_file, campaign_file, by_bot
    )
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
_SAVE_QUEST_FILE = "INSERT OR IGNORE INTO quest_files (channel, digest, file) VALUES (?, ?, ?)"
SNAPSHOT_COLUMNS = """
    save, secrets,
    (SELECT file FROM quest_files WHERE channel = snapshots.channel AND digest = quest_file),
    (SELECT file FROM quest_files WHERE channel = snapshots.channel AND digest = campaign_file)
"""
_SAVE_TABLE = """
    INSERT INTO tables (channel, guild, version, step, details, remind_at, stand_in_at)
    VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (channel) DO UPDATE SET
        version = excluded.version, step = excluded.step, details = excluded.details,
        remind_at = excluded.remind_at, reminded = 0, stand_in_at = excluded.stand_in_at
"""
_SAVE_LINE = """
    INSERT INTO log (channel, step_after, line, at, player, text, undone, gists, told_in, turn_of)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
_SAVE_POST = """
    INSERT OR REPLACE INTO outbox (channel, version, kind, text, pings) VALUES (?, ?, ?, ?, ?)
"""
_KEPT_BY_CHANNEL = """
    SELECT kept.name FROM sqlite_master AS kept, pragma_table_info(kept.name) AS field
    WHERE kept.type = 'table' AND field.name = 'channel'
"""
# An older SQLite may have no JSON functions.
_WITH_THE_BOT = """
    SELECT channel FROM tables
    WHERE instr(details, '"bots":{"') OR instr(details, '"lent":{"')
        OR instr(details, '"bot_run":{')
"""
_SERVERS = "SELECT guild FROM tables UNION SELECT guild FROM shelf"
# A version follows the clock, so one past the departure means that the server has played since.
_ABANDONED = """
    SELECT channel FROM departures JOIN tables USING (guild)
    WHERE at <= ? AND NOT EXISTS (
        SELECT 1 FROM tables AS played WHERE played.guild = departures.guild AND played.version > at
    )
"""


class Store:
    """Loads and saves tables.

    Callers hold a channel's lock from `load` until their write returns.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._recent = RecentTables()

    async def load(self, channel: int, reusing: Record | None = None) -> Record:
        """Load a table. If it is still at the version of `reusing`, the two share their game.

        That keeps the game's caches. The rest is decoded anyway, since a secret move changes it
        and leaves the version as it was.
        """
        stored = self._recent.get(channel) or await self._read(channel)
        if stored is None:
            return Record(channel, Table(), History())
        version, step, encoded, packed, secrets, *files = stored
        details = _details.decode(encoded)
        if reusing and reusing.version == version:
            game = reusing.table.game
        elif packed and len(packed) > LARGE_SNAPSHOT:
            game = await asyncio.to_thread(unpack, packed, *files)
        else:
            game = unpack(packed, *files)
        table = Table(game, details.seats, details.settings, unpack_secrets(secrets))
        table.upgrade_seats()
        return Record(channel, table, details.history, version, step)

    async def _read(self, channel: int) -> StoredTable | None:
        rows = await self.database.read(
            f"SELECT version, step, details, {SNAPSHOT_COLUMNS} FROM tables"
            " LEFT JOIN snapshots USING (channel, step) WHERE channel = ?",
            channel,
        )
        return StoredTable(*rows[0]) if rows else None

    async def load_public(self, channel: int) -> Record:
        """Load a table without its secrets, for anything that is shown to the channel."""
        record = await self.load(channel)
        record.table = view.public(record.table)
        return record

    async def commit_secret(
        self, record: Record, interaction: int | None, also: Iterable[Statement]
    ) -> None:
        """Store a secret move. The version, the step, the log and the reminder do not change."""
        _remember_interaction(record.history, interaction)
        sql = "UPDATE tables SET details = ? WHERE channel = ?"
        details = sql, (_encode_details(record), record.channel)
        self._recent.drop(record.channel)
        await self.database.commit([*also, replace_secrets(record), details])

    async def commit_move(
        self,
        record: Record,
        change: Change,
        also: Iterable[Statement] = (),
        syncing: asyncio.Event | None = None,
    ) -> None:
        """Store a move in one transaction: the new state, its snapshot, log line and posts.

        `syncing` is set when only the wait for the disk is left. If the move is undoable, what it
        stores is kept in memory, so `also` must not change the table's row or its snapshot.
        """
        table, history, channel, entry = record.table, record.history, record.channel, change.entry
        history.line = entry.line
        _remember_interaction(history, change.interaction)
        statements = [*also, *map(_enqueue, change.posts)]
        if change.undoable:
            game = table.game
            save = await asyncio.to_thread(_pack, game) if game.homebrew else _pack(game)
            unpacked = game.quest_file, game.campaign_file
            files = [quest_files.pack(file) if file else None for file in unpacked]
            digests = [file and file.digest for file in files]
            record.step, history.redo = record.step + 1, []
            history.oldest = max(history.oldest, record.step - UNDO_DEPTH)
            snapshot = (channel, record.step, entry.line, change.rolled, change.revealed, save)
            secrets = _pack_secrets(table.secrets)
            statements.append((_SAVE_SNAPSHOT, (*snapshot, secrets, *digests, change.by_bot)))
            # After the snapshot, since a new file pushes out any that no snapshot names.
            statements += [(_SAVE_QUEST_FILE, (channel, *file)) for file in files if file]
        details = _encode_details(record)
        under_way = table.game.quest or readiness.is_asked(table)
        timers = (
            entry.at + hours * HOUR if hours and under_way else None
            for hours in (table.settings.reminder_hours, table.settings.stand_in)
        )
        gists, told_in, turn_of = change.told
        told = (msgspec.json.encode(gists) if gists else None, told_in, turn_of)
        statements += [
            (_SAVE_TABLE, (channel, change.guild, record.version, record.step, details, *timers)),
            (_SAVE_LINE, (channel, record.step, *entry, *told)),
            *(move_summaries.claim(p) for p in change.posts if p.kind is PostKind.HAND_OVER),
        ]
        self._recent.drop(channel)
        await self.database.commit(statements, syncing)
        if change.undoable:  # Other moves pack no snapshot, so there is none to keep.
            quest, campaign = (packed.file if packed else None for packed in files)
            stored = record.version, record.step, details, save, secrets, quest, campaign
            self._recent.keep(channel, StoredTable(*stored))

    async def commit_hand_over(self, record: Record, post: Post) -> None:
        """Store a hand-over that no move made, with the record's new version and details."""
        sql = "UPDATE tables SET version = ?, details = ? WHERE channel = ?"
        table = sql, (record.version, _encode_details(record), record.channel)
        self._recent.drop(record.channel)
        await self.database.commit([table, _enqueue(post), move_summaries.claim(post)])

    async def with_the_bot(self) -> list[int]:
        """The channels where the bot holds a seat, was lent one, or has moves yet to tell."""
        return [channel for (channel,) in await self.database.read(_WITH_THE_BOT)]

    async def stand_ins_due(self, now: int, channel: int | None = None) -> list[int]:
        """The channels that have been idle for their `stand_in` hours."""
        sql = "SELECT channel FROM tables WHERE stand_in_at <= ?"
        return [due for (due,) in await self.database.read(sql, now) if channel in (None, due)]

    async def stop_standing_in(self, channel: int) -> None:
        sql = "UPDATE tables SET stand_in_at = NULL WHERE channel = ?"
        await self.database.commit([(sql, (channel,))])

    async def forget(self, channel: int) -> None:
        """Erase the channel's rows from every SQL table that has a `channel` column."""
        self._recent.drop(channel)
        kept = await self.database.read(_KEPT_BY_CHANNEL)
        await self.database.erase(
            (f"DELETE FROM {name} WHERE channel = ?", (channel,)) for (name,) in kept
        )

    async def log(self, channel: int, up_to: int, count: int) -> list[LogLine]:
        rows = await self.database.read(
            "SELECT line, at, player, text, undone FROM log"
            " WHERE channel = ? AND line <= ? ORDER BY line DESC LIMIT ?",
            channel,
            up_to,
            count,
        )
        return [LogLine(*row) for row in reversed(rows)]

    async def unannounced(self) -> list[Post]:
        rows = await self.database.read(
            "SELECT channel, version, kind, text, pings FROM outbox ORDER BY channel, version, kind"
        )
        return [
            Post(channel, version, PostKind(kind), text, tuple(msgspec.json.decode(pings)))
            for channel, version, kind, text, pings in rows
        ]

    def announced(self, post: Post) -> None:
        """Remove a sent post from the outbox, with the next commit.

        If a crash comes first, the post is only sent again.
        """
        self.database.write_later(
            ("DELETE FROM outbox WHERE channel = ? AND version = ? AND kind = ?", post[:3])
        )

    async def reminders_due(self, now: int, channel: int | None = None) -> dict[int, int]:
        """Map each channel that is due a reminder to how many it has had since its last move."""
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

    async def note_departure(self, now: int, guild: int) -> None:
        sql = "INSERT OR REPLACE INTO departures (guild, at) VALUES (?, ?)"
        await self.database.commit([(sql, (guild, now))])

    async def note_membership(self, now: int, present: set[int]) -> None:
        """Record as departed just those servers that have a table or a shelf, but not the bot."""
        known = {guild for (guild,) in await self.database.read(_SERVERS)}
        noted = {guild for (guild,) in await self.database.read("SELECT guild FROM departures")}
        absent = known - present
        note = "INSERT OR IGNORE INTO departures (guild, at) VALUES (?, ?)"
        cancel = "DELETE FROM departures WHERE guild = ?"
        changes: list[Statement] = [(note, (guild, now)) for guild in absent - noted]
        changes += [(cancel, (guild,)) for guild in noted - absent]
        if changes:
            await self.database.commit(changes)

    async def idle_since(self, time: int) -> dict[int, int]:
        """The server of each channel whose table has had no move since then."""
        sql = "SELECT channel, guild FROM tables WHERE version <= ?"
        return dict(await self.database.read(sql, time))

    async def abandoned(self, now: int, channel: int | None = None) -> list[int]:
        """The channels of servers that removed the bot long ago, and have not played since."""
        if channel is None:
            rows = await self.database.read(_ABANDONED, now - GRACE_PERIOD)
        else:
            rows = await self.database.read(
                f"{_ABANDONED} AND channel = ?", now - GRACE_PERIOD, channel
            )
        return [found for (found,) in rows]


def _pack(game: Game) -> bytes:
    progress = msgspec.structs.replace(game, quest_file=None, campaign_file=None)
    # With the default memLevel, setting up takes several times as long as packing a small game.
    packer = zlib.compressobj(level=1, memLevel=5)
    return packer.compress(envelope.encode_checked(progress)) + packer.flush()


def unpack(
    snapshot: bytes | None, quest_file: bytes | None = None, campaign_file: bytes | None = None
) -> Game:
    """Decode a stored snapshot. With none, as at step 0, return an empty game."""
    game = envelope.decode(zlib.decompress(snapshot)) if snapshot else Game()
    if quest_file:
        game.quest_file = quest_files.unpack(quest_file)
    if campaign_file:
        game.campaign_file = quest_files.unpack_campaign(campaign_file)
    return game


def unpack_secrets(stored: bytes | None) -> Secrets:
    return _secrets.decode(stored) if stored else Secrets()


def _pack_secrets(secrets: Secrets) -> bytes | None:
    if secrets == Secrets():
        return None
    packed = msgspec.json.encode(secrets)
    unpack_secrets(packed)  # What could not be loaded again must never be stored.
    return packed


def replace_secrets(record: Record) -> Statement:
    sql = "UPDATE snapshots SET secrets = ? WHERE channel = ? AND step = ?"
    return sql, (_pack_secrets(record.table.secrets), record.channel, record.step)


def _remember_interaction(history: History, interaction: int | None) -> None:
    if interaction is not None:
        history.interactions = [*history.interactions, interaction][-RECENT_INTERACTIONS:]


def _encode_details(record: Record) -> bytes:
    return msgspec.json.encode(Details(record.table.seats, record.table.settings, record.history))


def _enqueue(post: Post) -> Statement:
    row = (*post[:4], msgspec.json.encode(post.pings))
    return _SAVE_POST, row
