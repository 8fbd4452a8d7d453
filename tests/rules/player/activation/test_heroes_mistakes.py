"""Blunders that the bot's heroes do not make, each in a small scene."""

import pytest

from rules.player.goals import Goals
from rules.state import Phase
from tests.rules.player.activation.test_activation import PAIR, goals, stand_at, take_turn
from tests.support.scene import Scene

__all__ = ["goals"]
LONG_HALL = "\n".join([" ".join("." * 20)] * 2)


def shared_errand(scene, spaces, worth):
    errand = stand_at(scene, spaces, "Syndrael", worth=worth)
    return errand._replace(doers=frozenset(hero.id for hero in scene.game.heroes))


@pytest.mark.parametrize(("rounds_left", "fights"), [(4, False), (12, True)])
def test_a_hero_leaves_a_straggler_when_time_runs_short(goals, rounds_left, fights):
    scene = Scene(PAIR, monsters={"Zombie": "A2"}, Grisban="B1", Syndrael="L7")
    goals["heroes"] = Goals((shared_errand(scene, "L8", 6),), rounds_to_win=2)
    goals["overlord"] = Goals(rounds_to_win=rounds_left)
    take_turn(scene, "Grisban", "normal")
    assert (scene["Grisban"].spaces[0].x < 6) == fights


@pytest.mark.parametrize(
    ("level", "rounds_left", "revives"), [("hard", 4, True), ("normal", 3, False)]
)
def test_a_runner_stops_for_a_fallen_friend_if_there_is_a_round_to_spare(
    goals, level, rounds_left, revives
):
    scene = Scene(PAIR, Grisban="A1", Syndrael="B1")
    scene["Syndrael"].fatigue = 3
    fallen = scene["Grisban"]
    fallen.damage, fallen.defeated = scene.game.sheet(fallen).health, True
    goals["heroes"] = Goals((shared_errand(scene, "L8", 10),), rounds_to_win=3)
    goals["overlord"] = Goals(rounds_to_win=rounds_left)
    take_turn(scene, "Syndrael", level)
    assert fallen.standing == revives


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_hero_does_not_spend_the_last_stamina_to_reach_a_fight(level):
    scene = Scene(PAIR, monsters={"Zombie": "J1"}, Grisban="A2", Syndrael="A1")
    take_turn(scene, "Syndrael", level)
    assert scene["Syndrael"].fatigue < scene.game.sheet(scene["Syndrael"]).stamina


@pytest.mark.parametrize(("grisban", "charges"), [("A8", False), ("G3", True)])
def test_a_hero_charges_a_group_only_with_a_friend_near(grisban, charges):
    scene = Scene(PAIR, monsters={"Cave Spider": "I1 I2 J1 J2"}, Grisban=grisban, Syndrael="B1")
    scene["Grisban"].acted, scene["Syndrael"].damage = True, 1
    assert any(who == "Syndrael" for who, _ in take_turn(scene, "Syndrael", "normal")) == charges


@pytest.mark.parametrize(("friend_at", "goes"), [("E1", False), ("H1", True)])
def test_a_runner_does_not_leave_the_party_to_stop_beside_a_group(goals, friend_at, goes):
    scene = Scene(
        {"Jain": "", "Grisban": ""},
        monsters={"Cave Spider": "O1 O2 P1 P2"},
        map=LONG_HALL,
        Jain="F2",
        Grisban=friend_at,
    )
    scene["Grisban"].acted = True
    goals["heroes"] = Goals((stand_at(scene, "T1", "Jain", "Grisban", worth=8),), rounds_to_win=4)
    goals["overlord"] = Goals(rounds_to_win=8)
    take_turn(scene, "Jain", "normal")
    assert (scene["Jain"].spaces[0].x >= 10) == goes


@pytest.mark.parametrize(("other_errand", "goes"), [(False, True), (True, False)])
def test_a_runner_does_not_count_on_a_friend_who_is_heading_elsewhere(goals, other_errand, goes):
    party = {"Jain": "", "Grisban": "", "Syndrael": ""}
    monsters = {"Cave Spider": "O1 O2 P1 P2"}
    scene = Scene(party, monsters=monsters, map=LONG_HALL, Jain="F2", Grisban="A1", Syndrael="E1")
    far = stand_at(scene, "T1", "Jain", worth=8)
    near = stand_at(scene, "A2", "Grisban", "Syndrael", worth=8)
    goals["heroes"] = Goals((far, near) if other_errand else (far,), rounds_to_win=4)
    goals["overlord"] = Goals(rounds_to_win=8)
    take_turn(scene, "Jain", "normal")
    assert (scene["Jain"].spaces[0].x >= 10) == goes


def allys_turn(scene, level="normal"):
    for hero in scene.game.heroes:
        hero.acted = True
    scene.game.quest.phase = Phase.LAST_CHANCE
    take_turn(scene, "Grisban", level)


@pytest.mark.parametrize(
    ("first_step", "rounds_left", "sets_out"), [("A2", 8, False), ("T2", 8, True), ("A2", 4, True)]
)
def test_the_ally_sets_out_for_a_late_step_only_with_the_party_or_when_time_is_short(
    goals, first_step, rounds_left, sets_out
):
    scene = Scene(PAIR, "Serena", map=LONG_HALL, Grisban="K1", Syndrael="K2", Serena="B1")
    scene.put("Grisban", "S1" if first_step == "T2" else "K1")
    late = stand_at(scene, "T1", "Serena", worth=2)._replace(ready=False)
    goals["heroes"] = Goals((shared_errand(scene, first_step, 8), late), rounds_to_win=4)
    goals["overlord"] = Goals(rounds_to_win=rounds_left)
    allys_turn(scene)
    assert (scene.ally.spaces[0].x > 4) == sets_out


def test_a_runner_who_is_cut_off_presses_on(goals):
    monsters = {"Goblin Archer": "M1 N1 O1"}
    scene = Scene({"Jain": "", "Grisban": ""}, monsters=monsters, map=LONG_HALL, Jain="L2")
    scene.put("Grisban", "D1")
    scene["Grisban"].acted, scene["Jain"].damage = True, 4
    goals["heroes"] = Goals((stand_at(scene, "T1", "Jain", "Grisban", worth=8),), rounds_to_win=4)
    goals["overlord"] = Goals(rounds_to_win=8)
    take_turn(scene, "Jain", "normal")
    assert scene["Jain"].spaces[0].x >= 11


@pytest.mark.parametrize(("rounds_left", "revives"), [(8, True), (3, False)])
def test_an_ally_that_is_late_for_its_own_step_does_not_stop_to_revive(goals, rounds_left, revives):
    scene = Scene(PAIR, "Raythen", map=LONG_HALL, Grisban="S1", Syndrael="G1", Raythen="H1")
    fallen = scene["Syndrael"]
    fallen.damage, fallen.defeated = scene.game.sheet(fallen).health, True
    last_step = stand_at(scene, "T1", "Raythen", worth=3)._replace(ready=False)
    goals["heroes"] = Goals((shared_errand(scene, "T2", 8), last_step), rounds_to_win=2)
    goals["overlord"] = Goals(rounds_to_win=rounds_left)
    allys_turn(scene)
    assert scene["Syndrael"].standing == revives
    assert (scene.ally.spaces[0].x > 12) != revives
