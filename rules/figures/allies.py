"""Bringing an ally into an encounter that is under way."""

from rules.cards.values import OTHER_ALLY, Kind
from rules.cards.verbs.quest_verbs import JoinVerb
from rules.figures import roster
from rules.state import Figure, Game
from rules.state.limits import MAX_ALLIES


def may_join(game: Game, join: JoinVerb) -> bool:
    """Whether the ally that a quest brings in is not yet in play, and there is room for it."""
    present = [ally.card for ally in game.allies]
    room = MAX_ALLIES if join.second or join.ally == OTHER_ALLY else 1
    card = game.card_meant(join.ally) or game.campaign.ally
    return len(present) < room and card not in present


def figure_for(game: Game, card: str) -> Figure:
    """Return the ally's figure as it left this encounter, or else a new one, not yet in play."""
    for figure in game.figures:
        if figure.kind is Kind.ALLY and figure.card == card:
            return figure
    ally = roster.add_ally(game, card)
    ally.away = True
    return ally


def bring_in(game: Game, ally: Figure) -> None:
    """Put an ally in play.

    If it replaces an ally that has acted this round, it counts as having acted too.
    """
    if not game.allies:
        ally.acted = any(figure.acted for figure in game.figures if figure.kind is Kind.ALLY)
    ally.away = False
