"""Clicking through a panel's pages and questions, on copies of a table."""

from cogs.panel.offer_types import PANEL, Page
from cogs.ui.components.button_rows import Layout
from cogs.ui.components.ids import Screen
from cogs.ui.narration import narrate
from rules import api
from rules.engine import referee
from rules.engine.referee import Command
from rules.errors import Question, Refusal
from rules.moves.play import rounds
from rules.state.table import Side
from tests.support.controls import clicks
from tests.support.game import ANN, OLGA

MOST_QUESTIONS = 8


def attempt(table, command, player=None):
    """The table after a move, and what was said. Every die shows the same face."""
    after, move = api.copy(table), command.move
    if player is None:
        for_overlord = move.side(table.game) is Side.OVERLORD
        player = OLGA if for_overlord or isinstance(move, (rounds.Hold, rounds.Resume)) else ANN
    return after, "\n".join(narrate(referee.play(after, command, player, lambda die: 3)))


def with_first_answers(table, command, player=None):
    """As `attempt`, taking the first choice of each question."""
    while True:
        try:
            return attempt(table, command, player)
        except Question as question:
            first = question.choices[0].value
            command = command.answered(question.key, [first] if question.most else first)


def commands_of(groups):
    """What every control asks for, on every page of every menu."""
    pages, found = [PANEL], []
    for page in pages:
        for asked in _asked_by(Layout.of(1, groups, home=page)):
            if isinstance(asked, Command) and asked not in found:
                found.append(asked)
            elif isinstance(asked, Page) and asked.menu and asked not in pages:
                pages.append(asked)
    return found


def _asked_by(layout):
    return [asked for alike in clicks(layout).values() for asked in alike]


def endings(table, command, wanted=(), player=None, depth=0):
    """The tables that clicks can lead to. Answers that name something `wanted` are tried first."""
    try:
        yield attempt(table, command, player)[0]
    except Refusal:
        return
    except Question as question:
        if depth < MOST_QUESTIONS:
            layout = Layout.asking(1, command, question, Screen.PLAY)
            answers = [asked for asked in _asked_by(layout) if isinstance(asked, Command)]
            answers.sort(key=lambda asked, key=question.key: asked.answers.get(key) not in wanted)
            for answered in answers:
                yield from endings(table, answered, wanted, player, depth + 1)
