import asyncio
import random
import sqlite3
from contextlib import closing

import msgspec
import pytest

from db import history, recent_tables
from db.database import Database, StorageError
from db.records import Change, LogLine, Post, PostKind
from db.store import UNDO_DEPTH, Store
from rules import api
from rules.moves.table.history import Undo
from rules.quests.campaign_tree import OURS
from rules.quests.campaign_types import CampaignFile
from tests.support.bot_table import PARTY
from tests.support.game import OLGA, Play


@pytest.fixture
async def store(tmp_path):
    database = await Database.open(tmp_path / "x.db")
    yield Store(database)
    await database.close()


async def move(store, record, player="Ann", text="Something happens."):
    record.version += 1
    entry = LogLine(record.history.line + 1, 0, player, text, undone=False)
    await store.commit_move(record, Change(1, record.version, entry, [], True, False))


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


async def test_a_game_that_could_not_be_loaded_is_never_stored(store):
    record = await store.load(1)
    record.table.game.campaign.gold = -1
    with pytest.raises(msgspec.ValidationError):
        await move(store, record)
    assert (await store.load(1)).version == 0


async def test_a_seat_stored_by_the_first_release_is_kept(store):
    record = await store.load(1)
    record.table.game = Play(heroes=("🔴 Knight", "Jain")).game
    record.table.seats.taken = {"knight": OLGA}
    await move(store, record)
    table = (await store.load(1)).table
    assert "🔴 Knight" not in table.free_seats().values()
    assert table.players() == [OLGA.id]


async def test_an_undo_gives_a_removed_hero_the_seat_that_the_first_release_stored(store):
    record = await store.load(1)
    record.table.seats.taken = {"knight": OLGA}
    for heroes in (("🔴 Knight", "Jain"), ("Grisban", "Jain")):
        record.table.game = Play(heroes=heroes).game
        await move(store, record)
    record = await store.load(1)
    await history.undo_or_redo(store.database, record, Undo(), OLGA, {})
    assert record.table.players() == [OLGA.id]


async def play_a_move(store, record):
    await move(store, record)


async def change_a_setting(store, record):
    record.version += 1
    entry = LogLine(record.history.line + 1, 0, "Ann", "No more pings.", undone=False)
    await store.commit_move(record, Change(1, record.version, entry, [], False, False))


async def play_in_secret(store, record):
    await store.commit_secret(record, 77, [])


async def hand_over(store, record):
    record.version += 1
    await store.commit_hand_over(record, Post(1, record.version, PostKind.HAND_OVER, "Go."))


async def forget(store, record):
    await store.forget(record.channel)


async def fail_to_commit(store, record):
    record.history.line = 0  # That log line is taken.
    with pytest.raises(StorageError):
        await move(store, record)


async def load_and_cancel_during_a_commit(store, record):
    async with store.database._writer_free:
        moving = asyncio.create_task(move(store, record))
        while not (store.database._waiting or moving.done()):  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert (await store.load(1)).version == record.version - 1
        moving.cancel()
    await store.database.commit(())
    assert (await store.load(1)).version == record.version


async def grow_too_large_to_keep(store, record):
    record.history.missing_permissions = ["x" * recent_tables.MOST_BYTES]
    await move(store, record)
    assert store._recent.get(1) is None


@pytest.mark.parametrize(
    "write",
    [
        play_a_move,
        change_a_setting,
        play_in_secret,
        hand_over,
        forget,
        fail_to_commit,
        load_and_cancel_during_a_commit,
        grow_too_large_to_keep,
    ],
)
async def test_a_table_that_was_just_played_loads_as_it_would_after_a_restart(store, write):
    record = await store.load(1)
    record.table = api.new_table("The Marsh Beacon", PARTY, lambda die: 0)
    record.table.game.campaign_file = CampaignFile(OURS)
    await move(store, record)
    record.table.settings.pings, record.table.game.campaign.gold = False, 25
    record.table.secrets.hand.append("Frenzy")
    await write(store, record)
    assert await store.load(1) == await Store(store.database).load(1)


async def test_only_the_latest_tables_load_without_a_read(store, monkeypatch):
    monkeypatch.setattr(recent_tables, "MOST_TABLES", 2)
    for channel in (1, 2, 1, 3):
        await move(store, await store.load(channel))
    await store.database.commit([("DELETE FROM tables", ())])
    assert [(await store.load(channel)).version for channel in (1, 2, 3)] == [2, 0, 1]


async def test_only_the_snapshots_that_undo_can_reach_are_kept(store):
    record = await store.load(1)
    for _ in range(UNDO_DEPTH + 5):
        await move(store, record)
    kept = await store.database.read("SELECT min(step), max(step) FROM snapshots")
    assert kept == [(record.history.oldest, record.step)] == [(5, UNDO_DEPTH + 5)]


async def test_forgetting_clears_every_sql_table_that_has_a_channel(store):
    await store.database.commit([("CREATE TABLE later (channel)", ())])
    await store.database.commit([("INSERT INTO later (channel) VALUES (1), (2)", ())])
    await store.forget(1)
    assert await store.database.read("SELECT channel FROM later") == [(2,)]


async def test_a_forgotten_players_name_is_in_no_file(store, tmp_path):
    """Enough interleaved lines that pages split, which leaves stray copies of rows."""
    chance = random.Random(1)
    sql = "INSERT INTO log (channel, line, at, player, text) VALUES (?, ?, 0, ?, ?)"
    channels = [chance.randrange(30) for _ in range(6000)]
    await store.database.commit(
        (sql, (channel, line, f"Player-{channel}.", "x" * chance.randrange(300)))
        for line, channel in enumerate(channels)
    )
    for channel in range(0, 30, 2):
        name = b"Player-%d." % channel
        assert on_disk(tmp_path).count(name) > 0
        await store.forget(channel)
        assert on_disk(tmp_path).count(name) == 0


async def test_erasing_that_a_backup_held_up_is_finished_later(store, tmp_path):
    await move(store, await store.load(1), "Wilhelmina")
    with closing(sqlite3.connect(tmp_path / "x.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM log").fetchall()
        await store.forget(1)
    assert (tmp_path / "x.db-wal").stat().st_size > 0
    await store.database.finish_erasing()
    assert on_disk(tmp_path).count(b"Wilhelmina") == 0
