"""Rulings on the Wolf and its skills, by their page in the Community Rules Reference Guide 1.15."""

import pytest

from rules.errors import Refusal
from rules.moves.play import actions
from tests.support.rulings import (
    charm,
    monster_damage,
    sturdy,
)


def with_wolf(skills, wolf, zombies=""):
    """A new round, with the Beastmaster at A1 and the Wolf called already."""
    scene = sturdy({"Grisban": f"Beastmaster: {skills}"}, zombies=zombies, Grisban="A1")
    scene.use("Grisban", "Bound by the Hunt", "A2")
    scene.put("Wolf", wolf)
    scene.next_round()
    scene["Grisban"].fatigue = 0
    return scene


def test_an_attack_on_everyone_targets_a_stalking_wolf_too():
    """Page 61."""
    scene = with_wolf("Stalker, Predator", "A2")
    scene.add("Elemental", "B1")
    scene.start("Elemental")
    scene.use("Elemental", "Fire")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Wolf"].damage) == (4, 4)


def test_changing_skins_has_savagerys_die_against_the_wolfs_neighbour():
    """Page 61."""
    scene = with_wolf("Changing Skins, Savagery", "F2", "F1")
    scene.use("Grisban", "Changing Skins", "Hunting Spear", "Zo1")
    scene.resolve()
    assert monster_damage(scene) == [4 + 1]


def test_a_charmed_beastmaster_keeps_the_surges_of_changing_skins():
    """Page 61."""
    scene = with_wolf("Changing Skins", "F5")
    scene.deal("Dark Charm")
    scene.use("Grisban", "Changing Skins", "Hunting Spear", "No")
    scene.dice.load("blue 6r1h1s", "red 3h1s")
    charm(scene, "Grisban", "Attack", "Hunting Spear")
    scene.best()
    assert scene["Grisban"].damage == 4 + 5


def test_shadow_hunter_cannot_come_between_the_heros_actions():
    """Page 61."""
    scene = with_wolf("Shadow Hunter", "F2", "F1")
    scene.play(actions.Special("Grisban", what="wait"))
    with pytest.raises(Refusal):
        scene.use("Grisban", "Shadow Hunter")


def test_shadow_hunters_attack_has_savagery_and_changing_skins():
    """Page 61."""
    scene = with_wolf("Shadow Hunter, Savagery, Changing Skins", "F2", "F1")
    scene.start("Grisban")
    scene["Grisban"].exhausted = ["Changing Skins"]
    scene.dice.load("red 3h1s", "red 3h1s")
    scene.use("Grisban", "Shadow Hunter")
    scene.best()
    assert monster_damage(scene) == [3 + 3 + 3 + 5]


def test_cursed_blast_targets_a_stalking_wolf_too():
    """Page 61."""
    scene = with_wolf("Stalker, Predator", "A3")
    scene.add("Ariad", "C2")
    scene.game.quest.act = 2
    scene.start("Ariad")
    scene.give("Grisban", "cursed")
    scene.give("Wolf", "cursed")
    scene.use("Ariad", "Cursed Blast")
    assert len(scene.game.quest.attack.targets) == 2


def test_flail_must_take_two_heroes_before_a_stalking_wolf():
    """Page 61."""
    scene = with_wolf("Stalker", "A2")
    scene.add("Merriod master", "B1")
    scene.put("Extra One", "D1")
    with pytest.raises(Refusal, match="Stalker"):
        scene.attack("Merriod", "Grisban", also="Wolf")


def test_flail_may_take_a_stalking_wolf_when_only_one_hero_is_in_reach():
    """Page 61."""
    scene = with_wolf("Stalker, Predator", "A2")
    scene.add("Merriod master", "B1")
    scene.attack("Merriod", "Grisban", also="Wolf")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Wolf"].damage) == (4, 4)


@pytest.mark.parametrize("skill", ["Feral Frenzy", "Savagery"])
def test_the_wolf_alone_has_the_green_die_against_its_own_neighbour(skill):
    """Page 61."""
    scene = with_wolf(skill, "F2", "F1")
    scene.start("Grisban")
    scene["Grisban"].exhausted = ["Feral Frenzy"] if skill == "Feral Frenzy" else []
    scene.attack("Wolf", "Zo1")
    scene.resolve()
    assert monster_damage(scene) == [4 + 1]
