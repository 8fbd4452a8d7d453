"""The lieutenants' abilities and surges."""

import pytest

from rules.cards.values import Condition, Kind
from rules.dice import Die
from rules.figures import conditions
from rules.moves.play import use_power
from rules.moves.table.homebrew import AddHomebrew
from tests.support.game import OLGA
from tests.support.scene import Scene

FAIL = ("gray 3", "black 4")
SURGE = "blue 2r2h1s"


def against(lieutenant, ally="Raythen", monsters=(), **more):
    """In Act II, with the lieutenant at A1, and the heroes out of the way unless placed."""
    places = {} if "map" in more else {"Syndrael": "L1", "Grisban": "L3", ally: "L5"}
    monsters = {lieutenant: "A1"} | dict(monsters)
    return Scene({"Syndrael": "", "Grisban": ""}, ally, monsters=monsters, act=2, **places | more)


def activating(lieutenant, **more):
    scene = against(lieutenant, **more)
    scene.start(lieutenant)
    return scene


@pytest.mark.card("Dominion", ally=True)
def test_dominion_moves_a_hero_in_sight_who_then_tests_willpower():
    scene = activating("Baron Zachareth", Raythen="E1")
    scene.dice.load("gray 0", "black 0", *FAIL)
    scene.use("Zachareth", "Dominion", "Raythen", "C1")
    assert (scene.at("Raythen"), scene.ally.conditions) == ("C1", ["immobilized"])


@pytest.mark.parametrize(
    ("lieutenant", "action"),
    [("Baron Zachareth", "Dominion"), ("Lady Eliza Farrow", "Seduce"), ("Splig", "Promotion")],
)
def test_a_lieutenant_who_fails_willpower_has_only_spent_the_action(lieutenant, action):
    scene = activating(lieutenant, monsters={"Zombie": "A2"}, Raythen="B1")
    scene.dice.load(*FAIL)
    assert "fails the Willpower test" in scene.use(lieutenant, action)
    assert (scene.at("Raythen"), scene.ally.conditions) == ("B1", [])
    assert (scene["Zombie"].kind, scene.asking, scene.game.turn.actions) == (Kind.MINION, None, 1)


@pytest.mark.card("Shadow Bolt", ally=True)
def test_shadow_bolt_is_a_ranged_attack_with_its_own_dice():
    scene = against("Baron Zachareth", Raythen="D1")
    scene.attack("Zachareth", "Raythen", using="Shadow Bolt")
    scene.best()
    assert scene.dice.rolled[:3] == [Die.BLUE, Die.RED, Die.YELLOW]
    assert scene.ally.damage == 6


def test_subdue_gives_the_wounded_a_condition_of_the_overlords_choice():
    scene = against("Baron Zachareth", Raythen="B1")
    scene.dice.load(SURGE)
    scene.attack("Zachareth", "Raythen")
    scene.surge("Subdue")
    scene.resolve("Stunned")
    assert scene.ally.conditions == ["stunned"]


@pytest.mark.card("Cry Havoc", ally=True)
def test_cry_havoc_strikes_everyone_flown_through():
    scene = activating("Belthir", map=". . . . . .", Raythen="B1", Syndrael="C1", Grisban="F1")
    scene.use("Belthir", "Cry Havoc", "E1")
    scene.best()
    assert [scene[name].damage for name in ("Raythen", "Syndrael", "Grisban")] == [6, 6, 0]
    assert (scene.at("Belthir"), scene.game.turn.actions) == ("E1", 1)


@pytest.mark.card("Sacrifice")
@pytest.mark.parametrize(("victim", "most"), [("Zombie master", 5), ("Goblin Archer", 4)])
def test_sacrifice_heals_her_by_what_an_adjacent_monster_loses_up_to_5(victim, most):
    scene = activating("Lady Eliza Farrow", monsters={victim: "B1"})
    scene["Eliza"].damage = 7
    question = scene.asked(use_power.UsePower("Eliza", "Sacrifice"), OLGA)
    assert question.choices[-1].label == str(most)
    scene.use("Eliza", "Sacrifice", str(most))
    assert (scene["Eliza"].damage, scene.game.figures[-1].damage) == (7 - most, most)


@pytest.mark.card("Seduce", ally=True)
def test_seduce_moves_and_stuns_a_hero_within_3():
    scene = activating("Lady Eliza Farrow", Raythen="D1", Syndrael="E2")
    scene.use("Eliza", "Seduce", "C1")
    assert (scene.at("Raythen"), scene.ally.conditions) == ("C1", ["stunned"])


