"""The Wildlander."""

import pytest

from rules.dice import Die
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from tests.support.scene import Scene

CORRIDOR = ". . . . . . . ."


def wildlander(skills="", monsters=None, ally="", at="A1", **more):
    monsters = monsters or {"Zombie master": "D1"}
    return Scene({"Jain": f"Wildlander: {skills}"}, ally, monsters=monsters, Jain=at, **more)


def approached(skills=""):
    """A zombie on its way from E2 to C2 has stepped next to Jain at C1."""
    scene = wildlander(skills, {"Zombie master": "E2"}, at="C1")
    scene.start("Zombie")
    scene.play(Walk(scene["Zombie"].id, to="D2 C2"))
    return scene


@pytest.mark.card("Wildlander")
def test_a_new_wildlander_has_nimble_and_shoots_a_shortbow():
    scene = wildlander()
    scene.dice.load("blue 6r1h1s")
    scene.attack("Jain", "Zombie")
    scene.best()
    assert (scene["Jain"].skills, scene["Jain"].weapon) == (["Nimble"], "Yew Shortbow")
    assert scene["Zombie"].damage == 4


@pytest.mark.card("Nimble")
def test_nimble_steps_away_at_each_space_entered_and_the_monster_goes_on():
    scene = approached()
    assert scene.at("Zombie") == "D2"
    scene.use("Jain", "Nimble", "B1")
    scene.use("Jain", "Nimble", "A1")
    assert (scene.at("Jain"), scene.at("Zombie"), scene["Jain"].fatigue) == ("A1", "C2", 2)


@pytest.mark.card("Nimble", "Fleet of Foot")
def test_only_with_fleet_of_foot_does_nimble_go_two_spaces():
    with pytest.raises(AssertionError, match="No A1 in"):
        approached().use("Jain", "Nimble", "A1")
    scene = approached("Fleet of Foot")
    scene.use("Jain", "Nimble", "A1")
    assert (scene.at("Jain"), scene["Jain"].fatigue) == ("A1", 1)


@pytest.mark.card("Fleet of Foot")
def test_fleet_of_foot_buys_two_movement_points_with_a_fatigue():
    scene = wildlander("Fleet of Foot")
    scene.play(Walk(scene["Jain"].id, to="A3", fatigue=1, no_action=True))
    assert (scene.at("Jain"), scene["Jain"].fatigue, scene.game.turn.actions) == ("A3", 1, 0)


@pytest.mark.card("Accurate")
def test_accurate_rerolls_one_power_die_once():
    scene = wildlander("Accurate")
    scene.dice.load("yellow 1r1h")
    scene.attack("Jain", "Zombie")
    scene.use("Jain", "Accurate")
    assert not scene.can_use("Accurate")
    scene.resolve()
    assert (scene["Zombie"].damage, scene.dice.rolled.count(Die.BLUE)) == (4, 1)


@pytest.mark.card("Danger Sense")
def test_danger_sense_costs_the_overlord_a_random_card():
    scene = wildlander("Danger Sense")
    assert "discards 1 card from hand, at random" in scene.use("Jain", "Danger Sense")
    assert (scene["Jain"].fatigue, scene.game.turn.actions) == (2, 1)
    assert scene["Jain"].exhausted == ["Danger Sense"]


@pytest.mark.card("Eagle Eyes", ally=True)
def test_eagle_eyes_sees_past_the_ally():
    scene = wildlander(ally="Serena", map=CORRIDOR, Serena="B1")
    scene.refused(DeclareAttack("Jain", target=scene["Zombie"].id), "cannot see")
    scene["Jain"].skills.append("Eagle Eyes")
    scene.attack("Jain", "Zombie")
    scene.resolve()
    assert scene["Zombie"].damage == 4


@pytest.mark.card("Eagle Eyes")
def test_eagle_eyes_does_not_see_past_a_monster():
    scene = wildlander("Eagle Eyes", {"Zombie": "D1", "Goblin Archer": "B1"}, map=CORRIDOR)
    scene.refused(DeclareAttack("Jain", target=scene["Zombie"].id), "cannot see")


@pytest.mark.card("Bow Mastery")
def test_bow_mastery_adds_a_surge():
    scene = wildlander("Bow Mastery")
    scene.attack("Jain", "Zombie")
    scene.use("Jain", "Bow Mastery")
    scene.best()
    assert (scene["Zombie"].damage, scene["Jain"].exhausted) == (5, ["Bow Mastery"])


@pytest.mark.card("First Strike")
def test_first_strike_attacks_a_monster_before_it_acts_and_a_survivor_goes_on():
    scene = wildlander("First Strike", {"Zombie master": "D1", "Goblin Archer": "A3"})
    scene.start("Zombie")
    scene.use("Jain", "First Strike")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Jain"].fatigue) == (4, 2)
    assert (scene.game.active.card, scene.game.turn.actions) == ("Zombie", 0)


@pytest.mark.card("Black Arrow")
@pytest.mark.parametrize(("blue", "damage"), [("3r2h", 3), ("X", 0)])
def test_black_arrow_has_two_more_range_and_deals_at_least_three_unless_it_misses(blue, damage):
    scene = wildlander("Black Arrow", {"Zombie master": "F1"})
    scene.dice.load(f"blue {blue}", "brown 2")
    scene.use("Jain", "Black Arrow")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Jain"].fatigue) == (damage, 1)


@pytest.mark.card("Running Shot")
def test_running_shot_moves_two_spaces_before_the_attack_and_then_not_after():
    scene = wildlander("Running Shot", {"Zombie master": "F1"})
    scene.attack("Jain", "Zombie")
    scene.use("Jain", "Running Shot", "C1")
    scene.resolve()
    assert (scene.at("Jain"), scene["Zombie"].damage) == ("C1", 4)
    assert not scene.can_use("Running Shot")


@pytest.mark.card("Running Shot")
def test_in_heavy_armor_running_shot_moves_one_space():
    scene = wildlander("Running Shot")
    scene.equip("Jain", "Chainmail")
    scene.attack("Jain", "Zombie")
    scene.go_on()
    scene.resolve()
    with pytest.raises(AssertionError, match="No A3 in"):
        scene.use("Jain", "Running Shot", "A3")
    scene.use("Jain", "Running Shot", "A2")
    assert scene.at("Jain") == "A2"
