"""Travel, which is offered until a quest's first turn."""

from cogs.panel.offer_types import Group, Offer, Tone
from rules.moves.campaign import travel
from rules.state.table import Table


def travel_offers(table: Table) -> list[Group]:
    route = table.game.route
    label = f"Travel: {', '.join(route)}" if route else "Travel…"
    return [
        Group(
            [Offer(label, travel.Travel(), Tone.ONWARD), Offer("Skip travel", travel.SkipTravel())]
        )
    ]


def shopping_offers(table: Table) -> list[Offer]:
    return [
        Offer(
            f"See {count} more cards", travel.SeeMoreWares(kept.name), detail=f"Spends {kept.name}"
        )
        for kept in table.game.campaign.decks.found
        if (count := travel.more_wares(table.game, kept.name))
    ]
