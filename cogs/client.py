"""The bot itself: which cogs it has, and how it opens and closes."""

import logging
from pathlib import Path
from random import SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from cogs import ally, campaign, combat, figures, harm, keeping, maps, party, turns
from cogs.delivery import Courier
from cogs.pacing import Pace, Pacer
from cogs.reply import FAILURES, Reply
from cogs.table import Tables
from cogs.upkeep import Upkeep
from db.database import Database
from db.store import Store
from rules.dice import Die, Roller
from rules.errors import Refusal

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
SUBJECTS = (
    *(party.Party, campaign.Campaign, turns.Turns, ally.Ally, harm.Harm),
    *(figures.Figures, combat.Combat, maps.Maps, keeping.Keeping),
)
_random = SystemRandom()


def fair_roll(die: Die) -> int:
    return _random.randrange(6)


class Tree(app_commands.CommandTree):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """For what fails before a command's body runs; the body's own errors go through Reply."""
        async with Reply(interaction):
            if isinstance(
                error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
            ):
                raise Refusal("That command has changed. Restart Discord to get the new one.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(f"I cannot use “{error.value}” there. Choose from the list.")
            raise error.__cause__ or error


class AllyBot(commands.AutoShardedBot):
    def __init__(
        self, database: Path, roller: Roller = fair_roll, pace: Pace | None = None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self._path, self._roller, self._pacer = database, roller, Pacer(pace or Pace())
        self._tables: Tables | None = None

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        store = Store(await Database.open(self._path))
        self._tables = tables = Tables(store, Courier(self, store, self._pacer), self._roller)
        for cog in (tables, *(subject(tables) for subject in SUBJECTS), Upkeep(self, tables)):
            await self.add_cog(cog)
        try:
            await self.tree.sync()
        except FAILURES as error:
            log.warning("Could not sync the commands; those Discord has stay in use: %s", error)

    async def close(self) -> None:
        if tables := self._tables:
            self._tables = None
            for name in (Upkeep.__name__, Tables.__name__):
                await self.remove_cog(name)
            await self._pacer.close()
        try:
            await super().close()
        finally:
            # An open aiosqlite connection keeps the process alive.
            if tables:
                await tables.store.database.close()
