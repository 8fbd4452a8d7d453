"""A table whose overlord holds one card."""

from rules import decks
from rules.moves.play import actions, rounds
from tests.support.scene import HALL, Scene

PASS = ("gray 0", "black 0")
FAIL = ("gray 3", "black 4")
END = rounds.EndOverlord(sure=True)
HOARD = HALL.replace(". .", ". ?", 1)
"""With a search token at B1."""
SPARE = ("Blood Rage", "Dark Remedy", "Word of Pain", "Web Trap", "Reinforce", "Bloodlust")
"""In the deck of every scene, to be drawn."""


def holding(card, monsters=(), *, top=(), map=HALL, own_dice=False, **at):
    """Grisban has 5/2/3/1, Avric 2/3/4/2 and Raythen 3/2/1/5. The deck has `top` on top."""
    if map:
        at = {"Grisban": "A1", "Avric": "A2", "Raythen": "A3"} | at
    heroes = {"Grisban": "Knight", "Avric": ""}
    scene = Scene(heroes, "Raythen", monsters=monsters, map=map, own_dice=own_dice, **at)
    scene.game.campaign.decks.earned += [*SPARE]
    scene.deal(card, overlord=list(top))
    return scene


def armed(card, *args, **more):
    scene = holding(card, *args, **more)
    scene.arm(card)
    return scene


def hand(scene):
    return decks.hand(scene.table)


def discards(scene):
    return scene.game.campaign.decks.discards.get("overlord", [])


def damage(scene):
    return [scene[name].damage for name in ("Grisban", "Avric", "Raythen")]


def begin_overlords_turn(scene, *labels):
    scene.play(rounds.EndHeroes())
    return scene.play(rounds.SkipAlly(), *labels)


def end_overlords_turn(scene, *rolls, answers=()):
    scene.to_overlord()
    scene.dice.load(*rolls)
    return scene.play(END, *answers)


def open_a_door(scene, who, *labels):
    return scene.play(actions.UseDoor(scene[who].id), "Open", *labels)


def names(scene):
    return sorted(monster.name for monster in scene.game.monsters)
