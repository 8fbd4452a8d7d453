"""Rulings on whom and where an attack strikes, and on when its surges work.

Pages are those of the Community Rules Reference Guide 1.15.
"""

import pytest
from msgspec import structs

from rules.attack import declaration
from rules.errors import Question, Refusal
from rules.moves.play import attack_roll, rounds
from rules.moves.play.attack import DeclareAttack
from tests.support.rulings import FEAT, SURGE, monster_damage, sturdy
from tests.support.scene import Scene


def prowling(heroes, monsters, **more):
    scene = Scene(heroes, "Raythen: Night Prowler", monsters=monsters, **more)
    scene.use("Raythen", "Night Prowler")
    scene.play(rounds.EndTurn())
    return scene


def beside_an_elemental(**others):
    return prowling({"Grisban": ""}, {"Elemental": "C2", **others}, Grisban="B2", Raythen="B3")


def test_fire_passes_over_night_prowler():
    """Page 61: an attack on everyone targets each of them."""
    scene = beside_an_elemental()
    scene.start("Elemental")
    scene.use("Elemental", "Fire")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Raythen"].damage) == (4, 0)


def test_fire_reaches_night_prowler_among_three_monsters():
    """Page 61."""
    scene = beside_an_elemental(Zombie="A3 A4")
    scene.start("Elemental")
    scene.use("Elemental", "Fire")
    scene.resolve()
    assert scene["Raythen"].damage == 4


def test_fire_with_a_typed_roll_cannot_name_night_prowler_either():
    """Page 61."""
    scene = beside_an_elemental()
    with pytest.raises(Refusal, match="Night Prowler"):
        scene.attack("Elemental", "Grisban", using="Fire", also="Raythen", rolled="4 hearts")


@pytest.mark.parametrize(("answer", "damage"), [("Yes", 4), ("No", 0)])
def test_with_no_map_fire_asks_whether_night_prowler_is_surrounded(answer, damage):
    """Page 61."""
    scene = prowling({"Grisban": ""}, {"Elemental": ""}, map=None)
    scene.start("Elemental")
    scene.use("Elemental", "Fire", ["Grisban", "Raythen"], answer)
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Raythen"].damage) == (4, damage)


def test_cry_havoc_passes_over_night_prowler():
    """Page 76: it targets those whom Belthir flies through."""
    at = {"Grisban": "B1", "Raythen": "C1", "map": ". . . .", "act": 2}
    scene = prowling({"Grisban": ""}, {"Belthir": "A1"}, **at)
    scene.start("Belthir")
    scene.use("Belthir", "Cry Havoc", "D1")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Raythen"].damage) == (6, 0)


def test_night_prowler_is_no_shelter_from_a_heros_attack_on_everyone():
    """Page 61: Leoric's feat targets him, but it is not a monster's attack."""
    scene = prowling({"Leoric": "Runemaster"}, {"Zombie": "A2"}, Leoric="A1", Raythen="B1")
    scene.use("Leoric", FEAT)
    scene.resolve()
    assert scene["Raythen"].damage == 4


def test_fire_breath_reaches_night_prowler():
    """Page 76: those on the path are only affected."""
    monsters = {"Shadow Dragon master": "C1"}
    scene = prowling({"Grisban": ""}, monsters, Grisban="B1", Raythen="A1")
    scene.dice.load(SURGE)
    scene.attack("Shadow Dragon", "Grisban")
    scene.surge("Fire Breath", "Raythen")
    scene.resolve()
    assert scene["Raythen"].damage == 4


def hammer(heroes, zombies="C1 E2"):
    return sturdy(heroes, "Serena: Holy Hammer", zombies, Serena="A1", Leoric="A5")


@pytest.mark.parametrize(("hexed", "offered"), [("Zo1", True), ("Zo2", False)])
def test_only_the_hexes_on_holy_hammers_target_can_be_cashed(hexed, offered):
    """Pages 19 and 44: its second monster is affected, and is not a target."""
    scene = hammer({"Leoric": "Hexer"})
    scene[hexed].tokens["hex"] = 2
    scene.attack("Serena", "Zo1", using="Holy Hammer", also="Zo2")
    assert scene.can_use("Cash hexes") == offered


