"""/map and /move."""

from typing import Literal

import discord
from discord import app_commands

from cogs.commands import options as o
from cogs.commands import shelf_files
from cogs.commands.options import CommandCog, Interaction, described, group
from cogs.pages import map_pages
from cogs.panel.offer_types import Page
from cogs.runtime.clicks import PageHandler
from cogs.ui import messages
from cogs.ui.components import embeds
from cogs.ui.map import picture
from cogs.ui.messages import Message
from cogs.ui.text import escape
from db.records import Record
from rules.board.model import TokenKind
from rules.figures import sight_text
from rules.moves.manual import maps
from rules.moves.play.walk import Walk


class MapCommands(CommandCog):
    map = group("map", "The shared map")

    def pages(self) -> dict[str, PageHandler]:
        return map_pages.PAGES

    @map.command(name="show")
    @described(figure="Mark where this figure can move")
    async def show_(self, interaction: Interaction, figure: o.AnyFigure = "") -> None:
        """Show the whole map"""

        async def drawn(record: Record) -> Message:
            game = record.table.game
            title = maps.require_map(game).board.name or "The map"
            view = picture.View(
                game.find(figure).id if figure else None, whole=True, tile_numbers=True
            )
            key = [escape(picture.who_is_who(game))]
            message = await messages.over_controls(record, embeds.embed(title, key))
            return await message.illustrate(game, view)

        await self.show(interaction, drawn)

    @map.command()
    @described(
        file="A map file, text or CSV", name="A built-in map, or one from the server’s shelf"
    )
    async def load(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: shelf_files.KnownMap = "",
    ) -> None:
        """Lay out a map for this encounter"""

        async def move() -> maps.LoadMap:
            if file:
                return maps.LoadMap(await o.read_map(file))
            return maps.LoadMap(
                await shelf_files.named_map(self.dispatcher.shelf(interaction.guild_id), name)
            )

        if file or name:
            await self.play(interaction, move())
        else:
            await self.open_page(interaction, Page("maps"))

    @map.command()
    async def paste(self, interaction: Interaction) -> None:
        """Type or paste a map into a form"""
        await self.open_page(interaction, Page("paste map"))

    @map.command()
    async def build(self, interaction: Interaction) -> None:
        """Build a map from tiles, by clicks and in private"""
        await self.open_page(interaction, Page("build"))

    @map.command()
    @described(name="What to call it", file="A map or quest file; by default, the table’s map")
    async def save(
        self, interaction: Interaction, name: o.Name = "", file: discord.Attachment | None = None
    ) -> None:
        """Save a map or a quest on the shelf that this server’s tables share"""
        if file:
            await self.open_page(interaction, shelf_files.saving_attached(file, name))
        else:
            await self.open_page(interaction, Page("save map", name))

    @map.command()
    @described(name="From the server’s shelf; by default, the table’s map")
    async def export(self, interaction: Interaction, name: shelf_files.OnShelf = "") -> None:
        """Get a map or a quest as a file"""
        await self.open_page(interaction, Page("export map", name))

    @map.command()
    async def shelf(self, interaction: Interaction) -> None:
        """Play, export or remove the maps and quests that this server keeps"""
        await self.open_page(interaction, Page("shelf"))

    @map.command()
    async def clear(self, interaction: Interaction) -> None:
        """Put the map away. You then check movement and sight yourselves"""
        await self.play(interaction, maps.LoadMap(None))

    @map.command()
    async def entrance(self, interaction: Interaction) -> None:
        """Place the heroes and the ally at the entrance"""
        await self.play(interaction, maps.PlaceParty())

    @map.command()
    @described(at="A space like C4, two corners like C4-D5, or: off")
    async def place(self, interaction: Interaction, figure: o.AnyFigure, at: o.Name) -> None:
        """Put a figure on any space, as a card or the quest says"""
        await self.play(interaction, maps.Place(figure, at))

    @map.command()
    @described(
        at="A space beside the door", state="By default, open it if shut and shut it if open"
    )
    async def door(
        self,
        interaction: Interaction,
        at: o.Name,
        state: Literal["open", "closed", "locked"] | None = None,
    ) -> None:
        """Open, close or lock a door, or clear overgrowth"""
        await self.play(interaction, maps.SetDoor(at, state))

    @map.command()
    @described(kind="Leave it out to remove the token")
    async def token(
        self,
        interaction: Interaction,
        at: o.Name,
        kind: Literal["search", "objective"] | None = None,
    ) -> None:
        """Put down or remove a search or objective token"""
        await self.play(interaction, maps.SetToken(at, TokenKind(kind) if kind else None))

    @map.command()
    @app_commands.rename(start="from", end="to")
    @described(start="A figure or a space", end="A figure or a space")
    async def sight(self, interaction: Interaction, start: o.AnyFigure, end: o.AnyFigure) -> None:
        """Draw the line of sight, or say what blocks it"""

        async def drawn(record: Record) -> Message:
            game = record.table.game
            maps.require_map(game)
            verdict, line = sight_text.describe_sight(game, start, end)
            lines = [escape(verdict), escape(picture.who_is_who(game))]
            message = Message("", embeds.embed("Line of sight", lines))
            return await message.illustrate(game, picture.View(sight=line))

        await self.show(interaction, drawn)

    @app_commands.command()
    @described(
        to="A space, or waypoints like C4 D6",
        fatigue="Fatigue that a hero suffers to gain movement points",
    )
    async def move(
        self,
        interaction: Interaction,
        figure: o.AnyFigure,
        to: o.Text = "",
        fatigue: o.Amount = 0,
        anyway: bool = False,
    ) -> None:
        """Move a hero, monster or any other figure"""
        await self.play(interaction, Walk(figure, 0, to, fatigue), anyway)
