"""Clicks and form submissions: each either plays a move or opens a page."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord
from discord import InteractionType
from discord.ext import commands

from cogs.runtime.dispatcher import Dispatcher, player_of
from cogs.runtime.reply import Audience, Reply
from cogs.ui import forms, ids, messages, released_ids
from cogs.ui.forms import Entered, Form
from cogs.ui.ids import Screen
from cogs.ui.messages import Message
from db.records import Record
from rules.errors import Refusal
from rules.moves.base import Move
from rules.offers.model import PANEL, Page
from rules.referee import Command
from rules.state.table import Player


class Visit(NamedTuple):
    """A player opening a page."""

    record: Record
    player: Player
    page: Page
    entered: Entered | None = None
    """What the page's form was submitted with; None when the page is first opened."""

    def text(self, field: str) -> str:
        return " ".join((self.entered or {}).get(field, ()))


Outcome = Message | Form | Move | Command
"""A message to show privately, a form to fill in, or a move to play."""
Look = Callable[[Visit], Outcome | Awaitable[Outcome]]


class Clicks(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.pages: dict[str, Look] = {}

    async def visit(self, interaction: discord.Interaction, page: Page) -> None:
        """Answer a command with a page."""
        async with Reply(interaction, self.dispatcher.drafts) as reply:
            await self._open(reply, page, Screen.PLAY)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        async with Reply(interaction, self.dispatcher.drafts) as reply:
            data: dict[str, Any] = dict(interaction.data or {})
            screen, version, asked = await self._read(interaction, data)
            if isinstance(asked, Command):
                await self.dispatcher.make(reply, asked, screen, version)
            elif asked and asked.name == PANEL.name:
                await self._redraw(reply, asked, screen)
            elif asked and asked.name in self.pages:
                submitted = interaction.type is InteractionType.modal_submit
                await self._open(reply, asked, screen, forms.entered(data) if submitted else None)
            else:
                record = await self.dispatcher.load(interaction)
                await self.dispatcher.outdated(reply, record, screen)

    async def _read(self, interaction: discord.Interaction, data: dict[str, Any]) -> ids.Click:
        assert interaction.channel_id
        custom_id, values = data["custom_id"], data.get("values") or []
        if not custom_id.startswith(ids.PREFIX):
            table = (await self.dispatcher.load(interaction)).table
            return released_ids.read(custom_id, values, table, player_of(interaction.user))
        key = ids.draft_key(custom_id, values)
        draft = await self.dispatcher.drafts.find(interaction.channel_id, key) if key else None
        return ids.read(custom_id, values, draft)

    async def _redraw(self, reply: Reply, page: Page, screen: Screen) -> None:
        """Go back from a question, or turn a menu's page. An onlooker turns pages privately."""
        record = await self.dispatcher.load(reply.interaction)
        playing = record.table.seated(reply.interaction.user.id) or record.table.unclaimed
        if not (playing or page.menu):
            raise Refusal("Only seated players can withdraw a question.")
        panel = await messages.panel(record, reply.earlier, screen, home=page)
        await reply.send(panel, Audience.SAME if playing else Audience.AUTHOR)

    async def _open(
        self, reply: Reply, page: Page, screen: Screen, entered: Entered | None = None
    ) -> None:
        record = await self.dispatcher.load(reply.interaction)
        shown = self.pages[page.name](
            Visit(record, player_of(reply.interaction.user), page, entered)
        )
        outcome = await shown if inspect.isawaitable(shown) else shown
        if isinstance(outcome, Message):
            await reply.send(outcome, Audience.AUTHOR)
        elif isinstance(outcome, Form):
            await reply.open_form(outcome, page, ids.Maker(screen, record.version))
        else:
            command = outcome if isinstance(outcome, Command) else Command(outcome)
            await self.dispatcher.make(reply, command, screen)
