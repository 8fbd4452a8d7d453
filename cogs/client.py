"""The bot itself: which cogs it has, and how it opens and closes."""

from pathlib import Path
from random import SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.campaign import campaign, quests, shop, travel
from cogs.commands.manual import (
    counters_and_tokens,
    damage,
    figures,
    map_builder,
    maps,
    quest_rules,
)
from cogs.commands.play import ally, combat, heroes, overlord, turns
from cogs.commands.table import cards, history, party, shelf, status_and_help
from cogs.runtime import command_sync
from cogs.runtime.bot.thinkers import Thinker
from cogs.runtime.clicks import Clicks
from cogs.runtime.dispatcher import Dispatcher
from cogs.runtime.permissions import NEEDS
from cogs.runtime.scheduler import Scheduler
from cogs.runtime.sending.outbox import Outbox
from cogs.runtime.sending.pacing import Pace, Pacer
from cogs.runtime.sending.reply import Reply
from cogs.runtime.welcome import Welcome
from db.database import Database
from db.store import Store
from rules.dice import Die, Roller
from rules.errors import Refusal

PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDS, True))
COMMAND_COGS = (
    party.PartyCommands,
    campaign.CampaignCommands,
    turns.TurnCommands,
    ally.AllyCommands,
    damage.DamageCommands,
    figures.FigureCommands,
    combat.CombatCommands,
    maps.MapCommands,
    status_and_help.TableCommands,
    cards.CardCommands,
    heroes.HeroCommands,
    history.HistoryCommands,
    overlord.OverlordCommands,
    shop.ShopCommands,
    travel.TravelCommands,
    quests.QuestCommands,
    quest_rules.QuestRuleCommands,
    map_builder.MapBuilderCommands,
    shelf.ShelfCommands,
    counters_and_tokens.CounterAndTokenCommands,
)
_random = SystemRandom()


def fair_roll(die: Die) -> int:
    return _random.randrange(6)


class CommandTree(app_commands.CommandTree):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Report an error raised before a command's body runs. `Reply` handles the rest."""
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
        self,
        database: Path,
        roller: Roller = fair_roll,
        pace: Pace | None = None,
        thinker: Thinker | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._path, self._roller, self._pacer = database, roller, Pacer(pace or Pace())
        self._thinker = thinker
        self._dispatcher: Dispatcher | None = None

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        self._pacer.spawn(command_sync.until_accepted(self.tree))

    async def load_cogs(self) -> None:
        store = Store(await Database.open(self._path))
        self._dispatcher = dispatcher = Dispatcher(
            store,
            Outbox(self, store, self._pacer),
            self._roller,
            self._thinker,
            self._pacer.pace.retries,
        )
        self._pacer.is_crowded = dispatcher.is_crowded
        clicks = Clicks(dispatcher)
        for cog in (
            dispatcher,
            clicks,
            *(cog(clicks) for cog in COMMAND_COGS),
            Scheduler(self, dispatcher),
            Welcome(self._pacer),
        ):
            await self.add_cog(cog)

    async def close(self) -> None:
        if dispatcher := self._dispatcher:
            self._dispatcher = None
            for name in (Welcome.__name__, Scheduler.__name__, Dispatcher.__name__):
                await self.remove_cog(name)
            await self._pacer.close()
        try:
            await super().close()
        finally:
            # An open aiosqlite connection keeps the process alive.
            if dispatcher:
                await dispatcher.store.database.close()
