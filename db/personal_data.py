"""Removing what is stored about one person."""

import re
from collections.abc import Collection, Iterable

import msgspec

from db.database import Database, Statement
from db.records import Details
from rules.state.table import Seats

NOBODY = 0
"""Takes the place of a user id where it still matters that somebody was there."""
ERASED_NAME = "A former player"

_TEXT_TABLES = {"log": "line", "whispers": "rowid"}
"""The SQL tables whose `text` may name a player, each with the column that finds a row."""


def forget_turns(channel: int, seats: Seats) -> Statement:
    """Take the ids of those who have left out of the log."""
    staying = {NOBODY, *(player.id for player in seats.taken.values())}
    marks = ", ".join("?" * len(staying))
    sql = f"UPDATE log SET turn_of = {NOBODY} WHERE channel = ? AND turn_of NOT IN ({marks})"
    return sql, (channel, *staying)


async def erase(database: Database, user: int, names: Collection[str] = ()) -> int:
    """Erase a person's user id and display names. Returns how many tables knew of them.

    Games stay, with that person's seats free. The log keeps no id of someone who has left, so
    `names` gives the display names to look for at tables where they no longer sit.
    """
    statements: list[Statement] = [
        ("DELETE FROM builds WHERE player = ?", (user,)),
        ("DELETE FROM unsent_whispers WHERE player = ?", (user,)),
        ("UPDATE shelf SET saved_by = ? WHERE saved_by = ?", (NOBODY, user)),
        ("UPDATE log SET turn_of = ? WHERE turn_of = ?", (NOBODY, user)),
    ]
    tables = 0
    for channel, stored in await database.read("SELECT channel, details FROM tables"):
        details = msgspec.json.decode(stored, type=Details)
        before = msgspec.json.encode(details)
        known_as = await _logged_names(database, channel, user, names)
        known_as |= {seated.name for seated in details.seats.taken.values() if seated.id == user}
        _unseat(details, user)
        after = msgspec.json.encode(details)
        if known_as or after != before:
            tables += 1
            statements += [
                ("UPDATE tables SET details = ? WHERE channel = ?", (after, channel)),
                ("DELETE FROM drafts WHERE channel = ?", (channel,)),
                *await _without_names(database, channel, known_as),
                *await _without_pings(database, channel, user, known_as),
            ]
    await database.erase(statements)
    return tables


def _unseat(details: Details, user: int) -> None:
    seats, history = details.seats, details.history
    seats.taken = {seat: player for seat, player in seats.taken.items() if player.id != user}
    if seats.host == user:
        seats.host = None
    if seats.last_overlord == user:
        seats.last_overlord = None
    history.displaced_overlords = [each for each in history.displaced_overlords if each[1] != user]
    if run := history.bot_run:
        run.mover = None if run.mover == user else run.mover
        run.called = [called for called in run.called if called != user]


async def _logged_names(
    database: Database, channel: int, user: int, names: Collection[str]
) -> set[str]:
    sql = "SELECT DISTINCT player, turn_of IS ? FROM log WHERE channel = ?"
    rows = await database.read(sql, user, channel)
    return {name for name, is_theirs in rows if is_theirs or name in names}


def _replace_names(text: str, names: Iterable[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", ERASED_NAME, text)
    return text


def _replace_in_json(value: object, names: Collection[str]) -> object:
    if isinstance(value, list):
        return [_replace_in_json(each, names) for each in value]
    return _replace_names(value, names) if isinstance(value, str) else value


async def _without_names(
    database: Database, channel: int, names: Collection[str]
) -> list[Statement]:
    sql = "UPDATE log SET player = ? WHERE channel = ? AND player = ?"
    statements: list[Statement] = [(sql, (ERASED_NAME, channel, name)) for name in names]
    for table, key in _TEXT_TABLES.items():
        sql = f"UPDATE {table} SET text = ? WHERE channel = ? AND {key} = ?"
        rows = await database.read(f"SELECT {key}, text FROM {table} WHERE channel = ?", channel)
        for row, text in rows:
            if (changed := _replace_names(text, names)) != text:
                statements.append((sql, (changed, channel, row)))
    sql = "UPDATE log SET gists = ? WHERE channel = ? AND line = ?"
    for line, stored in await database.read(
        "SELECT line, gists FROM log WHERE channel = ? AND gists IS NOT NULL", channel
    ):
        gists = msgspec.json.encode(_replace_in_json(msgspec.json.decode(stored), names))
        if gists != stored:
            statements.append((sql, (gists, channel, line)))
    return statements


async def _without_pings(
    database: Database, channel: int, user: int, names: Collection[str]
) -> list[Statement]:
    sql = "UPDATE outbox SET text = ?, pings = ? WHERE channel = ? AND version = ? AND kind = ?"
    statements: list[Statement] = []
    for version, kind, text, stored in await database.read(
        "SELECT version, kind, text, pings FROM outbox WHERE channel = ?", channel
    ):
        pings = msgspec.json.encode([each for each in msgspec.json.decode(stored) if each != user])
        statements.append((sql, (_replace_names(text, names), pings, channel, version, kind)))
    return statements