@pytest.mark.card("Wail", ally=True)
def test_wail_costs_those_within_3_who_fail_2_fatigue():
    scene = activating("Lady Eliza Farrow", Raythen="D1", Syndrael="D2", Grisban="E1")
    scene.dice.load(*FAIL, *FAIL)
    scene.use("Eliza", "Wail")
    assert (scene["Syndrael"].fatigue, scene["Grisban"].fatigue, scene.ally.damage) == (2, 0, 2)


def test_blood_call_heals_her_by_the_damage_past_defense():
    scene = against("Lady Eliza Farrow", Raythen="B1")
    scene["Eliza"].damage = 7
    scene.dice.load(SURGE, "gray 2")
    scene.attack("Eliza", "Raythen")
    scene.surge("Blood Call")
    scene.resolve()
    assert (scene.ally.damage, scene["Eliza"].damage) == (4, 3)


@pytest.mark.card("Aftershock", ally=True)
@pytest.mark.parametrize(("at", "damage"), [("B1", 1), ("C1", 0)])
def test_aftershock_tests_an_adjacent_hero_after_the_attack(at, damage):
    scene = against("Lord Merick Farrow", Raythen=at)
    scene.attack("Raythen", "Merick")
    scene.dice.load(*FAIL)
    scene.best()
    assert scene.ally.damage == damage


@pytest.mark.card("Ignite", ally=True)
def test_ignite_costs_him_1_damage_and_strikes_every_adjacent_figure():
    scene = activating("Lord Merick Farrow", monsters={"Zombie master": "A2"}, Raythen="B1")
    scene.use("Merick", "Ignite")
    scene.best()
    assert [scene[name].damage for name in ("Merick", "Raythen", "Zombie")] == [1, 6, 6]


@pytest.mark.parametrize(("left", "conditions"), [(1, []), (2, ["doomed"])])
def test_ignite_cannot_defeat_him(left, conditions):
    scene = activating("Lord Merick Farrow", Raythen="B1")
    scene.give("Merick", *conditions)
    scene["Merick"].damage = 9 - left
    assert scene.can_use("Ignite")
    scene["Merick"].damage += 1
    assert not scene.can_use("Ignite")


def test_wither_wounds_the_ally_though_the_attack_deals_nothing():
    scene = against("Lord Merick Farrow", Raythen="B1")
    scene.dice.load("blue 6r1h1s", "red 1h", "yellow 1r1s", "gray 2")
    scene.attack("Merick", "Raythen")
    scene.surge("Wither")
    scene.resolve()
    assert scene.ally.damage == 1


@pytest.mark.card("Regeneration 1")
def test_regeneration_heals_1_as_the_overlords_turn_starts():
    scene = against("Sir Alric Farrow")
    scene["Alric"].damage = 3
    scene.to_overlord()
    assert scene["Alric"].damage == 2
    scene.start("Alric")
    assert scene["Alric"].damage == 2


SHOVE = b"""
[class.Brute]
archetype = "warrior"
[class_skill.Shove]
class = "Brute"
xp = 0
[[class_skill.Shove.powers]]
when = "own turn"
effects = [{ do = "move", who = { side = "monster", adjacent = true }, spaces = 1 }]
"""


@pytest.mark.card("Unmovable")
def test_no_heros_card_moves_the_unmovable():
    scene = against("Sir Alric Farrow", Grisban="B1")
    scene.do(AddHomebrew(SHOVE))
    scene["Grisban"].hero_class, scene["Grisban"].skills = "Brute", ["Shove"]
    assert "Unmovable" in scene.use("Grisban", "Shove")
    assert (scene.at("Alric"), scene.asking) == ("A1", None)


@pytest.mark.card("Overpower", ally=True)
@pytest.mark.parametrize(("dice", "end"), [((), ("C1", "B1", 1)), (FAIL, ("B1", "C1", 0))])
def test_overpower_trades_spaces_with_a_hero_that_he_steps_beside_if_he_passes(dice, end):
    scene = activating("Sir Alric Farrow", Raythen="C1")
    scene.use("Alric", "Overpower", "B1")
    scene.dice.load(*dice)
    scene.use("Alric", "Overpower")
    assert (scene.at("Alric"), scene.at("Raythen"), scene.ally.damage) == end


@pytest.mark.card("Not Me!")
@pytest.mark.parametrize(("dice", "damage"), [((), (0, 4)), (FAIL, (4, 0))])
def test_splig_passes_an_attack_to_an_adjacent_monster_at_his_own_range(dice, damage):
    scene = against("Splig", monsters={"Zombie master": "A1"}, Splig="B1", Raythen="E1")
    scene.dice.load(*dice)
    scene.attack("Raythen", "Splig")
    scene.best()
    assert (scene["Splig"].damage, scene["Zombie"].damage) == damage


def test_splig_alone_tests_nothing():
    scene = against("Splig", Raythen="B1")
    assert "Awareness" not in scene.attack("Raythen", "Splig")


