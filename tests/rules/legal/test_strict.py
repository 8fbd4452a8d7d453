"""What the front refuses, though a typed command may do it."""

import pytest

from rules import api
from rules.api import Command
from rules.cards.values import Condition
from rules.errors import Refusal
from rules.moves.campaign.quest import EndQuest, StartQuest
from rules.moves.manual.damage import Damage
from rules.moves.manual.reinforcements import Reinforce
from rules.moves.play.actions import Rest, ShakeOff, Special
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.move_and_act import Approach
from rules.moves.play.rounds import EndOverlord, EndTurn, Hold, Resume, StartTurn
from rules.moves.play.use_power import UsePower
from rules.moves.play.walk import Walk
from tests.support.front import listed, play, seat
from tests.support.game import OLGA
from tests.support.scene import Scene


def hall(**monsters):
    return Scene(
        {"Grisban": "Berserker", "Jain": "Thief"}, monsters=monsters, Grisban="A1", Jain="L8"
    )


def refused(scene, who, move, why):
    before = api.copy(scene.table)
    assert not api.is_legal(scene.table, seat(scene, who), move)
    with pytest.raises(Refusal, match=why):
        play(scene, who, move)
    assert scene.table == before


def test_a_hero_has_two_actions():
    scene = hall(Zombie="H1")
    hero = scene["Grisban"].id
    play(scene, "Grisban", Walk(hero, to="D1"), Walk(hero, to="G1"))
    for third in (Rest(hero), Walk(hero, to="G3"), DeclareAttack(hero, target=scene["Zombie"].id)):
        refused(scene, "Grisban", third, "no action left")
    assert "third action" in scene.do(Rest(hero))


def test_a_monster_attacks_once():
    scene = hall(Zombie="B1")
    scene.to_overlord()
    attack = DeclareAttack(scene["Zombie"].id, target=scene["Grisban"].id)
    play(scene, "overlord", attack, Resolve())
    refused(scene, "overlord", attack, "no attack left")


def test_a_stunned_figure_first_shakes_it_off():
    scene = hall()
    hero = scene["Grisban"].id
    scene.give("Grisban", Condition.STUNNED)
    refused(scene, "Grisban", Rest(hero), "Stunned")
    play(scene, "Grisban", ShakeOff(hero, Condition.STUNNED), Rest(hero))
    assert scene.game.turn.actions == 2


def test_a_figure_acts_only_in_its_own_turn():
    scene = hall(Zombie="B1")
    refused(scene, "overlord", Walk(scene["Zombie"].id, to="C1"), "heroes’ turn")
    play(scene, "Grisban", StartTurn(scene["Grisban"].id))
    refused(scene, "Jain", Walk(scene["Jain"].id, to="K8"), "still running")


def test_a_group_finishes_before_another_begins():
    scene = hall(Zombie="E1 E3", Barghest="H5")
    first, second, barghest = (monster.id for monster in scene.game.monsters)
    scene.to_overlord()
    play(scene, "overlord", StartTurn(first), EndTurn(first))
    refused(scene, "overlord", StartTurn(barghest), "must finish")
    assert listed(scene, "overlord", StartTurn) == [StartTurn(second)]


def test_a_seat_plays_only_its_own_figures():
    scene = hall()
    refused(scene, "Jain", Rest(scene["Grisban"].id), "another seat")
    assert api.is_legal(scene.table, None, Rest(scene["Grisban"].id))
    scene.to_overlord()
    refused(scene, "Jain", EndOverlord(), "another seat")


@pytest.mark.parametrize("to", ["Z99", "H1"])
def test_a_walk_ends_on_the_map_and_within_speed(to):
    scene = hall(Zombie="I1")
    hero = scene["Grisban"].id
    refused(scene, "Grisban", Walk(hero, to=to), "Z99|movement points")
    refused(scene, "Grisban", Approach(hero, "attack", to, about=scene["Zombie"].id), "Z99|points")


