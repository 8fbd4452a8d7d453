"""One figure's offers, as the round's panel shows them."""

from cogs.panel.figure_turn import turn_offers
from cogs.panel.offer_types import Group, Offer
from rules.moves.play import rounds
from rules.setup import arrivals
from rules.state import Figure
from rules.state.table import Table


def acting_offers(table: Table, figure: Figure) -> list[Group]:
    """A figure that is yet to be placed on the map can only end its turn."""
    off_the_map = figure in arrivals.unplaced(table.game)

    def fits(offer: Offer) -> bool:
        if isinstance(offer.move, rounds.EndTurn):
            # Before it starts, a monster has Skip among its group's buttons.
            return figure is table.game.active
        return isinstance(offer.move, rounds.SkipAlly) or not off_the_map

    return [Group(list(filter(fits, g.offers)), g.menu) for g in turn_offers(table, figure)]


def leftovers(table: Table, figure: Figure) -> Group:
    """The same in one menu, for a figure that the panel has moved on from."""
    offers = [
        offer._replace(detail=" · ".join(filter(None, (figure.name, group.menu, offer.detail))))
        for group in acting_offers(table, figure)
        for offer in group.offers
    ]
    return Group(offers, f"{figure.name} can still…")
