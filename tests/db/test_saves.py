"""Saves, as players bring them."""

import json
from pathlib import Path
from unicodedata import normalize

import pytest

from db.saves import envelope
from rules.errors import Refusal

EXPORT = (Path(__file__).parents[1] / "compat" / "release-1" / "format-1.json").read_bytes()


def test_an_older_format_goes_through_each_upgrade(monkeypatch):
    def double_the_gold(game):
        game["campaign"]["gold"] *= 2
        return game

    monkeypatch.setattr(envelope, "FORMAT", 4)
    monkeypatch.setattr(
        envelope, "UPGRADES", envelope.UPGRADES | {2: double_the_gold, 3: double_the_gold}
    )
    assert envelope.read_file(EXPORT).campaign.gold == 500


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_went_through_notepad_is_the_same(encoding):
    resaved = EXPORT.decode().replace("\n", "\r\n").encode(encoding)
    assert envelope.read_file(resaved) == envelope.read_file(EXPORT)


def test_decomposed_accents_are_the_same_letters():
    assert envelope.read_file(normalize("NFD", EXPORT.decode()).encode()) == envelope.read_file(
        EXPORT
    )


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
        ("format", 99, "format 99.*upgrade"),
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
        envelope.read_file(changed(path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (EXPORT[:900], "damaged"),
        (b"[" * 99_999, "damaged"),
        (EXPORT + b" " * envelope.MAX_BYTES, "at most 8192 KB"),
    ],
    ids=["cut short", "nested", "oversized"],
)
def test_a_broken_file_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        envelope.read_file(data)