def test_splig_cannot_turn_holy_hammer_aside_as_its_second_monster():
    """Page 44."""
    scene = hammer({"Leoric": ""}, "C1 F2")
    scene.add("Splig", "E2")
    scene.attack("Serena", "Zo1", using="Holy Hammer", also="Splig")
    scene.resolve()
    assert monster_damage(scene) == [5, 0, 5]


def test_army_of_death_has_no_target_whose_hexes_could_be_cashed():
    """Pages 6 and 19: some attacks only affect."""
    heroes = {"Tarha": "Necromancer: Army of Death", "Leoric": "Hexer"}
    scene = sturdy(heroes, zombies="D1 D3", Tarha="A1", Leoric="A5")
    scene["Zo1"].tokens["hex"] = 2
    scene.use("Tarha", "Raise Dead", "A2")
    scene.use("Tarha", "Army of Death")
    assert not scene.can_use("Cash hexes")
    scene.resolve()
    assert monster_damage(scene) == [4, 4]


def caster(weapon, build="", zombies="", **more):
    scene = sturdy({"Tarha": build}, zombies=zombies, **{"Tarha": "A1"} | more)
    scene.equip("Tarha", weapon)
    return scene


def test_blast_bursts_around_both_targets_of_tarhas_feat():
    """Pages 16 and 49."""
    scene = caster("Lightning Strike", zombies="C1 A3 D1 A4 F6")
    scene.dice.load(SURGE)
    scene.use("Tarha", FEAT, targets="Zo1, Zo2")
    scene.surge("Blast")
    scene.resolve()
    assert monster_damage(scene) == [6, 6, 6, 6, 0]


def test_break_the_rune_with_blast_hits_nobody_twice():
    """Page 58. Zo1 and Zo2 are targets, and both are adjacent to Zo3."""
    scene = sturdy({"Tarha": "Runemaster: Break the Rune"}, zombies="D1 D3 E2 E4", Tarha="A2")
    scene.game.campaign.items.clear()
    scene.equip("Tarha", "Lightning Strike")
    scene.dice.load(SURGE)
    scene.use("Tarha", "Break the Rune")
    scene.surge("Blast")
    scene.resolve()
    assert monster_damage(scene) == [6, 6, 6, 6]


def test_a_push_moves_every_monster_that_the_attack_affects():
    """Page 6: a surge applies to the whole attack."""
    scene = caster("Crossbow", zombies="C1 A3")
    scene.dice.load(SURGE)
    scene.use("Tarha", FEAT, targets="Zo1, Zo2")
    scene.surge("Push")
    scene.resolve("D1", "A4")
    assert (scene.at("Zo1"), scene.at("Zo2")) == ("D1", "A4")


def facing_an_ettin():
    """The ettin fills D2 to E3. Zo1 is adjacent to D2 alone, and Zo2 to D3 alone."""
    scene = sturdy({"Tarha": "Runemaster: Exploding Rune"}, zombies="E1 E4", Tarha="A2")
    scene.add("Ettin", "D2")
    return scene


@pytest.mark.parametrize(("space", "damage"), [("D2", [4, 0, 4]), ("D3", [0, 4, 4])])
@pytest.mark.parametrize("typed", [False, True])
def test_the_attacker_chooses_the_space_of_a_large_monster_that_blast_surrounds(
    space, damage, typed
):
    """Page 44."""
    scene = facing_an_ettin()
    if typed:
        scene.play(DeclareAttack(scene["Tarha"].id, "Exploding Rune", space))
    else:
        scene.use("Tarha", "Exploding Rune", space, targets="Ettin")
    scene.resolve()
    assert monster_damage(scene) == damage


@pytest.mark.parametrize("using", ["", "Exploding Rune"])
def test_a_space_of_a_large_monster_that_is_out_of_sight_cannot_be_attacked(using):
    """Page 20."""
    scene = sturdy({"Tarha": "Runemaster: Exploding Rune"}, Tarha="A2")
    scene.add("Shadow Dragon", "D1")
    with pytest.raises(Refusal, match="E2"):
        scene.play(DeclareAttack(scene["Tarha"].id, using, "E2"))


def test_range_is_counted_to_the_chosen_space_of_a_large_monster():
    """Page 44."""
    scene = caster("Lightning Strike")
    scene.add("Shadow Dragon", "B3")
    scene.attack("Tarha", "Shadow Dragon", "B5")
    assert scene.game.quest.attack.distance == 4


