"""Choosing a table's next move in the background, while the move before it is being stored."""

import asyncio
import logging
from collections import Counter

from cogs.runtime.bot.thinkers import Thinker
from rules import api
from rules.player.duties import Choice, Duty
from rules.state import Game
from rules.state.table import Table

log = logging.getLogger(__name__)

MOST_MOVES_IN_A_TURN = 100
"""After this many moves with no figure's turn ending, the bot only passes and ends that turn."""


class Chooser:
    """Chooses the bot's moves at one table, one at a time, until people are next."""

    def __init__(self, thinker: Thinker, channel: int) -> None:
        self._thinker, self._channel = thinker, channel
        self._moves_by_turn = Counter[object]()
        self._choosing: asyncio.Task[Choice | None] | None = None

    async def start(self, table: Table, duties: list[Duty], seed: int) -> None:
        """Begin to choose a move. The table must not change until `choice` has returned."""
        self._moves_by_turn[turn := _turn_key(table.game)] += 1
        in_circles = self._moves_by_turn[turn] > MOST_MOVES_IN_A_TURN
        self._choosing = asyncio.create_task(self._choose(table, duties, seed, in_circles))
        await asyncio.sleep(0)  # So that a worker has the question before the caller goes on.

    async def choice(self) -> Choice | None:
        """Wait for the move that was begun last. None if the bot has nothing to do."""
        assert self._choosing
        return await self._choosing

    async def __aenter__(self) -> "Chooser":
        return self

    async def __aexit__(self, error: type[BaseException] | None, *_: object) -> None:
        """Wait for an unfinished choice. Cancelling it kills a worker, so only a stop does."""
        if self._choosing:
            if error is asyncio.CancelledError:
                self._choosing.cancel()
            await asyncio.gather(self._choosing, return_exceptions=True)

    async def _choose(
        self, table: Table, duties: list[Duty], seed: int, in_circles: bool
    ) -> Choice | None:
        """Choose for the first duty that has a move."""
        if in_circles:
            log.warning("The bot is going round in circles in channel %s", self._channel)
            return next((Choice(duty, None) for duty in duties if duty.due), None)
        for duty in duties:
            view = api.view(table, duty.api_seat(table))
            try:
                if choice := await self._thinker.choose(view, duty, seed):
                    return choice
            except Exception:
                log.exception("The bot failed to choose a move in channel %s", self._channel)
                if duty.due:
                    return Choice(duty, None)
        return next((Choice(duty, None) for duty in duties if duty.required), None)


def _turn_key(game: Game) -> object:
    """A value that changes whenever a figure's turn ends."""
    quest = game.quest
    return quest and (quest.round, quest.phase, sum(figure.acted for figure in game.figures))
