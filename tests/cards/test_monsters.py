"""The monster groups' abilities and surges."""

from fractions import Fraction

import pytest

from rules.cards.values import Kind
from rules.dice import Die
from rules.errors import Refusal
from rules.figures import roster
from rules.moves.manual.damage import Damage
from rules.moves.play import rounds, use_power
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from rules.odds.forecast import forecast
from tests.support.game import OLGA
from tests.support.scene import Scene

FAIL = ("gray 3", "black 4")
SURGE = "blue 2r2h1s"


def against(monsters, ally="Raythen", **more):
    """Syndrael, Grisban and the ally, out of the way unless placed."""
    places = {"Syndrael": "L1", "Grisban": "L3", ally: "L5"}
    if "map" in more:
        places = {}
    scene = Scene({"Syndrael": "", "Grisban": ""}, ally, monsters=monsters, **places | more)
    scene.equip("Syndrael", "Iron Longsword")
    return scene


@pytest.mark.card("Howl", ally=True)
def test_howl_tires_those_within_3_who_fail_and_the_ally_takes_it_as_damage():
    scene = against({"Barghest": "A1"}, Syndrael="D1", Grisban="E1", Raythen="B1")
    scene.start("Barghest")
    scene.dice.load(*FAIL, *FAIL)
    scene.use("Barghest", "Howl")
    assert (scene["Syndrael"].fatigue, scene["Grisban"].fatigue, scene.ally.damage) == (1, 0, 1)


@pytest.mark.card("Howl", ally=True)
def test_raythen_passes_howl_on_one_shield_and_the_wolf_fails_without_a_roll():
    scene = against({"Barghest": "A1"}, Raythen="C1")
    wolf = roster.add(scene.game, Kind.FAMILIAR, "Wolf", "Wolf")
    wolf.keeper = scene["Grisban"].id
    scene.put("Wolf", "C2")
    scene.start("Barghest")
    scene.dice.load("gray 1")
    scene.use("Barghest", "Howl")
    assert (scene.ally.damage, scene["Wolf"].damage) == (0, 1)
    assert scene.dice.rolled == [Die.GRAY, Die.BLACK]


def test_with_no_map_howl_asks_who_is_near():
    scene = against({"Barghest": ""}, map=None)
    scene.start("Barghest")
    scene.dice.load(*FAIL)
    scene.use("Barghest", "Howl", ["Raythen"])
    assert (scene["Syndrael"].fatigue, scene.ally.damage) == (0, 1)


@pytest.mark.card("Night Stalker", ally=True)
@pytest.mark.parametrize(("at", "dealt"), [("B1", 4), ("C1", 2)])
def test_night_stalker_adds_a_brown_die_against_a_hero_who_is_not_adjacent(at, dealt):
    scene = against({"Barghest master": "A1"}, Raythen=at)
    scene.dice.load("brown 2")
    scene.attack("Raythen", "Barghest")
    scene.best()
    assert scene["Barghest"].damage == dealt


@pytest.mark.card("Web", ally=True)
def test_web_costs_a_fatigue_for_each_adjacent_space_left():
    scene = against({"Cave Spider master": "B2"}, Syndrael="A1", Raythen="C3")
    scene.play(Walk("Syndrael", to="B1 C1 D1 E1"))
    scene.play(rounds.EndTurn())
    scene.play(Walk("Raythen", to="E5"))
    assert (scene["Syndrael"].fatigue, scene.at("Syndrael")) == (3, "E1")
    assert (scene.ally.damage, scene.at("Raythen")) == (1, "E5")


def test_web_is_silent_when_a_hero_comes_up_and_when_the_spider_activates():
    scene = against({"Cave Spider master": "A1"}, Syndrael="D1")
    assert "Web" not in scene.play(Walk("Syndrael", to="B1"))
    assert "Web" not in scene.start("Cave Spider")


@pytest.mark.card("Fire", ally=True)
def test_fire_strikes_every_adjacent_figure_with_one_roll_and_separate_defenses():
    scene = against({"Elemental": "A1", "Barghest master": "C3"}, Syndrael="C1", Raythen="A3")
    scene.start("Elemental")
    scene.use("Elemental", "Fire")
    scene.best()
    struck = ("Syndrael", "Raythen", "Barghest", "Grisban", "Elemental")
    assert [scene[name].damage for name in struck] == [4, 4, 4, 0, 0]
    assert scene.dice.rolled == [Die.BLUE, Die.RED, *[Die.GRAY] * 3]


