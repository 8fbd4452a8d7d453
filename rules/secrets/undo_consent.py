"""Both sides must agree to an undo or redo across something that was revealed."""

from collections.abc import Mapping

from rules.errors import Answer, Choice, Question, Refusal
from rules.secrets import view
from rules.state.table import Player, Table
from rules.text import names

AGREED = "agreed"
"""The key of the answer that lists who has agreed so far, the player who asked first."""


class ConsentNeeded(Question):
    """Shown to the whole table, since it is for other players than the one who moved."""

    users: tuple[int, ...] = ()


def obtain(table: Table, player: Player, answers: Mapping[str, Answer], wish: str) -> list[str]:
    """The names of those who agreed, the asker's first. An empty side has nobody to object."""
    earlier = [int(user) for user in str(answers.get(AGREED, "")).split()]
    if earlier and _lacking(table, earlier) == _lacking(table, [*earlier, player.id]):
        raise Refusal("That needs the consent of a player on the other side.")
    agreed = [*earlier, player.id]
    known = {seated.id: seated.name for seated in (*table.seats.taken.values(), player)}
    named = [known.get(user, "The host") for user in agreed]
    if seats := _lacking(table, agreed):
        asked = names.listed(known[user] for user in table.players(seats))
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
    """The name of whoever wants the undo or redo, who may not be the one agreeing to it now."""
    first = next(map(int, str(answers.get(AGREED, "")).split()), player.id)
    known = {seated.id: seated.name for seated in (*table.seats.taken.values(), player)}
    return known.get(first, "The host")


def _lacking(table: Table, agreed: list[int]) -> list[str]:
    """The taken seats of each side on which nobody has agreed."""
    spoken = {side for user in agreed for side in view.sides(table, user)}
    silent = (side for side in view.PARTIES if side not in spoken)
    return [seat for side in silent for seat in table.side_seats(side) if seat in table.seats.taken]
