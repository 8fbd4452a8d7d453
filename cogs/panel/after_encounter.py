"""The panel after an encounter is won."""

from cogs.panel.offer_types import MORE, Group, Offer, Page, Tone
from rules.moves.campaign import quest
from rules.moves.table import history
from rules.state import Game


def ending_offers(game: Game) -> list[Group]:
    """Offer both the next encounter and the end, unless the quest's file says which comes."""
    ways = [Offer("Next encounter", quest.NextEncounter(quest.ASK, set_up=True), Tone.ONWARD)]
    if not game.file_has_next_encounter:
        ways.append(Offer("End the quest", quest.EndQuest(), Tone.ONWARD))
    more = [Offer("Undo the last move", history.Undo()), Offer("Read the log", Page("log"))]
    return [Group(ways), Group(more, MORE)]
