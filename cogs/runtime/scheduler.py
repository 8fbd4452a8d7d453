"""What happens with nobody clicking: reminders, retries, and erasing departed servers."""

import logging

import discord
from discord.ext import commands, tasks

from cogs.runtime.dispatcher import Dispatcher, now
from db.database import StorageError
from db.records import Post, PostKind
from db.store import HOUR
from rules.encounter import turns
from rules.state.table import OVERLORD
from rules.text import names

log = logging.getLogger(__name__)


class Scheduler(commands.Cog):
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self.client, self.dispatcher, self.store = client, dispatcher, dispatcher.store

    async def cog_load(self) -> None:
        self.dispatcher.outbox.post(await self.store.unannounced())

    async def cog_unload(self) -> None:
        self.rounds.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Servers may have removed or restored the bot while it was down."""
        if not self.rounds.is_running():
            self.rounds.start()
        known, present = await self.store.guilds(), {guild.id for guild in self.client.guilds}
        await self.store.note_membership(now(), known - present, known & present)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.note_membership(now(), [guild.id], [])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.note_membership(now(), [], [guild.id])

    @tasks.loop(minutes=1)
    async def rounds(self) -> None:
        # An exception would end the loop for good.
        try:
            self.dispatcher.outbox.retry()
            for channel in await self.store.reminders_due(now()):
                await self._remind(channel)
            await self.store.erase_departed(now())
        except StorageError as error:
            log.warning("Scheduler waits for the database: %s", error)
        except Exception:
            log.exception("Scheduler failed")

    async def _remind(self, channel: int) -> None:
        """First those who must act, then the whole table, then no more."""
        async with self.dispatcher.lock(channel):
            due = await self.store.reminders_due(now(), channel)
            if channel not in due:
                return
            table, first = (await self.store.load(channel)).table, due[channel] == 0
            seats = turns.must_act(table.game)
            waiting = names.listed(
                (table.seat_names() | {OVERLORD: "the overlord"})[s] for s in seats
            )
            text = (
                f"{'Reminder' if first else 'Last reminder'}: the table is waiting for {waiting}."
            )
            pings = table.to_ping(seats if first else None)
            post = Post(channel, now(), PostKind.REMINDER, text, pings)
            again = now() + table.settings.reminder_hours * HOUR if first else None
            await self.store.commit_reminder(post, again)
        self.dispatcher.outbox.post([post])
