"""A quest under way, with some of its seats held by the bot."""

import asyncio
import re

from cogs.runtime.bot.thinkers import Thinker
from db.records import Change, History, LogLine, Record
from rules import api
from rules.moves.campaign.travel import SkipTravel
from rules.player import bot_player
from rules.state.table import OVERLORD, Player
from tests.support.dice import LoadedDice

PARTY = {"Syndrael": "Knight", "Jain": "Thief"}
SYNDRAEL, JAIN = "syndrael", "jainfairwood"


def table_with(bots, people):
    """The Marsh Beacon at the heroes' first turn. `people` maps seats to players."""
    dice = LoadedDice()
    table = api.new_table("The Marsh Beacon", PARTY, dice, shuffle_key="key")
    assert list(table.seat_names()) == [SYNDRAEL, JAIN, OVERLORD]
    while table.game.quest.unchosen:
        api.play(table, OVERLORD, bot_player.choose_move(table, OVERLORD, "easy", 0), dice)
    if api.is_legal(table, SYNDRAEL, SkipTravel()):
        api.play(table, SYNDRAEL, SkipTravel(), dice)
    table.seats.bots, table.seats.taken = dict.fromkeys(bots, "normal"), people
    return table


async def seat(room, bots=(OVERLORD,), **people):
    """Store such a table in the room. Ann has the heroes' other seats, and Olga the overlord's."""
    server = room.server
    members = {SYNDRAEL: server.ann, JAIN: server.ann, OVERLORD: server.olga} | people
    names = {server.ann: "Ann", server.olga: "Olga", server.sam: "Sam"}
    taken = {s: Player(m.id, names[m]) for s, m in members.items() if s not in bots}
    await put(room, table_with(bots, taken))
    return room


async def put(room, table):
    line = LogLine(1, 1, "Ann", "The game so far.", undone=False)
    change = Change(room.server.guild.id, None, line, [], undoable=True, rolled=False)
    await store_of(room).commit_move(Record(room.channel.id, table, History(), 1), change)


def store_of(room):
    return room.server.bot.get_cog("Dispatcher").store


async def log_of(room):
    return await store_of(room).log(room.channel.id, 10_000, 10_000)


async def end_the_heroes_turn(room):
    await room.slash("ally skip")
    return await room.slash("turn end", who="heroes")


async def bot_lines(room):
    return [line for line in await log_of(room) if line.player == "The bot"]


async def round_of(room):
    quest = (await room.game()).quest
    return quest.round, quest.phase.value


def pinged(message):
    return re.findall(r"<@(\d+)>", message.content)


class Pause:
    """Stops the bot while it thinks about its move of this number, until `go_on`."""

    def __init__(self, room, monkeypatch, at):
        self.room, self.calls, self.released = room, 0, asyncio.Event()
        choose = Thinker.choose

        async def paused(thinker, *question):
            choice = await choose(thinker, *question)
            self.calls += 1
            if self.calls == at:
                await room.server.env.external_wait(self.released.wait(), reason="thinking")
            return choice

        monkeypatch.setattr(Thinker, "choose", paused)

    async def go_on(self):
        self.released.set()
        await self.room.server.env.settle()