@pytest.mark.card("Earth", ally=True)
def test_earth_immobilizes_adjacent_heroes_who_fail_awareness():
    scene = against({"Elemental": "A1"}, Syndrael="C1", Grisban="D1", Raythen="A3")
    scene.start("Elemental")
    scene.dice.load("black 2", *FAIL, "gray 3")
    scene.use("Elemental", "Earth")
    assert scene["Syndrael"].conditions == scene.ally.conditions == ["immobilized"]
    assert scene.told.count("Awareness test") == 2


@pytest.mark.card("Water", ally=True)
def test_water_costs_adjacent_heroes_who_fail_willpower_2_fatigue():
    scene = against({"Elemental": "A1"}, Syndrael="C1", Grisban="D1", Raythen="A3")
    scene.start("Elemental")
    scene.dice.load(*FAIL, *FAIL)
    scene.use("Elemental", "Water")
    assert (scene["Syndrael"].fatigue, scene["Grisban"].fatigue, scene.ally.damage) == (2, 0, 2)
    assert scene.told.count("Willpower test") == 2


def airborne(at):
    scene = against({"Elemental master": "A1"}, Raythen=at)
    scene.start("Elemental")
    scene.use("Elemental", "Air")
    scene.play(rounds.EndOverlord(sure=True))
    return scene


@pytest.mark.card("Air", ally=True)
def test_only_an_adjacent_attacker_affects_an_elemental_in_the_air():
    near, far = airborne("C1"), airborne("E1")
    near.attack("Raythen", "Elemental")
    near.best()
    assert near["Elemental"].damage == 4
    assert forecast(far.game, "Raythen", "Elemental master").odds.at_least(1) == 0
    far.dice.load("blue 6r1h1s")
    far.attack("Raythen", "Elemental")
    far.best()
    assert far["Elemental"].damage == 0


def test_air_ends_as_the_overlords_next_turn_starts():
    scene = airborne("E1")
    scene.next_round()
    scene.attack("Raythen", "Elemental")
    scene.best()
    assert scene["Elemental"].damage == 4


@pytest.mark.card("Reach", ally=True)
def test_reach_attacks_from_2_spaces_and_no_farther():
    scene = against({"Ettin": "A1"}, Raythen="D1", Syndrael="E2")
    scene.start("Ettin")
    scene.refused(DeclareAttack("Ettin", target="Syndrael"), "Syndrael", OLGA)
    scene.attack("Ettin", "Raythen")
    scene.best()
    assert scene.ally.damage == 4


@pytest.mark.card("Throw", ally=True)
@pytest.mark.parametrize(("dice", "to", "end"), [(FAIL, ["F1"], ("F1", 1)), ((), [], ("C1", 0))])
def test_throw_lands_a_hero_who_fails_might_within_3_and_hurts(dice, to, end):
    scene = against({"Ettin master": "A1"}, Raythen="C1")
    scene.start("Ettin")
    scene.dice.load(*dice)
    scene.use("Ettin", "Throw", *to)
    assert (scene.at("Raythen"), scene.ally.damage) == end


@pytest.mark.card("Heal")
def test_heal_mends_one_monster_within_3_by_a_red_die_and_never_a_hero():
    scene = against({"Flesh Moulder master": "A1", "Zombie master": "D1", "Ettin": "E3"})
    scene.put("Syndrael", "B1")
    for name in ("Zombie", "Ettin", "Syndrael"):
        scene[name].damage = 4
    scene.start("Flesh Moulder")
    scene.dice.load("red 3h")
    scene.use("Flesh Moulder", "Heal")
    assert [scene[name].damage for name in ("Zombie", "Ettin", "Syndrael")] == [1, 4, 4]


def test_mend_heals_the_attacker():
    scene = against({"Flesh Moulder master": "A1"}, Raythen="B1")
    scene["Flesh Moulder"].damage = 3
    scene.dice.load(SURGE)
    scene.attack("Flesh Moulder", "Raythen")
    scene.surge("Mend")
    scene.resolve()
    assert scene["Flesh Moulder"].damage == 1


