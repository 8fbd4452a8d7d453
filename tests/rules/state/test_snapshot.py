"""A snapshot puts back every field of a game, and a copy shares nothing that a move edits."""

import random
import zlib

import pytest
from msgspec import msgpack, structs

from rules import api
from rules.cards.schema.card_types import Cards
from rules.player import random_player
from rules.state import Game, snapshot


def play(table, moves):
    chance = random.Random(1)
    for _ in range(moves):
        random_player.play_next(table, lambda die: chance.randrange(6), chance.randrange)


@pytest.fixture
def table():
    return api.new_table("The Marsh Beacon", {"Syndrael": "Knight", "Jain": "Thief"}, lambda _: 3)


@pytest.mark.parametrize("field", Game.__struct_fields__)
def test_restoring_puts_back_each_field_of_the_game(table, field):
    before, taken = getattr(table.game, field), snapshot.take(table)
    setattr(table.game, field, "changed")
    snapshot.restore(table, taken)
    assert getattr(table.game, field) == before


def test_restoring_takes_back_moves_and_keeps_the_game_object(table):
    game, before, taken = table.game, msgpack.encode(table), snapshot.take(table)
    play(table, 80)
    assert msgpack.encode(table) != before
    snapshot.restore(table, taken)
    assert table.game is game
    assert msgpack.encode(table) == before


def test_restoring_takes_back_homebrew_cards(table):
    taken, item = snapshot.take(table), table.game.cards.item["Crossbow"]
    table.game = structs.replace(table.game, homebrew=Cards(item={"Sling of Ours": item}))
    assert "Sling of Ours" in table.game.cards.item
    snapshot.restore(table, taken)
    assert "Sling of Ours" not in table.game.cards.item


def test_playing_on_a_copy_leaves_the_table_alone(table):
    before, copied = msgpack.encode(table), snapshot.copy(table)
    assert msgpack.encode(copied) == before
    play(copied, 80)
    copied.seats.habits["a card"], copied.settings.pings = "wait", False
    assert msgpack.encode(table) == before


def test_a_checkpoint_that_a_release_saved_is_restored(table):
    game, before = table.game, msgpack.encode(table.game)
    saved = zlib.compress(msgpack.encode((game.campaign, game.quest, game.figures, game.last_id)))
    play(table, 20)
    snapshot.restore_packed(game, saved)
    assert msgpack.encode(game) == before


@pytest.mark.parametrize(
    "packed", [b"not compressed", zlib.compress(b"\xc1"), zlib.compress(b"\x90")]
)
def test_an_unreadable_checkpoint_changes_nothing(table, packed):
    before = msgpack.encode(table)
    with pytest.raises(ValueError, match="cannot be read"):
        snapshot.restore_packed(table.game, packed)
    assert msgpack.encode(table) == before
