"""The Hexer, and hexes."""

import pytest

from rules.cards.values import Condition
from rules.moves.manual.damage import Damage
from rules.moves.play import use_power
from rules.moves.play.walk import Walk
from tests.support.scene import Scene


def hexer(skills, monsters, ally="", **more):
    """`monsters` maps each space to how many hexes the master zombie there has."""
    scene = Scene({"Tarha": f"Hexer: {skills}"}, ally, **{"Tarha": "A1"} | more)
    for space, count in monsters.items():
        scene.add("Zombie master", space).tokens = {"hex": count} if count else {}
    return scene


def zombie(scene, number=0):
    return scene.game.monsters[number]


def hexes(scene):
    return [monster.tokens.get("hex", 0) for monster in scene.game.monsters]


def damage(scene):
    return [monster.damage for monster in scene.game.monsters]


def cast_hex(scene, *labels):
    """Tarha attacks the first zombie for 3 hearts, and spends a surge on a hex."""
    scene.dice.load("blue 2r2h1s")
    scene.attack("Tarha", zombie(scene).id)
    scene.surge("Hex")
    return scene.resolve(*labels)


@pytest.mark.card("Hexer", "Enfeebling Hex")
def test_a_new_hexer_hexes_a_monster_within_three_spaces_of_the_target():
    scene = hexer("", {"C1": 0, "F1": 0})
    cast_hex(scene, zombie(scene, 1).label)
    assert (scene["Tarha"].weapon, hexes(scene)) == ("Staff of the Grave", [0, 1])


@pytest.mark.card("Enfeebling Hex")
def test_the_target_itself_can_be_hexed_but_not_a_monster_four_spaces_from_it():
    scene = hexer("", {"C1": 0, "G1": 0})
    cast_hex(scene)
    assert hexes(scene) == [1, 0]


@pytest.mark.card("Enfeebling Hex")
def test_there_are_only_twenty_hexes():
    scene = hexer("", {"C1": 0, "H1": 20})
    cast_hex(scene)
    assert hexes(scene) == [0, 20]


@pytest.mark.card("Enfeebling Hex", ally=True)
def test_the_ally_cashes_hexes_for_a_damage_each():
    scene = hexer("", {"D1": 3}, "Serena", Serena="E1")
    scene.dice.load("brown 1")
    scene.attack("Serena", zombie(scene).id)
    scene.use("Tarha", "Cash hexes", "2")
    scene.resolve()
    assert (damage(scene), hexes(scene)) == ([5], [1])


@pytest.mark.card("Enfeebling Hex")
def test_only_the_targets_hexes_can_be_cashed():
    scene = hexer("", {"C1": 0, "D2": 2})
    scene.attack("Tarha", zombie(scene).id)
    assert not scene.can_use("Cash hexes")


@pytest.mark.card("Affliction")
def test_affliction_deals_a_damage_at_once_and_one_for_each_space_moved():
    scene = hexer("Affliction", {"H1": 2})
    scene.start(zombie(scene).id)
    scene.play(Walk(zombie(scene).id, to="F1"))
    scene.use("Tarha", "Affliction")
    assert (damage(scene), hexes(scene), scene["Tarha"].fatigue) == ([3], [1], 1)
    scene.next_round()
    scene.start(zombie(scene).id)
    scene.play(Walk(zombie(scene).id, to="E1"))
    assert damage(scene) == [3]


@pytest.mark.card("Plague Spasm", ally=True)
def test_plague_spasm_gives_a_hexed_monsters_target_a_black_die():
    scene = hexer("Plague Spasm", {"H1": 1}, "Raythen", Raythen="G1")
    scene.dice.load("black 3")
    scene.attack(zombie(scene).id, "Raythen")
    scene.use("Tarha", "Plague Spasm")
    scene.resolve()
    assert (scene["Raythen"].damage, hexes(scene), scene["Tarha"].fatigue) == (1, [0], 1)


@pytest.mark.card("Viral Hex")
def test_viral_hex_shares_out_a_hex_for_each_hexed_monster_within_three():
    scene = hexer("Viral Hex", {"B1": 3, "D1": 1, "C3": 0, "E1": 1})
    scene.use("Tarha", "Viral Hex", zombie(scene, 2).label, zombie(scene, 1).label)
    assert (hexes(scene), scene["Tarha"].fatigue, scene.game.turn.actions) == ([3, 2, 1, 1], 1, 0)


