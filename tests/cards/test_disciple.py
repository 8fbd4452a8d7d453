"""The Disciple. The Iron Mace rolls blue and yellow: 4 hearts, unless loaded."""

import pytest

from rules.moves.manual.damage import Damage
from rules.moves.play import rounds, use_power
from rules.moves.play.attack import DeclareAttack
from tests.support.game import OLGA
from tests.support.scene import Scene


def disciple(skills="", zombies="B1", **at):
    """Everyone has 4 damage. Act 2's master zombie has 9 Health, and rolls 6 hearts."""
    heroes = {"Ulma": f"Disciple: {skills}", "Grisban": ""}
    at = {"Ulma": "A1", "Raythen": "A2", "Grisban": "H1"} | at
    scene = Scene(heroes, "Raythen", monsters={"Zombie master": zombies}, act=2, **at)
    for name in ("Ulma", "Raythen", "Grisban"):
        scene[name].damage = 4
    return scene


def wounds(scene):
    return [scene[name].damage for name in ("Ulma", "Raythen", "Grisban")]


@pytest.mark.card("Disciple", "Prayer of Healing", ally=True)
def test_a_new_disciple_heals_the_ally_in_two_clicks():
    scene = disciple()
    question = scene.asked(use_power.UsePower("Ulma", "Prayer of Healing"))
    assert (len(question.choices), scene.dice.rolled) == (2, [])
    scene.dice.load("red 3h")
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    assert (wounds(scene), scene["Ulma"].fatigue, scene.game.quest.steps) == ([4, 1, 4], 1, [])
    assert [owned.name for owned in scene.game.campaign.items] == ["Iron Mace", "Wooden Shield"]
    scene.refused(use_power.UsePower("Ulma", "Prayer of Healing"), "exhausted")


@pytest.mark.card("Prayer of Healing", "Armor of Faith", "Cleansing Touch", "Divine Fury")
def test_the_riders_add_no_click_to_the_prayer():
    scene = disciple("Armor of Faith, Cleansing Touch, Divine Fury")
    scene.give("Raythen", "poisoned")
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    assert (wounds(scene), scene.game.quest.steps) == ([4, 2, 4], [])


@pytest.mark.card("Prayer of Healing")
def test_the_prayer_reaches_a_knocked_out_hero():
    scene = disciple(Grisban="B2")
    scene.play(Damage("Grisban", 10))
    scene.use("Ulma", "Prayer of Healing", "Grisban")
    assert (scene.health("Grisban"), scene["Grisban"].defeated) == (2, False)


@pytest.mark.card("Armor of Faith", ally=True)
def test_armor_of_faith_gives_the_ally_a_brown_die_until_the_disciples_next_turn():
    scene = disciple("Armor of Faith")
    scene.dice.load("red 3h", "brown 2", "brown 2")
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    scene.attack("Zombie", "Raythen")
    scene.resolve()
    assert scene["Raythen"].damage == 1 + 4
    scene.next_round()
    scene.start("Ulma")
    scene.attack("Zombie", "Raythen")
    scene.resolve()
    assert scene["Raythen"].damage == 5 + 6


@pytest.mark.card("Blessed Strike", ally=True)
@pytest.mark.parametrize(("blue", "left"), [("blue 3r2h", [2, 2, 4]), ("blue X", [4, 4, 4])])
def test_blessed_strike_heals_two_if_it_deals_damage(blue, left):
    scene = disciple("Blessed Strike")
    scene.dice.load(blue)
    scene.use("Ulma", "Blessed Strike")
    if scene.game.quest.attack:
        scene.resolve()
    assert (wounds(scene), scene["Ulma"].fatigue) == (left, 1)


@pytest.mark.card("Cleansing Touch", ally=True)
def test_cleansing_touch_discards_one_condition():
    scene = disciple("Cleansing Touch")
    scene.give("Raythen", "poisoned", "diseased")
    scene.use("Ulma", "Prayer of Healing", "Raythen", "Poisoned")
    assert scene["Raythen"].conditions == ["diseased"]


