"""Class gear, shop items and the heroes' side of relics."""

import pytest
from msgspec import structs

from rules.cards.values import Attribute
from rules.errors import Refusal
from rules.moves.attack_roll import Resolve
from rules.moves.damage import AttributeTest, Damage
from rules.moves.walk import Walk
from tests.support.scene import HALL, Scene


def holding(*items, hero="Grisban", zombies="C2", ally="", **more):
    """The hero stands in B2, by default next to a zombie that can take any one attack."""
    monsters = {"Zombie": zombies}
    if more.get("map", HALL) is not None:
        more[hero] = "B2"
    scene = Scene({hero: ""}, ally, monsters=monsters, **more)
    scene.equip(hero, *items)
    for zombie in scene.game.monsters:
        zombie.changes = structs.replace(zombie.changes, health=30)
    return scene


def strike(scene, rolled, *surges, target="Zo1", **more):
    """Grisban's attack with a given roll. Returns the damage that the target gains."""
    before = scene[target].damage
    scene.attack("Grisban", target, rolled=rolled, **more)
    for surge in surges:
        scene.surge(surge)
    scene.resolve()
    return scene[target].damage - before


def attack_dice(scene, **more):
    scene.dice.rolled.clear()
    scene.attack("Grisban", "Zo1", **more)
    scene.resolve()
    return " ".join(die for die in scene.dice.rolled if not die.defends)


def bitten(*items, dice=(), **more):
    """A zombie's open attack on Grisban: 4 hearts against no shields, unless `dice` say more."""
    scene = holding(*items, **more)
    scene.dice.load(*dice)
    scene.attack("Zo1", "Grisban")
    return scene


def damage_taken(scene):
    scene.resolve()
    return scene["Grisban"].damage


def sheet(*items, hero="Grisban"):
    scene = holding(*items, hero=hero)
    return scene.game.sheet(scene[hero])


@pytest.mark.card(
    "Bare Hands",
    "Chipped Greataxe",
    "Iron Mace",
    "Oak Staff",
    "Arcane Bolt",
    "Yew Shortbow",
    "Hunting Spear",
    "Smoking Vials",
    "Immolation",
    "Iron Battleaxe",
    "Iron Spear",
    "Light Hammer",
    "Sling",
    "Sunburst",
    "Mace of Aver",
    "Poisoned Blowgun",
    "Grinding Axe",
    "Ice Storm",
    "Latari Longbow",
    "Bow of the Eclipse",
    "Rune of Misery",
)
@pytest.mark.parametrize(
    ("weapon", "dice", "kind", "surges", "damage", "pierce", "extra_range", "condition"),
    [
        ("Bare Hands", "blue", "melee", 0, 0, 0, 0, ""),
        ("Chipped Greataxe", "blue red", "melee", 2, 2, 0, 0, ""),
        ("Iron Mace", "blue yellow", "melee", 1, 0, 0, 0, "stunned"),
        ("Oak Staff", "blue yellow", "reach", 1, 1, 0, 0, ""),
        ("Arcane Bolt", "blue yellow", "ranged", 2, 0, 2, 1, ""),
        ("Yew Shortbow", "blue yellow", "ranged", 2, 1, 0, 2, ""),
        ("Hunting Spear", "blue red", "reach", 1, 0, 1, 0, ""),
        ("Smoking Vials", "blue green", "ranged", 3, 3, 0, 0, "poisoned"),
        ("Immolation", "blue red", "ranged", 2, 1, 1, 1, ""),
        ("Iron Battleaxe", "blue red", "melee", 2, 2, 2, 0, ""),
        ("Iron Spear", "blue yellow", "reach", 2, 1, 1, 0, ""),
        ("Light Hammer", "blue yellow", "melee", 2, 2, 0, 0, "stunned"),
        ("Sling", "blue yellow", "ranged", 2, 1, 0, 1, "stunned"),
        ("Sunburst", "blue yellow", "ranged", 2, 2, 0, 0, "stunned"),
        ("Mace of Aver", "blue green green", "melee", 3, 4, 0, 0, "stunned"),
        ("Poisoned Blowgun", "blue green", "ranged", 2, 2, 1, 1, "poisoned"),
        ("Grinding Axe", "blue red red", "melee", 3, 6, 0, 0, ""),
        ("Ice Storm", "blue yellow yellow", "ranged", 2, 2, 0, 0, "immobilized"),
        ("Latari Longbow", "blue yellow yellow", "ranged", 2, 2, 1, 2, ""),
        ("Bow of the Eclipse", "blue red green", "ranged", 3, 4, 2, 2, ""),
        ("Rune of Misery", "blue red green", "ranged", 4, 5, 0, 1, "cursed"),
    ],
)
def test_a_plain_weapon_with_all_of_its_surges(
    weapon, dice, kind, surges, damage, pierce, extra_range, condition
):
    assert attack_dice(holding(weapon)) == dice
    for shields in (0, 5):
        scene = holding(weapon, zombies="", map=None)
        scene.attack("Grisban", "Zo1", rolled=f"6 hearts {surges} surges 1 range {shields} shields")
        for index in range(len(scene.game.cards.item[weapon].attack.surges)):
            scene.surge(index)
        with pytest.raises(Refusal):
            scene.surge("recover 1 fatigue")
        told = scene.resolve()
        assert scene["Zo1"].damage == 6 + damage - max(0, shields - pierce)
        assert "".join(scene["Zo1"].conditions) == condition
        assert (f"reaches {1 + extra_range} space" in told) == (kind == "ranged")
    if kind == "melee":
        with pytest.raises(Refusal, match="not adjacent"):
            holding(weapon, zombies="D2").attack("Grisban", "Zo1")
    else:
        assert strike(holding(weapon, zombies="D2"), "1 heart 2 range 0 shields") == 1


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


