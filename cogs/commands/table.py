"""/status and /help."""

from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import Interaction, Subject, described
from cogs.runtime.clicks import Look
from cogs.runtime.reply import Audience
from cogs.ui import messages
from cogs.ui.help import TOPICS, page
from cogs.ui.overview import overview

Topic = app_commands.Transform[str, o.Listed(TOPICS)]


class TableCommands(Subject):
    def pages(self) -> dict[str, Look]:
        return {
            "status": lambda visit: messages.full_status(visit.record, with_controls=False),
            "overview": lambda visit: overview(visit.record.table.game),
        }

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Where the game stands, with the buttons for what can happen next"""
        await self.show(interaction, messages.full_status)

    @app_commands.command()
    @described(topic="By default, how to start")
    async def help(self, interaction: Interaction, topic: Topic = "start") -> None:
        """How to play with this bot"""
        await self.show(interaction, lambda _: page(topic), Audience.AUTHOR)
