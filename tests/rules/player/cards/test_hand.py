import pytest

from rules.api import Command
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.overlord_hand import ArmCard, PlayCard
from rules.moves.play.walk import Walk
from rules.player import free_cards
from rules.player.cards import powers
from tests.support.card_player import answer_all, free_move, play, thinking
from tests.support.scene import Scene


def overlords_turn(*hand, monster="Ettin", at="B1"):
    heroes = {"Grisban": "Berserker", "Tomble": "Thief"}
    scene = Scene(heroes, monsters={monster: at}, Grisban="A1", Tomble="A8")
    scene.deal(*hand)
    scene.table.settings.cards = "table"  # So that no card is drawn as the turn starts.
    scene.to_overlord()
    scene.table.settings.cards = "bot"
    return scene


def cards_played(moves):
    return [move.card for move in moves if isinstance(move, PlayCard)]


def test_an_extra_attack_follows_the_monsters_own():
    scene = overlords_turn("Frenzy")
    attack = DeclareAttack(scene["Ettin"].id, target=scene["Grisban"].id)
    assert free_move(scene, "Ettin", attack) is None
    play(scene, None, attack)
    answer_all(scene)
    play(scene, None, free_move(scene, "Ettin"))
    answer_all(scene)
    assert scene["Grisban"].damage == 8


@pytest.mark.parametrize(("at", "dashes"), [("C1", False), ("H1", True), ("E1", False)])
def test_extra_movement_is_played_only_to_bring_a_target_into_reach(at, dashes):
    scene = overlords_turn("Dash", monster="Barghest", at=at)
    move = free_move(scene, "Barghest", Walk(scene["Barghest"].id, to="G1"))
    assert cards_played([move]) == ["Dash"] * dashes
    assert free_move(scene, "Barghest") is None


@pytest.mark.parametrize(
    ("blue", "played"),
    [("blue 2r2h1s", ["Critical Blow"]), ("blue 3r2h", []), ("blue X", ["Dark Fortune"])],
)
def test_a_card_is_played_on_a_roll_only_if_that_roll_gains_by_it(blue, played):
    scene = overlords_turn("Critical Blow", "Dark Fortune", monster="Zombie")
    scene.dice.load(blue)
    play(scene, None, DeclareAttack(scene["Zombie"].id, target=scene["Grisban"].id))
    assert cards_played(answer_all(scene)) == played


def test_traps_are_armed_once_and_for_the_hero_most_likely_to_fail():
    scene = overlords_turn("Tripwire", "Poison Dart", "Dark Charm", "Dark Might", at="H4")
    armed = {}
    while move := free_move(scene, "Ettin"):
        assert isinstance(move, ArmCard)
        assert move.card not in armed
        armed[move.card] = move.figure
        play(scene, None, move)
    assert armed == {"Tripwire": scene["Grisban"].id, "Poison Dart": None, "Dark Charm": None}


def test_a_fuller_hand_is_spent_on_smaller_gains():
    def played(*hand):
        scene = overlords_turn(*hand, monster="Zombie")
        play(scene, None, DeclareAttack(scene["Zombie"].id, target=scene["Grisban"].id))
        return cards_played(answer_all(scene))

    assert played("Dark Might") == []
    assert played("Dark Might", "Dash", "Dash", "Frenzy", "Frenzy") == ["Dark Might"]


@pytest.mark.parametrize(("other", "dashes"), [("Frenzy", False), ("Dash", True)])
def test_at_normal_a_second_copy_is_spent_on_closing_in(other, dashes, monkeypatch):
    monkeypatch.setattr(powers, "SHARE_NOTICED", {})
    scene = overlords_turn("Dash", other, monster="Ettin", at="J1")
    walk = Command(Walk(scene["Ettin"].id, to="H1"))
    command = free_cards.free_move(thinking(scene, level="normal"), walk)
    assert cards_played([command and command.move]) == ["Dash"] * dashes


def test_a_trap_that_halts_a_walk_is_moved_off_a_hero_who_has_reached_the_fight():
    scene = overlords_turn("Tripwire", monster="Zombie", at="H1")
    play(scene, None, free_move(scene, "Zombie"))
    assert [armed.figure for armed in scene.table.secrets.armed] == [scene["Grisban"].id]
    scene.put("Zombie", "B1")
    play(scene, None, free_move(scene, "Zombie"))
    assert [armed.figure for armed in scene.table.secrets.armed] == [scene["Tomble"].id]
    assert free_move(scene, "Zombie") is None