@pytest.mark.card("Iron Longsword")
def test_the_longsword_rerolls_a_defense_die():
    scene = holding("Iron Longsword")
    scene.dice.load("blue 2r2h1s", "brown 2", "brown 0")
    scene.attack("Grisban", "Zo1")
    scene.surge("Reroll")
    scene.resolve()
    assert scene["Zo1"].damage == 4


@pytest.mark.card("Steel Broadsword", "Steel Greatsword")
@pytest.mark.parametrize(
    ("sword", "answers", "damage"), [("Steel Broadsword", (), 5), ("Steel Greatsword", ("red",), 7)]
)
def test_a_steel_sword_rerolls_one_power_die_once(sword, answers, damage):
    scene = holding(sword)
    scene.dice.load("red 1h", "red 3h")
    scene.attack("Grisban", "Zo1")
    scene.use("Grisban", sword, *answers)
    assert not scene.can_use(sword)
    scene.resolve()
    assert scene["Zo1"].damage == damage


def test_a_weapons_text_works_only_in_attacks_with_it():
    scene = holding("Iron Mace", "Steel Broadsword")
    scene.attack("Grisban", "Zo1", using="Iron Mace")
    assert not scene.can_use("Steel Broadsword")
    for weapon, damage in (("Iron Mace", 2), ("Throwing Knives", 3)):
        scene = holding("Iron Mace", "Throwing Knives")
        assert strike(scene, "2 hearts 1 range 0 shields", using=weapon) == damage


@pytest.mark.card("Reaper's Scythe", "Obsidian Greataxe", "The Shadow Rune")
@pytest.mark.parametrize(
    ("weapon", "left"),
    [("Reaper's Scythe", (1, 2)), ("Obsidian Greataxe", (2, 1)), ("The Shadow Rune", (2, 1))],
)
def test_a_kill_restores_the_wielder(weapon, left):
    scene = holding(weapon)
    scene["Grisban"].damage = scene["Grisban"].fatigue = 2
    strike(scene, "29 hearts 1 range 0 shields")
    assert (scene["Grisban"].damage, scene["Grisban"].fatigue) == (2, 2)
    scene.attack("Grisban", "Zo1")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Grisban"].fatigue) == left


@pytest.mark.card("Throwing Knives")
@pytest.mark.parametrize(("space", "damage"), [("C2", 3), ("D2", 2)])
def test_throwing_knives_do_more_to_a_neighbour(space, damage):
    scene = holding("Throwing Knives", zombies=space)
    assert strike(scene, "2 hearts 2 range 0 shields") == damage


