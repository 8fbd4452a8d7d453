"""Buttons to take a free seat, and to choose how your defenses are used."""

from collections.abc import Iterator

from cogs.panel.offer_types import Offer
from rules.moves.table import defenses, party
from rules.powers import reactions
from rules.state.table import OVERLORD, Table


def seat_offers(table: Table) -> Iterator[Offer]:
    for seat, name in table.free_seats().items():
        yield Offer(f"Play {'the overlord' if seat == OVERLORD else name}", party.Claim(seat))


def defense_offers(table: Table) -> list[Offer]:
    """The choices of "My defenses", shown until every player has answered or played on."""
    if not reactions.yet_to_choose(table):
        return []
    return [
        Offer(choice.label, defenses.SetDefenses(kind), detail=choice.detail)
        for kind, choice in defenses.CHOICES.items()
    ]
