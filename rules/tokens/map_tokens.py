"""Search and objective tokens: finding them, searching them and turning them over."""

import hashlib

from msgspec import structs

from rules.board.model import MAX_TOKENS, Space, Token, TokenKind, as_space
from rules.cards.verbs.board_verbs import SearchVerb
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures import positions
from rules.state import Figure, Game
from rules.state.steps import PendingEffects, Scope
from rules.state.table import Table

UNIQUE = "unique"
_A_TOKEN = "search token"


def on_map(game: Game, kind: TokenKind) -> list[Token]:
    """Return the tokens of this kind that lie on the map."""
    if game.board is None:
        return []
    return [token for token in game.board.lying if token.kind is kind]


def within_reach(game: Game, figure: Figure, token: Token) -> bool:
    """Whether the token is in the figure's space or an adjacent one."""
    return token.at in positions.distances(game, figure.spaces, 1)


def _remove(ctx: Context, token: Token) -> None:
    """Remove a token from the map."""
    board = ctx.game.board
    assert board
    left = tuple(other for other in board.tokens if other != token)
    ctx.quest.board = structs.replace(board, tokens=left)


def search(ctx: Context, hero: Figure, at: Space | None) -> None:
    """Start a hero's search of the token at `at`.

    Traps can respond first. The rest of the search waits as a step, and happens even if a trap
    knocks the hero out.
    """
    scope = Scope(ctx.attempt.card, hero.side, {"owner": [hero.id]}, about=[_A_TOKEN])
    if at:
        scope.about.append(str(at))
    ctx.trigger(Moment.SEARCHES, hero)
    ctx.then(PendingEffects([SearchVerb()], scope))


def is_under_way(scope: Scope) -> bool:
    """Whether the scope belongs to a search whose token is chosen but not yet turned over."""
    return scope.about[:1] == [_A_TOKEN]


def searched_space(scope: Scope) -> Space | None:
    return as_space(scope.about[-1])


def carry_off(ctx: Context) -> Space | None:
    """Cancel the current search and take its token off the map, still face down.

    Returns the space where the token lay.
    """
    steps = ctx.quest.steps
    searches = [s for s in steps if isinstance(s, PendingEffects) and is_under_way(s.scope)]
    if not searches:
        return None
    searches[-1].effects.clear()
    at = searched_space(searches[-1].scope)
    if at and (board := ctx.game.board) and at not in board.carried:
        ctx.quest.board = structs.replace(board, carried=(*board.carried, at)[-MAX_TOKENS:])
        _remove(ctx, Token(TokenKind.SEARCH, at))
    return at


def first_carried(game: Game) -> Space | None:
    """Return the original space of a search token that was carried off the map, if any.

    Nobody has seen the faces of those tokens, so it does not matter which.
    """
    return game.board.carried[0] if game.board and game.board.carried else None


def turn_over(ctx: Context, at: Space | None) -> bool:
    """Remove the search token at `at`. Return True if it is unique, and so gives no card."""
    board = ctx.game.board
    if not (board and at):
        return False
    unique = False
    if board.unique and ctx.table.bot_holds_decks:
        ctx.reveal()
        unique = faces(ctx.table).pop(str(at), "") == UNIQUE
    if unique:
        board = structs.replace(board, unique=board.unique - 1)
    ctx.quest.board = structs.replace(board, carried=tuple(s for s in board.carried if s != at))
    _remove(ctx, Token(TokenKind.SEARCH, at))
    return unique


def faces(table: Table) -> dict[str, str]:
    """Return the unique search tokens by space, first choosing secretly any not yet chosen."""
    game, board, known = table.game, table.game.board, table.secrets.faces
    if board is None:
        return {}
    spaces = {*(token.at for token in on_map(game, TokenKind.SEARCH)), *board.carried}
    shuffle = game.campaign.decks.shuffles.get("search", 0)

    def shuffled_order(space: str) -> tuple[bool, bytes]:
        text = f"token {shuffle} {space}".encode()
        return space not in known, hashlib.blake2b(text, key=table.seats.key.encode()).digest()

    dealt = sorted(map(str, spaces), key=shuffled_order)[: board.unique]
    table.secrets.faces = dict.fromkeys(dealt, UNIQUE)
    return table.secrets.faces
