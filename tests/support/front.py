"""Playing a `Scene` through the engine's front, by seat."""

import random

from rules import api
from rules.api import OVERLORD
from rules.state.table import seat_of

PARTY = {"Syndrael": "Knight", "Jain": "Wildlander", "Leoric": "Runemaster", "Avric": "Disciple"}


def seat(scene, who):
    return OVERLORD if who == "overlord" else seat_of(scene[who])


def listed(scene, who, kind=object):
    """The legal moves of one kind, for a hero's seat or the overlord's."""
    commands = api.legal_moves(scene.table, seat(scene, who))
    return [command.move for command in commands if isinstance(command.move, kind)]


def play(scene, who, *moves):
    for move in moves:
        api.play(scene.table, seat(scene, who), move, scene.dice)


def seeded_table(quest, seed, party=PARTY):
    """A table at the start of a quest, with the dice and the picks for a random player."""
    chance = random.Random(seed)

    def roller(die):
        return chance.randrange(6)

    return api.new_table(quest, party, roller, shuffle_key=str(seed)), roller, chance.randrange
