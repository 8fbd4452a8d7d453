"""Answering one interaction, within Discord's three seconds."""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto
from types import TracebackType
from typing import Protocol, Self, runtime_checkable

import aiohttp
import discord
from discord.ext import commands

from cogs.runtime.failures import Code
from cogs.ui import ids, messages, refusals
from cogs.ui.forms import Form, Modal
from cogs.ui.messages import Message
from db.database import StorageError
from db.drafts import LASTING, Drafts
from db.records import Record
from rules.errors import Refusal
from rules.offers.model import Page

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Everything that a call to Discord can fail with."""


def _already_answered(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == Code.ALREADY_ANSWERED


@runtime_checkable
class _Tables(Protocol):
    """The dispatcher, which cannot be imported here because it makes replies."""

    async def load(self, interaction: discord.Interaction) -> Record: ...


class Audience(Enum):
    TABLE = auto()
    AUTHOR = auto()
    SAME = auto()
    """Whoever could see the clicked message; for a command, the table."""


class Reply:
    """Answers directly, since deferring costs a round trip, but defers if time is running out.

    As a context manager, it is also where every error becomes a private message.
    """

    def __init__(self, interaction: discord.Interaction, drafts: Drafts | None = None) -> None:
        self.interaction, self._drafts = interaction, drafts
        self.clicked = interaction.message
        self.saved = False
        self.sent: int | None = None
        """The message that holds the answer, once it has arrived."""
        self._deferring: asyncio.Task[bool] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self._watchdog.cancel()
        if not isinstance(error, Exception):
            return False
        outcome = "Your move is saved: see /status." if self.saved else "Nothing was changed."
        if isinstance(error, Refusal):
            await self.send(await self._refusal(error), Audience.AUTHOR)
            return True
        if isinstance(error, StorageError):
            log.warning("The database failed: %s", error)
            text = f"I cannot use my database ({error}). {outcome} Try again, or tell my host."
        else:
            log.error("An interaction failed", exc_info=error)
            text = f"Something went wrong on my side. {outcome}"
        await self.send(messages.notice(text), Audience.AUTHOR)
        return True

    async def _refusal(self, refused: Refusal) -> Message:
        """With buttons if the table can be read, and in any case with its text."""
        bot = self.interaction.client
        tables = bot.get_cog("Dispatcher") if isinstance(bot, commands.AutoShardedBot) else None
        if isinstance(tables, _Tables):
            with suppress(Refusal, StorageError):
                record = await tables.load(self.interaction)
                return refusals.refusal(record, None, refused, self.interaction.user.id)
        return messages.notice(refused.text)

    @property
    def earlier(self) -> str:
        """What the clicked message has told the table so far."""
        return self.clicked.content if self.clicked and not self.clicked.flags.ephemeral else ""

    def count_from(self, arrival: float) -> None:
        """The interaction may have been waiting since then, by the loop's clock."""
        due = arrival + DEFER_AFTER
        if due < self._watchdog.when() and not self._deferring:
            self._watchdog.cancel()
            self._watchdog = asyncio.get_running_loop().call_at(due, self._defer)

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """False if Discord already has an answer."""
        try:
            # A command's form has no message to update, so like a command it needs a new one.
            await self.interaction.response.defer(thinking=self.clicked is None)
        except FAILURES as error:
            log.warning("Could not defer: %s", error)
            return not _already_answered(error)
        return True

    async def send(self, message: Message, audience: Audience = Audience.TABLE) -> bool:
        """Whether it arrived. A click edits its own message if that has the right audience."""
        if self._drafts and message.view and self.interaction.channel_id:
            made = message.view.ids
            until = made.version + LASTING if message.outlasts_moves else made.version
            await self._drafts.keep(self.interaction.channel_id, until, made.drafts)
        self._watchdog.cancel()
        secret_source = bool(self.clicked and self.clicked.flags.ephemeral)
        private = secret_source if audience is Audience.SAME else audience is Audience.AUTHOR
        edit = self.clicked is not None and private == secret_source
        try:
            if self._deferring:
                await self._deferring
                await self._follow_up(message, private, edit)
            elif (
                not await self._answer_in_time(message, private, edit) and await self._acknowledge()
            ):
                await self._follow_up(message, private, edit)
        except FAILURES as error:
            # discord.py retried a call that had in fact arrived.
            if _already_answered(error):
                return True
            log.warning("Could not answer in channel %s: %s", self.interaction.channel_id, error)
            return False
        return True

    async def add_privately(self, message: Message) -> None:
        """After the answer. If it is lost, the log still has it."""
        try:
            await self.interaction.followup.send(**message.to_send(), ephemeral=True)
        except FAILURES as error:
            log.warning("Could not whisper in channel %s: %s", self.interaction.channel_id, error)

    async def open_form(self, form: Form, page: Page, maker: ids.Maker) -> None:
        """A form must be the first answer, so a late one can only be asked for again."""
        custom_id = maker.make(page)
        if self._drafts and self.interaction.channel_id:
            await self._drafts.keep(self.interaction.channel_id, maker.version, maker.drafts)
        self._watchdog.cancel()
        if self._deferring:
            raise Refusal("I was too slow to open that form. Please try again.")
        try:
            await self.interaction.response.send_modal(Modal(form, custom_id))
        except FAILURES as error:
            log.warning("Could not open a form in %s: %s", self.interaction.channel_id, error)

    async def _answer_in_time(self, message: Message, private: bool, edit: bool) -> bool:
        """A slow upload is broken off, because discord.py would queue a deferral behind it."""
        response = self.interaction.response
        try:
            async with asyncio.timeout_at(self._watchdog.when() if message.file else None):
                if edit:
                    await response.edit_message(**message.to_edit())
                    self.sent = self.clicked.id if self.clicked else None
                else:
                    sent = await response.send_message(**message.to_send(), ephemeral=private)
                    self.sent = sent.message_id
        except TimeoutError:
            return False
        return True

    async def _follow_up(self, message: Message, private: bool, edit: bool) -> None:
        thinking = self.clicked is None
        if edit or (thinking and not private):
            self.sent = (await self.interaction.edit_original_response(**message.to_edit())).id
            return
        if thinking:
            # The "thinking" message is public, and would make its replacement public too.
            # Until it is filled in, a follow-up may be taken for that replacement.
            await self.interaction.edit_original_response(content=messages.LOCK)
            await self.interaction.delete_original_response()
        follow_up = self.interaction.followup
        self.sent = (await follow_up.send(**message.to_send(), ephemeral=private, wait=True)).id
