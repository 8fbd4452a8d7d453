"""What a player may see. Only sitting in a seat shows its secrets: no rule can be bent for them."""

import copy
from collections.abc import Iterable

from msgspec import structs

from rules import decks
from rules.cards.vocabulary import SideName
from rules.errors import Question, Refusal
from rules.events import Event, Whispered
from rules.state.decks import Secrets
from rules.state.table import Table

PARTIES: tuple[SideName, ...] = ("heroes", "overlord")


class PrivateQuestion(Question):
    """Its prompt or choices are secret, so only the player who moved is shown it."""


def sides(table: Table, player: int) -> list[SideName]:
    """Those on which the player has a seat. Nobody stands in for an empty one."""
    return [side for side in PARTIES if player in table.players(table.side_seats(side))]


def check_sees(table: Table, player: int, side: SideName = "overlord") -> None:
    if side not in sides(table, player):
        whose = "the overlord’s" if side == "overlord" else "a hero’s"
        raise Refusal(f"That is secret, and only for the player in {whose} seat.")


def public(table: Table) -> Table:
    """The same game, with no secrets and no key to work them out by."""
    return Table(table.game, structs.replace(table.seats, key=""), table.settings)


def seen_by(table: Table, player: int) -> Table:
    """The overlord's player also gets their own cards, and the faces of the objective tokens.

    Nobody gets a pile, or the face of a search token.
    """
    seen = public(table)
    if "overlord" not in sides(table, player):
        return seen
    if table.overlord_has_cards:
        decks.hand(table)
        seen.secrets = copy.deepcopy(structs.replace(table.secrets, piles={}, faces={}))
    seen.secrets.objectives = dict(table.secrets.objectives)
    return seen


def overlords_cards(table: Table) -> Secrets:
    """As they go into the overlord's own export."""
    hand, secrets = decks.hand(table), table.secrets
    return Secrets(hand=hand, left_out=secrets.left_out, armed=secrets.armed)


def heard_by(table: Table, player: int, events: Iterable[Event]) -> list[str]:
    own = sides(table, player)
    return [event.text for event in events if isinstance(event, Whispered) and event.side in own]
