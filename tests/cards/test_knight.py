"""The Knight. The Iron Longsword rolls blue and red: 4 hearts, unless loaded."""

import pytest

from rules.moves.manual.damage import Damage
from rules.moves.play import use_power
from rules.moves.play.walk import Walk
from tests.support.scene import Scene


def knight(skills="", zombies="B1", **at):
    """Act 2's master zombie has 9 Health, and rolls 6 hearts."""
    heroes, at = {"Grisban": f"Knight: {skills}"}, {"Grisban": "A1", "Raythen": "A2"} | at
    return Scene(heroes, "Raythen", monsters={"Zombie master": zombies}, act=2, **at)


def monsters(scene):
    return [figure for figure in scene.game.figures if figure.is_monster]


@pytest.mark.card("Knight", "Oath of Honor", ally=True)
def test_a_new_knight_leaps_to_the_allys_foe_and_attacks_it():
    scene = knight(zombies="E1", Raythen="D2")
    scene.use("Grisban", "Oath of Honor")
    scene.resolve()
    assert (scene.at("Grisban"), scene["Zombie"].damage, scene["Grisban"].fatigue) == ("D1", 4, 1)
    assert [owned.name for owned in scene.game.campaign.items] == [
        "Iron Longsword",
        "Wooden Shield",
    ]


@pytest.mark.card("Oath of Honor")
@pytest.mark.parametrize(("zombie", "ally"), [("F1", "E1"), ("B1", "A4")])
def test_oath_of_honor_needs_a_foe_beside_another_hero_within_three(zombie, ally):
    knight(zombies=zombie, Raythen=ally).refused(
        use_power.UsePower("Grisban", "Oath"), "no figure to affect"
    )


@pytest.mark.card("Oath of Honor")
def test_oath_of_honor_lands_two_spaces_off_if_the_foe_is_surrounded():
    scene = knight(zombies="A1 B1 A2", Grisban="E1", Raythen="B2")
    scene.use("Grisban", "Oath of Honor", monsters(scene)[0].name, "C1")
    assert (scene.at("Grisban"), scene.game.quest.attack) == ("C1", None)


@pytest.mark.card("Advance")
def test_advance_follows_a_kill_with_a_move_and_an_attack():
    scene = knight("Advance", "B1 E1")
    first, second = monsters(scene)
    first.damage = 8
    scene.attack("Grisban", first.id)
    scene.resolve()
    scene.use("Grisban", "Advance", "D1", second.name)
    scene.resolve()
    assert (scene[second.id].damage, scene["Grisban"].fatigue, scene.game.turn.actions) == (4, 1, 1)


@pytest.mark.card("Advance")
def test_advance_needs_a_kill():
    scene = knight("Advance")
    scene.attack("Grisban", "Zombie")
    scene.resolve()
    assert not scene.can_use("Advance")


@pytest.mark.card("Challenge")
def test_challenge_adds_damage_both_ways_until_the_knights_next_turn():
    scene = knight("Challenge")
    scene.use("Grisban", "Challenge")
    scene.attack("Grisban", "Zombie")
    scene.resolve()
    scene.attack("Zombie", "Grisban")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Grisban"].damage) == (5, 7)
    scene.next_round()
    scene.dice.load("brown 2")
    scene.attack("Grisban", "Zombie")
    scene.resolve()
    assert scene["Zombie"].damage == 7


@pytest.mark.card("Defend", ally=True)
def test_defend_takes_an_attack_that_could_reach_only_the_ally():
    scene = knight("Defend", "A3")
    scene.attack("Zombie", "Raythen")
    scene.use("Grisban", "Defend")
    scene.resolve()
    assert (scene["Raythen"].damage, scene["Grisban"].damage, scene["Grisban"].fatigue) == (0, 6, 1)


@pytest.mark.card("Defense Training")
def test_defense_training_adds_a_brown_die_only_with_a_shield():
    scene = knight("Defense Training")
    assert scene.game.sheet(scene["Grisban"]).defense_pool == ("gray", "brown")
    scene.game.campaign.items.pop()
    assert scene.game.sheet(scene["Grisban"]).defense_pool == ("gray",)


@pytest.mark.card("Defense Training")
def test_defense_training_and_the_shield_both_serve_against_one_attack():
    scene = knight("Defense Training")
    scene.attack("Zombie", "Grisban")
    scene.use("Grisban", "Wooden Shield")
    scene.use("Grisban", "Defense Training")
    assert scene["Grisban"].exhausted == ["Defense Training"]
    scene.use("Grisban", "Wooden Shield")
    scene.resolve()
    assert scene["Grisban"].damage == 4


