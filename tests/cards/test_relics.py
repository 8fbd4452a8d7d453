"""The overlord's side of the relics, in Baron Zachareth's hands."""

import pytest

from rules.dice import Die
from rules.movement import walking
from rules.moves.manual.damage import Damage
from rules.moves.play import rounds, use_power
from tests.support.game import OLGA
from tests.support.scene import Scene

FAIL = ("gray 3", "black 4")
SURGE = "blue 2r2h1s"


def wielding(relic, monsters=()):
    heroes, monsters = {"Syndrael": "", "Grisban": ""}, {"Baron Zachareth": "A1"} | dict(monsters)
    scene = Scene(heroes, "Raythen", monsters=monsters, Raythen="B1", Syndrael="A3", Grisban="L8")
    scene["Zachareth"].relics = [relic]
    return scene


def test_every_relic_is_the_other_side_of_one_item():
    cards = Scene({}, map=None).game.cards
    sides = [item.overlord_side for item in cards.item.values() if item.overlord_side]
    assert sorted(sides) == sorted(cards.relic)


@pytest.mark.card("Bones of Woe")
@pytest.mark.parametrize(("blue", "draws"), [(SURGE, True), ("blue 3r2h", False)])
def test_bones_of_woe_draw_a_card_on_a_surge_as_the_overlords_turn_starts(blue, draws):
    scene = wielding("Bones of Woe")
    scene.dice.load(blue)
    scene.play(rounds.EndHeroes())
    assert ("draws" in scene.play(rounds.SkipAlly())) == draws
    assert scene.dice.rolled == [Die.BLUE]


@pytest.mark.card("Duskblade", ally=True)
@pytest.mark.parametrize(("hero", "speed"), [("Raythen", 4), ("Syndrael", 4)])
def test_duskblade_slows_only_a_hero_who_starts_adjacent_for_that_turn(hero, speed):
    scene = wielding("Duskblade")
    scene.start(hero)
    assert walking.speed(scene.game, scene[hero], scene.game.turn) == speed
    scene.play(rounds.EndTurn())
    assert not scene.game.quest.in_force


def test_duskblade_pierces_for_a_surge():
    scene = wielding("Duskblade")
    scene.dice.load(SURGE, "gray 3")
    scene.attack("Zachareth", "Raythen")
    scene.surge("Pierce 5")
    scene.resolve()
    assert scene.ally.damage == 4


@pytest.mark.card("Scorpion's Kiss", ally=True)
@pytest.mark.parametrize(
    ("dice", "pick", "conditions"),
    [(FAIL, [], ["immobilized", "poisoned"]), ((), ["Poisoned"], ["poisoned"])],
)
def test_scorpions_kiss_gives_both_conditions_or_one_on_a_pass(dice, pick, conditions):
    scene = wielding("Scorpion's Kiss")
    scene.start("Zachareth")
    scene.dice.load(*dice)
    assert "Awareness" in scene.use("Zachareth", "Scorpion's Kiss", "Raythen", *pick)
    assert scene.ally.conditions == conditions
    scene.refused(use_power.UsePower("Zachareth", "Scorpion's Kiss"), "exhausted", OLGA)


@pytest.mark.card("Shield of Zorek's Favor", ally=True)
@pytest.mark.parametrize(
    ("before", "dice", "returned"),
    [(0, ("gray 1", "black 2"), 3), (0, FAIL, 0), (9, ["gray 1"], 0)],
)
def test_zoreks_favor_returns_the_shields_of_a_survivors_might_test(before, dice, returned):
    scene = wielding("Shield of Zorek's Favor")
    scene["Zachareth"].damage = before
    scene.attack("Raythen", "Zachareth")
    scene.dice.load(*dice)
    scene.best()
    assert scene.ally.damage == returned


@pytest.mark.card("Staff of Shadows", ally=True)
@pytest.mark.parametrize(
    ("power", "pick", "dice", "dealt"),
    [
        ("Staff: attack die", ["blue"], ("blue 3r2h", "blue 5r1h"), 3),
        ("Staff: defense die", [], ("black 0", "black 3"), 1),
    ],
)
def test_the_staff_of_shadows_rerolls_a_die_of_anyones_attack(power, pick, dice, dealt):
    scene = wielding("Staff of Shadows")
    scene.dice.load(*dice)
    scene.attack("Raythen", "Zachareth")
    assert "discards 1 card from hand" in scene.use("Zachareth", power, *pick)
    assert not scene.can_use("Staff")
    scene.best()
    assert scene["Zachareth"].damage == dealt


def test_the_staff_of_shadows_rerolls_one_die_of_a_test():
    scene = wielding("Staff of Shadows")
    scene.give("Raythen", "poisoned")
    scene.dice.load("black 0", "black 4")
    scene.start("Raythen")
    scene.use("Zachareth", "Staff: test die", "black")
    assert (scene.ally.damage, scene.ally.conditions) == (1, ["poisoned"])


def test_the_staff_of_shadows_trades_a_card():
    scene = wielding("Staff of Shadows")
    scene.start("Zachareth")
    assert "draws" in scene.use("Zachareth", "Staff: draw")
    assert scene["Zachareth"].exhausted == ["Staff of Shadows"]


@pytest.mark.card("The Shadow Rune")
def test_the_shadow_rune_adds_three_surge_abilities():
    scene = wielding("The Shadow Rune")
    scene.dice.load(SURGE, "red 3h1s")
    scene.attack("Zachareth", "Raythen")
    scene.best()
    assert scene.ally.damage == 5 + 2 + 1
    scene.next_round()
    scene.dice.load(SURGE, "gray 3")
    scene.attack("Zachareth", "Raythen")
    scene.surge("Draw a card")
    assert "draws" in scene.resolve()


@pytest.mark.card("Fallen Heart")
def test_the_fallen_heart_saves_one_monster_an_encounter():
    scene = wielding("Fallen Heart", {"Zombie": "H1"})
    scene.play(Damage("Zombie", 5))
    scene.use("Zachareth", "Fallen Heart")
    assert scene.health("Zombie") == 2
    scene.start("Zachareth")
    scene.play(Damage("Zombie", 5))
    assert [monster.name for monster in scene.game.monsters] == ["Baron Zachareth"]


def test_the_fallen_heart_saves_no_lieutenant():
    scene = wielding("Fallen Heart", {"Splig": "H1"})
    scene.play(Damage("Splig", 7))
    assert [monster.name for monster in scene.game.monsters] == ["Baron Zachareth"]


@pytest.mark.card("Gauntlets of Spite", ally=True)
def test_the_gauntlets_of_spite_take_a_surge_and_give_it_to_a_later_attack():
    scene = wielding("Gauntlets of Spite")
    scene.dice.load(SURGE)
    scene.attack("Raythen", "Zachareth")
    scene.use("Zachareth", "Gauntlets of Spite")
    scene.best()
    assert (scene["Zachareth"].damage, scene["Zachareth"].tokens) == (4, {"spite": 1})
    scene.dice.load("gray 2")
    scene.attack("Zachareth", "Raythen")
    scene.use("Zachareth", "Spend spite")
    scene.surge("Pierce 2")
    scene.resolve()
    assert (scene.ally.damage, scene["Zachareth"].tokens) == (4, {})


@pytest.mark.card("Sun's Fury")
def test_suns_fury_adds_a_green_die():
    scene = wielding("Sun's Fury")
    scene.attack("Zachareth", "Raythen")
    scene.best()
    assert (scene.dice.rolled.count(Die.GREEN), scene.ally.damage) == (1, 5)
