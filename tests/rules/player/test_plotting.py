"""How a hard overlord aims its cards and its monsters, and that a normal one does not."""

import pytest

from rules.api import Command
from rules.cards.vocabulary import Moment
from rules.moves.play.overlord_hand import ArmCard, PlayCard
from rules.moves.play.rounds import EndTurn
from rules.moves.play.walk import Walk
from rules.player import free_cards
from rules.player.activation.situation import Situation
from rules.player.activation.targets import size_up
from rules.player.cards import powers
from rules.player.cards.places import PlaceRatings
from rules.player.goals import Goals
from tests.rules.player.activation.test_activation import goals, stand_at
from tests.rules.player.cards.test_hand import overlords_turn
from tests.support.card_player import free_move, play, thinking
from tests.support.scene import Scene

__all__ = ["goals"]


def per_damage(scene, attacker, enemy, level):
    knows = thinking(scene, level=level)
    return size_up(Situation(knows), knows.game.find(attacker), knows.game.find(enemy)).per_damage


def test_both_copies_of_a_halting_trap_are_set_for_the_only_runner(goals):
    scene = overlords_turn("Tripwire", "Tripwire", at="H1")
    goals["heroes"] = Goals((stand_at(scene, "H8", "Grisban", worth=20),))
    for _ in range(2):
        play(scene, None, free_move(scene, "Ettin"))
    assert [armed.figure for armed in scene.table.secrets.armed] == [scene["Grisban"].id] * 2


def test_a_trap_that_is_set_for_the_runner_is_not_set_for_them_again_and_again(goals):
    scene = overlords_turn("Tripwire", "Tripwire", monster="Zombie", at="H1")
    scene.put("Tomble", "G1")
    goals["heroes"] = Goals((stand_at(scene, "H8", "Grisban", worth=20),))
    for hero in ("Tomble", "Grisban"):
        play(scene, None, Command(ArmCard("Tripwire", scene[hero].id, moment=Moment.ENTERS_SPACE)))
    assert free_move(scene, "Zombie") is None


def test_a_trap_stays_on_the_carrier_though_a_friend_is_nearer_to_the_same_place(goals):
    scene = overlords_turn("Tripwire", monster="Zombie", at="B1")
    scene.put("Tomble", "G1")
    errands = (stand_at(scene, "H1", "Grisban", worth=20), stand_at(scene, "H1", "Tomble", worth=1))
    goals["heroes"] = Goals(errands)
    play(scene, None, free_move(scene, "Zombie"))
    assert [armed.figure for armed in scene.table.secrets.armed] == [scene["Grisban"].id]
    assert free_move(scene, "Zombie") is None


def test_walking_the_runner_backward_is_worth_more_to_a_hard_overlord(goals):
    scene = overlords_turn()
    goals["heroes"] = Goals((stand_at(scene, "H8", "Tomble", worth=20),))
    back = scene["Tomble"].spaces
    scene.put("Tomble", "E8")

    def setback(level):
        places, runner = PlaceRatings(thinking(scene, level=level)), scene["Tomble"]
        return places.worth(runner, runner.spaces) - places.worth(runner, back)

    assert setback("hard") > 3 * setback("normal") > 0


@pytest.mark.parametrize(("level", "plays"), [("hard", True), ("normal", False)])
def test_a_card_for_the_start_of_the_turn_is_played_in_the_turn_that_draws_it(
    level, plays, monkeypatch
):
    monkeypatch.setattr(powers, "SHARE_NOTICED", {})
    scene = Scene(
        {"Grisban": "Berserker", "Tomble": "Thief"},
        monsters={"Ettin": "B1"},
        Grisban="A1",
        Tomble="A8",
    )
    scene.deal(overlord=["Dark Charm"])
    scene.to_overlord()
    command = free_cards.free_move(
        thinking(scene, level=level), Command(EndTurn(scene["Ettin"].id))
    )
    assert command.move.card == "Dark Charm"
    assert isinstance(command.move, PlayCard) == plays


def test_a_hero_far_behind_in_the_race_is_a_poor_target(goals):
    scene = overlords_turn()
    errand = stand_at(scene, "B8", "Tomble")._replace(
        doers=frozenset(h.id for h in scene.game.heroes)
    )
    usual = per_damage(scene, "Ettin", "Grisban", "hard")
    goals["heroes"] = Goals((errand,))
    assert per_damage(scene, "Ettin", "Grisban", "hard") < usual / 2
    assert per_damage(scene, "Ettin", "Tomble", "hard") > usual


def test_wounds_count_for_more_while_other_monsters_can_follow_them_up(goals):
    monsters = {"Ettin": "B1", "Zombie": "A2"}
    scene = Scene(
        {"Grisban": "Berserker", "Tomble": "Thief"}, monsters=monsters, Grisban="A1", Tomble="A8"
    )
    scene.to_overlord()
    scene["Grisban"].damage = 10
    together = per_damage(scene, "Zombie", "Grisban", "hard")
    scene["Ettin"].acted = True
    assert together > 1.3 * per_damage(scene, "Zombie", "Grisban", "hard")


def test_an_extra_attack_waits_until_the_monster_has_walked_to_its_target():
    scene = overlords_turn("Frenzy", "Frenzy", monster="Zombie")
    assert free_move(scene, "Zombie", Walk(scene["Zombie"].id, to="B2")) is None
    play(scene, None, Walk(scene["Zombie"].id, to="B2"))
    assert free_move(scene, "Zombie").card == "Frenzy"
