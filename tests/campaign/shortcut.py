"""A channel with no Discord, database or pictures, for the many games that a win rate needs.

The panels, pages and rules are the bot's own. It has no undo, import or restart.
"""

import random
from types import SimpleNamespace
from unittest import mock

from cogs.client import COMMAND_COGS
from cogs.panel.offer_types import PANEL, Page
from cogs.runtime.clicks import PageRequest, VersionedCommand
from cogs.ui import messages, narration
from cogs.ui.components import ids
from cogs.ui.components.forms import Form, Modal
from cogs.ui.messages import Message
from db.records import History, Record
from rules import api
from rules.engine import referee
from rules.engine.referee import Command
from rules.errors import Question, Refusal
from rules.secrets import view
from rules.state.table import Player, Seats, Table
from tests.campaign import screen
from tests.campaign.auditor import Auditor, Exchange


def _unillustrated(message, *_):
    return message


def no_pictures():
    return mock.patch.object(Message, "illustrated", _unillustrated)


class Shortcut:
    heroes, overlord = Player(1, "Ann"), Player(2, "Olga")
    more_heroes = Player(3, "Bea"), Player(4, "Cal"), Player(5, "Dev")

    def __init__(self, seed):
        self.dice = random.Random(f"dice {seed}")
        self.table = Table(seats=Seats(key=f"shuffles {seed}"))
        self.auditor, self.readers = Auditor(self.overlord.id), []
        self.panel = self.form = self._asked = None
        clicks = mock.Mock(pages={})
        for subject in COMMAND_COGS:
            subject(clicks)
        self.pages = clicks.pages

    async def slash(self, user, command):
        assert command == "setup"
        return self._show(await messages.panel(self._record(view.public(self.table))))

    async def press(self, user, on, *controls):
        custom_id, values = controls[0].custom_id, [c.value for c in controls if c.value]
        draft = on.message.drafts.get(ids.draft_key(custom_id, values))
        self._asked = ids.read(custom_id, values, draft).asked
        return await self._answer(user, controls, on)

    async def submit(self, user, fields):
        return await self._answer(user, (), None, fields)

    async def _answer(self, user, pressed, on, entered=None):
        self.form, self._told, asked = None, "", self._asked
        private = bool(on and on.reader)
        try:
            if isinstance(asked, Page):
                answer = await self._open(user, asked, entered, private)
            else:
                answer = await self._play(user, asked, private)
        except Refusal as refusal:
            answer = self._show(messages.notice(refusal.text), user.id)
        move, shown = asked.move if isinstance(asked, Command) else None, [answer] if answer else []
        after = self.form, self.panel, self.table, self._told
        self.auditor.check(Exchange(user.id, pressed, on, move, answer, shown, *after))
        return answer

    async def _open(self, user, page, entered, private):
        if page.name == PANEL.name:
            panel = await messages.panel(self._record(view.public(self.table)), home=page)
            return self._show(panel, user.id if private else None)
        record = self._record(view.seen_by(self.table, user.id))
        outcome = self.pages[page.name](PageRequest(record, user, page, entered))
        outcome = await outcome if hasattr(outcome, "__await__") else outcome
        if isinstance(outcome, Form):
            self.form = {"components": Modal(outcome, "form").to_components()}
            return None
        if isinstance(outcome, Message):
            return self._show(outcome, user.id)
        outcome = outcome.command if isinstance(outcome, VersionedCommand) else outcome
        command = outcome if isinstance(outcome, Command) else Command(outcome)
        return await self._play(user, command, private)

    async def _play(self, user, command, private):
        table = api.copy(self.table)
        try:
            events = self.referee(table, command, user)
        except Question as question:
            record = self._record(view.public(self.table))
            asked = await messages.question(record, command, question, "", ids.Screen.PLAY)
            private = private or isinstance(question, view.PrivateQuestion)
            return self._show(asked, user.id if private else None)
        self.table = table
        if command.move.SECRET:
            return None
        return await self.tell(events)

    def roll(self, _die):
        return self.dice.randrange(6)

    def referee(self, table, command, user):
        return referee.play(table, command, user, self.roll)

    async def tell(self, events):
        self._told = "\n".join(narration.narrate(events)) or "Nothing changes."
        return self._show(await messages.panel(self._record(view.public(self.table)), self._told))

    def _record(self, table):
        return Record(0, table, History())

    def _show(self, message, reader=None):
        layout = message.view
        embeds = [embed.to_dict() for embed in (message.embed, message.below) if embed]
        shown = screen.Screen(
            SimpleNamespace(drafts=layout.ids.drafts if layout else {}),
            message.content,
            screen.text_of(embeds),
            screen.controls(layout.to_components() if layout else ()),
            reader,
        )
        if reader is None:
            self.panel = shown
            for read in self.readers:
                read(shown)
        return shown
