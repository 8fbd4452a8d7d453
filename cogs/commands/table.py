"""/status, /undo, /redo, /log, /forget, /card, /homebrew and /help."""

import asyncio

import discord
from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import Interaction, Subject, described, group
from cogs.runtime.reply import Audience
from cogs.ui import messages, reference
from cogs.ui.help import TOPICS, page
from cogs.ui.messages import Message
from db.records import Record
from db.store import UNDO_DEPTH
from rules.cards import reader
from rules.errors import Refusal
from rules.moves import history, homebrew

LOG_PAGE = 15
Line = app_commands.Range[int, 1, 10**9]
Topic = app_commands.Transform[str, o.Listed(TOPICS)]


class TableCommands(Subject):
    homebrew = group("homebrew", "This table’s own cards")

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Where the game stands, with the buttons for what can happen next"""
        await self.show(interaction, messages.panel)

    @app_commands.command()
    @described(
        steps="How many moves; by default, one", to="Or back to just after this line of /log"
    )
    async def undo(
        self,
        interaction: Interaction,
        steps: app_commands.Range[int, 1, UNDO_DEPTH] = 1,
        to: Line | None = None,
    ) -> None:
        """Take back moves, for all to see"""
        await self.play(interaction, history.Undo(steps, to))

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """Reverse the last undo"""
        await self.play(interaction, history.Redo())

    @app_commands.command()
    @described(line="Show this line in full, and those before it")
    async def log(self, interaction: Interaction, line: Line | None = None) -> None:
        """The numbered record of moves"""

        async def page(record: Record) -> Message:
            last = line or record.history.line
            if last > record.history.line > 0:
                raise Refusal(f"The log ends at line {record.history.line}.")
            return reference.log(await self.dispatcher.store.log(record.channel, last, LOG_PAGE))

        await self.show(interaction, page, Audience.AUTHOR)

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything stored for this channel, after asking"""
        await self.play(interaction, history.Forget())

    @app_commands.command()
    @described(name="An ally, skill, hero, monster, lieutenant, item or ability")
    async def card(self, interaction: Interaction, name: o.AnyCard) -> None:
        """Show a card"""
        await self.show(interaction, lambda record: reference.card(record.table.game, name))

    @homebrew.command()
    @described(file="A TOML file in the format of the built-in cards")
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add your own cards to this table, or correct built-in ones"""

        async def move() -> homebrew.AddHomebrew:
            data = await o.download(file, reader.MAX_BYTES, "card file")
            record = await self.dispatcher.load(interaction)
            await asyncio.to_thread(homebrew.read_upload, data, record.table.game.homebrew)
            return homebrew.AddHomebrew(data)

        await self.play(interaction, move())

    @homebrew.command()
    @described(name="One of this table’s own cards or corrections")
    async def remove(self, interaction: Interaction, name: o.OwnCard) -> None:
        """Remove one of your cards"""
        await self.play(interaction, homebrew.RemoveHomebrew(name))

    @app_commands.command()
    @described(topic="By default, how to start")
    async def help(self, interaction: Interaction, topic: Topic = "start") -> None:
        """How to play with this bot"""
        await self.show(interaction, lambda _: page(topic), Audience.AUTHOR)
