"""How a hard overlord keeps the heroes from the monsters that they must defeat."""

import pytest

from rules.player import thinking
from rules.player.goals import Goals
from tests.rules.player.activation.test_activation import PAIR, at, stand_at, take_turn
from tests.support.scene import Scene

HALL = """
. . . . . . # # . . . . . .
. . . . . . . # . . . . . .
. . . . . . . . . . . . . .
. . . . . . . . . . . . . .
. . . . . . # # . . . . . .
"""
DOORWAY = {"H3", "H4"}


@pytest.fixture
def goals(monkeypatch):
    by_side = {}
    monkeypatch.setattr(thinking, "read_goals", lambda table, side: by_side.get(side, Goals()))
    return by_side


def hunt(goals, monsters, **heroes):
    scene = Scene(PAIR, monsters=monsters, map=HALL, **heroes)
    hunted = [figure for figure in scene.game.figures if figure.card == "Flesh Moulder"]
    goals["heroes"] = Goals(bounties={figure.id: 30 for figure in hunted})
    goals["overlord"] = Goals(rounds_to_win=3)
    return scene


def test_two_guards_close_the_narrowest_place_together(goals):
    scene = hunt(goals, {"Zombie": "G2 G3", "Flesh Moulder": "N3"}, Grisban="A1", Syndrael="A5")
    take_turn(scene, "overlord")
    assert {at(scene, "Zombie 1"), at(scene, "Zombie 2")} == DOORWAY


def test_guards_do_not_leave_their_wall_to_attack(goals):
    scene = hunt(goals, {"Zombie": "H3 H4", "Flesh Moulder": "N3"}, Grisban="D3", Syndrael="D4")
    assert take_turn(scene, "overlord") == []
    assert {at(scene, "Zombie 1"), at(scene, "Zombie 2")} == DOORWAY


def test_guards_attack_from_their_wall(goals):
    scene = hunt(goals, {"Zombie": "H3 H4", "Flesh Moulder": "N3"}, Grisban="G3", Syndrael="A4")
    attackers = {attacker for attacker, _ in take_turn(scene, "overlord")}
    assert attackers >= {"Zombie 1", "Zombie 2"}
    assert {at(scene, "Zombie 1"), at(scene, "Zombie 2")} == DOORWAY


def test_one_hunted_monster_runs_the_errand_and_the_other_keeps_back(goals):
    scene = hunt(goals, {"Flesh Moulder": "I1 K2"}, Grisban="A1", Syndrael="A5")
    errand = stand_at(scene, "I1", "Flesh Moulder 1", "Flesh Moulder 2", worth=30)
    goals["overlord"] = Goals((errand,))
    take_turn(scene, "overlord")
    assert at(scene, "Flesh Moulder 1") == "I1"
    assert scene["Flesh Moulder 2"].spaces[0].x >= 12


@pytest.mark.parametrize(("rounds_to_wait", "waits"), [(5, True), (None, False)])
def test_with_time_on_their_side_monsters_wait_where_the_heroes_must_come(
    goals, rounds_to_wait, waits
):
    scene = Scene(PAIR, monsters={"Goblin Archer": "L3"}, map=HALL, Grisban="A1", Syndrael="A5")
    goals["heroes"] = Goals((stand_at(scene, "N3", "Grisban", worth=1)._replace(ready=False),))
    goals["overlord"] = Goals(rounds_to_win=rounds_to_wait, rounds_without_a_fight=rounds_to_wait)
    take_turn(scene, "overlord")
    assert (scene["Goblin Archer"].spaces[0].x >= 9) == waits


ALCOVE = """
. . . . . . . . . . # #
. . . . . . . . . . # #
. . . . . . . . . . . .
. . . . . . . . . . . .
. . . . . . . . . . # #
"""


def race_to_the_alcove(goals, **heroes):
    scene = Scene(PAIR, monsters={"Goblin Archer": "I1 I5"}, map=ALCOVE, **heroes)
    goals["heroes"] = Goals((stand_at(scene, "K3 K4 L3 L4", "Grisban", worth=8),))
    goals["overlord"] = Goals(rounds_to_win=4, rounds_without_a_fight=4)
    return scene


def test_monsters_shoot_and_then_shut_the_way_to_the_heroes_errand(goals):
    scene = race_to_the_alcove(goals, Grisban="F3", Syndrael="A5")
    attackers = {attacker for attacker, _ in take_turn(scene, "overlord")}
    assert attackers == {"Goblin Archer 1", "Goblin Archer 2"}
    assert {at(scene, "Goblin Archer 1"), at(scene, "Goblin Archer 2")} == {"K3", "K4"}


def test_a_guard_attacks_when_nobody_could_hold_the_other_half_of_its_wall(goals):
    scene = hunt(goals, {"Zombie": "H3", "Flesh Moulder": "L3"}, Grisban="D3", Syndrael="D4")
    assert "Zombie 1" in {attacker for attacker, _ in take_turn(scene, "overlord")}


def test_guards_leave_a_wall_that_one_hero_has_passed_and_the_other_is_far_from(goals):
    scene = hunt(goals, {"Zombie": "H3 H4", "Flesh Moulder": "N3"}, Grisban="K3", Syndrael="A4")
    attackers = {attacker for attacker, _ in take_turn(scene, "overlord")}
    assert attackers >= {"Zombie 1", "Zombie 2"}
