"""Seeded games in which the bot shares a table with people who play at random.

`SEEDS=40 pytest tests/rules/player/test_duties.py` plays more of them, for longer.
"""

import os
from random import Random

import pytest

from rules import api, awaiting, bot_seats
from rules.engine import move_owners
from rules.player import duties, plain_moves, random_player
from rules.state.table import ALLY, OVERLORD, Player
from tests.support.bot_table import JAIN, PARTY, SYNDRAEL

SEATINGS = ([OVERLORD, SYNDRAEL], [OVERLORD, ALLY], [JAIN], [SYNDRAEL, JAIN], [JAIN, ALLY])
SEEDS = int(os.environ.get("SEEDS", 0))


def bots_move(table, seed, chance):
    """As the runner chooses. One choice in ten fails, so that a plain move must do."""
    found = duties.at(table)
    for duty in found:
        if duty.due and not chance.randrange(10):
            return duty, plain_moves.to_go_on(table, duty)[0]
        if choice := duties.choose(api.view(table, duty.api_seat(table)), duty, seed):
            return choice
    return next(((d, plain_moves.to_go_on(table, d)[0]) for d in found if d.required), None)


def persons_move(table, chance):
    waiting = api.awaited(table)
    assert awaiting.players(table, waiting), f"Nobody is called for {waiting}"
    for seat in [
        *(seat for seat in waiting.seats if seat in table.seats.taken),
        *table.seats.taken,
    ]:
        for _ in range(50):
            command = random_player.choose_move(table, seat, chance.randrange)
            if command and not move_owners.belongs_to_the_bot(table, command.move):
                assert seat in waiting.seats or waiting.reason is awaiting.Reason.ALLY
                return seat, command
    raise AssertionError(f"The bot has stopped, and no person can move: {waiting}")


@pytest.mark.parametrize("seed", range(SEEDS or 3))
def test_whenever_the_bot_stops_a_person_is_called_and_can_move(seed):
    chance, bots = Random(seed), SEATINGS[seed % len(SEATINGS)]
    roller = lambda die: chance.randrange(6)  # noqa: E731
    table = api.new_table("The Marsh Beacon", PARTY, roller)
    table.seats.bots = dict.fromkeys(bots, "easy")
    table.seats.taken = {s: Player(n, s) for n, s in enumerate(table.free_seats(), 1)}
    table.seats.defenses = dict.fromkeys(table.seats.taken, chance.choice(("use", "ask")))
    table.settings.reactions = seed % 4 != 3
    for count in range(1500 if SEEDS else 120):
        if api.awaited(table).reason is awaiting.Reason.ENCOUNTER_OVER:
            break
        lent = chance.choice(list(table.seats.taken))
        if not chance.randrange(30) and bot_seats.has_turn_to_play(table, lent):
            bot_seats.lend(table, lent)
        if made := bots_move(table, count, chance):
            api.play(table, made[0].api_seat(table), made[1], roller)
        else:
            api.play(table, *persons_move(table, chance), roller)
    assert table.game.quest.round > 1
