"""Whose buttons the panel shows, and what it takes to get through a round by them."""

import msgspec
import pytest

from cogs.panel.offer_types import MORE
from cogs.panel.panel import offers
from rules.board.model import Space
from rules.cards.schema.power_types import Power
from rules.engine.referee import Command
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddFigure, AddMonsters
from rules.moves.manual.maps import LoadMap, PlaceParty
from rules.moves.manual.reinforcements import PlaceGroup, Reinforce
from rules.moves.play.activation_order import PickMonster
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.table import party
from rules.state.steps import LastingEffect, Scope
from rules.turns import monster_groups
from tests.support.game import ALLY, ANN, OLGA, Play, draw
from tests.support.scene import Scene

HALL = "\n".join(["EE......"] * 2 + ["........"] * 4)


def hall(heroes=4):
    play = Play(heroes=heroes, map=HALL)
    play.do(PlaceParty())
    return play


def every(play):
    return [offer for group in offers(play.table) for offer in group.offers]


def buttons(play):
    return [o.label for group in offers(play.table) if not group.menu for o in group.offers]


def more(play):
    return [o.label for group in offers(play.table) if group.menu == MORE for o in group.offers]


def press(play, label, *answers, by=OLGA):
    move = next(offer.move for offer in every(play) if offer.label.startswith(label))
    return play.answer(move, *answers, by=by)


def actors(play):
    """Those who are offered an action."""
    moves = (o.move.move if isinstance(o.move, Command) else o.move for o in every(play))
    return {play[move.actor].label for move in moves if hasattr(move, "actor")}


def ambush():
    play = hall()
    play.answer(Reinforce(), "Goblin Archer", "4 minions and 1 master", "E3")
    play.answer(Reinforce(), "Zombie", "2 minions", "H6")
    play.to_overlord()
    return play


def shoot(play):
    monster = monster_groups.up_next(play.game)
    play.do(DeclareAttack(monster.id, target="Grisban"), OLGA, anyway=("LOS-2",))
    if play.game.quest.attack:
        play.do(Resolve(), OLGA)
    return monster


def test_the_panel_goes_through_a_group_by_itself_and_only_then_offers_the_next():
    play = ambush()
    press(play, "Activate Goblin Archer ×5")
    for label in ("Ga1", "Ga2", "Ga3", "Ga4", "GaM"):
        assert label in actors(play)
        assert "Activate Zombie ×2" not in buttons(play)
        play["Grisban"].damage = 0
        assert shoot(play).label == label
    assert buttons(play) == ["Activate Zombie ×2", "Reinforce…", "End the overlord’s turn"]


def test_a_monster_keeps_its_other_action_until_the_next_one_acts():
    play = ambush()
    press(play, "Activate Goblin")
    shoot(play)
    assert actors(play) == {"Ga1", "Ga2"}
    shoot(play)
    assert actors(play) == {"Ga2", "Ga3"}


def test_changing_the_order_costs_no_monster_its_activation():
    play = ambush()
    press(play, "Activate Goblin")
    press(play, "Change the order", play["GaM"].name)
    assert [shoot(play).label, monster_groups.up_next(play.game).label] == ["GaM", "Ga1"]
    play.refused(PickMonster(play["Zo1"].id), "Finish this group", OLGA)


def test_skipping_a_monster_or_the_rest_of_its_group_still_runs_its_conditions():
    play = ambush()
    play.give("Ga1", "stunned")
    play.give("Zo1", "stunned")
    play.give("Ga3", "stunned")
    press(play, "Activate Goblin")
    press(play, "Skip Goblin")
    assert monster_groups.up_next(play.game).label == "Ga2"
    press(play, "Skip the rest")
    assert [m.label for m in play.game.monsters if m.conditions] == ["Zo1"]
    assert [m.label for m in play.game.monsters if not m.acted] == ["Zo1", "Zo2"]


def test_a_monster_that_loses_an_action_to_stunned_leads_on_to_the_rest_of_its_group():
    play = ambush()
    play.give("Zo1", "stunned")
    press(play, "Activate Zombie")
    press(play, "Shake off Stunned")
    press(play, f"{play['Zo1'].name} done")
    assert monster_groups.up_next(play.game).label == "Zo2"
    assert f"{play['Zo2'].name}: Move" in buttons(play)


@pytest.mark.parametrize(("at", "walks"), [("K2 L2", ["Toward Syndrael"]), ("D2 L2", [])])
def test_a_monster_with_nobody_to_attack_is_offered_the_walk_to_the_nearest_hero(at, walks):
    scene = Scene({"Syndrael": "", "Jain": ""}, monsters={"Zombie": at}, Syndrael="B2", Jain="A2")
    scene.start("Zombie 1")
    assert [label for label in scene.offered() if label.startswith("Toward")] == walks
    if walks:
        press(scene, walks[0])
        assert scene.at("Zombie 1").startswith("H")