@pytest.mark.card("Divine Fury", ally=True)
def test_divine_fury_adds_a_yellow_die_to_the_allys_attack():
    scene = disciple("Divine Fury")
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    scene.play(rounds.EndTurn())
    scene.attack("Raythen", "Zombie")
    scene.resolve()
    assert scene["Zombie"].damage == 4 + 2


@pytest.mark.card("Divine Fury")
def test_divine_fury_serves_one_attack_only():
    scene = disciple("Divine Fury")
    scene.use("Ulma", "Prayer of Healing", "Ulma")
    for _ in range(2):
        scene.dice.load("brown 2")
        scene.attack("Ulma", "Zombie")
        scene.resolve()
    assert scene["Zombie"].damage == 4 + 2


@pytest.mark.card("Divine Fury")
def test_divine_fury_ends_with_the_round():
    scene = disciple("Divine Fury")
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    scene.next_round()
    scene.attack("Raythen", "Zombie")
    assert "yellow" not in scene.dice.rolled


@pytest.mark.card("Prayer of Peace", ally=True)
def test_prayer_of_peace_stops_only_neighbours_attacks_until_it_is_refreshed():
    scene = disciple("Prayer of Peace", "B1 A3")
    near, far = (monster.id for monster in scene.game.monsters)
    scene.use("Ulma", "Prayer of Peace")
    scene.to_overlord()
    scene.refused(DeclareAttack(near, target="Raythen"), "Prayer of Peace", OLGA)
    scene.dice.load("gray 3")
    scene.attack(far, "Raythen")
    scene.resolve()
    scene.next_round()
    scene.start("Ulma")
    scene.dice.load("gray 3")
    scene.attack(near, "Raythen")
    scene.resolve()
    assert (scene["Raythen"].damage, scene["Ulma"].fatigue) == (4 + 3 + 3, 2)


@pytest.mark.card("Time of Need")
def test_time_of_need_gives_two_movement_and_two_fatigue_back():
    scene = disciple("Time of Need")
    scene["Ulma"].fatigue = 3
    scene.use("Ulma", "Time of Need")
    assert (scene["Ulma"].fatigue, scene.game.turn.movement, scene.game.turn.actions) == (1, 2, 1)


@pytest.mark.card("Holy Power", ally=True)
@pytest.mark.parametrize(("red", "fatigue"), [("red 3h1s", 1), ("red 3h", 2)])
def test_holy_power_covers_two_heroes_with_one_roll(red, fatigue):
    scene = disciple("Holy Power", Grisban="B2")
    scene["Grisban"].fatigue = 2
    scene.dice.load(red)
    scene.use("Ulma", "Prayer of Healing", ["Raythen", "Grisban"])
    assert (wounds(scene), scene["Grisban"].fatigue) == ([4, 1, 1], fatigue)


@pytest.mark.card("Radiant Light", ally=True)
def test_radiant_light_heals_and_burns_all_in_sight_with_one_roll():
    scene = disciple("Radiant Light", "C1", Raythen="A5", Grisban="H1")
    scene.dice.load("red 3h")
    scene.use("Ulma", "Radiant Light")
    assert (wounds(scene), scene["Zombie"].damage, scene["Ulma"].fatigue) == ([1, 1, 4], 3, 3)


@pytest.mark.card("Prayer of Healing", ally=True)
def test_with_no_map_picking_the_ally_is_the_prayers_only_question():
    scene = Scene({"Ulma": "Disciple"}, "Raythen", map=None)
    scene["Raythen"].damage = 4
    scene.use("Ulma", "Prayer of Healing", "Raythen")
    assert (scene["Raythen"].damage, scene.game.quest.steps) == (2, [])


@pytest.mark.card("Blessed Strike")
def test_with_no_map_blessed_strike_asks_before_it_heals_the_only_wounded_friend():
    scene = Scene({"Ulma": "Disciple: Blessed Strike"}, "Raythen", monsters={"Ettin": ""}, map=None)
    scene["Ulma"].damage = scene["Raythen"].damage = 4
    scene.use("Ulma", "Blessed Strike", "Ettin")
    scene.resolve([])
    assert (scene["Ulma"].damage, scene["Raythen"].damage) == (2, 4)
