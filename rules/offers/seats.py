"""Free seats."""

from collections.abc import Iterator

from rules.moves import party
from rules.offers.model import Offer
from rules.state.table import OVERLORD, Table


def seat_offers(table: Table) -> Iterator[Offer]:
    for seat, name in table.free_seats().items():
        yield Offer(f"Play {'the overlord' if seat == OVERLORD else name}", party.Claim(seat))
