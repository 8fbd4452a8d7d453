"""Who is ready for the next quest, and who still has XP to spend."""

from rules.state import Game
from rules.state.table import OVERLORD, Table, seat_of


def xp_by_seat(game: Game) -> dict[str, int]:
    return {seat_of(hero): hero.xp for hero in game.heroes} | {OVERLORD: game.campaign.overlord_xp}


def not_ready(table: Table) -> list[str]:
    """The taken seats that have not said "ready", or have gained XP since they did."""
    phase = table.game.campaign.phase
    if phase is None or table.game.campaign_is_over:
        return []
    held = table.seats.taken.keys() | table.bot_seats.keys()
    return [
        seat
        for seat, xp in xp_by_seat(table.game).items()
        if seat in held and xp > phase.ready.get(seat, -1)
    ]


def is_asked(table: Table) -> bool:
    """Whether players say "ready". A lone player need not, nor players in one room."""
    before_a_quest = bool(table.game.campaign.phase) and not table.game.campaign_is_over
    return before_a_quest and not table.in_one_room and len(table.players()) > 1


def unspent_xp(table: Table, seats: list[str]) -> list[str]:
    """A label such as `Syndrael (2 XP)` for each of these seats that has XP."""
    xp, seat_names = xp_by_seat(table.game), table.seat_names() | {OVERLORD: "the overlord"}
    return [f"{seat_names[seat]} ({xp[seat]} XP)" for seat in seats if xp[seat]]