def test_no_space_is_asked_for_when_it_changes_nothing():
    scene = facing_an_ettin()
    scene.attack("Tarha", "Ettin")
    assert scene.game.quest.attack.distance == 3


def test_the_space_that_a_whip_pushes_from_is_asked_for_only_if_it_pushes():
    """Page 20."""
    scene = caster("Leather Whip", Tarha="B3")
    scene.add("Ettin", "C3")
    scene.dice.load(SURGE)
    scene.attack("Tarha", "Ettin")
    scene.surge("Push")
    with pytest.raises(Question, match="Which space of Ettin"):
        scene.resolve()


def test_a_pushed_dragon_shrinks_to_the_space_attacked():
    """Pages 20 and 63."""
    scene = caster("Crossbow", Tarha="B4")
    scene.add("Shadow Dragon", "D3")
    scene.dice.load(SURGE)
    scene.play(DeclareAttack(scene["Tarha"].id, target="D4"))
    scene.surge("Push")
    with pytest.raises(Question) as asked:
        scene.resolve()
    ends = {choice.label[:2] for choice in asked.value.choices}
    assert "E4" in ends
    assert ends <= {column + row for column in "CDE" for row in "345"}


def test_the_magic_staff_hurts_nobody_when_its_range_falls_short():
    """Pages 6 and 65."""
    scene = caster("Magic Staff", zombies="G1 G3")
    scene.dice.load(SURGE)
    scene.attack("Tarha", "Zo1")
    with pytest.raises(Refusal, match="range"):
        scene.surge("1 damage")
    scene.resolve()
    assert monster_damage(scene) == [0, 0]


def test_range_is_bought_before_the_magic_staffs_damage_and_then_stays_bought():
    """Page 6."""
    scene = caster("Magic Staff", zombies="D1 D3")
    scene.dice.load(SURGE, "red 3h1s")
    scene.attack("Tarha", "Zo1")
    scene.surge("+1 range")
    scene.surge("1 damage")
    with pytest.raises(Refusal, match="cannot be taken back"):
        scene.play(attack_roll.SpendSurge(1))
    scene.resolve()
    assert monster_damage(scene) == [5, 1]


def test_blast_cannot_be_bought_for_an_attack_that_falls_short():
    """Page 16."""
    scene = caster("Lightning Strike", zombies="H1 H2")
    scene.dice.load(SURGE)
    scene.attack("Tarha", "Zo1")
    with pytest.raises(Refusal, match="range"):
        scene.surge("Blast")


def test_knockback_comes_before_the_damage_that_knocks_a_hero_out():
    """Page 6: surges are step 4, and damage is step 5."""
    scene = Scene({"Grisban": ""}, monsters={"Splig": "B1"}, Grisban="A1")
    scene["Grisban"].changes = structs.replace(scene["Grisban"].changes, health=1)
    scene.dice.load(SURGE)
    scene.attack("Splig", "Grisban")
    scene.surge("Knockback")
    scene.resolve("A4")
    assert scene["Grisban"].defeated
    assert [str(space) for space in scene["Grisban"].last_spaces] == ["A4"]


def one_fatigue_from_falling():
    scene = sturdy({"Tarha": "Runemaster"}, zombies="C1", Tarha="A1")
    tarha, sheet = scene["Tarha"], scene.game.sheet(scene["Tarha"])
    tarha.fatigue, tarha.damage = sheet.stamina, sheet.health - 1
    scene.dice.load(SURGE)
    scene.attack("Tarha", "Zo1")
    return scene


def test_an_attacker_knocked_out_by_their_own_surge_deals_no_damage():
    """Pages 5 and 58: Runic Knowledge's fatigue becomes damage, in step 4."""
    scene = one_fatigue_from_falling()
    scene.surge("Runic Knowledge")
    scene.resolve()
    assert (scene["Tarha"].defeated, monster_damage(scene)) == (True, [0])


def test_the_best_surges_never_knock_the_attacker_out_before_the_damage():
    scene = one_fatigue_from_falling()
    attack = scene.game.quest.attack
    runic = [surge.name for surge in attack.surges].index("Runic Knowledge")
    assert "no damage" in declaration.preview(scene.game, attack, [runic])
    scene.best()
    assert (scene["Tarha"].defeated, monster_damage(scene)) == (False, [4])
