"""Keeping each table's pinned status current."""

import asyncio
import logging
from contextlib import suppress

import discord

from cogs.runtime.pacing import Pacer, Priority
from cogs.runtime.reply import FAILURES
from cogs.ui.messages import Message
from cogs.ui.panel import status
from db.database import StorageError
from db.store import Store

log = logging.getLogger(__name__)

MESSAGE_GONE = 10008
CANNOT_PIN = (50013, 30003)
PIN_HEADING = "Table status, kept up to date. /status brings the buttons."
NO_PIN = (
    "I may not pin messages here, so I will do without a pinned status; /status always works. "
    "After giving me Pin Messages, use /settings pin:True."
)


class Pins:
    def __init__(self, client: discord.Client, store: Store, pacer: Pacer) -> None:
        self._channel, self._store, self._pacer = client.get_partial_messageable, store, pacer
        self._stale: dict[int, bool] = {}

    def refresh(self, channel: int) -> None:
        if channel not in self._stale:
            self._pacer.spawn(self._keep(channel))
        self._stale[channel] = True

    async def _keep(self, channel: int) -> None:
        try:
            while self._stale[channel]:
                await asyncio.sleep(self._pacer.pace.lull)
                # No later move has come to take along the notes of what was announced.
                await self._store.database.flush()
                await self._pacer.turn(Priority.PIN)
                self._stale[channel] = False
                await self._update(channel)
        except (*FAILURES, StorageError) as error:
            log.warning("The status in channel %s waits for the next move: %s", channel, error)
        finally:
            del self._stale[channel]

    async def _update(self, channel: int) -> None:
        record = await self._store.load(channel)
        pinned, refused = await self._store.pin(channel)
        if not record.table.settings.pin:
            if pinned:
                await self._unpin(channel, pinned)
            return
        shown = Message(PIN_HEADING, status(record.table))
        if pinned:
            try:
                await self._channel(channel).get_partial_message(pinned).edit(**shown.to_edit())
            except discord.NotFound as error:
                if error.code != MESSAGE_GONE:
                    raise
                await self._pin(channel, shown)
        elif record.table.game.quest and not refused:
            await self._pin(channel, shown)

    async def _pin(self, channel: int, shown: Message) -> None:
        try:
            sent = await self._channel(channel).send(**shown.to_send(), silent=True)
        except discord.Forbidden:
            await self._store.set_pin(channel, None)
            raise
        await self._store.set_pin(channel, sent.id)
        await self._pacer.turn(Priority.PIN)
        try:
            await sent.pin()
        except discord.HTTPException as error:
            if error.code not in CANNOT_PIN:
                await self._unpin(channel, sent.id)
                raise
            await self._store.set_pin(channel, None)
            await sent.edit(**Message(NO_PIN).to_edit())

    async def _unpin(self, channel: int, message: int) -> None:
        await self._store.clear_pin(channel)
        with suppress(*FAILURES):
            await self._channel(channel).get_partial_message(message).delete()

    def remove(self, channel: int, message: int | None) -> None:
        if message:
            self._pacer.spawn(self._unpin(channel, message))
