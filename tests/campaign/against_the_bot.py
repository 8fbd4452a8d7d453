"""The scripted players on one side, and the bot on the other.

The script plays as it does in a campaign, from the panels. Each game is one quest with a new party.
"""

import asyncio
import random
from collections import deque
from unittest import mock

from arena.games import play_out
from cogs.ui import messages
from rules import api
from rules.moves.campaign.quest import StartQuest
from rules.player.arena.lineups import Lineup, choose_size_and_ally
from rules.player.arena.match import Match, Strategy
from rules.player.random_player import MovePlayed, Stalled
from tests.campaign.campaign import Campaign
from tests.campaign.encounter import Encounter
from tests.campaign.shortcut import Shortcut, no_pictures

MOST_CLICKS_FOR_A_MOVE = 200


class OneSidedChannel(Shortcut):
    """A channel in which the script cannot move for the bot's side. It audits nothing."""

    def __init__(self, seed):
        super().__init__(seed)
        self.auditor.checks = []
        self.only_user, self.played = None, deque()

    async def press(self, user, on, *controls):
        return await super().press(self.only_user or user, on, *controls)

    async def submit(self, user, fields):
        return await super().submit(self.only_user or user, fields)

    def referee(self, table, command, user):
        events = super().referee(table, command, user)
        seat = next((seat for seat, player in table.seats.taken.items() if player == user), None)
        self.played.append(MovePlayed(seat, command, events))
        return events


class EncounterWithoutAHand(Encounter):
    """For scripted heroes, who leave the overlord's hand to the bot."""

    def _hand_is_due(self, panel):
        return False


class ScriptedMatch(Match):
    def __init__(self, campaign, run, bots_side, level, seed):
        self.channel, self.players, self.run = campaign.channel, campaign.players, run
        strategies = {} if bots_side == "nobody" else {bots_side: Strategy(level)}
        pick = random.Random(f"choices {seed}").randrange
        super().__init__(self.channel.table, strategies, self.channel.roll, pick)
        self.channel.played.clear()
        for seat in filter(self.has_strategy, self.table.seat_names()):
            del self.table.seats.taken[seat]
            self.table.seats.bots[seat] = level
        users = {"heroes": self.channel.overlord, "overlord": self.channel.heroes}
        self.channel.only_user = users.get(bots_side)
        self.encounters, self.untold = {}, []

    def _play(self, seat, move):
        played = super()._play(seat, move)
        self.untold = played.events
        return played

    def play_next(self):
        if not self.channel.played:
            offered = self.seats_offered_a_card()
            if all(map(self.has_strategy, offered)) and (played := super().play_next()):
                return played
            self.run(self._click_until_a_move())
        return self.channel.played.popleft()

    async def _click_until_a_move(self):
        channel, game = self.channel, self.table.game
        if self.untold is not None:
            # The script would have read these places as each move was told.
            standing = (figure for figure in game.figures if figure.spaces)
            party = (figure for figure in standing if figure.name in self.players.tactics.party)
            self.players.tactics.places |= {figure.name: str(figure.spaces[0]) for figure in party}
            await channel.tell(self.untold)
            self.untold = None
        kind = EncounterWithoutAHand if "overlord" in self.strategies else Encounter
        encounter = self.encounters.setdefault(game.quest.encounter, kind(self.players, whims=0))
        for _ in range(MOST_CLICKS_FOR_A_MOVE):
            await encounter.step()
            if channel.played:
                self.table = channel.table
                return
        raise Stalled(f"The script found no move on “{channel.panel.title}”.")


async def _run_at_once(_game, job):
    return job()


def play_game(quest, bots_side, level, logged, seed):
    size, ally = choose_size_and_ally(quest, seed)
    channel = OneSidedChannel(seed)
    campaign = Campaign(channel, seed, ally, whims=0, calm=0)
    no_threads = mock.patch.object(messages, "run_in_thread", _run_at_once)
    with no_pictures(), no_threads, asyncio.Runner() as runner:
        run = runner.get_loop().run_until_complete
        run(campaign.set_up(size))
        api.play(channel.table, api.OVERLORD, StartQuest(ally=ally, file=quest), channel.roll)
        party = {hero.name: hero.hero_class for hero in channel.table.game.heroes}
        match = ScriptedMatch(campaign, run, bots_side, level, seed)
        return play_out(match, Lineup(party, ally), seed, logged)