@pytest.mark.card("Skinning Knife")
def test_the_skinning_knife_needs_a_wounded_target():
    scene = holding("Skinning Knife")
    scene.attack("Grisban", "Zo1", rolled="1 heart 1 surge 0 shields")
    scene.best()
    assert scene["Zo1"].damage == 1
    assert strike(scene, "1 heart 1 surge 0 shields", 0) == 4


@pytest.mark.card("Staff of the Grave")
def test_the_staff_of_the_grave_hurts_and_mends_with_one_surge():
    scene = holding("Staff of the Grave", zombies="D2")
    scene["Grisban"].damage = 3
    assert strike(scene, "1 heart 2 surges 1 range 0 shields", 0, 1) == 2
    assert scene["Grisban"].damage == 2


@pytest.mark.card("Staff of the Wild")
def test_the_staff_of_the_wild_inflicts_a_chosen_condition():
    scene = holding("Staff of the Wild")
    scene["Grisban"].fatigue = 2
    scene.attack("Grisban", "Zo1", rolled="1 heart 3 surges 0 range 0 shields")
    for index in range(3):
        scene.surge(index)
    scene.resolve("Diseased")
    assert (scene["Zo1"].damage, scene["Zo1"].conditions) == (4, ["diseased"])
    assert scene["Grisban"].fatigue == 1


@pytest.mark.card("Leather Whip", "Crossbow", "Trueshot")
@pytest.mark.parametrize("weapon", ["Leather Whip", "Crossbow", "Trueshot"])
def test_a_push_needs_no_damage_and_cannot_be_declined(weapon):
    scene = holding(weapon, zombies="D2")
    scene.attack("Grisban", "Zo1", rolled="0 hearts 1 surge 2 range 4 shields")
    scene.surge("Push")
    assert len(scene.asked(Resolve()).choices) == 8
    scene.resolve("E2")
    assert (scene["Zo1"].damage, scene.at("Zo1")) == (0, "E2")


@pytest.mark.card("Trueshot")
def test_trueshot_carries_three_spaces_farther():
    assert strike(holding("Trueshot", zombies="F2"), "2 hearts 1 surge 1 range 0 shields", 1) == 4
    assert strike(holding("Trueshot", zombies="G2"), "2 hearts 1 range 0 shields") == 0


@pytest.mark.card("Scorpion Helm")
def test_the_scorpion_helm_adds_range():
    roll = "2 hearts 2 range 0 shields"
    assert strike(holding("Sling", "Scorpion Helm", zombies="E2"), roll) == 2
    assert strike(holding("Sling", zombies="E2"), roll) == 0


@pytest.mark.card("Elm Greatbow")
@pytest.mark.card("Elm Greatbow", ally=True)
def test_the_greatbow_sees_past_neighbours_only():
    def corridor(bow, serena):
        walls = "# # # # # #\n. . . . . .\n# # # # # #"
        return holding(bow, zombies="F2", ally="Serena", map=walls, Serena=serena)

    assert strike(corridor("Elm Greatbow", "C2"), "2 hearts 4 range 0 shields") == 2
    for scene in (corridor("Elm Greatbow", "D2"), corridor("Yew Shortbow", "C2")):
        with pytest.raises(Refusal, match="cannot see"):
            scene.attack("Grisban", "Zo1")


@pytest.mark.card("Magic Staff")
def test_the_magic_staff_hurts_another_monster_as_the_surge_is_spent():
    scene = holding("Magic Staff", zombies="C2 F2 G2")
    scene.attack("Grisban", "Zo1", rolled="2 hearts 1 surge 1 range 0 shields")
    scene.surge(0)
    assert [zombie.damage for zombie in scene.game.monsters] == [0, 1, 0]
    scene.resolve()
    assert [zombie.damage for zombie in scene.game.monsters] == [2, 1, 0]


