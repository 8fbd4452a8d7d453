"""The Spiritspeaker. The Oak Staff rolls blue and yellow: 4 hearts, unless loaded."""

import pytest

from rules.moves.play import actions, rounds
from tests.support.scene import Scene


def speaker(skills="", zombies="B1", **at):
    """Everyone has 4 damage. Raythen is 3 spaces from Ulma, and Grisban 4."""
    heroes = {"Ulma": f"Spiritspeaker: {skills}", "Grisban": ""}
    at = {"Ulma": "A1", "Raythen": "A4", "Grisban": "A5"} | at
    scene = Scene(heroes, "Raythen", monsters={"Zombie master": zombies}, act=2, **at)
    for name in ("Ulma", "Raythen", "Grisban"):
        scene[name].damage = 4
    return scene


def wounds(scene):
    return [scene[name].damage for name in ("Ulma", "Raythen", "Grisban")]


@pytest.mark.card("Spiritspeaker", "Stoneskin", ally=True)
def test_a_new_spiritspeaker_gives_the_ally_a_gray_die():
    scene = speaker(zombies="B4")
    scene.dice.load("gray 1", "gray 3")
    scene.attack("Zombie", "Raythen")
    scene.use("Ulma", "Stoneskin")
    scene.resolve()
    assert (scene["Raythen"].damage, scene["Ulma"].fatigue) == (4 + 2, 1)
    assert (scene["Ulma"].weapon, scene["Ulma"].exhausted) == ("Oak Staff", ["Stoneskin"])


@pytest.mark.card("Stoneskin")
def test_stoneskin_does_not_reach_four_spaces():
    scene = speaker(zombies="B4")
    scene.attack("Zombie", "Grisban")
    assert not scene.can_use("Stoneskin")


@pytest.mark.card("Drain Spirit", ally=True)
@pytest.mark.parametrize(("brown", "left"), [("brown 1", [3, 3, 4]), ("brown 2", [4, 4, 4])])
def test_drain_spirit_heals_within_three_if_damage_gets_past_defense(brown, left):
    scene = speaker("Drain Spirit")
    scene.dice.load("blue 5r1h", "yellow 1r1h", brown)
    scene.use("Ulma", "Drain Spirit")
    scene.resolve()
    assert wounds(scene) == left


@pytest.mark.card("Healing Rain", ally=True)
def test_healing_rain_heals_all_within_three_with_one_roll():
    scene = speaker("Healing Rain")
    scene.dice.load("red 3h")
    scene.use("Ulma", "Healing Rain")
    assert (wounds(scene), scene["Ulma"].fatigue) == ([1, 1, 4], 2)


@pytest.mark.card("Shared Pain")
def test_shared_pain_hurts_the_rest_of_the_group_anywhere():
    scene = speaker("Shared Pain", "B1 L1")
    scene.add("Zombie", "L3")
    scene.add("Barghest", "J5")
    scene.use("Ulma", "Shared Pain")
    scene.resolve()
    assert [monster.damage for monster in scene.game.monsters] == [4, 1, 1, 0]


@pytest.mark.card("Cloud of Mist", ally=True)
@pytest.mark.parametrize(
    ("target", "blue", "damage"),
    [("Raythen", "blue 3r2h", 0), ("Raythen", "blue 2r2h1s", 6), ("Grisban", "blue 3r2h", 6)],
)
def test_cloud_of_mist_costs_a_surge_to_hit_within_three(target, blue, damage):
    scene = speaker("Cloud of Mist", "B4")
    scene.use("Ulma", "Cloud of Mist")
    scene["Ulma"].exhausted.append("Stoneskin")
    scene.dice.load(blue)
    scene.attack("Zombie", target)
    if scene.game.quest.attack:
        scene.best()
    assert scene[target].damage == 4 + damage


@pytest.mark.card("Cloud of Mist")
def test_cloud_of_mist_hinders_heroes_too():
    scene = speaker("Cloud of Mist")
    scene.use("Ulma", "Cloud of Mist")
    scene.attack("Ulma", "Zombie")
    if scene.game.quest.attack:
        scene.best()
    assert scene["Zombie"].damage == 0


@pytest.mark.card("Nature's Bounty")
def test_natures_bounty_heals_as_much_as_the_rest_clears():
    scene = speaker("Nature's Bounty")
    scene["Ulma"].fatigue = 3
    scene.play(actions.Rest("Ulma"))
    scene.play(rounds.EndTurn())
    assert (scene["Ulma"].damage, scene["Ulma"].fatigue) == (1, 0)


@pytest.mark.card("Tempest", ally=True)
@pytest.mark.parametrize(
    ("black", "left", "dealt", "fatigue"),
    [("black 0", [3, 3, 4], [2, 0], 2), ("black 4", [4, 4, 4], [0, 0], 1)],
)
def test_tempest_hangs_on_a_willpower_test(black, left, dealt, fatigue):
    scene = speaker("Tempest", "D1 E1")
    scene.dice.load(black, "gray 1")
    scene.use("Ulma", "Tempest")
    assert [monster.damage for monster in scene.game.monsters] == dealt
    assert (wounds(scene), scene["Ulma"].fatigue) == (left, fatigue)


@pytest.mark.card("Ancestor Spirits", ally=True)
def test_ancestor_spirits_helps_every_hero_that_the_skill_healed():
    scene = speaker("Healing Rain, Ancestor Spirits")
    scene.use("Ulma", "Healing Rain")
    scene.use("Ulma", "Ancestor Spirits")
    assert (wounds(scene), scene["Ulma"].fatigue) == ([1, 1, 4], 2 + 1 - 1)


@pytest.mark.card("Ancestor Spirits")
def test_ancestor_spirits_poisons_or_heals_but_not_both():
    scene = speaker("Tempest, Ancestor Spirits", "C1 D1 E1")
    scene.use("Ulma", "Tempest")
    scene.use("Ulma", "Ancestor Spirits", "Poison")
    assert [m.conditions for m in scene.game.monsters] == [["poisoned"], ["poisoned"], []]
    assert wounds(scene) == [3, 3, 4]


@pytest.mark.card("Ancestor Spirits")
def test_ancestor_spirits_counts_a_skills_attack_and_no_skill_that_touched_nobody():
    scene = speaker("Cloud of Mist, Shared Pain, Ancestor Spirits", "B1 L1")
    scene.use("Ulma", "Shared Pain")
    scene.resolve()
    scene.use("Ulma", "Ancestor Spirits")
    assert [monster.conditions for monster in scene.game.monsters] == [["poisoned"]] * 2
    scene["Ulma"].exhausted.clear()
    scene.use("Ulma", "Cloud of Mist")
    assert not scene.can_use("Ancestor Spirits")


@pytest.mark.card("Vigor", ally=True)
def test_vigor_rests_heroes_at_any_distance_and_heals_no_damage_on_the_ally():
    scene = speaker("Vigor", Grisban="L8")
    scene["Ulma"].fatigue = scene["Grisban"].fatigue = 2
    scene.dice.load("blue 2r2h1s")
    scene.attack("Ulma", "Zombie")
    scene.surge("Vigor")
    scene.resolve()
    assert (scene["Ulma"].fatigue, scene["Grisban"].fatigue, wounds(scene)) == (1, 1, [4, 4, 4])
