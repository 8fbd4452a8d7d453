"""Tables in mid-play, each with its next move, and a way to put them in a database."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from typing import NamedTuple

from msgspec import msgpack

from cogs.runtime import whom_to_ping
from db.database import Database
from db.records import Change, History, LogLine, Record
from db.store import Store
from rules.engine import referee
from rules.engine.referee import Command
from rules.errors import Question, Refusal
from rules.moves.table import habits, settings
from rules.state.table import Table
from tests.support.discord_server import GUILD
from tests.support.game import ANN
from tests.support.random_table import QUESTS, RandomQuest, RandomTable

FACE = 3
"""The face that every die shows, so that two plays of one move agree."""
VERSION = 1_767_225_600_000


class Situation(NamedTuple):
    table: Table
    command: Command

    def played(self, player=ANN):
        """The table after the move, and what was told."""
        after = copy_of(self.table)
        return after, referee.play(after, self.command, player, lambda die: FACE)

    def news(self, player=ANN):
        """The notices and the call that follow the move."""
        after, events = self.played(player)
        return whom_to_ping.news(
            whom_to_ping.Waiting.at(self.table), after, self.command.move, player.id, events
        )


def copy_of(table):
    return msgpack.decode(msgpack.encode(table), type=Table)


class _Watched:
    """Notes each move that is accepted. Ann holds every seat."""

    latest = None

    def submit(self, command, by=ANN):
        before = self.table
        events = super().submit(command, by)
        self.latest = Situation(before, command)
        return events


class _Table(_Watched, RandomTable):
    pass


class _Quest(_Watched, RandomQuest):
    pass


def at_random(seed, moves=80):
    """One seeded game with the bot's decks. Every third plays a quest, and half wait for cards."""
    if seed % 3:
        play = _Table(seed, dealing=True)
    else:
        play = _Quest(seed, QUESTS[seed // 3 % len(QUESTS)])
        play.do(settings.ChangeSettings(cards="bot"))
    for hero in play.game.heroes if seed % 2 else ():
        for skill in hero.skills:
            with suppress(Refusal):
                play.do(habits.SetHabit(hero.id, skill, "wait"))
    for _ in range(moves):
        if play.game.quest is None or play.game.quest.winner:
            return
        play.press_any()
        try:
            play.latest.played()
        except (Question, Refusal):
            continue  # Its answers were to other dice.
        yield play.latest


async def store(path, tables):
    """Put each table in the channel that is its key."""
    database, interactions = await Database.open(path), count(1)
    try:
        for channel, table in tables.items():
            line = LogLine(1, VERSION, ANN.name, "The game so far.", undone=False)
            change = Change(GUILD, next(interactions), line, [], undoable=True, rolled=False)
            await Store(database).commit_move(Record(channel, table, History(), VERSION), change)
    finally:
        await database.close()


class _Reader:
    """Stands in for the database, which a running bot has locked."""

    def __init__(self, path):
        self.path = path

    async def read(self, sql, *parameters):
        return rows(self.path, sql, *parameters)


def rows(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql, parameters).fetchall()


async def load(path, channel):
    return await Store(_Reader(path)).load(channel)
