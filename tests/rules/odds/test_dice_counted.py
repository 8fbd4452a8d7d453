"""The odds count the same dice that the attack then rolls."""

import pytest

from rules.attack.damage_odds import exact
from rules.dice import spell
from rules.errors import Question
from rules.moves.table.homebrew import AddHomebrew
from rules.odds.by_space import OddsBySpace
from rules.odds.forecast import forecast
from tests.support.scene import Scene


def modifier(stat, dice, amount):
    who = '{ side = "monster" }' if stat == "defense dice" else '"owner"'
    return f'{{ stat = "{stat}", dice = "{dice}", amount = {amount}, who = {who} }}'


def duel(modifier, line, **more):
    """Syndrael faces a Zombie, whose own die is brown, and has an item with the modifier."""
    hall = f". . .\n{line} A1-B1"
    scene = Scene({"Syndrael": ""}, monsters={"Zombie": "B1"}, map=hall, Syndrael="A1", **more)
    scene.do(AddHomebrew(f'[item.Charm]\nslot = "other"\nmodifiers = [{modifier}]'.encode()))
    scene.equip("Syndrael", "Iron Longsword", "Charm")
    return scene


@pytest.mark.parametrize(
    ("dice", "amount", "line", "rolled"),
    [
        ("brown", 12, "open", ("brown",) * 10),
        ("brown", 12, "elevation", (*("brown",) * 10, "black")),
        ("black", -1, "elevation", ("brown", "black")),
        ("brown", -1, "elevation", ("black",)),
    ],
)
def test_the_odds_count_the_defense_dice_that_are_rolled(dice, amount, line, rolled):
    scene = duel(modifier("defense dice", dice, amount), line)
    syndrael, zombie = scene["Syndrael"], scene["Zombie"]
    sword = scene.game.sheet(syndrael).attack
    typed = forecast(scene.game, "Syndrael", "Zombie")
    in_menu = OddsBySpace(scene.game, syndrael).odds(sword, zombie, syndrael.spaces)
    assert f"Blue red against {spell(rolled)}." in typed.notes
    assert typed.odds == in_menu
    assert typed.odds.dealt[max(typed.odds.dealt)] == best_roll_chance(sword, rolled)
    scene.attack("Syndrael", "Zombie")
    [target] = scene.game.quest.attack.targets
    assert tuple(face.die for face in target.faces) == rolled


def best_roll_chance(weapon, defense):
    """The chance of the most damage, which needs every defense die to show no shield."""
    undefended = exact(weapon, ()).dealt
    chance = undefended[max(undefended)]
    for die in defense:
        chance = chance * {"brown": 3, "black": 1}[die] / 6
    return chance


def test_players_with_their_own_dice_are_told_to_roll_at_most_ten():
    scene = duel(modifier("defense dice", "brown", 12), "open", own_dice=True)
    scene["Syndrael"].hero_class = "Knight"
    with pytest.raises(Question) as asked:
        scene.attack("Syndrael", "Zombie")
    assert f"defends with {spell(('brown',) * 10)}?" in asked.value.prompt


def test_the_odds_name_only_the_attack_dice_that_are_rolled():
    scene = duel(modifier("attack dice", "green", 30), "open")
    notes = forecast(scene.game, "Syndrael", "Zombie").notes
    scene.attack("Syndrael", "Zombie")
    rolled = [face.die for face in scene.game.quest.attack.faces]
    assert len(rolled) == 20
    assert f"{spell(rolled).capitalize()} against brown." in notes
