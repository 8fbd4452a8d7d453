"""Choosing a quest: one of the bot's, or a file or a link that the players bring."""

import asyncio

from discord.app_commands import Transform

from cogs.commands.options import Subject
from cogs.commands.shelved import WithShelf
from cogs.runtime.clicks import Look, Outcome, Visit
from rules.board import mapfile
from rules.cards.schema import Cards
from rules.context import Context
from rules.moves.quest import StartQuest, quest_names
from rules.offers.model import Offer, Page
from rules.offers.quests import shipped_offers
from rules.quests import library, reader
from rules.state import Act

Named = Transform[str, WithShelf(lambda table: quest_names(table.game), "quest", "map")]


async def starting(
    data: bytes, cards: Cards, name: str = "", ally: str = "", act: Act | None = None
) -> StartQuest:
    """The move that starts a quest from its file, or on a map, whichever `data` holds."""

    def read() -> StartQuest:
        if reader.is_quest(data):
            return StartQuest(name, ally, act, file=reader.read(data, cards))
        return StartQuest(name, ally, act, mapfile.read(data))

    return await asyncio.to_thread(read)


def _ready_made(visit: Visit) -> Outcome:
    StartQuest().check(Context(visit.record.table))
    lines = [f"{name}: {file.about}" for name, file in library.shipped().items()]
    prompt = "\n".join(["Which quest?", *lines, "For one of your own, give /quest start its file."])
    return visit.menu(prompt, [*shipped_offers(), Offer("From the server’s shelf…", Page("shelf"))])


class Quests(Subject):
    async def cog_load(self) -> None:
        """Read now, so that no click has to."""
        await asyncio.to_thread(library.shipped)

    def pages(self) -> dict[str, Look]:
        return {"quests": _ready_made}
