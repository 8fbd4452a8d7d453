"""Armor, shields and trinkets, from classes, the shop and the heroes' side of relics."""

import pytest

from rules.cards.values import Attribute
from rules.errors import Refusal
from rules.moves.manual.damage import AttributeTest, Damage
from rules.moves.play.walk import Walk
from tests.support.items import attack_dice, bitten, damage_taken, holding, sheet
from tests.support.scene import HALL


@pytest.mark.card("Leather Armor", "Chainmail", "Platemail", "Ring of Power")
@pytest.mark.parametrize(
    ("item", "health", "stamina", "speed", "defense"),
    [
        ("Leather Armor", 9, 5, 5, "gray brown"),
        ("Chainmail", 8, 5, 4, "gray gray"),
        ("Platemail", 8, 5, 3, "gray black"),
        ("Ring of Power", 8, 6, 5, "gray"),
        ("Iron-Bound Ring", 10, 5, 5, "gray"),
        ("Black Iron Helm", 10, 5, 5, "gray"),
        ("Thief's Vest", 8, 5, 5, "gray brown"),
        ("Demonhide Leather", 8, 5, 5, "gray gray"),
        ("Cloak of Deception", 8, 5, 5, "gray gray"),
        ("Obsidian Scalemail", 8, 5, 5, "gray black"),
    ],
)
def test_what_is_worn_changes_the_heros_numbers(item, health, stamina, speed, defense):
    jain = sheet(item, hero="Jain")
    assert (jain.health, jain.stamina, jain.speed, jain.defense) == (
        health,
        stamina,
        speed,
        defense,
    )


@pytest.mark.card("Thief's Vest", "Shroud of Dusk")
def test_raised_attributes_stop_at_six():
    def scores(*items):
        return [sheet(*items).score(attribute) for attribute in Attribute]

    assert scores() == [5, 2, 3, 1]
    assert scores("Thief's Vest") == [6, 2, 3, 2]
    assert scores("Shroud of Dusk") == [6, 3, 4, 2]
    assert scores("Thief's Vest", "Shroud of Dusk") == [6, 3, 4, 3]


@pytest.mark.card("Rune Plate")
def test_rune_plate_rewards_knowledge_and_a_rune():
    assert (sheet("Rune Plate").health, sheet("Rune Plate").defense) == (14, "gray gray")
    assert sheet("Rune Plate", hero="Leoric").health == 10
    assert sheet("Rune Plate", "Sunburst").defense == "gray black"


@pytest.mark.card("Sun Stone")
def test_the_sun_stone_adds_a_die_and_is_dropped_in_a_fall():
    scene = holding("Iron Mace", "Sun Stone")
    assert attack_dice(scene) == "blue yellow green"
    scene["Grisban"].damage = 13
    scene.attack("Zo1", "Grisban")
    assert "dropped" in scene.resolve()


@pytest.mark.card("Mana Weave")
def test_mana_weave_adds_a_surge_to_one_attack():
    scene = holding("Sunburst", "Mana Weave")
    scene.attack("Grisban", "Zo1")
    scene.use("Grisban", "Mana Weave")
    scene.best()
    assert scene["Zo1"].damage == 6
    scene.attack("Grisban", "Zo1")
    assert not scene.can_use("Mana Weave")


@pytest.mark.card("Wooden Shield", "Iron Shield", "Heavy Steel Shield", "Elven Cloak")
@pytest.mark.card("Shield of the Dark God", "Fortuna's Dice")
@pytest.mark.parametrize(
    ("item", "power", "rolls", "damage"),
    [
        ("Wooden Shield", "", ["gray 1"], 2),
        ("Iron Shield", ": block", ["gray 1"], 2),
        ("Iron Shield", ": reroll", ["gray 1", "gray 3"], 1),
        ("Iron Shield", ": reroll", ["gray 1", "gray 0"], 4),
        ("Heavy Steel Shield", "", ["gray 0", "gray 2"], 1),
        ("Shield of the Dark God", "", ["gray 1", "gray 3"], 1),
        ("Shield of the Dark God", "", ["gray 1", "gray 0"], 3),
        ("Fortuna's Dice", "", ["gray 1", "gray 2"], 2),
        ("Elven Cloak", "", ["gray 0"], 3),
        ("Elven Cloak", "", ["gray 3"], 3),
    ],
)
def test_a_defense_is_improved_once_by_exhausting_the_item(item, power, rolls, damage):
    scene = bitten(item, dice=rolls)
    scene.use("Grisban", item + power)
    assert not scene.can_use(item)
    assert (damage_taken(scene), scene["Grisban"].exhausted) == (damage, [item])


