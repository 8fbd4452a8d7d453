"""/quest, /encounter, /turn and /fix."""

from typing import Literal

import discord
from discord import app_commands

from cogs.commands import options as o
from cogs.commands import quests, turn_pages
from cogs.commands.options import Interaction, Subject, described, group
from cogs.runtime.clicks import Look
from rules.board import mapfile
from rules.errors import Refusal
from rules.moves import corrections, rounds
from rules.moves.quest import EndQuest, NextEncounter, Note, StartQuest
from rules.state import ACTIONS, MAX_COUNT, Act, Winner


class Turns(Subject):
    quest = group("quest", "Start and end quests")
    encounter = group("encounter", "The parts of a quest")
    turn = group("turn", "Whose turn it is")
    fix = group("fix", "Correct what the bot has")

    def pages(self) -> dict[str, Look]:
        return turn_pages.PAGES

    @quest.command(name="start")
    @described(
        name="A ready-made one, one of the book’s, or any other",
        ally="As its setup says: ours, none, or a name",
        map="A quest file or a map file",
        link="A D2eMap link",
    )
    async def start_quest(
        self,
        interaction: Interaction,
        name: quests.Named = "",
        ally: o.QuestAlly = "",
        act: Act | None = None,
        map: discord.Attachment | None = None,
        link: app_commands.Range[str, 1, 6000] = "",
    ) -> None:
        """Start a quest"""

        async def move() -> StartQuest:
            if map and link:
                raise Refusal("Give a file or a link, not both.")
            shelf = self.dispatcher.shelf(interaction.guild_id)
            if map:
                data = await o.download(map, mapfile.MAX_BYTES, "map or quest file")
            elif link:
                data = link.encode(errors="replace")
            elif name and (kept := await shelf.find(name)):
                data = (await shelf.text(kept)).encode()
            else:
                return StartQuest(name, ally, act)
            game = (await self.dispatcher.load(interaction)).table.game
            return await quests.starting(data, game.cards, name, ally, act)

        await self.play(interaction, move())

    @quest.command()
    @described(text="Leave it out to clear the notes")
    async def note(self, interaction: Interaction, text: o.Text = "") -> None:
        """Add a note for each round of this encounter, or clear them"""
        await self.play(interaction, Note(text))

    @quest.command(name="end")
    @described(winner="Nobody abandons the quest, without rewards")
    async def end_quest(self, interaction: Interaction, winner: Winner) -> None:
        """End the quest and hand out rewards"""
        await self.play(interaction, EndQuest(winner))

    @encounter.command(name="next")
    @described(ally="Ours, none, or a name; by default, the same as now")
    async def next_(
        self,
        interaction: Interaction,
        ally: o.QuestAlly = "",
        map: discord.Attachment | None = None,
    ) -> None:
        """Go on to the next encounter"""

        async def move() -> NextEncounter:
            return NextEncounter(ally, await o.read_map(map))

        await self.play(interaction, move())

    @turn.command()
    @described(who="By default, your hero")
    async def start(
        self, interaction: Interaction, who: o.Hero | None = None, anyway: bool = False
    ) -> None:
        """Start a hero’s turn, with its tests"""
        await self.play(interaction, rounds.StartTurn(who), anyway)

    @turn.command()
    @described(who="A hero, heroes or overlord; by default, whoever’s turn it is")
    async def end(
        self, interaction: Interaction, who: o.Who | None = None, anyway: bool = False
    ) -> None:
        """End a turn"""
        await self.play(interaction, rounds.EndTurn(who), anyway)

    @turn.command()
    @described(why="Shown to the table")
    async def hold(self, interaction: Interaction, why: o.Text = "") -> None:
        """Overlord: stop the heroes while you play a card"""
        await self.play(interaction, rounds.Hold(why))

    @turn.command()
    @described()
    async def resume(self, interaction: Interaction, anyway: bool = False) -> None:
        """Overlord: let play go on"""
        await self.play(interaction, rounds.Resume(), anyway)

    @fix.command()
    @described(
        card="Face down once it has activated",
        actions="Actions left; makes it the acting figure",
        attacked="Whether it has used its attack",
    )
    async def ally(
        self,
        interaction: Interaction,
        card: Literal["face up", "face down"] | None = None,
        actions: app_commands.Range[int, 0, ACTIONS] | None = None,
        attacked: bool | None = None,
    ) -> None:
        """Correct the ally’s card or what it has left"""
        await self.play(interaction, corrections.FixAlly(card, actions, attacked))

    @fix.command()
    @described(number="The round’s number", turn="Go to the start of this side’s turn")
    async def round(
        self,
        interaction: Interaction,
        number: app_commands.Range[int, 1, MAX_COUNT] | None = None,
        turn: Literal["heroes", "overlord"] | None = None,
    ) -> None:
        """Correct the round, or whose turn it is"""
        await self.play(interaction, corrections.FixRound(number, turn))
