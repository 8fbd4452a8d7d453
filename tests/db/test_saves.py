"""Saves, as players bring them."""

import json
from pathlib import Path
from unicodedata import normalize

import msgspec
import pytest

from cogs.ui import hints
from db import filecheck
from db.saves import envelope
from rules.cards.read import card_reader
from rules.cards.schema.card_types import Monster
from rules.cards.values import Condition
from rules.errors import Refusal
from rules.text.names import MAX_NAME, MAX_TEXT

RELEASED = Path(__file__).parents[1] / "compat" / "release-1"
EXPORT = (RELEASED / "format-1.json").read_bytes()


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
        ("game.figures.1.id", 1, "ids are repeated or out of range"),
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


def test_a_save_of_this_format_that_lacks_a_field_is_refused():
    document = json.loads(envelope.export(envelope.read_file(EXPORT)))
    del document["game"]["campaign"]["gold"]
    with pytest.raises(Refusal, match="gold is missing"):
        envelope.read_file(json.dumps(document).encode())


def test_a_table_with_the_most_and_longest_homebrew_imports_its_own_export():
    text = "🐉" * MAX_TEXT
    surge = {"name": text[:MAX_NAME], "text": text, "condition_choice": list(Condition)}
    attack = {"type": "ranged", "dice": "blue red", "surges": [surge] * 6}
    profile = {"speed": 4, "health": {"2": 9, "3": 9, "4": 9}, "defense": "gray", "attack": attack}
    ranks = {"minion": profile, "master": profile}
    card = {"doubt": text, "minions": 2, "masters": 1, "act1": ranks, "act2": ranks}
    game = envelope.read_file(EXPORT)
    for number in range(card_reader.MAX_CARDS - len(game.homebrew)):
        name = f"Wyrm {number}"
        game.homebrew.monster[name] = msgspec.convert(card | {"name": name}, Monster)
    game = envelope.decode(envelope.encode_checked(game))
    assert envelope.read_file(envelope.export(game)) == game


def test_the_largest_game_that_is_stored_can_be_imported(monkeypatch):
    game = envelope.read_file(EXPORT)
    monkeypatch.setattr(envelope, "MAX_BYTES", len(envelope.encode(game)))
    assert envelope.decode(envelope.encode_checked(game)) == envelope.read_file(
        envelope.export(game)
    )
    game.campaign.gold *= 10
    with pytest.raises(Refusal, match="homebrew remove"):
        envelope.encode_checked(game)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("mira.toml", "/homebrew add"),
        ("drowned-chapel.txt", "/map load"),
        ("cinder-vault.csv", "/map load"),
    ],
)
def test_another_kind_of_file_is_sent_to_its_own_command(name, command):
    with pytest.raises(Refusal) as refused:
        envelope.read_file((RELEASED / name).read_bytes())
    assert command in hints.worded(refused.value.text, refused.value.hint)


@pytest.mark.parametrize("name", ["mira.toml", "format-1.json", "every-mark.txt"])
def test_a_file_is_checked_as_what_it_holds_though_notepad_renamed_it(tmp_path, name):
    renamed = tmp_path / f"{name}.txt"
    renamed.write_bytes((RELEASED / name).read_bytes())
    assert filecheck.summarize(renamed) == filecheck.summarize(RELEASED / name)