def test_a_shield_guards_only_its_bearer():
    scene = holding("Wooden Shield", ally="Serena", Serena="C3")
    scene.attack("Zo1", "Serena")
    assert not scene.can_use("Wooden Shield")


@pytest.mark.card("Shield of Light")
@pytest.mark.parametrize(
    ("power", "rolls", "damage"),
    [
        ("block", ["gray 3"], 4),
        ("block", ["gray 2"], 6),
        ("reroll", ["yellow 1r1h", "gray 0", "gray 3"], 4),
    ],
)
def test_the_shield_of_light_heals_if_nothing_gets_through(power, rolls, damage):
    scene = bitten("Shield of Light", dice=rolls)
    scene["Grisban"].damage = 5
    scene.use("Grisban", f"Shield of Light: {power}")
    assert damage_taken(scene) == damage
    assert not scene.game.quest.in_force


@pytest.mark.card("Shield of Light")
def test_the_shield_of_light_heals_on_a_miss_too():
    scene = bitten("Shield of Light", dice=["blue X"])
    scene["Grisban"].damage = 5
    scene.resolve()
    scene.use("Grisban", "Shield of Light")
    assert (scene["Grisban"].damage, scene["Grisban"].exhausted) == (4, ["Shield of Light"])


@pytest.mark.card("Heavy Cloak")
def test_the_heavy_cloak_cancels_a_surge():
    plain, cloaked = (bitten("Heavy Cloak", dice=["blue 2r2h1s"]) for _ in range(2))
    cloaked.use("Grisban", "Heavy Cloak")
    plain.best()
    cloaked.best()
    assert (plain["Grisban"].damage, cloaked["Grisban"].damage) == (5, 4)


@pytest.mark.card("Gauntlets of Power")
def test_the_gauntlets_store_a_cancelled_surge_for_an_attack():
    scene = bitten("Sunburst", "Gauntlets of Power", dice=["blue 2r2h1s"])
    scene.use("Grisban", "Gauntlets of Power")
    scene.best()
    scene.next_round()
    scene.attack("Grisban", "Zo1")
    scene.use("Grisban", "Gauntlets of Power")
    assert not scene.can_use("Gauntlets of Power")
    scene.best()
    assert (scene["Grisban"].damage, scene["Zo1"].damage) == (4, 6)


@pytest.mark.card("Iron-Bound Ring", "Black Iron Helm")
@pytest.mark.parametrize(
    ("item", "roll", "damage"),
    [("Iron-Bound Ring", 0, 3), ("Iron-Bound Ring", 2, 2), ("Black Iron Helm", 2, 1)],
)
def test_some_shields_are_added_unasked(item, roll, damage):
    assert damage_taken(bitten(item, dice=[f"gray {roll}"])) == damage


@pytest.mark.card("Cloak of Deception")
@pytest.mark.parametrize(("test", "damage"), [("gray 1", 0), ("gray 2", 3)])
def test_the_cloak_of_deception_can_void_an_attack_after_a_blank(test, damage):
    assert not bitten("Cloak of Deception", dice=["gray 1", "gray 1"]).can_use("Cloak")
    scene = bitten("Cloak of Deception", dice=["gray 1", "gray 0", test])
    scene.use("Grisban", "Cloak of Deception")
    assert damage_taken(scene) == damage


@pytest.mark.card("Obsidian Scalemail")
@pytest.mark.parametrize(("roll", "fatigue"), [("black 4", 1), ("black 3", 3)])
def test_scalemail_restores_fatigue_when_nothing_gets_through(roll, fatigue):
    scene = bitten("Obsidian Scalemail", dice=[roll])
    scene["Grisban"].fatigue = 3
    scene.resolve()
    assert scene["Grisban"].fatigue == fatigue


@pytest.mark.card("Obsidian Scalemail")
def test_scalemail_allows_one_cards_action_a_turn():
    scene = holding("Obsidian Scalemail", "Staff of Light")
    scene.use("Grisban", "Staff of Light")
    with pytest.raises(Refusal, match="Obsidian Scalemail"):
        scene.use("Grisban", "Staff of Light")


