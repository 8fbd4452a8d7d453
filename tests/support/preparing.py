"""Tables outside the rounds, at which the bot prepares a seat."""

import random

from rules import api
from rules.figures import gear
from rules.player import preparation
from rules.player.thinking import Thinking
from rules.state import Played
from rules.state.campaign import CampaignPhase
from rules.state.table import Player
from tests.support.front import PARTY

KNIGHT = "syndrael"
MOST_MOVES = 30


def dice(seed=0):
    chance = random.Random(seed)
    return lambda die: chance.randrange(6)


def between_quests(xp=0, winner="overlord", party=PARTY, played="The Marsh Beacon"):
    """A campaign after one quest, with every seat empty and this much XP in each."""
    table = api.table_with_party(party, dice(), "key")
    campaign = table.game.campaign
    campaign.running, campaign.phase, campaign.ally = True, CampaignPhase("shop"), "Serena"
    campaign.history, campaign.overlord_xp = [Played(played, winner)], xp
    for hero in table.game.heroes:
        hero.xp = xp
    return table


def seat_a_person(table, seat):
    """Put a person in this seat, and the bot in all the others."""
    table.seats.taken = {seat: Player(7, "Ann")}
    table.seats.bots = {other: "normal" for other in table.seat_names() if other != seat}


def give(table, hero, *items):
    for item in items:
        gear.add(table.game, item, table.game.find(hero))


def next_move(table, seat, seed=0, level="normal"):
    return preparation.prepare(Thinking(api.view(table, seat).cached(), seat, level, seed))


def prepare(table, seat):
    """Play the seat's moves until it has none, and return them."""
    moves = []
    while command := next_move(table, seat):
        api.play(table, seat, command, dice())
        moves.append(command.move)
        assert len(moves) < MOST_MOVES, moves
        if table.game.quest and table.game.quest.steps:
            break
    return moves