@pytest.mark.card("Guard")
def test_guard_stops_a_monster_for_one_attack_and_it_walks_on():
    scene = knight("Guard", "C1", Raythen="H8")
    scene.start("Zombie")
    scene.play(Walk("Zombie", to="B1"))
    scene.use("Grisban", "Guard")
    scene.resolve()
    assert (scene["Zombie"].damage, scene["Grisban"].fatigue) == (4, 2)
    scene.play(Walk("Zombie", to="B3"))
    assert scene.at("Zombie") == "B3"


@pytest.mark.card("Guard")
def test_guard_does_not_answer_a_monster_that_crosses_anothers_space():
    heroes, zombies = {"Grisban": "Knight: Guard"}, {"Zombie": "A1 B1 C1 D1"}
    corridor = ". . . . .\n# # . # #"
    scene = Scene(heroes, monsters=zombies, map=corridor, Grisban="C2")
    walker = monsters(scene)[0].id
    scene.put(walker, "B1")
    scene.put(monsters(scene)[1].id, "A1")
    scene.start(walker)
    scene.play(Walk(walker, to="E1"))
    assert (scene.at(walker), scene.can_use("Guard")) == ("E1", False)


@pytest.mark.card("Shield Slam")
def test_shield_slam_stuns_with_no_damage_dealt():
    heroes = {"Grisban": "Knight: Shield Slam"}
    scene = Scene(heroes, monsters={"Ettin": "B1"}, Grisban="A1")
    scene.dice.load("blue 6r1h1s", "red 1h", "gray 3")
    scene.attack("Grisban", "Ettin")
    scene.surge("Shield Slam")
    scene.resolve()
    assert (scene["Ettin"].damage, scene["Ettin"].conditions) == (0, ["stunned"])


@pytest.mark.card("Inspiration", ally=True)
@pytest.mark.parametrize(("ally", "fatigue"), [("A2", 1), ("A3", 2)])
def test_inspiration_needs_a_neighbour_and_the_ally_will_do(ally, fatigue):
    scene = knight("Inspiration", Raythen=ally)
    scene["Grisban"].fatigue = 2
    scene.start("Grisban")
    assert scene["Grisban"].fatigue == fatigue


@pytest.mark.card("Inspiration")
def test_inspiration_rests_the_neighbour_too():
    scene = knight("Inspiration")
    scene.put("Extra One", "B2")
    scene["Extra One"].fatigue = 3
    scene.start("Grisban")
    assert scene["Extra One"].fatigue == 2


@pytest.mark.card("Stalwart")
def test_stalwart_moves_and_attacks_before_the_knock_out():
    scene = knight("Stalwart", "D1")
    assert scene.health("Grisban") == 16
    scene.play(Damage("Grisban", 16))
    scene.use("Grisban", "Stalwart", "C1", "Zombie")
    scene.resolve()
    assert (scene.at("Grisban"), scene["Zombie"].damage, scene["Grisban"].defeated) == (
        "C1",
        4,
        True,
    )


@pytest.mark.card("Inspiration")
def test_with_no_map_inspiration_asks_once_who_is_near():
    scene = Scene({"Grisban": "Knight: Inspiration"}, "Raythen", map=None)
    scene["Grisban"].fatigue = 2
    scene.start("Grisban", ["Raythen"])
    assert (scene["Grisban"].fatigue, scene.game.quest.steps) == (1, [])


@pytest.mark.card("Defend")
def test_a_knight_who_was_a_target_already_is_hit_twice_with_two_defense_rolls():
    heroes = {"Grisban": "Knight: Defend"}
    scene = Scene(heroes, "Raythen", monsters={"Merriod master": "B1"}, Grisban="A1", Raythen="A2")
    scene.dice.load("gray 1", "gray 2")
    scene.attack("Merriod", "Grisban", also="Raythen")
    scene.use("Grisban", "Defend")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Raythen"].damage) == (3 + 2, 0)


@pytest.mark.card("Stalwart", "Advance")
def test_advance_fits_in_before_stalwarts_knock_out():
    scene = knight("Stalwart, Advance", "B1 E1")
    first, second = monsters(scene)
    first.damage = 8
    scene.play(Damage("Grisban", 16))
    scene.use("Grisban", "Stalwart", "Stay", first.name)
    scene.resolve()
    scene.use("Grisban", "Advance", "D1", second.name)
    scene.resolve()
    assert (scene[second.id].damage, scene["Grisban"].defeated) == (4, True)
