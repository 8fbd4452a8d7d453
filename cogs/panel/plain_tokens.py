"""What a figure is offered for the tokens that it carries, where no rule deals with them."""

from collections.abc import Iterator

from cogs.panel.availability import is_available
from cogs.panel.move_and_act import Approaches
from cogs.panel.offer_types import Offer, Tone
from cogs.panel.walks_toward import WalksToward
from rules.board import named_places
from rules.board.model import Board, Token
from rules.engine.referee import Command
from rules.legal.quest_actions import Site
from rules.moves.manual.counters_and_tokens import CarryOff, DropToken, RemoveToken, TurnToken
from rules.state import Figure
from rules.state.table import Table
from rules.tokens import carrying, covered

_FREE = "Takes no action"


def carried_offers(table: Table, figure: Figure) -> list[Offer]:
    """Offers to head for a way out, to leave the map, and to flip, remove or drop each token."""
    game = table.game
    tokens = [t for t in carrying.held(game, figure) if not covered.by_the_rules(game, t)]
    if not (tokens and game.board):
        return []
    walks = WalksToward(Approaches(table, figure, [])).sites(_ways_out(game.board))
    detail = f"{figure.name} and all that it carries go out of play"
    leave = Offer("Leave the map", CarryOff(figure.id), Tone.ACT, detail)
    offers = [*walks, leave, *(offer for token in tokens for offer in _offers_for(token))]
    return [offer for offer in offers if is_available(table, offer)]


def _ways_out(board: Board) -> list[Site]:
    found = {name: named_places.spaces(board, name) for name in ("exit", "entrance")}
    return [Site("", f"the {name}", spaces, 0) for name, spaces in found.items() if spaces]


def _offers_for(token: Token) -> Iterator[Offer]:
    what, which = named_places.label(token), f"#{token.number}"
    if token.face_down:
        turn_up = Command(TurnToken(), answers={"tk": which, "ok": 1})
        yield Offer(f"Flip the {what}", turn_up, detail=_FREE)
    yield Offer(f"Remove the {what}", Command(RemoveToken(), answers={"tk": which}), detail=_FREE)
    yield Offer(f"Drop the {what}", Command(DropToken(), answers={"tk": which}), detail=_FREE)
