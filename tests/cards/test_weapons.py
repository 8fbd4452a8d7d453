"""Weapons, from classes, the shop and the heroes' side of relics."""

import pytest

from rules.errors import Refusal
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.walk import Walk
from tests.support.items import attack_dice, holding, strike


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
