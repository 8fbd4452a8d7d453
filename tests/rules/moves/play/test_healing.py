"""Healing is offered when it can help, as far as the bot knows who is hurt."""

import pytest

from rules.moves.manual.damage import Damage
from rules.moves.play.actions import Revive
from rules.moves.play.rounds import StandUp
from rules.state.decks import KeptCard
from tests.support.game import ALLY, Play
from tests.support.scene import Scene


@pytest.mark.parametrize("hurt", [["Ashrian"], ["Ashrian", "Grisban"]])
def test_a_live_table_is_asked_whom_to_revive_whatever_damage_it_entered(hurt):
    play = Play(own_dice=True)
    for hero in hurt:
        play.do(Damage(hero, 3))
    assert "Revive" in play.offered()
    assert len(play.asked(Revive(ALLY)).choices) == 2
    assert "Serena revives Ashrian" in play.answer(Revive(ALLY), "Ashrian")


@pytest.mark.parametrize("move", [Revive(ALLY, "Ashrian", "4"), StandUp("Ashrian", "4")])
def test_a_hero_who_fell_on_paper_rises_with_the_health_that_was_rolled(move):
    play = Play(own_dice=True)
    play.do(Damage("Ashrian", 3))
    play.do(move)
    assert play.health("Ashrian") == 4


def carrying(potion, **more):
    scene = Scene({"Jain": "Wildlander", "Avric": ""}, **more)
    scene.game.campaign.decks.found.append(KeptCard("search", potion, scene["Jain"].id))
    scene.start("Jain")
    return scene


@pytest.mark.parametrize(
    ("potion", "need", "other"),
    [("Stamina Potion", "fatigue", "damage"), ("Health Potion", "damage", "fatigue")],
)
def test_a_potion_is_offered_only_when_someone_in_reach_needs_it(potion, need, other):
    scene = carrying(potion, Jain="A1", Avric="C1")
    setattr(scene["Jain"], other, 1)
    setattr(scene["Avric"], need, 1)
    assert not scene.can_use(potion)
    scene.put("Avric", "B1")
    assert scene.can_use(potion)


def test_a_live_table_may_drink_a_potion_for_fatigue_that_it_keeps_on_paper():
    scene = carrying("Stamina Potion", map=None, own_dice=True)
    assert "uses Stamina Potion" in scene.use("Jain", "Stamina Potion", "Jain")


@pytest.mark.parametrize(("build", "offered"), [("", False), ("Armor of Faith", True)])
def test_a_prayer_for_the_unhurt_is_offered_only_if_another_card_adds_to_it(build, offered):
    scene = Scene({"Avric": f"Disciple: {build}"}, Avric="A1")
    scene.start("Avric")
    assert scene.can_use("Prayer of Healing") == offered


def test_the_allys_healing_is_offered_only_when_the_map_shows_someone_to_heal():
    scene = Scene({"Jain": ""}, "Serena", Jain="B1", Serena="A1")
    scene.start("Serena")
    assert not scene.can_use("Soothing Spirit")
    scene["Jain"].damage = 1
    assert scene.can_use("Soothing Spirit")