@pytest.mark.parametrize(
    ("monster", "condition"),
    [
        ("Cave Spider", "poisoned"),
        ("Zombie", "diseased"),
        ("Merriod", "immobilized"),
        ("Goblin Witcher", "cursed"),
    ],
)
@pytest.mark.parametrize("shields", [0, 3])
def test_a_surges_condition_needs_damage_past_defense(monster, condition, shields):
    scene = against({monster: "B1"}, Raythen="A1")
    scene.dice.load(SURGE, "yellow 1r1h", "red 1h", f"gray {shields}")
    scene.attack(monster, "Raythen")
    scene.surge(condition[:5])
    scene.resolve()
    assert scene.ally.conditions == ([] if shields else [condition])


@pytest.mark.card("Cowardly")
@pytest.mark.parametrize(
    ("friend", "dealt"),
    [({}, 4), ({"Zombie master": "E1"}, 4), ({"Zombie master": "D1"}, 5), ({"Splig": "D1"}, 5)],
)
def test_a_coward_spends_surges_only_within_3_of_a_master_or_lieutenant(friend, dealt):
    scene = against({"Goblin Archer": "A1"} | friend, Raythen="A2")
    scene.dice.load(SURGE)
    scene.attack("Goblin Archer", "Raythen")
    scene.best()
    assert scene.ally.damage == dealt


@pytest.mark.card("Scamper", "Fly", ally=True)
@pytest.mark.parametrize("monster", ["Goblin Archer", "Carrion Drake"])
def test_scamper_and_fly_go_through_heroes(monster):
    scene = against({monster: "A1", "Zombie": "D1"}, map=". . . . . .", Raythen="B1", Syndrael="E1")
    scene.start(monster)
    scene.play(Walk(monster, to="C1"))
    assert scene.at(monster) == "C1"
    with pytest.raises(Refusal):
        scene.play(Walk("Zombie", to="F1"))


@pytest.mark.card("Flail", ally=True)
def test_flail_strikes_two_heroes_with_one_roll():
    scene = against({"Merriod master": "A1"}, Syndrael="C1", Raythen="D2")
    scene.dice.load("gray 1", "gray 3")
    scene.attack("Merriod", "Syndrael", "Raythen")
    scene.best()
    assert (scene["Syndrael"].damage, scene.ally.damage) == (3, 1)


@pytest.mark.card("Shadow", ally=True)
@pytest.mark.parametrize(
    ("at", "blue", "dealt"), [("C1", "blue 3r2h", 0), ("C1", SURGE, 4), ("D1", SURGE, 5)]
)
def test_shadow_takes_a_surge_from_an_adjacent_attacker_or_he_misses(at, blue, dealt):
    scene = against({"Shadow Dragon": "A1"}, Raythen=at)
    scene.dice.load(blue)
    scene.attack("Raythen", "Shadow Dragon")
    if scene.game.quest.attack:
        scene.best()
    assert scene["Shadow Dragon"].damage == dealt


def test_shadow_covers_an_attack_on_another_monster():
    scene = against({"Shadow Dragon": "A1", "Zombie": "D1"}, Syndrael="C1")
    scene.attack("Syndrael", "Zombie")
    if scene.game.quest.attack:
        scene.best()
    assert scene["Zombie"].damage == 0


def test_the_odds_count_shadow():
    scene = against({"Shadow Dragon": "A1"}, Syndrael="C1")
    # Two blue sides have a surge, and three others hit with the one red side that has.
    assert forecast(scene.game, "Syndrael", "Shadow Dragon").odds.hit == Fraction(2 * 6 + 3, 36)


def test_fire_breath_strikes_everyone_on_a_path_from_the_target():
    scene = against({"Shadow Dragon master": "A1"}, Syndrael="C1", Raythen="F1", Grisban="G1")
    scene.dice.load(SURGE)
    scene.attack("Shadow Dragon", "Syndrael")
    scene.surge("Fire Breath", "Raythen")
    scene.resolve()
    assert [scene[name].damage for name in ("Syndrael", "Raythen", "Grisban")] == [4, 4, 0]


@pytest.mark.card("Shambling")
def test_a_zombie_has_one_move_action():
    scene = against({"Zombie": "A1"})
    scene.start("Zombie")
    assert "Zombie 1: Move" in scene.offered()
    scene.play(Walk("Zombie", to="D1"))
    assert "Zombie 1: Move" not in scene.offered()
    scene.refused(Walk("Zombie", to="E1"), "Shambling", OLGA)


