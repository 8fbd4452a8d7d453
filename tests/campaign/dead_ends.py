"""No panel is a dead end: what it offers can be done, and play gets somewhere."""

import re

from cogs.runtime.dispatcher import OUTDATED
from cogs.ui.messages import LOCK

WRONG_SEAT = re.compile("move to make|That is secret|is holding the turn|on the other side")
PATIENCE = 600
"""Interactions in one round, or between two quests."""


class DeadEnds:
    def __init__(self):
        self.stage, self.spent = None, 0
        self.turned_away = {}

    def __call__(self, exchange):
        if exchange.told:
            self.turned_away.clear()
        if exchange.panel is None:
            yield "Dead end: the channel has no buttons."
        yield from self._progress(exchange.table.game)
        if exchange.move and exchange.answer and exchange.answer.reader and not exchange.on.reader:
            yield from self._refusal(exchange)

    def _progress(self, game):
        quest = game.quest
        stage = len(game.campaign.history), quest and (quest.encounter, quest.round)
        self.spent = self.spent + 1 if stage == self.stage else 0
        self.stage = stage
        if self.spent > PATIENCE:
            yield f"Dead end: no progress in {PATIENCE} interactions."

    def _refusal(self, exchange):
        """A private answer to a public move is a question, a secret or a refusal."""
        answer, control = exchange.answer, exchange.pressed[0]
        if answer.content == OUTDATED:
            yield f"Dead end: “{control.label}” is on the latest panel, but out of date."
        elif "is holding the turn" in answer.content and exchange.on.find("Resume "):
            return
        elif WRONG_SEAT.search(answer.content):
            if self.turned_away.setdefault(control, exchange.user) != exchange.user:
                yield f"Dead end: “{control.label}” is for neither side."
        elif not (answer.is_question or answer.content.startswith(LOCK)):
            yield f"Dead end: “{control.label}” was offered, then refused: {answer.content}"
