"""/undo, /redo, /log and /forget."""

from discord import app_commands

from cogs.commands.options import Interaction, Subject, described
from cogs.runtime.reply import Audience
from cogs.ui.log import log_page
from cogs.ui.messages import Message
from db.records import Record
from db.store import UNDO_DEPTH
from rules.errors import Refusal
from rules.moves import history

LOG_PAGE = 15
Line = app_commands.Range[int, 1, 10**9]


class History(Subject):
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
            return log_page(await self.dispatcher.store.log(record.channel, last, LOG_PAGE))

        await self.show(interaction, page, Audience.AUTHOR)

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything stored for this channel, after asking"""
        await self.play(interaction, history.Forget())
