"""/card and /homebrew."""

import discord
from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import CommandCog, Interaction, described, group
from cogs.runtime.clicks import PageHandler, PageRequest
from cogs.ui.messages import Message
from cogs.ui.screens import cards_and_odds
from cogs.ui.threads import in_thread
from db.saves.file_kinds import FileKind
from rules.cards.read import card_reader
from rules.moves.table import homebrew


def _card_page(request: PageRequest) -> Message:
    """Show the card that the page names, by card name or figure id."""
    game, about = request.record.table.game, request.page.about
    return cards_and_odds.card(game, about if isinstance(about, str) else game.find(about).name)


class CardCommands(CommandCog):
    homebrew = group("homebrew", "This table’s own cards")

    def pages(self) -> dict[str, PageHandler]:
        return {"card": _card_page}

    @app_commands.command()
    @described(name="Any card, a figure in play, a condition, or a word like Pierce")
    async def card(self, interaction: Interaction, name: o.AnyCard) -> None:
        """Look up a card, figure, condition or keyword"""
        await self.show(interaction, lambda record: cards_and_odds.card(record.table.game, name))

    @homebrew.command()
    @described(file="A TOML file in the format of the built-in cards")
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add your own cards to this table, or correct built-in ones"""

        async def move() -> homebrew.AddHomebrew:
            data = await o.download_text(file, card_reader.MAX_BYTES, "card file", FileKind.CARDS)
            record = await self.dispatcher.load(interaction)
            await in_thread(homebrew.read_upload, data, record.table.game.homebrew)
            return homebrew.AddHomebrew(data)

        await self.play(interaction, move())

    @homebrew.command()
    @described(name="One of this table’s own cards or corrections")
    async def remove(self, interaction: Interaction, name: o.OwnCard) -> None:
        """Remove one of your cards"""
        await self.play(interaction, homebrew.RemoveHomebrew(name))
