"""Getting both sides to agree to an undo or redo that passes a revealed card or token."""

from collections.abc import Mapping

from rules.errors import Answer, Choice, Question, Refusal
from rules.secrets import view
from rules.state.table import Player, Table
from rules.text import names

AGREED = "agreed"
"""The key of the answer that lists who has agreed so far, the player who asked first."""


class ConsentNeeded(Question):
    """A request for the other side's consent.

    The whole table sees it, since it is not meant for the player who moved.
    """

    users: tuple[int, ...] = ()


def obtain(table: Table, player: Player, answers: Mapping[str, Answer], wish: str) -> list[str]:
    """Return the names of the players who agreed, asker first, or raise `ConsentNeeded`.

    A side with no seated player does not need to agree.
    """
    earlier = _agreed_so_far(answers)
    if earlier and _seats_to_ask(table, earlier) == _seats_to_ask(table, [*earlier, player.id]):
        raise Refusal("A player on the other side must agree to that.")
    agreed = [*earlier, player.id]
    named = [_name_of(table, player, user) for user in agreed]
    if seats := _seats_to_ask(table, agreed):
        asked = names.listed(_name_of(table, player, user) for user in table.players(seats))
        question = ConsentNeeded(
            AGREED,
            f"{named[0]} asks to {wish}. A hidden card or token was seen since, "
            f"so the other side must agree: {asked}.",
            [Choice("Agree", " ".join(map(str, agreed)))],
        )
        question.users = table.to_ping(seats)
        raise question
    return named


def asker(table: Table, player: Player, answers: Mapping[str, Answer]) -> str:
    """Return the name of the player who asked for the undo or redo, not the one agreeing now."""
    return _name_of(table, player, next(iter(_agreed_so_far(answers)), player.id))


def _agreed_so_far(answers: Mapping[str, Answer]) -> list[int]:
    return [int(user) for user in str(answers.get(AGREED, "")).split()]


def _name_of(table: Table, player: Player, user: int) -> str:
    known = {seated.id: seated.name for seated in (*table.seats.taken.values(), player)}
    return known.get(user, "The host")


def _seats_to_ask(table: Table, agreed: list[int]) -> list[str]:
    """Return the occupied seats of each side on which nobody has agreed yet."""
    spoken = {side for user in agreed for side in view.sides(table, user)}
    silent = (side for side in view.PARTIES if side not in spoken)
    return [seat for side in silent for seat in table.side_seats(side) if seat in table.seats.taken]
