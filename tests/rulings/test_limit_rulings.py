"""A limit holds however a card comes to meet it: by a trait, a set Speed or a familiar's timing."""

import pytest

from rules.errors import Refusal
from rules.figures import gear
from rules.movement import walking
from rules.moves.campaign.classes import Learn
from rules.moves.campaign.equipment import Equip
from rules.moves.play import actions
from rules.state import Owned
from tests.support.rulings import FAIL, sturdy
from tests.support.scene import Scene


def beside_the_wolf():
    scene = sturdy({"Grisban": "Beastmaster: Shadow Hunter"}, zombies="C1", Grisban="A1")
    scene.use("Grisban", "Bound by the Hunt", "B1")
    return scene


def test_shadow_hunter_comes_after_both_actions_and_not_between_them():
    """Page 61."""
    scene = beside_the_wolf()
    with pytest.raises(Refusal):
        scene.use("Grisban", "Shadow Hunter")
    scene.play(actions.Rest("Grisban"))
    scene.use("Grisban", "Shadow Hunter")
    assert scene.game.quest.attack.attacker == scene["Wolf"].id


def test_shadow_hunter_is_too_late_once_the_wolf_is_activating():
    """Page 61."""
    scene = beside_the_wolf()
    scene.play(actions.Rest("Grisban"))
    scene.start("Wolf")
    with pytest.raises(Refusal):
        scene.use("Grisban", "Shadow Hunter")


def runemaster(*skills):
    scene = Scene({"Tarha": ""}, Tarha="A1")
    scene["Tarha"].hero_class, scene["Tarha"].skills = "Runemaster", list(skills)
    return scene


@pytest.mark.parametrize("armor", ["Chainmail", "Platemail"])
def test_inscribe_rune_keeps_any_weapon_and_heavy_armor_apart(armor):
    """Page 58."""
    scene = runemaster("Inscribe Rune")
    scene.equip("Tarha", armor)
    scene.game.campaign.items.append(Owned("Crossbow", scene["Tarha"].id))
    for item in ("Crossbow", armor):
        scene.play(Equip("Tarha", item))
        assert gear.equipped(scene.game, scene["Tarha"]) == [item]


def test_learning_inscribe_rune_in_chainmail_puts_the_weapon_away():
    """Page 58."""
    scene = runemaster()
    scene.equip("Tarha", "Chainmail", "Crossbow")
    scene["Tarha"].xp = 1
    scene.do(Learn("Tarha", "Inscribe Rune"), anyway=True)
    assert gear.equipped(scene.game, scene["Tarha"]) == ["Chainmail"]


def speed(scene, name):
    return walking.speed(scene.game, scene[name], scene.game.turn)


def test_duskblade_lowers_the_speed_that_the_monkey_god_sets():
    """Page 12."""
    at = {"Grisban": "B1", "Extra": "E1"}
    scene = Scene({"Grisban": ""}, monsters={"Splig": "C1"}, map="? . . . .", **at)
    scene["Splig"].relics = ["Duskblade"]
    scene.deal("Curse of the Monkey God", search=["Health Potion"])
    scene.arm("Curse of the Monkey God")
    scene.dice.load(*FAIL)
    scene.play(actions.Search("Grisban"))
    scene.next_round()
    scene.start("Grisban")
    assert speed(scene, "Grisban") == 4


def test_duskblade_lowers_the_speed_that_sludge_sets():
    """Pages 12 and 38."""
    scene = Scene({"Grisban": ""}, monsters={"Splig": "B1"}, map="S . .", Grisban="A1")
    scene["Splig"].relics = ["Duskblade"]
    scene.start("Grisban")
    assert speed(scene, "Grisban") == 0