def test_both_halves_of_a_walk_and_attack_must_be_legal():
    scene = hall(Zombie="E1")
    hero, zombie = scene["Grisban"].id, scene["Zombie"].id
    refused(scene, "Grisban", Approach(hero, "attack", "C1", about=zombie), "not adjacent")
    assert api.is_legal(scene.table, None, Approach(hero, "attack", "D1", about=zombie))
    play(scene, "Grisban", Rest(hero))
    refused(scene, "Grisban", Approach(hero, "attack", "D1", about=zombie), "no action left")
    play(scene, "Grisban", Approach(hero, "attack", "D1", fatigue=3, about=zombie))
    assert scene.game.quest.attack


def test_bookkeeping_is_a_separate_list():
    scene = hall(Zombie="B1")
    for move in (Damage(), Reinforce(), Hold()):
        assert move in api.bookkeeping_moves(scene.table)
        refused(scene, "overlord", move, "bookkeeping")
    refused(scene, "Jain", EndQuest("heroes"), "Nobody has won")


def test_a_legal_move_bends_no_rule_and_brings_no_dice():
    scene = hall(Zombie="B1")
    hero, zombie = scene["Grisban"].id, scene["Zombie"].id
    refused(scene, "Grisban", Command(Rest(hero), anyway=True), "bends no rule")
    refused(scene, "Grisban", DeclareAttack(hero, target=zombie, rolled="9 hearts"), "no dice")


def test_only_the_overlord_moves_during_a_hold():
    scene = hall()
    scene.do(Hold(), by=OLGA)
    assert listed(scene, "Grisban") == []
    refused(scene, "Grisban", Rest(scene["Grisban"].id), "holding")
    assert listed(scene, "overlord") == [Resume()]


def test_the_overlord_cannot_use_a_power_of_a_heros_own_turn():
    scene = Scene({"Jain": "Thief", "Grisban": ""}, monsters={"Zombie": "B1"}, Jain="L8")
    play(scene, "Jain", StartTurn(scene["Jain"].id))
    cards = [move.card for move in listed(scene, "Jain", UsePower)]
    assert cards
    scene.to_overlord()
    assert listed(scene, "overlord", UsePower) == []
    for card in cards:
        assert not api.is_legal(scene.table, None, UsePower(None, card))


def test_a_walk_that_asks_where_to_cannot_name_a_smaller_price_first():
    scene = hall()
    hero = scene["Grisban"].id
    play(scene, "Grisban", Walk(hero, to="D1"), Walk(hero, to="E1"))
    refused(scene, "Grisban", Walk(hero, spaces=1), "distance")
    refused(scene, "Grisban", Walk(hero, fatigue=1, no_action=True), "fatigue")
    assert api.is_legal(scene.table, None, Walk(hero, no_action=True))


def test_a_seat_cannot_start_or_end_anothers_turn_by_naming_nobody():
    scene = hall()
    play(scene, "Grisban", StartTurn(scene["Grisban"].id))
    refused(scene, "Jain", EndTurn(), "whose turn")
    play(scene, "Grisban", EndTurn(scene["Grisban"].id))
    for move in (StartTurn(), EndTurn()):
        refused(scene, "Grisban", move, "whose turn")


def test_nobody_puts_out_an_enemys_fire():
    scene = hall(Zombie="B1")
    scene.give("Zombie", Condition.BURNING)
    move = ShakeOff(scene["Grisban"].id, Condition.BURNING, scene["Zombie"].id)
    refused(scene, "Grisban", move, "enemy")


def test_a_quest_action_that_attacks_needs_a_target_on_the_map():
    scene = hall(Zombie="B1")
    hero = scene["Grisban"].id
    refused(scene, "Grisban", Special(hero, target="Nobody"), "Nobody")
    assert api.is_legal(scene.table, None, Special(hero, target=scene["Zombie"].name))


def test_a_seat_cannot_choose_the_act_of_a_quest():
    scene = hall()
    scene.do(EndQuest("heroes"))
    refused(scene, "overlord", StartQuest("The Marsh Beacon", "Serena", act=2), "act")