@pytest.mark.card("Grab", ally=True)
def test_grab_immobilizes_one_adjacent_hero_who_fails_might():
    scene = against({"Zombie master": "A1"}, Syndrael="A2", Raythen="B1")
    scene.start("Zombie")
    scene.dice.load(*FAIL)
    assert "Might test" in scene.use("Zombie", "Grab", "Raythen")
    assert (scene.ally.conditions, scene["Syndrael"].conditions) == (["immobilized"], [])


def test_an_action_has_no_button_with_nobody_to_work_on_nor_while_cursed():
    scene = against({"Zombie master": "A1"}, Raythen="C1")
    scene.start("Zombie")
    assert not scene.can_use("Grab")
    scene.put("Raythen", "B1")
    assert scene.can_use("Grab")
    scene.give("Zombie", "cursed")
    scene.refused(use_power.UsePower("Zombie", "Grab"), "Cursed", OLGA)


@pytest.mark.card("Pincer Attack", ally=True)
def test_pincer_attack_strikes_two_adjacent_heroes_and_immobilizes_the_wounded():
    scene = against({"Arachyura": "A1"}, Syndrael="C1", Raythen="C2", Grisban="D1")
    scene.start("Arachyura")
    scene.refused(DeclareAttack("Arachyura", "Pincer", "Syndrael", "Grisban"), "Grisban", OLGA)
    scene.dice.load("blue 5r1h", "red 1h", "gray 3")
    scene.attack("Arachyura", "Syndrael", "Raythen", using="Pincer Attack")
    scene.best()
    assert (scene["Syndrael"].damage, scene["Syndrael"].conditions) == (0, [])
    assert (scene.ally.damage, scene.ally.conditions) == (3, ["immobilized"])


@pytest.mark.card("Lingering Curse", ally=True)
def test_lingering_curse_tests_the_heroes_adjacent_as_it_falls():
    scene = against({"Arachyura master": "A1"}, Syndrael="D1", Raythen="C1")
    scene.dice.load(*FAIL, *FAIL)
    scene.play(Damage("Arachyura", 7))
    assert (scene.ally.conditions, scene["Syndrael"].conditions) == (["cursed"], [])


@pytest.mark.card("Plagued", ally=True)
@pytest.mark.parametrize(("at", "kept"), [("B1", ["poisoned", "diseased"]), ("C1", [])])
def test_plagued_keeps_poison_and_disease_on_an_adjacent_hero_who_passes(at, kept):
    scene = against({"Carrion Drake master": "A1"}, Raythen=at)
    scene.give("Raythen", "poisoned", "diseased")
    scene.start("Raythen")
    assert (scene.ally.conditions, scene.ally.damage) == (kept, 0)


@pytest.mark.card("Bewitch", ally=True)
def test_bewitch_moves_only_adjacent_cursed_heroes():
    scene = against({"Goblin Witcher master": "A1"}, Raythen="B1", Syndrael="A2", Grisban="C3")
    scene.start("Goblin Witcher")
    scene.give("Raythen", "cursed")
    scene.give("Grisban", "cursed")
    scene.use("Goblin Witcher", "Bewitch", "D1")
    assert [scene.at(name) for name in ("Raythen", "Syndrael", "Grisban")] == ["D1", "A2", "C3"]
    assert not scene.asking


@pytest.mark.card("Skirmish", ally=True)
def test_skirmish_crosses_3_water_spaces_and_attacks_for_one_action():
    scene = against({"Volucrix Reaver": "A1"}, map=". ~ ~ ~ .", Raythen="E1")
    scene.start("Volucrix Reaver")
    scene.use("Volucrix Reaver", "Skirmish", "D1")
    scene.best()
    assert (scene.at("Volucrix Reaver"), scene.ally.damage, scene.game.turn.actions) == ("D1", 4, 1)


@pytest.mark.card("Ravage")
@pytest.mark.parametrize(("rank", "again"), [("", False), (" master", True)])
def test_only_ravage_lets_a_monster_attack_with_both_actions(rank, again):
    scene = against({f"Volucrix Reaver{rank}": "A1"}, Raythen="B1")
    scene.attack("Volucrix Reaver", "Raythen")
    scene.best()
    assert scene.can_use("Skirmish") == again
