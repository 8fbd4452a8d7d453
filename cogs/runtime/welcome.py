"""Telling a server that has just added the bot how to begin."""

import logging
from datetime import datetime

import discord
from discord.ext import commands

from cogs.runtime.sending.pacing import Pacer, Priority
from cogs.runtime.sending.reply import FAILURES

log = logging.getLogger(__name__)

GREETING = (
    "I referee **Descent** and its allies, Serena and Raythen. Each channel or thread is a table.\n"
    "To begin, type `/setup` where you will play. `/help` has your next step, and `/settings` "
    "names any permission that I lack there."
)


class Welcome(commands.Cog):
    """Greets a server that has just added the bot.

    Discord announces every server at each connection, so the join date tells which are new.
    """

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._started = discord.utils.utcnow()
        self._greeted: dict[int, datetime] = {}

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")  # It may have joined between two connections.
    async def greet(self, guild: discord.Guild) -> None:
        joined = guild.me.joined_at if guild.me else None
        if joined is None or joined <= self._greeted.get(guild.id, self._started):
            return
        self._greeted[guild.id] = joined
        if channel := _greeting_channel(guild):
            self._pacer.spawn(self._post(channel))

    async def _post(self, channel: discord.TextChannel) -> None:
        await self._pacer.turn(Priority.REMINDER)
        try:
            await channel.send(GREETING)
        except FAILURES as error:
            log.warning("Could not greet server %s: %s", channel.guild.id, error)


def _greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Where the server welcomes its members, or else the top channel that the bot may post in."""
    for channel in (guild.system_channel, *guild.text_channels):
        if channel and not channel.is_news() and channel.permissions_for(guild.me).send_messages:
            return channel
    return None