def test_monsters_with_no_card_are_grouped_by_name():
    play = Play()
    play.do(AddFigure("Kobold", "monster", 2))
    play.do(AddFigure("Kobold", "master"))
    play.to_overlord()
    assert buttons(play) == ["Activate Kobold ×3", "End the overlord’s turn"]


def test_reinforcements_remember_their_place_and_spill_over_when_it_is_taken():
    play = hall()
    play.answer(Reinforce(), "Zombie", "1 minion", "H6")
    where = play.asked(Reinforce(), m="Zombie", n="1 minion").choices[0]
    assert (where.label, where.detail) == ("H6", "As last time")
    play.answer(Reinforce(), "Zombie", "1 minion and 1 master", "H6")
    assert [play.at(label) for label in ("Zo1", "Zo2", "ZoM")] == ["H6", "G5", "G6"]


def test_reinforcing_offers_only_what_the_group_has_room_for():
    play = Play(heroes=4)
    play.do(AddMonsters("zombie"))
    play.do(Damage("Zo2", 9))
    play.do(Damage("ZoM", 9))
    assert play.asked(Reinforce()).choices[0].label == "Zombie"
    labels = [choice.label for choice in play.asked(Reinforce(), m="Zombie").choices]
    assert labels == ["1 minion", "1 master", "1 minion and 1 master"]


def test_a_large_monster_arrives_where_it_fits():
    play = hall()
    play.answer(Reinforce(), "Merriod", "1 master", "H6")
    assert len(play.game.monsters[0].spaces) == 4
    assert Space(7, 5) in play.game.monsters[0].spaces


@pytest.mark.parametrize("added", [AddMonsters("zombie", 1), AddFigure("Zombling", "monster")])
def test_a_monster_off_the_map_is_offered_no_attack_and_is_no_target_until_placed(added):
    play = hall()
    play.do(added)
    monster = play.game.monsters[0]
    play.refused(DeclareAttack(ALLY), "no enemy")
    play.to_overlord()
    press(play, "Activate Zomb")
    assert actors(play) == set()
    press(play, "Place Zomb", "H6")
    assert (play.at(monster.id), actors(play)) == ("H6", {monster.label})


def test_a_typed_attack_takes_the_players_word_for_a_monster_off_the_map():
    play = hall()
    play.do(AddMonsters("zombie", 1))
    play.do(DeclareAttack(ALLY, target="Zo1"))
    assert play.game.turn.attacks == 1


def test_a_second_map_names_the_monsters_left_behind_and_a_button_removes_them():
    play = hall()
    play.answer(Reinforce(), "Zombie", "2 minions", "C3")
    assert "Not on this map" in play.do(LoadMap(draw("EE..\nEE..\n....")))
    play.do(PlaceParty())
    play.refused(DeclareAttack(ALLY), "no enemy")
    assert "As last time" not in {c.detail for c in play.asked(PlaceGroup(play["Zo1"].id)).choices}
    press(play, "Place Zombie ×2", "Nowhere")
    assert play.game.monsters == []


def test_on_a_map_one_click_says_who_goes():
    play = hall(heroes=2)
    assert buttons(play) == ["Ashrian goes", "Grisban the Thirsty goes", "Activate Serena"]
    press(play, "Ashrian goes", by=ANN)
    assert actors(play) == {play["Ashrian"].label}


def test_a_familiar_can_go_within_a_heros_turn():
    play = hall()
    play.do(AddFigure("Wolf", "familiar"))
    press(play, "Place Wolf", "D4", by=ANN)
    press(play, "Ashrian goes", by=ANN)
    press(play, "Wolf goes", by=ANN)
    assert actors(play) == {play["Wolf"].label}
    press(play, "Wolf done", by=ANN)
    assert actors(play) == {play["Ashrian"].label}


def test_hold_and_free_seats_are_under_more_in_an_open_attack():
    play = Play()
    play.do(party.Leave(), OLGA)
    play.do(DeclareAttack(ALLY, target="imp", defense="gray"))
    assert {"Hold the turn (overlord)", "Play the overlord"} <= set(more(play))
    assert not [label for label in buttons(play) if "Hold" in label]


def test_more_fits_one_menu_and_is_short_at_a_live_table():
    assert len(more(hall())) <= 25
    live = more(Play(own_dice=True))
    assert len(live) <= 11
    assert "Add monsters…" not in live


def test_the_overlord_is_offered_a_lasting_power_that_belongs_to_no_monster():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "D1"}, Grisban="A1")
    hurt = {"do": "suffer", "who": {"side": "hero", "pick": 1}, "damage": 1}
    power = msgspec.convert({"when": "own turn", "once": "turn", "effects": [hurt]}, Power)
    scope = Scope("Gloom", "overlord")
    scene.game.quest.in_force.append(LastingEffect(1, scope, (), (power,), [], []))
    assert "Gloom" not in [offer.label for offer in every(scene)]
    scene.to_overlord()
    press(scene, "Gloom", "Grisban")
    assert scene["Grisban"].damage == 1