@pytest.mark.card("Mace of Kellos")
def test_the_mace_of_kellos_hurts_every_adjacent_monster():
    scene = holding("Mace of Kellos", zombies="C2 A1 D2")
    scene["Grisban"].damage = 2
    strike(scene, "2 hearts 2 surges 0 shields", 0, 1)
    assert [zombie.damage for zombie in scene.game.monsters] == [3, 1, 0]
    assert scene["Grisban"].damage == 1


@pytest.mark.card("Dawnblade")
def test_the_dawnblade_also_hits_a_second_adjacent_monster():
    scene = holding("Dawnblade", zombies="C2 A1 D2")
    scene.dice.load("brown 1")
    strike(scene, "2 hearts 2 surges 0 shields", 0, 1)
    assert [zombie.damage for zombie in scene.game.monsters] == [5, 4, 0]


@pytest.mark.card("Dwarven Firebomb", "Lightning Strike", ally=True)
@pytest.mark.parametrize(
    ("weapon", "damage", "conditions"),
    [("Dwarven Firebomb", 3, ["stunned"]), ("Lightning Strike", 6, [])],
)
def test_a_blast_catches_the_ally_too(weapon, damage, conditions):
    scene = holding(weapon, zombies="E2 G2", ally="Serena", Serena="F3")
    assert strike(scene, "2 hearts 3 surges 3 range 0 shields", 0, 1, 2) == damage
    assert (scene.ally.damage, scene.ally.conditions) == (damage, conditions)
    assert scene["Zo2"].damage == 0


@pytest.mark.card("Teleportation Rune")
def test_the_teleportation_rune_jumps_up_to_two_spaces_after_the_attack():
    scene = holding("Teleportation Rune")
    scene.attack("Grisban", "Zo1", rolled="2 hearts 2 surges 0 range 0 shields")
    scene.surge(0)
    scene.surge("Teleport")
    spaces = [choice.label for choice in scene.asked(Resolve()).choices]
    assert not any(label.startswith(("E2", "C2")) for label in spaces)
    scene.resolve("D2")
    assert (scene["Zo1"].damage, scene.at("Grisban")) == (3, "D2")


@pytest.mark.card("Bearded Axe")
@pytest.mark.parametrize(
    ("shields", "surges", "damage"),
    [(0, (), 5), (1, (), 5), (2, (), 2), (3, (0,), 5), (4, (0,), 2)],
)
def test_the_bearded_axe_does_more_once_no_shield_is_left(shields, surges, damage):
    assert strike(holding("Bearded Axe"), f"3 hearts 1 surge {shields} shields", *surges) == damage


@pytest.mark.card("Serpent Dagger")
def test_the_serpent_dagger_does_more_only_to_a_target_already_poisoned():
    scene = holding("Serpent Dagger")
    assert strike(scene, "1 heart 2 surges 1 shield", 0) == 0
    assert scene["Zo1"].conditions == ["poisoned"]
    assert strike(scene, "1 heart 0 shields") == 3


@pytest.mark.card("Bow of Bone")
def test_the_bow_of_bone_adds_a_die_until_its_wielder_moves():
    scene = holding("Bow of Bone")
    assert attack_dice(scene) == "blue yellow green"
    scene.play(Walk(scene["Grisban"].id, to="B3", fatigue=1, no_action=True))
    assert attack_dice(scene) == "blue yellow"


@pytest.mark.card("Dragontooth Hammer", "Iron Claws")
def test_some_weapons_do_more_with_the_other_hand_empty():
    assert strike(holding("Dragontooth Hammer"), "3 hearts 1 shield") == 4
    assert strike(holding("Dragontooth Hammer", "Iron Shield"), "3 hearts 1 shield") == 3
    assert attack_dice(holding("Iron Claws")) == "blue yellow yellow green"
    assert attack_dice(holding("Iron Claws", "Iron Shield")) == "blue yellow yellow"


@pytest.mark.card("Rage Blade")
def test_the_rage_blade_adds_a_die_from_the_turns_second_attack():
    scene = holding("Rage Blade")
    assert [attack_dice(scene), attack_dice(scene)] == ["blue red yellow", "blue red yellow green"]
    scene.next_round()
    assert attack_dice(scene) == "blue red yellow"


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
