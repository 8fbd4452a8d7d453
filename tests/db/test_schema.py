"""Migrations, and the SQL that every supported SQLite must accept."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.database import StorageError, schema


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Migrations of the test's own, of which the first has been applied to x.db."""
    folder = tmp_path / "migrations"
    folder.mkdir()
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    (folder / "0001_first.sql").write_text("CREATE TABLE first (a); -- No newline follows")
    schema.migrate(tmp_path / "x.db")
    return folder


def tables(path):
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]


def test_a_stray_file_neither_runs_nor_hides_a_later_migration(tmp_path, folder):
    for stray in (".DS_Store", "0001_first.sql~", "0001_first.sql.orig", "notes.sql"):
        (folder / stray).write_text("CREATE TABLE stray (a);")
    schema.migrate(tmp_path / "x.db")
    (folder / "0002_second.sql").write_text("CREATE TABLE second (a);")
    schema.migrate(tmp_path / "x.db")
    assert tables(tmp_path / "x.db") == ["first", "second"]


def test_two_migrations_cannot_share_a_number(tmp_path, folder):
    (folder / "0001_rival.sql").write_text("CREATE TABLE rival (a);")
    with pytest.raises(StorageError, match="two migrations have the number 0001"):
        schema.migrate(tmp_path / "x.db")


def test_the_database_is_copied_before_it_is_migrated_and_only_then(tmp_path, folder):
    schema.migrate(tmp_path / "x.db")
    assert list(tmp_path.glob("*.backup")) == []
    (folder / "0002_second.sql").write_text("DROP TABLE first; CREATE TABLE second (a);")
    schema.migrate(tmp_path / "x.db")
    assert tables(tmp_path / "x.db.schema-1.backup") == ["first"]


def test_a_failing_migration_changes_nothing(tmp_path, folder):
    (folder / "0002_second.sql").write_text("DROP TABLE first;")
    (folder / "0003_third.sql").write_text("DROP TABLE nowhere;")
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(tmp_path / "x.db")
    assert tables(tmp_path / "x.db") == ["first"]


@pytest.mark.parametrize(
    "forbidden",
    [
        r"INTO \w+\s+(VALUES|SELECT)",
        r"ON CONFLICT\s+DO UPDATE",
        r"\bRETURNING\b|DROP COLUMN|\bSTRICT\b|->>|\b(iif|unixepoch)\(|sqlite_schema",
    ],
    ids=["unnamed columns", "upsert without a target", "newer than the oldest SQLite"],
)
def test_no_statement_depends_on_column_order_or_a_new_sqlite(forbidden):
    package = Path(schema.__file__).parents[1]
    sources = [*package.rglob("*.py"), *package.rglob("*.sql")]
    assert [file.name for file in sources if re.search(forbidden, file.read_text("utf-8"))] == []
