"""Which seats people play, so that the bot leaves their choices to them."""

from rules.cards.vocabulary import SideName
from rules.state.table import Table


def seats_of_people(table: Table, side: SideName) -> list[str]:
    """Return the side's seats that people play. That includes empty ones, if anyone is there."""
    if table.unclaimed:
        return []
    return [seat for seat in table.side_seats(side) if seat not in table.seats.bots]
