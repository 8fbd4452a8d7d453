"""A knocked-out hero of the bot's lets a friend revive it, and never holds up the table."""

import pytest

from rules.moves.play.actions import Revive
from rules.player import bot_player, duties
from rules.state.table import Player
from tests.rules.player.activation.test_activation import PAIR
from tests.support.front import seat
from tests.support.scene import Scene


def with_grisban_down(*ally, syndrael):
    scene = Scene(PAIR, *ally, Grisban="A1", Syndrael=syndrael)
    hero = scene["Grisban"]
    hero.damage, hero.defeated = scene.game.sheet(hero).health, True
    return scene


@pytest.mark.parametrize(
    ("syndrael", "acted", "waits"), [("D1", False, True), ("L8", False, False), ("D1", True, False)]
)
def test_a_fallen_hero_waits_only_for_a_person_who_is_near_and_yet_to_go(syndrael, acted, waits):
    scene = with_grisban_down(syndrael=syndrael)
    scene["Syndrael"].acted = acted
    scene.table.seats.bots = {seat(scene, "Grisban"): "normal"}
    scene.table.seats.taken = {seat(scene, "Syndrael"): Player(1, "Ann")}
    assert duties.is_due(scene.table) != waits


def test_the_bots_ally_revives_a_hero_before_that_hero_would_stand_up():
    scene = with_grisban_down("Serena", syndrael="L8")
    scene.put("Serena", "B1")
    scene["Syndrael"].acted = True
    move = bot_player.choose_move(scene.table, seat(scene, "Grisban"), "normal", 0).move
    assert move == Revive(scene.ally.id, scene["Grisban"].id)