@pytest.mark.card("Demonhide Leather")
@pytest.mark.parametrize(("spaces", "fatigue"), [(["B5"], 0), (["B5", "B8"], 1)])
def test_demonhide_tires_after_two_move_actions(spaces, fatigue):
    scene = holding("Demonhide Leather")
    for space in spaces:
        scene.play(Walk(scene["Grisban"].id, to=space))
    scene.to_overlord()
    assert scene["Grisban"].fatigue == fatigue


@pytest.mark.card("Elven Boots")
def test_elven_boots_give_a_movement_point_as_the_turn_starts():
    scene = holding("Elven Boots")
    scene.start("Grisban")
    assert (scene.game.turn.movement, scene.game.turn.actions) == (1, 0)


@pytest.mark.card("The Dead Man's Compass")
def test_the_compass_gives_a_movement_point_near_a_search_token():
    near, far = (
        holding("The Dead Man's Compass", map=f"{HALL}\nsearch {space}") for space in ("E2", "F2")
    )
    near.use("Grisban", "Compass")
    assert (near.game.turn.movement, near.can_use("Compass")) == (1, False)
    far.start("Grisban")
    assert not far.can_use("Compass")


@pytest.mark.card("Lucky Charm")
def test_the_lucky_charm_rolls_a_test_again():
    scene = holding("Lucky Charm")
    scene.dice.load("black 4", "black 2")
    assert "fails" in scene.play(AttributeTest("Grisban", Attribute.WILLPOWER))
    assert "passes" in scene.use("Grisban", "Lucky Charm")
    assert scene["Grisban"].exhausted == ["Lucky Charm"]


@pytest.mark.card("Fortuna's Dice")
def test_fortunas_dice_turn_a_miss_for_a_fatigue():
    scene = holding("Iron Mace", "Fortuna's Dice")
    scene.dice.load("blue X")
    scene.attack("Grisban", "Zo1")
    scene.use("Grisban", "Fortuna's Dice", "blue")
    scene.resolve()
    assert (scene["Zo1"].damage, scene["Grisban"].fatigue) == (4, 1)


@pytest.mark.card("Fortuna's Dice")
def test_fortunas_dice_reroll_one_die_of_a_test():
    scene = holding("Fortuna's Dice")
    scene.dice.load("gray 1", "black 4", "black 2")
    scene.play(AttributeTest("Grisban", Attribute.WILLPOWER))
    assert "passes the Willpower test: 3 shields" in scene.use("Grisban", "Fortuna's Dice", "black")


@pytest.mark.card("Tival Crystal")
def test_the_tival_crystal_heals_a_red_dies_hearts_for_an_action():
    scene = holding("Tival Crystal")
    scene["Grisban"].damage = 5
    scene.dice.load("red 3h")
    scene.use("Grisban", "Tival Crystal")
    assert (scene["Grisban"].damage, scene.game.turn.actions) == (2, 1)
    assert not scene.can_use("Tival Crystal")


@pytest.mark.card("Jinn's Lamp")
def test_the_lamp_costs_an_action_and_names_its_deck():
    scene = holding("Jinn's Lamp", act=2)
    assert "Act I shop" in scene.use("Grisban", "Jinn's Lamp")
    assert (scene.game.turn.actions, scene["Grisban"].exhausted) == (1, ["Jinn's Lamp"])


@pytest.mark.card("Staff of Light", ally=True)
def test_the_staff_of_light_restores_heroes_and_the_ally_within_three_spaces():
    scene = holding("Staff of Light", ally="Serena", Serena="E2")
    figures = ("Grisban", "Serena", "Extra One", "Zo1")
    for name in figures:
        scene[name].damage = 2
    scene["Grisban"].fatigue = 2
    scene.use("Grisban", "Staff of Light")
    assert [scene[name].damage for name in figures] == [1, 1, 2, 2]
    assert scene["Grisban"].fatigue == 1


@pytest.mark.card("Living Heart")
def test_the_living_heart_revives_with_three_dice_once_an_encounter():
    scene = holding("Living Heart")
    scene.put("Extra One", "E2")
    scene.play(Damage("Extra One", 10))
    scene.use("Grisban", "Living Heart")
    assert (scene.health("Extra One"), scene.game.turn.actions) == (6, 0)
    scene.play(Damage("Extra One", 10))
    scene.next_round()
    with pytest.raises(Refusal, match="once each encounter"):
        scene.use("Grisban", "Living Heart")
