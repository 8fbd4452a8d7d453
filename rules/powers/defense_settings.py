"""Each seat's choice of whether the bot may use its defenses without asking."""

from rules.state.table import Player, Table


def seats_of(table: Table, player: int) -> list[str]:
    return [seat for seat in table.seat_names() if player in table.players([seat])]


def yet_to_choose(table: Table) -> list[Player]:
    """The players who have not said whether the bot may use their defenses."""
    if not table.waits_for_reactions:
        return []
    seats = table.seats
    unanswered = (s for s in table.seat_names() if s in seats.taken and s not in seats.defenses)
    return list({seats.taken[seat].id: seats.taken[seat] for seat in unanswered}.values())


def forget_old_players(table: Table, holders: dict[str, Player]) -> None:
    """Clear the defense preference of each seat whose player differs from `holders`."""
    seats = table.seats
    for seat, holder in holders.items():
        if seat not in seats.taken or seats.taken[seat].id != holder.id:
            seats.defenses.pop(seat, None)


def stop_asking(table: Table, player: int) -> None:
    """Default the player's seats to automatic defenses, if they have not chosen."""
    if table.waits_for_reactions:
        for seat in seats_of(table, player):
            table.seats.defenses.setdefault(seat, "use")
