"""Search and objective tokens: finding them, searching them and turning them over."""

import hashlib

from msgspec import structs

from rules.board.model import Token, TokenKind
from rules.cards.powers import Search
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures import positions
from rules.state import Figure, Game
from rules.state.steps import Resolving, Scope
from rules.state.table import Table

UNIQUE = "unique"
_A_TOKEN = "search token"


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


def search(ctx: Context, hero: Figure, token: Token | None) -> None:
    """Traps answer first. The rest waits as a step, and comes even if they knock the hero out."""
    scope = Scope(ctx.attempt.card, hero.side, {"owner": [hero.id]}, about=[_A_TOKEN])
    if token:
        scope.about.append(str(token.at))
    ctx.trigger(Moment.SEARCHES, hero)
    ctx.then(Resolving([Search()], scope))


def is_under_way(scope: Scope) -> bool:
    """Whether this is the rest of a search, whose token is chosen and still face down."""
    return scope.about[:1] == [_A_TOKEN]


def turn_over(ctx: Context, search: Scope) -> bool:
    """Take the token that is being searched. True if it is unique, and so gives no card."""
    board, spaces = ctx.game.board, search.about[1:]
    token = next((t for t in on_map(ctx.game, TokenKind.SEARCH) if str(t.at) in spaces), None)
    if not (board and token):
        return False
    unique = False
    if board.unique and ctx.table.dealing:
        ctx.reveal()
        unique = faces(ctx.table).pop(str(token.at), "") == UNIQUE
    if unique:
        ctx.quest.board = structs.replace(board, unique=board.unique - 1)
    take(ctx, token)
    return unique


def faces(table: Table) -> dict[str, str]:
    """The unique tokens by their spaces. Those with no place yet are dealt one, as cards are."""
    game, known = table.game, table.secrets.faces
    spaces = [str(token.at) for token in on_map(game, TokenKind.SEARCH)]
    shuffle = game.campaign.decks.shuffles.get("search", 0)

    def place(space: str) -> tuple[bool, bytes]:
        text = f"token {shuffle} {space}".encode()
        return space not in known, hashlib.blake2b(text, key=table.seats.key.encode()).digest()

    dealt = sorted(spaces, key=place)[: game.board.unique if game.board else 0]
    table.secrets.faces = dict.fromkeys(dealt, UNIQUE)
    return table.secrets.faces
