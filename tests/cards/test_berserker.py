"""The Berserker. The Chipped Greataxe rolls blue and red: 4 hearts, unless loaded."""

import pytest

from rules.moves.manual.damage import Damage
from rules.moves.play import actions, rounds, use_power
from tests.support.scene import Scene


def berserker(skills="", zombies="B1"):
    """Act 2's master zombie has 9 Health."""
    heroes = {"Grisban": f"Berserker: {skills}", "Syndrael": ""}
    return Scene(heroes, monsters={"Zombie master": zombies}, act=2, Grisban="A1", Syndrael="A2")


def wounds(scene):
    return [figure.damage for figure in scene.game.figures if figure.is_monster]


@pytest.mark.card("Berserker", "Rage")
def test_a_new_berserker_rages_with_the_greataxe_for_one_more_damage():
    scene = berserker()
    scene.use("Grisban", "Rage")
    scene.resolve()
    assert scene["Grisban"].weapon == "Chipped Greataxe"
    assert (wounds(scene), scene["Grisban"].fatigue, scene.game.turn.actions) == ([5], 1, 1)
    scene.dice.load("brown 2")
    scene.attack("Grisban", "Zombie")
    scene.resolve()
    assert wounds(scene) == [7]


@pytest.mark.card("Rage")
def test_rage_needs_a_melee_weapon():
    scene = berserker()
    scene.equip("Grisban", "Yew Shortbow")
    scene.refused(use_power.UsePower("Grisban", "Rage"), "Rage")


@pytest.mark.card("Brute")
def test_brute_adds_four_health_and_two_to_standing_up():
    scene = berserker("Brute")
    assert scene.health("Grisban") == 18
    scene.play(Damage("Grisban", 18))
    scene.play(rounds.StandUp("Grisban"))
    assert scene.health("Grisban") == 6


@pytest.mark.card("Brute")
def test_brute_adds_two_to_a_revive():
    scene = berserker("Brute")
    scene.play(Damage("Grisban", 18))
    scene.play(actions.Revive("Syndrael", hero="Grisban"))
    assert scene.health("Grisban") == 6


@pytest.mark.card("Counter Attack")
def test_counter_attack_strikes_back_and_the_survivor_goes_on():
    scene = berserker("Counter Attack")
    scene.attack("Zombie", "Grisban")
    scene.resolve()
    scene.use("Grisban", "Counter Attack")
    scene.resolve()
    assert (wounds(scene), scene["Grisban"].fatigue) == ([4], 1)
    assert "Counter Attack" in scene["Grisban"].exhausted
    assert scene.game.active.is_monster


@pytest.mark.card("Counter Attack")
def test_counter_attack_does_not_answer_an_attack_on_another():
    scene = berserker("Counter Attack")
    scene.attack("Zombie", "Syndrael")
    scene.resolve()
    assert not scene.can_use("Counter Attack")


@pytest.mark.card("Cripple")
@pytest.mark.parametrize(("gray", "conditions"), [("gray 0", ["immobilized"]), ("gray 3", [])])
def test_cripple_immobilizes_on_a_passed_might_test(gray, conditions):
    scene = berserker("Cripple")
    scene.dice.load(gray, "black 4")
    scene.use("Grisban", "Cripple")
    assert scene["Zombie"].conditions == conditions
    assert (scene["Grisban"].fatigue, scene.game.turn.actions) == (2, 0)


@pytest.mark.card("Charge")
def test_charge_moves_up_to_speed_and_attacks_for_one_action():
    scene = berserker("Charge", "E1")
    scene.use("Grisban", "Charge", "D1")
    scene.resolve()
    assert (scene.at("Grisban"), wounds(scene)) == ("D1", [4])
    assert (scene["Grisban"].fatigue, scene.game.turn.actions) == (2, 1)


@pytest.mark.card("Weapon Mastery")
def test_weapon_mastery_adds_a_surge_once_the_dice_are_seen():
    scene = berserker("Weapon Mastery")
    scene.attack("Grisban", "Zombie")
    scene.use("Grisban", "Weapon Mastery")
    scene.best()
    assert (wounds(scene), scene["Grisban"].fatigue) == ([5], 0)


@pytest.mark.card("Weapon Mastery")
@pytest.mark.parametrize(
    ("other_hand", "offered"),
    [("Iron Mace", True), ("Wooden Shield", False), ("Smoking Vials", False)],
)
def test_weapon_mastery_needs_both_hands_on_melee_weapons(other_hand, offered):
    scene = berserker("Weapon Mastery")
    scene.game.campaign.items.clear()
    scene.equip("Grisban", "Iron Longsword", other_hand)
    scene.attack("Grisban", "Zombie", using="Iron Longsword")
    assert scene.can_use("Weapon Mastery") == offered


@pytest.mark.card("Whirlwind")
def test_whirlwind_rolls_once_against_every_neighbour_and_each_defends():
    scene = berserker("Whirlwind", "B1 B2 C1")
    scene.dice.load("brown 2", "brown 1")
    scene.use("Grisban", "Whirlwind")
    scene.resolve()
    assert (wounds(scene), scene.dice.rolled.count("blue")) == ([2, 3, 0], 1)


@pytest.mark.card("Death Rage")
def test_death_rage_turns_a_surge_into_half_the_damage_suffered():
    scene = berserker("Death Rage")
    scene["Grisban"].damage = 7
    scene.dice.load("blue 2r2h1s")
    scene.use("Grisban", "Death Rage")
    scene.best()
    assert (wounds(scene), scene["Grisban"].fatigue) == ([7], 2)


@pytest.mark.card("Execute")
def test_execute_buys_damage_with_no_more_fatigue_than_stamina_allows():
    scene = berserker("Execute")
    scene["Grisban"].fatigue = 1
    scene.attack("Grisban", "Zombie")
    question = scene.asked(use_power.UsePower("Grisban", "Execute"))
    assert [choice.label for choice in question.choices] == ["1", "2", "3"]
    scene.use("Grisban", "Execute", "3")
    scene.resolve()
    assert (wounds(scene), scene["Grisban"].fatigue) == ([7], 4)
