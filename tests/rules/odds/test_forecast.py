from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec import structs

from cogs.ui.screens import cards_and_odds
from db.saves import envelope
from rules.board.model import as_space
from rules.cards.values import Condition
from rules.dice import parse_pool
from rules.odds.by_space import OddsBySpace
from rules.odds.forecast import forecast
from rules.state import Game
from tests.support.scene import Scene


def facing(monster, space, *items, hero="Syndrael", **more):
    scene = Scene({hero: ""}, monsters={monster: space}, **{hero: "B2"}, **more)
    scene.equip(hero, *items)
    return scene


def notes(*question, **more):
    return " ".join(forecast(*question, **more).notes)


def test_shadow_takes_its_surge_in_a_game_or_outside_one():
    scene = facing("Shadow Dragon", "C2", "Iron Longsword")
    for found in (
        forecast(scene.game, "Syndrael", "Shadow Dragon"),
        forecast(Game(), "Syndrael", "Shadow Dragon", using="Iron Longsword"),
        forecast(Game(), "Iron Longsword", "Shadow Dragon"),
    ):
        assert "Hit 41.7%" in cards_and_odds.odds(found).embed.description
        assert "Shadow: 1 surge to pay, or the attack misses." in found.notes


def test_a_weakened_target_has_one_shield_less_in_the_odds():
    scene = facing("Zombie", "C2", "Iron Longsword")
    usual = forecast(scene.game, "Syndrael", "Zombie").odds.dealt
    scene["Zombie"].conditions.append(Condition.WEAKENED)
    weakened = forecast(scene.game, "Syndrael", "Zombie").odds.dealt
    gained = sum(damage * (weakened.get(damage, 0) - usual.get(damage, 0)) for damage in range(20))
    # Five attacks in six hit, and half of the brown die's faces have a shield to lose.
    assert gained == Fraction(5, 6) * Fraction(1, 2)


def test_a_weakened_attacker_has_one_heart_less_in_the_odds():
    scene = facing("Zombie", "C2", "Iron Longsword")
    most = max(forecast(scene.game, "Syndrael", "Zombie").odds.dealt)
    scene.give("Syndrael", "weakened")
    assert max(forecast(scene.game, "Syndrael", "Zombie").odds.dealt) == most - 1


@pytest.mark.parametrize(("left", "needed"), [(3, 2), (2, 1), (1, 1)])
def test_a_doomed_target_falls_to_one_damage_less_but_never_to_none(left, needed):
    scene = facing("Zombie", "C2", "Iron Longsword")
    scene.give("Zombie", "doomed")
    scene["Zombie"].damage = scene.game.health_left(scene["Zombie"]) - left
    found = forecast(scene.game, "Syndrael", "Zombie")
    assert found.defeat == found.odds.at_least(needed)


def test_a_position_that_no_map_gives_is_named_unless_the_distance_settles_it():
    far, near = (forecast(Game(), "Raythen", "Shadow Dragon", steps) for steps in (None, 1))
    assert "For Shadow, I assume that Raythen is not adjacent to Shadow Dragon." in far.notes
    assert near.odds.hit < far.odds.hit == Fraction(5, 6)
    assert "For Shadow" not in " ".join(near.notes)
    assert "assume" not in notes(facing("Shadow Dragon", "F2", "Sling").game, "Syndrael", "Shadow")


def test_bare_dice_are_called_the_attacker_in_a_note():
    assert "assume that the attacker is not adjacent" in notes(Game(), "blue red", "Shadow Dragon")


def test_a_card_that_is_not_in_play_is_said_to_stand_alone():
    alone = notes(Game(), "Goblin Archer", "gray")
    assert "Cowardly: no surge can be spent. I assume that nobody else is near" in alone
    assert "I take" not in notes(Game(), "Zombie", "gray")


