"""A card that sees past figures counts for the range, the odds and the further targets too."""

import pytest

from rules.attack import legal_targets
from rules.attack.weapons import choose_weapon
from rules.cards.schema.power_types import Modifier
from rules.cards.vocabulary import Stat
from rules.odds.by_space import OddsBySpace
from rules.state.attack import GrantedModifier
from rules.state.steps import Scope
from tests.support.scene import Scene

ROOM = "\n".join([". . . . . . ."] * 6)
RANGES = pytest.mark.parametrize(
    ("hero", "build", "needed"),
    [
        ("Jain", "Wildlander: Eagle Eyes", 3),
        ("Seer Kel", "Runemaster", 3),
        ("Jain", "Wildlander", 4),
    ],
)


def partly_hidden_dragon(hero, build):
    """Three friends hide the dragon's nearest spaces, which are 3 away from the hero."""
    heroes = {hero: build, "Syndrael": "Knight", "Grisban": "Berserker"}
    at = {hero: "C6", "Syndrael": "D4", "Grisban": "D5", "Serena": "E5"}
    return Scene(heroes, "Serena", monsters={"Shadow Dragon": "E1"}, map=ROOM, **at)


@RANGES
def test_the_range_is_to_the_nearest_space_that_the_attacker_sees(hero, build, needed):
    scene = partly_hidden_dragon(hero, build)
    scene.attack(hero, "Shadow Dragon")
    assert scene.game.quest.attack.distance == needed


@RANGES
def test_the_odds_are_for_the_nearest_space_that_the_attacker_sees(hero, build, needed):
    scene = partly_hidden_dragon(hero, build)
    attacker, dragon = scene[hero], scene["Shadow Dragon"]
    weapon, chances = scene.game.sheet(attacker).attack, OddsBySpace(scene.game, attacker)
    by_distance = {steps: chances.at_distance(weapon, dragon, steps) for steps in (3, 4)}
    assert by_distance[3] != by_distance[4]
    assert chances.odds(weapon, dragon, attacker.spaces) == by_distance[needed]


@pytest.mark.parametrize("sees_past", [True, False])
def test_a_further_target_is_offered_if_the_attacker_sees_past_the_first(sees_past):
    monsters, row = {"Zombie": "C1", "Goblin Archer": "E1"}, ". . . . ."
    scene = Scene({"Jain": "Thief"}, "Serena: Holy Hammer", monsters=monsters, map=row, Serena="A1")
    game, serena, goblin = scene.game, scene["Serena"], scene["Goblin Archer"]
    arms = choose_weapon(game, game.sheet(serena), "Holy Hammer")
    if sees_past:
        scope = Scope("Keen Sight", serena.side, {"owner": [serena.id]})
        arms = arms._replace(granted=[GrantedModifier(Modifier(stat=Stat.SEES_PAST), scope)])
    offered = legal_targets.legal_extras(game, serena, arms, scene["Zombie"], [goblin])
    assert (goblin in offered) == sees_past
