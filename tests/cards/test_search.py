"""The search deck."""

import pytest

from rules import decks
from rules.cards.values import Condition
from rules.figures import gear
from rules.moves.play.actions import Search
from rules.moves.play.use_power import UsePower
from rules.state.decks import KeptCard
from tests.support.scene import HALL, Scene


def holding(*cards, monsters=(), **more):
    """Grisban has Syndrael on one side and Serena on the other."""
    places = {"Grisban": "B2", "Syndrael": "A2", "Serena": "B1"} | more
    scene = Scene({"Grisban": "", "Syndrael": ""}, "Serena", monsters=monsters, **places)
    scene.game.campaign.decks.found += [KeptCard("search", c, scene["Grisban"].id) for c in cards]
    return scene


def finding(card, act=1):
    scene = Scene({"Grisban": ""}, map=f"{HALL}\nsearch B1", act=act, Grisban="A1")
    scene.deal(search=[card])
    scene.play(Search("Grisban"))
    return scene


def test_the_search_deck_is_twelve_cards_worth_350_gold():
    game = holding().game
    cards = list(decks.all_cards(game, "search").elements())
    assert (len(cards), sum(game.cards.search[card].gold for card in cards)) == (12, 350)


@pytest.mark.card("Health Potion", ally=True)
@pytest.mark.parametrize("patient", ["Grisban", "Syndrael", "Serena"])
def test_a_health_potion_takes_an_action_and_heals_all_damage(patient):
    scene = holding("Health Potion")
    scene[patient].damage = 6
    scene.use("Grisban", "Health Potion", patient)
    assert (scene[patient].damage, scene.game.turn.actions) == (0, 1)


@pytest.mark.card("Health Potion")
def test_a_health_potion_raises_a_knocked_out_neighbour_but_reaches_no_farther():
    scene = holding("Health Potion", Serena="D2")
    fallen = scene["Syndrael"]
    fallen.damage, fallen.defeated = 12, True
    choices = scene.asked(UsePower("Grisban", "Health Potion")).choices
    assert [choice.label.split()[0] for choice in choices] == ["Grisban", "Syndrael"]
    scene.use("Grisban", "Health Potion", "Syndrael")
    assert (scene["Syndrael"].damage, scene["Syndrael"].defeated) == (0, False)


@pytest.mark.card("Stamina Potion")
@pytest.mark.parametrize("drinker", ["Grisban", "Syndrael"])
def test_a_stamina_potion_clears_all_fatigue_for_no_action(drinker):
    scene = holding("Stamina Potion")
    scene[drinker].fatigue = 4
    scene.use("Grisban", "Stamina Potion", drinker)
    assert (scene[drinker].fatigue, scene.game.turn.actions) == (0, 0)


@pytest.mark.card("Stamina Potion", ally=True)
def test_a_stamina_potion_heals_no_damage_on_the_ally_and_passes_over_the_fallen():
    scene = holding("Stamina Potion")
    scene["Serena"].damage, scene["Syndrael"].defeated = 3, True
    choices = scene.asked(UsePower("Grisban", "Stamina Potion")).choices
    assert [choice.label.split()[0] for choice in choices] == ["Grisban", "Serena"]
    scene.use("Grisban", "Stamina Potion", "Serena")
    assert scene["Serena"].damage == 3


@pytest.mark.card("Power Potion")
def test_a_power_potion_rerolls_the_chosen_dice_of_ones_own_attack():
    scene = holding("Power Potion", monsters={"Ettin": "C2"})
    scene.equip("Grisban", "Chipped Greataxe")
    scene.dice.load("blue X", "red 1h", "blue 2r2h1s", "red 3h1s")
    scene.attack("Grisban", "Ettin")
    scene.use("Grisban", "Power Potion", ["blue", "red"])
    scene.resolve()
    assert scene["Ettin"].damage == 5


@pytest.mark.card("Curse Doll", ally=True)
@pytest.mark.parametrize("patient", ["Grisban", "Serena"])
def test_a_curse_doll_takes_an_action_and_one_condition(patient):
    scene = holding("Curse Doll")
    scene.start("Grisban")
    assert not scene.can_use("Curse Doll")
    scene.give(patient, Condition.POISONED, Condition.DISEASED)
    scene.use("Grisban", "Curse Doll", "Poisoned")
    assert (list(scene[patient].conditions), scene.game.turn.actions) == ([Condition.DISEASED], 1)


@pytest.mark.card("Fire Flask", ally=True)
def test_a_fire_flask_is_a_blue_and_yellow_shot_whose_blast_catches_the_ally():
    scene = holding("Fire Flask", monsters={"Ettin": "D2"}, Serena="D1")
    scene.dice.load("blue 2r2h1s")
    scene.use("Grisban", "Fire Flask")
    scene.surge("Blast", "D2")
    scene.resolve()
    assert (scene["Ettin"].damage, scene["Serena"].damage, scene["Grisban"].damage) == (4, 4, 0)


@pytest.mark.card("Warding Talisman", ally=True)
def test_a_warding_talisman_adds_two_shields_for_its_holder_only():
    scene = holding("Warding Talisman", monsters={"Zombie": "C1 C2"})
    first, second = (zombie.id for zombie in scene.game.monsters)
    scene.attack(first, "Serena")
    assert not scene.can_use("Warding Talisman")
    scene.resolve()
    scene.attack(second, "Grisban")
    scene.use("Grisban", "Warding Talisman")
    scene.resolve()
    assert (scene["Serena"].damage, scene["Grisban"].damage) == (4, 2)


@pytest.mark.card("Treasure Chest")
@pytest.mark.parametrize("act", [1, 2])
def test_a_treasure_chest_is_discarded_for_an_item_of_this_acts_shop(act):
    scene = finding("Treasure Chest", act)
    game = scene.game
    [item] = gear.spare(game, scene["Grisban"])
    assert game.cards.item[item.name].act == act
    assert decks.public_cards(game, decks.shop_of(act)) == {item.name: 1}
    assert game.campaign.decks.found == []
    assert game.campaign.decks.discards["search"] == ["Treasure Chest"]


@pytest.mark.card("Nothing")
def test_nothing_is_discarded():
    game = finding("Nothing").game
    assert (game.campaign.decks.found, game.campaign.items) == ([], [])
    assert game.campaign.decks.discards["search"] == ["Nothing"]
