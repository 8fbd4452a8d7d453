"""What each player may see. Only a seat's player sees its secrets. No option changes that."""

from collections.abc import Iterable

from msgspec import structs

from rules import decks
from rules.cards.vocabulary import SideName
from rules.errors import Question, Refusal
from rules.events import Event, Whispered
from rules.state import snapshot
from rules.state.decks import Secrets
from rules.state.table import OVERLORD, Table

PARTIES: tuple[SideName, ...] = ("heroes", "overlord")


class PrivateQuestion(Question):
    """A question with a secret prompt or choices, shown only to the player who moved."""


def sides(table: Table, player: int) -> list[SideName]:
    """Return the sides on which the player has a seat. Empty seats count for nobody."""
    return [side for side in PARTIES if player in table.players(table.side_seats(side))]


def check_sees(table: Table, player: int, side: SideName = "overlord") -> None:
    """Raise a Refusal unless the player may see this side's secrets."""
    if side not in sides(table, player):
        whose = "the overlord’s" if side == "overlord" else "a hero’s"
        raise Refusal(f"That is secret, and only for the player in {whose} seat.")


def public(table: Table) -> Table:
    """Return the table without its secrets or the shuffle key that could reveal them."""
    return Table(table.game, structs.replace(table.seats, key=""), table.settings)


def seen_by(table: Table, player: int) -> Table:
    """Return the table with only the secrets that this player may see.

    The overlord's player sees their own cards and the faces of the objective tokens. Nobody sees a
    draw pile or the face of a search token.
    """
    return _seen_by_overlord(table) if "overlord" in sides(table, player) else public(table)


def seen_from_seat(table: Table, seat: str) -> Table:
    """What one seat may see, with the choices of a private question that waits for its side."""
    seen = _seen_by_overlord(table) if seat == OVERLORD else public(table)
    side = table.game.quest.awaits if table.game.quest else None
    if side and seat in table.side_seats(side):
        seen.secrets.private_choices = list(table.secrets.private_choices)
    return seen


def _seen_by_overlord(table: Table) -> Table:
    seen = public(table)
    if table.overlord_has_cards:
        decks.hand(table)
        own = structs.replace(table.secrets, piles={}, faces={}, private_choices=[])
        seen.secrets = snapshot.copy_secrets(own)
    seen.secrets.objectives = dict(table.secrets.objectives)
    return seen


def overlords_cards(table: Table) -> Secrets:
    """Return the overlord's secret cards, for the overlord's own export."""
    hand, secrets = decks.hand(table), table.secrets
    return Secrets(hand=hand, left_out=secrets.left_out, armed=secrets.armed)


def whispers_for(table: Table, player: int, events: Iterable[Event]) -> list[str]:
    """Return the text of the private events that are meant for this player's sides."""
    own = sides(table, player)
    return [event.text for event in events if isinstance(event, Whispered) and event.side in own]
