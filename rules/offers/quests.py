"""The quests that the bot can set up and referee by itself."""

from rules.moves.quest import StartQuest
from rules.offers.model import Offer, Page
from rules.quests.library import shipped

READY_MADE = Offer("A ready-made quest…", Page("quests"), detail="Set up and refereed by the bot")


def shipped_offers() -> list[Offer]:
    return [Offer(name, StartQuest(name), detail=file.about) for name, file in shipped().items()]
