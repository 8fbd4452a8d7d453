"""The quests that the bot can set up and referee by itself."""

from cogs.panel.offer_types import Offer, Page
from rules.moves.campaign.quest import StartQuest
from rules.quests.shipped_quests import shipped
from rules.state import Game

READY_MADE = Offer("A ready-made quest…", Page("quests"), detail="Set up and refereed by the bot")


def shipped_offers() -> list[Offer]:
    return [
        Offer(name, StartQuest(name, ask_first=True), detail=file.about)
        for name, file in shipped().items()
    ]


def unplayed_quests(game: Game) -> list[Offer]:
    """The ready-made quests not yet played, if the last quest was a ready-made one.

    Such a party may own no quest book, so these are offered first.
    """
    played = [past.quest for past in game.campaign.history]
    if not played or played[-1] not in shipped():
        return []
    return [offer for offer in shipped_offers() if offer.label not in played]