def test_a_weapon_that_is_only_tried_brings_its_own_text_and_not_the_held_ones():
    game = facing("Zombie", "C2", "Iron Claws", "Sun Stone").game
    assert "Blue yellow yellow green green against brown." in notes(game, "Syndrael", "Zo1")
    tried = notes(game, "Syndrael", "Zo1", using="Bearded Axe")
    assert "Blue red green against brown." in tried
    assert "Bearded Axe: +2 damage if no shield is left." in tried


def test_optional_cards_are_named_while_they_are_ready():
    scene = facing("Zombie", "C2", "Iron Longsword", "Mana Weave", "Wooden Shield")
    attacking = "Not counted: Mana Weave and ⚡ Reroll a defense die."
    assert attacking in notes(scene.game, "Syndrael", "Zo1")
    assert "Not counted: Wooden Shield." in notes(scene.game, "Zo1", "Syndrael")
    scene["Syndrael"].exhausted.append("Wooden Shield")
    assert "Not counted" not in notes(scene.game, "Zo1", "Syndrael")


@pytest.mark.parametrize("weapon", ["Bow of Bone", "Throwing Knives", "Dragontooth Hammer"])
def test_the_chance_from_a_space_is_the_odds_once_the_attacker_has_walked_there(weapon):
    scene = facing("Shadow Dragon", "E2", weapon)
    scene.start("Syndrael")
    game, hero, [dragon] = scene.game, scene["Syndrael"], scene.game.monsters
    chances, saved = OddsBySpace(game, hero), envelope.encode(game)
    for space in ("B2", "C2", "D2") if weapon != "Dragontooth Hammer" else ("D2", "D3"):
        there = envelope.decode(saved)
        there.find(hero.id).spaces, there.turn.moved = (as_space(space),), space != "B2"
        expected = forecast(there, "Syndrael", dragon.label).odds
        attack = game.sheet(hero).attack, dragon, (as_space(space),)
        assert chances.odds(*attack) == expected
        assert chances.to_wound(*attack) == expected.at_least(1)
    assert envelope.encode(game) == saved


@pytest.mark.parametrize("attacker", ["Syndrael", "Sorcerer"])
def test_the_chance_to_wound_never_rises_with_the_distance(attacker):
    """The panel relies on it, to look for the best shot from the target outward."""
    scene = facing("Sorcerer", "E2", "Bow of Bone")
    hero, sorcerer = scene["Syndrael"], scene.game.monsters[0]
    figure, target = (hero, sorcerer) if attacker == "Syndrael" else (sorcerer, hero)
    chances, weapon = OddsBySpace(scene.game, figure), scene.game.sheet(figure).attack
    outward = [chances.to_wound_at(weapon, target, distance) for distance in range(1, 16)]
    assert outward == sorted(outward, reverse=True)
    assert outward[0] > outward[-1] == 0


@pytest.mark.parametrize(
    ("monster", "space", "items", "pool", "attacks"),
    [
        ("Shadow Dragon", "C2", ["Bearded Axe"], "blue red gray", True),
        ("Zombie", "G2", ["Sling", "Scorpion Helm"], "blue yellow brown", True),
        ("Zombie", "C2", ["Iron-Bound Ring"], "blue yellow gray", False),
    ],
)
def test_every_roll_played_with_best_gives_the_odds(monster, space, items, pool, attacks):
    scene, pool = facing(monster, space, *items), parse_pool(pool)
    pair = scene["Syndrael"], scene.game.monsters[0]
    attacker, target = pair if attacks else reversed(pair)
    target.changes = structs.replace(target.changes, health=30, defense=pool[-1].value)
    scene.start(attacker.id)
    start, seen = scene.table, Counter()
    for sides in product(range(6), repeat=len(pool)):
        scene.table = start
        for die, side in zip(pool, sides, strict=True):
            scene.dice.loaded[die].append(side)
        scene.attack(attacker.id, target.id)
        scene.best()
        seen[scene[target.id].damage] += 1
    odds = forecast(start.game, attacker.label, target.label).odds
    assert odds.dealt == {damage: Fraction(ways, seen.total()) for damage, ways in seen.items()}
