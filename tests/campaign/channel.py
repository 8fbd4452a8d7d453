"""The players' Discord: what it shows them, and their clicks. An auditor sees every exchange."""

import logging
import random
import tempfile
from contextlib import asynccontextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import simcord
from simcord.results import ResponseMessage

from cogs.client import AllyBot
from cogs.runtime import commit_move
from cogs.runtime.bot import commit
from cogs.runtime.sending.pacing import UNPACED
from cogs.ui.components import ids
from rules import api
from rules.engine.referee import Command
from tests.campaign import screen
from tests.campaign.auditor import Auditor, Exchange, Played
from tests.support.quick_disk import quick_disk
from tests.support.server import Server


class SeededServer(Server):
    def __init__(self, path, seed):
        self.random = random.Random(f"dice {seed}")
        super().__init__(path)

    def new_bot(self):
        return AllyBot(self.path, lambda die: self.random.randrange(6), UNPACED)


class MoveRecorder:
    """Keeps the table as each move leaves it, wherever the bot has a seat or is lent one."""

    def __init__(self):
        self.played, self._bots_side = [], None
        self._log_move, self._play = commit_move.log_move, commit.play

    def take(self):
        played, self.played = tuple(self.played), []
        return played

    async def play(self, roller, table, seat, command):
        self._bots_side = "overlord" if seat == api.OVERLORD else "heroes"
        return await self._play(roller, table, seat, command)

    def log_move(self, record, before, move, author, *told):
        logged = self._log_move(record, before, move, author, *told)
        side = self._bots_side if author == commit.AUTHOR else None
        if record.table.seats.bots or record.table.seats.lent or side:
            self.played.append(Played(move, api.copy(record.table), logged[0].text, side))
        return logged


class Channel:
    def __init__(self, server, recorder):
        self.server, self.room, self._recorder = server, server.room, recorder
        self.heroes, self.overlord, self.onlooker = server.ann, server.olga, server.sam
        self.more_heroes = [server.member(name) for name in ("Bea", "Cal", "Dev")]
        """For a table at which each hero has a player of their own."""
        self.auditor = Auditor(self.overlord.id)
        self.errors = BufferingHandler(capacity=10**6)
        self.errors.setLevel(logging.ERROR)
        self.readers = []
        """Each is called with every public message, as it appears or changes."""
        self._seen, self._panels, self._last, self._version = {}, {}, None, 0

    @property
    def panel(self):
        """The latest public message that has controls."""
        return self._panels[max(self._panels)] if self._panels else None

    @property
    def form(self):
        """The form that the last click opened."""
        return self._last.modal

    async def slash(self, user, command, **options):
        return await self._after(user, await user.slash(self.room.channel, command, **options))

    async def press(self, user, on, *controls):
        custom_id, values = controls[0].custom_id, [c.value for c in controls if c.value]
        move = await self._move(custom_id, values)
        message = ResponseMessage(self.server.env, on.message)
        if values:
            result = await user.select(message, values, custom_id=custom_id)
        else:
            result = await user.click(message, custom_id=custom_id)
        return await self._after(user, result, controls, on, move)

    async def submit(self, user, fields):
        return await self._after(user, await user.submit_modal(self._last, fields))

    async def download(self):
        """The file in the last answer."""
        return await self._last.response.attachments[0].read()

    async def restart(self):
        await self.server.restart()
        self.auditor.tally["restarts"] += 1

    @property
    def _dispatcher(self):
        return self.server.bot.get_cog("Dispatcher")

    async def _move(self, custom_id, values):
        key = ids.draft_key(custom_id, values)
        draft = await self._dispatcher.drafts.find(self.room.channel.id, key) if key else None
        asked = ids.read(custom_id, values, draft).asked
        return asked.move if isinstance(asked, Command) else None

    async def _after(self, user, result, pressed=(), on=None, move=None):
        known = set(self._seen)
        self._last, shown = result, self._changes()
        pinged = {}
        for new in (each for each in shown if each.message.id not in known and not each.reader):
            for mentioned in new.message.mention_user_ids:
                pinged.setdefault(mentioned, []).append(new)
        direct = result.response and result.response.id
        answer = next((each for each in shown if each.message.id == direct), None)
        after = result.modal, self.panel, *await self._stored(), tuple(self._errors(result))
        exchange = Exchange(user.id, pressed, on, move, answer, shown, *after, pinged)
        if played := self._recorder.take():
            told = "\n".join(each.told for each in played)
            exchange = exchange._replace(played=played, told=told)
        self.auditor.check(exchange)
        return answer

    async def _stored(self):
        """The table, its new line of the log if it has one, and where its quest began."""
        store, channel = self._dispatcher.store, self.room.channel.id
        record = await store.load(channel)
        moved, self._version = record.version != self._version, record.version
        lines = await store.log(channel, record.history.line, 1) if moved else []
        return record.table, "".join(line.text for line in lines), record.history.quest_began

    def _errors(self, result):
        if not result.acknowledged:
            yield "the interaction was never answered."
        yield from map(self.errors.format, self.errors.buffer)
        yield from map(repr, self.server.env.errors)

    def _changes(self):
        """simcord's own history builds every message anew, which is too slow for a campaign."""
        changed, retired = [], set()
        for message in self.server.env.backend.messages.get(self.room.channel.id, {}).values():
            looks = message.content, message.embeds, message.components
            if (before := self._seen.get(message.id)) != looks:
                if before and before[:2] == looks[:2] and not message.components:
                    retired.add(message.id)  # It only lost its buttons, and shows nothing new.
                self._seen[message.id] = looks
                changed.append(screen.read(message))
        for shown in (each for each in changed if each.reader is None):
            self._panels.pop(shown.message.id, None)
            if shown.controls:
                self._panels[shown.message.id] = shown
            for reader in self.readers:
                reader(shown)
        return [each for each in changed if each.message.id not in retired]


@asynccontextmanager
async def opened(seed):
    """A channel of the real bot, whose dice and shuffles follow from the seed."""
    keys = SimpleNamespace(token_hex=lambda _: f"shuffles {seed}")
    with (
        tempfile.TemporaryDirectory() as folder,
        quick_disk(),
        mock.patch.object(commit_move, "secrets", keys),
    ):
        server = SeededServer(Path(folder, "allybot.db"), seed)
        env = simcord.Env(server.bot, shard_count=1, settle_timeout=60)
        await env.start()
        try:
            await server.open(env)
            channel = Channel(server, recorder := MoveRecorder())
            with (
                mock.patch.object(logging.root, "handlers", [channel.errors]),
                mock.patch.object(commit_move, "log_move", recorder.log_move),
                mock.patch.object(commit, "play", recorder.play),
            ):
                yield channel
        finally:
            await server.bot.close()
            await env.shutdown()
