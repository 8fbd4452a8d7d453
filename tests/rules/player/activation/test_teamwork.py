"""How a party shares its errands, and when a `hard` one stops to fight."""

import pytest

from rules.board.model import parse_spaces
from rules.player.activation.deeds import deeds
from rules.player.activation.situation import Situation
from rules.player.activation.targets import size_up
from rules.player.goals import Errand, Goals
from rules.player.thinking import Thinking
from tests.rules.player.activation.test_activation import PAIR, goals
from tests.support.front import seat
from tests.support.scene import Scene

__all__ = ["goals"]
HORDE = {"Zombie": "F1 F2 G1 G2"}


def errand(scene, spaces, *doers, power="Open", worth=8, ready=True):
    ids = frozenset(scene[doer].id for doer in doers or PAIR)
    return Errand(ids, frozenset(parse_spaces(spaces)), power, worth, ready)


def weigh_up(scene, goals, *errands, rounds_left=8, level="hard"):
    goals["heroes"] = Goals(errands, rounds_to_win=4)
    goals["overlord"] = Goals(rounds_to_win=rounds_left)
    return Situation(Thinking(scene.table, seat(scene, "Grisban"), level, 0))


def headed_for(situation):
    return {task.errand for task in situation.assigned.values()}


def test_a_guarded_errand_waits_for_an_unguarded_one_unless_time_is_short(goals):
    scene = Scene(PAIR, monsters=HORDE, Grisban="A1", Syndrael="A2")
    both = guarded, free = errand(scene, "E1"), errand(scene, "A8")
    assert headed_for(weigh_up(scene, goals, *both)) == {free}
    assert headed_for(weigh_up(scene, goals, *both, rounds_left=4)) == {guarded, free}
    assert headed_for(weigh_up(scene, goals, *both, level="normal")) == {guarded, free}
    assert headed_for(weigh_up(scene, goals, guarded)) == {guarded}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_nobody_leaves_to_wait_for_a_late_step_while_an_early_one_needs_help(goals, level):
    scene = Scene(PAIR, Grisban="A1", Syndrael="A2")
    early, late = errand(scene, "A8"), errand(scene, "L1", power="Fan", worth=2, ready=False)
    assert headed_for(weigh_up(scene, goals, early, late, level=level)) == {early}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_an_ally_that_is_needed_later_leaves_other_errands_to_the_heroes(goals, level):
    scene = Scene(PAIR, "Serena", Grisban="A1", Syndrael="A2")
    scene.put("Serena", "H8")
    shared = errand(scene, "I8", *PAIR, "Serena")
    own = errand(scene, "L1", "Serena", power="Tend", worth=2, ready=False)
    assert weigh_up(scene, goals, shared, own, level=level).assigned[scene.ally.id].errand == own


def test_an_outnumbered_party_fights_first_but_not_near_the_end_or_when_time_is_short(goals):
    scene = Scene(PAIR, monsters=HORDE, Grisban="A1", Syndrael="A2")
    early, late = errand(scene, "A8"), errand(scene, "A8", worth=13)
    assert weigh_up(scene, goals, early).haste < 0.5
    assert weigh_up(scene, goals, late).haste > 1.5
    assert weigh_up(scene, goals, early, rounds_left=5).haste > 2


def test_an_enemy_that_threatens_the_only_doer_of_an_errand_is_the_better_target(goals):
    scene = Scene(PAIR, monsters={"Zombie": "A3 L8"}, Grisban="F5", Syndrael="A1")
    situation = weigh_up(scene, goals, errand(scene, "D1", "Syndrael", worth=13))
    near, far = (size_up(situation, scene["Grisban"], scene[f"Zombie {n}"]) for n in (1, 2))
    assert near.finishing > far.finishing


def test_an_ally_that_is_needed_later_risks_less_for_the_heroes_errand(goals):
    scene = Scene(PAIR, "Serena", Grisban="A1", Syndrael="A2", Serena="H8")
    shared = errand(scene, "I8", *PAIR, "Serena")
    own = errand(scene, "L1", "Serena", power="Tend", worth=2, ready=False)

    def worth(*errands):
        open_it = deeds(weigh_up(scene, goals, *errands), scene.ally, [], None)[0]
        return open_it.worth_from(tuple(shared.spaces))

    assert 0 < worth(shared, own) <= worth(shared) / 2
