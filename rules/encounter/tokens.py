"""Search and objective tokens: finding and taking them."""

from msgspec import structs

from rules.board.model import Token, TokenKind
from rules.context import Context
from rules.figures import positions
from rules.state import Figure, Game


def on_map(game: Game, kind: TokenKind) -> list[Token]:
    if game.board is None:
        return []
    return [token for token in game.board.tokens if token.kind is kind]


def at_hand(game: Game, figure: Figure, token: Token) -> bool:
    """In the figure's space or an adjacent one."""
    return token.at in positions.distances(game, figure.spaces, 1)


def take(ctx: Context, token: Token) -> None:
    board = ctx.game.board
    assert board
    left = tuple(other for other in board.tokens if other != token)
    ctx.quest.board = structs.replace(board, tokens=left)