@pytest.mark.card("Crippling Curse")
def test_crippling_curse_tests_for_each_hexed_monster_anywhere_and_leaves_the_hexes():
    scene = hexer("Crippling Curse", {"L1": 1, "J5": 1, "B1": 0})
    scene.dice.load("gray 0", "black 0", "gray 3", "black 4")
    scene.use("Tarha", "Crippling Curse", [zombie(scene, n).label for n in (0, 1)], "Stunned")
    assert [m.conditions for m in scene.game.monsters] == [[Condition.STUNNED], [], []]
    assert (hexes(scene), scene["Tarha"].fatigue) == ([1, 1, 0], 2)


@pytest.mark.card("Fel Command")
def test_fel_command_turns_a_hexed_monster_on_another_before_its_own_activation():
    scene = hexer("Fel Command", {"H1": 1, "I1": 0})
    scene.start(zombie(scene).id)
    scene.use("Tarha", "Fel Command")
    scene.resolve()
    assert (damage(scene), hexes(scene), scene["Tarha"].fatigue) == ([0, 4], [0, 0], 2)
    assert (scene.game.active, scene.game.turn.actions) == (zombie(scene), 0)


@pytest.mark.card("Internal Rot")
@pytest.mark.parametrize(("before", "dealt"), [(0, 1), (1, 3)])
def test_internal_rot_pierces_the_hexed_and_adds_one_hex_to_each_new_one(before, dealt):
    scene = hexer("Internal Rot", {"C1": before})
    scene.dice.load("brown 2")
    cast_hex(scene)
    assert (damage(scene), hexes(scene)) == ([dealt], [before + 2])


@pytest.mark.card("Accursed Arms", ally=True)
def test_accursed_arms_lets_the_ally_beside_a_hexed_monster_attack_it():
    scene = hexer("Accursed Arms", {"H1": 1, "H2": 0}, "Serena", Serena="G1")
    scene.use("Tarha", "Accursed Arms")
    scene.resolve()
    assert (damage(scene), scene["Tarha"].fatigue, scene["Serena"].acted) == ([4, 0], 2, False)


@pytest.mark.card("Accursed Arms")
def test_accursed_arms_needs_a_hero_beside_a_hexed_monster():
    scene = hexer("Accursed Arms", {"B1": 0, "A3": 1})
    scene.refused(use_power.UsePower("Tarha", "Accursed Arms"), "no figure to affect")


@pytest.mark.card("Plague Cloud")
def test_plague_cloud_spreads_from_neighbour_to_neighbour_and_needs_no_range():
    scene = hexer("Plague Cloud", {"H1": 1, "H2": 0, "H3": 0, "H5": 0})
    scene.use("Tarha", "Plague Cloud")
    scene.resolve()
    assert (damage(scene), scene["Tarha"].fatigue) == ([3, 3, 3, 0], 3)
    assert [count > 0 for count in hexes(scene)] == [True, True, True, False]


@pytest.mark.card("Plague Cloud", "Internal Rot")
def test_plague_cloud_hexes_a_neighbour_out_of_sight_but_stops_there():
    scene = hexer("Plague Cloud, Internal Rot", {"C1": 1, "D1": 0, "E1": 0}, map=". . . . . .")
    scene.use("Tarha", "Plague Cloud")
    scene.resolve()
    assert (damage(scene), hexes(scene)) == ([3, 0, 0], [1, 2, 0])


@pytest.mark.card("Enfeebling Hex")
def test_hexes_can_be_cashed_while_the_hexer_is_knocked_out():
    scene = hexer("", {"D1": 1}, "Serena", Serena="E1")
    scene.do(Damage("Tarha", 10))
    scene.attack("Serena", zombie(scene).id)
    scene.use("Tarha", "Cash hexes")
    scene.resolve()
    assert (damage(scene), hexes(scene)) == ([5], [0])


@pytest.mark.card("Enfeebling Hex", "Plague Cloud")
def test_a_hex_cashed_on_one_target_raises_the_damage_on_all():
    scene = hexer("Plague Cloud", {"D1": 1, "A4": 1})
    scene.use("Tarha", "Plague Cloud")
    scene.use("Tarha", "Cash hexes", zombie(scene).label)
    scene.resolve()
    assert (damage(scene), hexes(scene)) == ([4, 4], [0, 1])


@pytest.mark.card("Enfeebling Hex")
def test_best_spends_a_surge_on_a_hex_when_it_has_no_other_use():
    scene = hexer("", {"C1": 0})
    scene.dice.load("blue 2r2h1s", "green 1h1s")
    scene.attack("Tarha", zombie(scene).id)
    scene.best()
    assert (damage(scene), hexes(scene)) == ([4], [1])
