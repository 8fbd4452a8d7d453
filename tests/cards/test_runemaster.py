"""The Runemaster."""

import pytest

from rules.cards.values import Condition
from rules.moves.play import use_power
from tests.support.scene import Scene


def runemaster(skills="", ally="", monsters=None, **at):
    monsters = monsters or {"Zombie master": "D1"}
    return Scene({"Tarha": f"Runemaster: {skills}"}, ally, monsters=monsters, Tarha="A1", **at)


@pytest.mark.card("Runemaster", "Runic Knowledge")
def test_a_new_runemaster_turns_a_surge_and_a_fatigue_into_two_damage():
    scene = runemaster(monsters={"Ettin master": "C1"})
    scene.dice.load("blue 2r2h1s")
    scene.attack("Tarha", "Ettin")
    scene.surge("Runic Knowledge")
    scene.resolve()
    assert scene["Tarha"].weapon == "Arcane Bolt"
    assert (scene["Ettin"].damage, scene["Tarha"].fatigue) == (6, 1)


@pytest.mark.card("Runic Knowledge")
def test_at_full_fatigue_runic_knowledge_costs_a_damage():
    scene = runemaster(monsters={"Ettin master": "C1"})
    scene["Tarha"].fatigue = 4
    scene.dice.load("blue 2r2h1s")
    scene.attack("Tarha", "Ettin")
    scene.surge("Runic Knowledge")
    scene.resolve()
    assert (scene["Ettin"].damage, scene["Tarha"].damage) == (6, 1)


@pytest.mark.card("Exploding Rune", ally=True)
def test_exploding_rune_also_strikes_the_targets_neighbours():
    scene = runemaster("Exploding Rune", "Raythen", Raythen="E2")
    scene.use("Tarha", "Exploding Rune")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Raythen"].damage, scene["Tarha"].fatigue) == (4, 4, 1)


@pytest.mark.card("Ghost Armor")
def test_ghost_armor_gives_a_shield_for_each_fatigue():
    scene = runemaster("Ghost Armor", monsters={"Zombie": "B1"})
    scene.attack("Zombie", "Tarha")
    scene.use("Tarha", "Ghost Armor")
    scene.use("Tarha", "Ghost Armor")
    scene.resolve()
    assert (scene["Tarha"].damage, scene["Tarha"].fatigue) == (2, 2)


@pytest.mark.card("Inscribe Rune", "Exploding Rune")
@pytest.mark.parametrize(("skill", "is_rune"), [("Inscribe Rune", True), ("Iron Will", False)])
def test_inscribe_rune_makes_a_rune_of_a_bow(skill, is_rune):
    scene = runemaster(f"Exploding Rune, {skill}")
    scene.equip("Tarha", "Yew Shortbow")
    scene.start("Tarha")
    assert scene.can_use("Exploding Rune") is is_rune


@pytest.mark.card("Iron Will")
def test_iron_will_adds_a_stamina_and_doubles_the_surge_for_fatigue():
    scene = runemaster("Iron Will")
    scene["Tarha"].fatigue = 5
    scene.dice.load("blue 6r1h1s")
    scene.attack("Tarha", "Zombie")
    scene.surge("recover")
    scene.resolve()
    assert (scene.game.sheet(scene["Tarha"]).stamina, scene["Tarha"].fatigue) == (5, 3)


@pytest.mark.card("Rune Mastery")
def test_rune_mastery_adds_a_surge_once_the_dice_are_seen():
    scene = runemaster("Rune Mastery")
    scene.dice.load("brown 2")
    scene.attack("Tarha", "Zombie")
    scene.use("Tarha", "Rune Mastery")
    scene.surge("Pierce 2")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Tarha"].exhausted) == (4, ["Rune Mastery"])


@pytest.mark.card("Runic Sorcery")
def test_runic_sorcery_gives_a_damaged_target_the_chosen_condition():
    scene = runemaster("Runic Sorcery")
    scene.use("Tarha", "Runic Sorcery")
    scene.resolve("Immobilized")
    assert (scene["Zombie"].conditions, scene["Tarha"].fatigue) == ([Condition.IMMOBILIZED], 1)


@pytest.mark.card("Runic Sorcery")
def test_runic_sorcery_does_nothing_to_a_target_that_blocks_it_all():
    scene = runemaster("Runic Sorcery")
    scene.dice.load("blue 5r1h", "yellow 1r1h", "brown 2")
    scene.use("Tarha", "Runic Sorcery")
    scene.resolve()
    assert (scene["Zombie"].conditions, scene.asking) == ([], None)


@pytest.mark.card("Break the Rune", ally=True)
def test_break_the_rune_strikes_friend_and_foe_within_three_but_not_its_caster():
    monsters = {"Zombie master": "D1", "Barghest master": "E5"}
    scene = runemaster("Break the Rune", "Raythen", monsters, Raythen="A4")
    scene.dice.load("blue 2r2h1s", "gray 1")
    scene.use("Tarha", "Break the Rune")
    scene.resolve()
    damage = [scene[name].damage for name in ("Zombie", "Raythen", "Barghest", "Tarha")]
    assert (damage, scene["Tarha"].fatigue) == ([4, 3, 0, 0], 4)


@pytest.mark.card("Quick Casting")
def test_quick_casting_attacks_again_even_after_a_miss():
    scene = runemaster("Quick Casting")
    scene.dice.load("blue X")
    scene.attack("Tarha", "Zombie")
    scene.resolve()
    scene.use("Tarha", "Quick Casting")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Tarha"].fatigue, scene.game.turn.actions) == (4, 2, 1)
    scene.refused(use_power.UsePower("Tarha", "Quick Casting"), "not the moment")
