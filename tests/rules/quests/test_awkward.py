"""A quest that reads cleanly can be played to its end, however awkwardly it is written."""

import random

import pytest

from cogs.panel.offer_types import Page
from cogs.panel.panel import offers
from rules.engine.referee import Command, allowed
from rules.errors import Question, Refusal
from rules.moves.campaign.quest import EndQuest, StartQuest
from rules.moves.play import rounds
from rules.moves.table import party
from tests.rules.quests.test_quest_reader import mutated
from tests.support.game import ANN, Play
from tests.support.quests import EXAMPLE, read

MAX_QUESTIONS = 20
CELL = """
name = "Cell"
[[encounter]]
map = '''
E E .
E E .
'''
"""
AWKWARD = {
    "no room": """
        groups = [{ card = "Ettin", at = "C1" }, { card = "Zombie", at = "A1" }, { at = "C2" }]
        [[encounter.overlord.powers]]
        when = "round ends"
        effects = [{ do = "summon", card = "Ettin", area = "C1" }]
    """,
    "their ally, when they have none": 'ally = "theirs"',
    "tokens in one space": 'hidden = [{ at = ["C1", "C1", "C1"], faces = ["a", "b", "c"] }]',
    "a group at a token that is not there": 'groups = [{ card = "Zombie", at = "search" }]',
    "a rule about nobody": """
        [[encounter.overlord.powers]]
        when = "round ends"
        effects = [{ do = "suffer", damage = 1 }, { do = "defeat" }]
    """,
    "a rule that sets itself off": """
        [[encounter.overlord.powers]]
        when = "encounter starts"
        effects = [{ do = "suffer", who = { side = "hero" }, damage = 1 }]
        [[encounter.overlord.powers]]
        when = "suffers"
        repeatable = true
        effects = [{ do = "recover", damage = 1 }, { do = "suffer", damage = 1 }]
    """,
}


def press(play, move):
    """Each question gets its first answer."""
    command = move if isinstance(move, Command) else Command(move)
    for _ in range(MAX_QUESTIONS):
        try:
            return play.submit(command)
        except Question as question:
            first = question.choices[0].value
            command = command.answered(question.key, [first] if question.most else first)
    pytest.fail(f"{move} never stops asking")


def play_a_round(file):
    play = Play("", start=False)
    play.do(party.Assign("overlord", ANN))
    press(play, StartQuest(file=file))
    while play.game.quest.unchosen:
        shown = (offer.move for group in offers(play.table) for offer in group.offers)
        press(play, next(move for move in shown if not isinstance(move, Page)))
    for move in (rounds.EndHeroes(), rounds.SkipAlly(), rounds.EndOverlord()):
        if allowed(play.table, move):
            press(play, move)
    assert play.game.quest.winner or play.game.quest.round == 2
    press(play, EndQuest("heroes"))
    assert play.game.quest is None


@pytest.mark.parametrize("rest", AWKWARD.values(), ids=AWKWARD)
def test_an_awkward_quest_reaches_its_second_round_and_can_be_ended(rest):
    play_a_round(read(CELL + rest))


@pytest.mark.parametrize("seed", range(2))
def test_any_slip_that_the_reader_accepts_leaves_a_quest_that_can_be_played(seed):
    rng, played = random.Random(seed), 0
    for _ in range(60):
        try:
            file = read(mutated(EXAMPLE, rng))
        except Refusal:
            continue
        play_a_round(file)
        played += 1
    assert played
