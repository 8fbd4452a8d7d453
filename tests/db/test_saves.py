"""Saves. The format-1 files were written by the first release, and must never be regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import pytest

from db import saves
from rules.errors import Refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPORT = (FIXTURES / "format-1.json").read_bytes()


async def plays_on(room):
    game = await room.game()
    assert (game.campaign.gold, game.campaign.items[0].name) == (125, "Sun Stone")
    assert (game.board.name, game.quest.notes) == (
        "The Cinder Vault",
        ["Spiders return each round"],
    )
    assert game.cards.skill["Volley"].ally == "Mira"
    answer = await room.slash("dice done")
    for fact in (
        "Cs1 Cave Spider is defeated",
        "Cs2 Cave Spider is defeated",
        "Serena 9/12",
        "Élodie 9/9",
    ):
        assert fact in answer


async def test_a_format_1_export_opens_whole(server):
    await server.room.slash("campaign import", file=("old.json", EXPORT))
    await plays_on(server.room)


async def test_a_format_1_database_opens_whole_with_its_seats_log_and_undo(server):
    server.path = Path(shutil.copy(FIXTURES / "format-1.sqlite", server.path.with_name("old.db")))
    room = server.room
    with closing(sqlite3.connect(server.path)) as old, old:
        # Only the ids are brought to this simulated server.
        for table in ("tables", "snapshots", "log", "outbox", "pins"):
            old.execute(f"UPDATE {table} SET channel = ?", (room.channel.id,))
        [(details,)] = old.execute("SELECT details FROM tables")
        ann = str(json.loads(details)["seats"]["taken"]["ashrian"]["id"])
        old.execute(
            "UPDATE tables SET details = ?", (details.replace(ann.encode(), b"%d" % server.ann.id),)
        )
    await server.env.advance_time(60)
    await server.restart()
    assert await room.game() == saves.read_file(EXPORT)
    assert "Overlord: Olga" in await room.slash("status")
    assert "after 24 idle hours" in await room.slash("settings")
    assert "Surge: +1 heart" in await room.slash("log")
    assert "takes back a dice roll" in await room.slash("undo", steps=2)
    await room.slash("redo")
    await plays_on(room)


def test_an_older_format_goes_through_each_upgrade(monkeypatch):
    def double_the_gold(game):
        game["campaign"]["gold"] *= 2
        return game

    monkeypatch.setattr(saves, "FORMAT", 3)
    monkeypatch.setattr(saves, "UPGRADES", {1: double_the_gold, 2: double_the_gold})
    assert saves.read_file(EXPORT).campaign.gold == 500


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_went_through_notepad_is_the_same(encoding):
    resaved = EXPORT.decode().replace("\n", "\r\n").encode(encoding)
    assert saves.read_file(resaved) == saves.read_file(EXPORT)


def test_decomposed_accents_are_the_same_letters():
    assert saves.read_file(normalize("NFD", EXPORT.decode()).encode()) == saves.read_file(EXPORT)


def changed(path, value):
    document = node = json.loads(EXPORT)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        node = node[key]
    if value is ...:
        del node[last]
    else:
        node[last] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", 2, "format 2.*upgrade"),
        ("format", ..., "not a save"),
        ("game.campaign.gold", -1, "damaged.*campaign.gold"),
        ("game.campaign.gold", ..., "game.campaign.gold is missing"),
        ("game.campaign.owner", 1, "unknown field `owner`"),
        ("game.campaign.ally", "Bob", "Bob, needs a card"),
        ("game.figures.1.id", 1, "not numbered"),
        ("game.figures.0.card", "Nobody", "needs the card"),
        ("game.figures.0.spaces", [[0, 0]], "no floor"),
        ("game.figures.0.spaces", [[4, 0], [0, 3]], "rectangle"),
        ("game.figures.0.spaces", [[6, 0]], "Two figures stand"),
        ("game.quest.turns.0.figure", 99, "not there"),
        ("game.quest.attack.spent", [0, 1], "open attack"),
        ("game.quest.board.rows.0", "??", "rows are damaged"),
        ("game.homebrew.ability", {}, "needs the ability"),
    ],
)
def test_a_faulty_save_is_refused_with_the_cause(path, value, cause):
    with pytest.raises(Refusal, match=cause):
        saves.read_file(changed(path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (EXPORT[:900], "damaged"),
        (b"[" * 99_999, "damaged"),
        (EXPORT + b" " * 2**20, "at most 1024 KB"),
    ],
    ids=["cut short", "nested", "oversized"],
)
def test_a_broken_file_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        saves.read_file(data)