def test_knockback_puts_the_target_within_3_of_where_it_stood():
    scene = against("Splig", Raythen="B1")
    scene.dice.load(SURGE)
    scene.attack("Splig", "Raythen")
    scene.surge("Knockback")
    scene.resolve("E1")
    assert (scene.at("Raythen"), scene.ally.damage) == ("E1", 6)


@pytest.mark.card("Promotion")
@pytest.mark.parametrize(
    ("others", "promoted"), [({}, "Zombie master"), ({"Zombie master": "H8"}, "Zombie 1")]
)
def test_promotion_makes_a_minion_a_master_within_the_groups_limit(others, promoted):
    scene = activating("Splig", monsters={"Zombie": "B1"} | others)
    before = len(scene.game.monsters)
    scene.use("Splig", "Promotion")
    assert (scene.at(promoted), len(scene.game.monsters)) == ("B1", before)


@pytest.mark.card("Ancient Curse", ally=True)
def test_ancient_curse_curses_those_within_3_who_fail():
    scene = activating("Ariad", Syndrael="D2", Raythen="D1", Grisban="E1")
    scene.dice.load("gray 0", "black 0", *FAIL)
    scene.use("Ariad", "Ancient Curse")
    names = ("Syndrael", "Grisban", "Raythen")
    assert [scene[name].conditions for name in names] == [[], [], ["cursed"]]


@pytest.mark.card("Corrupted", ally=True)
@pytest.mark.parametrize(("conditions", "yellow"), [([], 0), (["cursed"], 1)])
def test_corrupted_adds_a_yellow_die_against_a_cursed_hero(conditions, yellow):
    scene = activating("Ariad", Raythen="C1")
    scene.give("Raythen", *conditions)
    scene.attack("Ariad", "Raythen")
    assert scene.dice.rolled.count(Die.YELLOW) == yellow


@pytest.mark.card("Cursed Blast", "Corrupted", ally=True)
@pytest.mark.parametrize(("at", "dealt"), [("D1", 8), ("E1", 0)])
def test_cursed_blast_strikes_all_the_cursed_in_sight_or_falls_short_of_all(at, dealt):
    scene = activating("Ariad", Raythen=at, Syndrael="A3", Grisban="C3")
    scene.give("Raythen", "cursed")
    scene.give("Syndrael", "cursed")
    scene.use("Ariad", "Cursed Blast")
    if scene.game.quest.attack:
        scene.best()
    assert scene.dice.rolled.count(Die.YELLOW) == 2
    assert [scene[name].damage for name in ("Raythen", "Syndrael", "Grisban")] == [dealt, dealt, 0]


@pytest.mark.card("Opportunist", ally=True)
@pytest.mark.parametrize(
    ("at", "condition", "dealt"),
    [("B1", "stunned", 8), ("B1", "immobilized", 5), ("C1", "stunned", 5)],
)
def test_opportunist_gains_2_surges_for_an_adjacent_stunned_hero(at, condition, dealt):
    scene = activating("Raythen", ally="Serena", Serena=at, Grisban="A3")
    scene.give("Serena", condition)
    scene.attack("Raythen", "Grisban")
    scene.best()
    assert scene["Grisban"].damage == dealt


def test_opportunist_gains_1_surge_for_each_adjacent_immobilized_hero():
    scene = activating("Raythen", ally="Serena", Serena="B1", Grisban="A2")
    scene.give("Serena", "immobilized")
    scene.give("Grisban", "immobilized")
    scene.attack("Raythen", "Grisban")
    scene.best()
    assert scene["Grisban"].damage == 8


@pytest.mark.card("Pilfer")
def test_pilfer_needs_an_adjacent_search_token():
    scene = activating("Raythen", ally="Serena", map=". . ?")
    assert not scene.can_use("Pilfer")
    scene.put("Raythen", "B1")
    assert "top search card" in scene.use("Raythen", "Pilfer")
    assert scene.game.turn.actions == 1


@pytest.mark.card("Strong Spirit")
def test_strong_spirit_bars_only_cursed_and_diseased():
    scene = against("Serena")
    barred = {c for c in Condition if conditions.immune(scene.game, scene["Serena"], c)}
    assert barred == {"cursed", "diseased"}


@pytest.mark.card("Miasma", ally=True)
def test_miasma_costs_those_within_3_who_fail_a_damage_and_a_fatigue():
    scene = activating("Serena", Syndrael="D2", Raythen="D1", Grisban="E1")
    scene.dice.load(*FAIL, *FAIL)
    scene.use("Serena", "Miasma")
    assert (scene["Syndrael"].damage, scene["Syndrael"].fatigue) == (1, 1)
    assert (scene.ally.damage, scene["Grisban"].damage) == (2, 0)
