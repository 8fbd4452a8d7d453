import asyncio
import sqlite3
from contextlib import closing

import pytest

from db.database import Database, StorageError

NOTE = "INSERT INTO departures VALUES (?, 0)"


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "x.db")
    yield database
    await database.close()


async def test_commits_that_arrive_together_share_a_transaction(database):
    statements = []
    await database._writer.set_trace_callback(statements.append)
    await asyncio.gather(*(database.commit([(NOTE, (n,))]) for n in range(50)))
    assert statements.count("COMMIT") == 1
    assert await database.read("SELECT count(*) FROM departures") == [(50,)]


async def test_a_full_disk_keeps_none_of_a_commit(database):
    await database._writer.execute_fetchall("PRAGMA max_page_count = 1")
    big = ("INSERT INTO snapshots VALUES (1, 1, 1, 0, ?)", (bytes(100_000),))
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
