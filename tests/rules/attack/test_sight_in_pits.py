"""A card that sees past figures does not see into a pit, or out of one (LOS-7)."""

import pytest

from rules.attack import legal_targets
from rules.attack.weapons import choose_weapon
from tests.support.scene import Scene


@pytest.mark.parametrize(
    ("hero", "build", "zombie", "row", "seen"),
    [
        ("Jain", "Wildlander: Eagle Eyes", "D1", ". . . . .", True),
        ("Jain", "Wildlander: Eagle Eyes", "D1", "P . . . .", False),
        ("Jain", "Wildlander: Eagle Eyes", "B1", "P . . . .", True),
        ("Seer Kel", "Runemaster", "D1", "P . . . .", False),
        ("Seer Kel", "Runemaster", "D1", ". . . P .", False),
        ("Seer Kel", "Runemaster", "B1", ". P . . .", True),
        ("Seer Kel", "Runemaster", "D1", ". P . . .", True),
    ],
)
def test_a_pit_limits_sight_whoever_is_seen_past(hero, build, zombie, row, seen):
    scene = Scene({hero: build}, monsters={"Zombie": zombie}, map=row, **{hero: "A1"})
    game, attacker, target = scene.game, scene[hero], scene["Zombie"]
    arms = choose_weapon(game, game.sheet(attacker), "")
    assert (target in legal_targets.legal(game, attacker, arms, [target])) == seen
    assert (legal_targets.objection(game, attacker, arms, target) is None) == seen
