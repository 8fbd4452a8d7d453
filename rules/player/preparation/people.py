"""Which seats people hold, so that the bot leaves their choices to them."""

from rules.cards.vocabulary import SideName
from rules.state.table import Table


def seats_of_people(table: Table, side: SideName | None = None) -> list[str]:
    """Return the seats that people hold, on one side or at the whole table."""
    seats = table.side_seats(side) if side else table.seat_names()
    return [seat for seat in seats if seat in table.seats.taken]
