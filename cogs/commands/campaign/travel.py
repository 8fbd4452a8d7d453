"""/travel."""

from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import CommandCog, Interaction, described
from rules.moves.campaign import travel


class TravelCommands(CommandCog):
    @app_commands.command()
    @described(icons="Such as “road, forest, water”; by default, the quest’s own route")
    async def travel(self, interaction: Interaction, icons: o.Text = "") -> None:
        """Draw a travel card for each icon on the way to the quest"""
        await self.play(interaction, travel.Travel(icons))
