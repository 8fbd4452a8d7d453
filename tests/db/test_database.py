import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from db.database import (
    Database,
    DatabaseBusy,
    DatabaseInUse,
    Inspection,
    StorageError,
    backup,
    inspect,
    schema,
)

NOTE = "INSERT INTO departures (guild, at) VALUES (?, 0)"


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "x.db")
    yield database
    await database.close()


async def test_the_database_opens_where_sqlite_takes_options_only_by_name(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def connect_as_in_python_3_15(path, **options):
        return connect(path, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_as_in_python_3_15)
    database = await Database.open(tmp_path / "x.db")
    await database.commit([(NOTE, (1,))])
    assert await database.read("SELECT guild FROM departures") == [(1,)]
    await database.close()


async def test_commits_that_arrive_together_share_a_transaction(database):
    statements = []
    await database._writer.set_trace_callback(statements.append)
    await asyncio.gather(*(database.commit([(NOTE, (n,))]) for n in range(50)))
    assert statements.count("COMMIT") == 1
    assert await database.read("SELECT count(*) FROM departures") == [(50,)]


async def test_a_commit_says_that_it_is_syncing_only_after_its_last_statement(database):
    written, failed = asyncio.Event(), asyncio.Event()
    await database.commit([(NOTE, (1,))], written)
    with pytest.raises(StorageError):
        await database.commit([(NOTE, (2,)), ("DELETE FROM nowhere", ())], failed)
    assert (written.is_set(), failed.is_set()) == (True, False)


async def test_a_commit_that_fails_after_its_last_statement_keeps_nothing(database):
    await database._writer.executescript(
        "PRAGMA foreign_keys = ON; CREATE TABLE parent (id INTEGER PRIMARY KEY);"
        "CREATE TABLE child (id REFERENCES parent DEFERRABLE INITIALLY DEFERRED)"
    )
    syncing = asyncio.Event()
    with pytest.raises(StorageError, match="FOREIGN KEY"):
        await database.commit([(NOTE, (1,)), ("INSERT INTO child VALUES (1)", ())], syncing)
    assert syncing.is_set()
    await database.commit([(NOTE, (2,))])
    assert await database.read("SELECT guild FROM departures") == [(2,)]


async def test_a_commit_whose_caller_is_cancelled_is_written_before_the_file_closes(tmp_path):
    database = await Database.open(tmp_path / "x.db")
    caller = asyncio.create_task(database.commit([(NOTE, (1,)), (NOTE, (2,))]))
    await asyncio.sleep(0)
    caller.cancel()
    await database.close()
    with closing(sqlite3.connect(tmp_path / "x.db")) as reopened:
        assert reopened.execute("SELECT guild FROM departures").fetchall() == [(1,), (2,)]


async def test_a_read_sees_all_that_is_committed_and_waits_for_no_writer(database, tmp_path):
    guilds = "SELECT guild FROM departures"
    assert await database.read(guilds) == []
    await database.commit([(NOTE, (1,))])
    with closing(sqlite3.connect(tmp_path / "x.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        other.execute(NOTE, (2,))
        assert await database.read(guilds) == [(1,)]
    with pytest.raises(StorageError, match="no such table"):
        await database.read("SELECT * FROM nowhere")


async def test_a_full_disk_keeps_none_of_a_commit(database):
    await database._writer.execute_fetchall("PRAGMA max_page_count = 1")
    insert = "INSERT INTO snapshots (channel, step, line, rolled, save) VALUES (1, 1, 1, 0, ?)"
    big = (insert, (bytes(100_000),))
    with pytest.raises(StorageError, match="full"):
        await database.commit([(NOTE, (1,)), big])
    await database.commit([(NOTE, (2,))])
    assert await database.read("SELECT guild FROM departures") == [(2,)]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("PRAGMA application_id = 7", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_use_is_refused(tmp_path, change, error):
    await (await Database.open(tmp_path / "x.db")).close()
    with closing(sqlite3.connect(tmp_path / "x.db")) as connection:
        connection.execute(change)
    with pytest.raises(StorageError, match=error):
        await Database.open(tmp_path / "x.db")


async def test_every_commit_is_synced_to_the_disk(database):
    full = 2
    assert await database._writer.execute_fetchall("PRAGMA synchronous") == [(full,)]


async def test_a_failing_statement_fails_only_its_own_commit(database):
    clashing = [(NOTE, (2,)), (NOTE, (2,))]
    commits = ([(NOTE, (1,))], clashing, [(NOTE, (3,))])
    database.write_later((NOTE, (4,)))
    first, second, third = await asyncio.gather(
        *map(database.commit, commits), return_exceptions=True
    )
    assert (first, type(second), third) == (None, StorageError, None)
    assert await database.read("SELECT guild FROM departures") == [(1,), (3,), (4,)]


async def test_queued_writes_outlast_a_commit_that_the_disk_failed(database):
    database.write_later((NOTE, (1,)))
    await database._writer.execute_fetchall("PRAGMA query_only = ON")
    with pytest.raises(StorageError, match="readonly"):
        await database.commit([(NOTE, (2,))])
    await database._writer.execute_fetchall("PRAGMA query_only = OFF")
    await database.flush()
    assert await database.read("SELECT guild FROM departures") == [(1,)]


async def test_a_queued_write_that_can_never_succeed_is_dropped(database, caplog):
    database.write_later(("DELETE FROM nowhere", ()))
    for guild in (1, 2):
        await database.commit([(NOTE, (guild,))])
    assert await database.read("SELECT guild FROM departures") == [(1,), (2,)]
    assert caplog.text.count("Dropped a write") == 1


HOLD = """
import asyncio, pathlib, sys
from db.database import Database

async def hold():
    database = await Database.open(pathlib.Path(sys.argv[1]))
    print("open", flush=True)
    sys.stdin.read()
    await database.close()

asyncio.run(hold())
"""


@pytest.fixture
def other_bot(tmp_path):
    command = [sys.executable, "-c", HOLD, tmp_path / "x.db"]
    root, pipe = Path(__file__).parents[2], subprocess.PIPE
    with subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdout.readline() == "open\n"
        yield process


async def test_a_second_bot_is_refused_until_the_first_is_killed(tmp_path, other_bot):
    with pytest.raises(DatabaseInUse, match="another allybot"):
        await Database.open(tmp_path / "x.db")
    other_bot.kill()
    other_bot.wait()
    await (await Database.open(tmp_path / "x.db")).close()


def test_a_running_bot_can_be_inspected_and_backed_up(tmp_path, other_bot):
    backup(tmp_path / "x.db", tmp_path / "copy.db")
    assert inspect(tmp_path / "x.db") == Inspection(exists=True, writable=True, in_use=True)
    assert inspect(tmp_path / "copy.db") == Inspection(exists=True, writable=True, in_use=False)


def test_inspecting_creates_no_database_and_refuses_what_is_not_one(tmp_path):
    assert inspect(tmp_path / "new" / "x.db") == Inspection(exists=False, writable=True)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "x.db").write_text("A shopping list. " * 50)
    with pytest.raises(StorageError, match="not a database"):
        inspect(tmp_path / "x.db")


async def test_a_lock_at_start_up_is_one_that_may_pass(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_SECONDS", 0.01)
    await (await Database.open(tmp_path / "x.db")).close()
    with closing(sqlite3.connect(tmp_path / "x.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(DatabaseBusy):
            await Database.open(tmp_path / "x.db")
    await (await Database.open(tmp_path / "x.db")).close()


async def test_too_old_an_sqlite_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(StorageError, match=r"needs 3\.27\.0 or newer"):
        await Database.open(tmp_path / "x.db")
