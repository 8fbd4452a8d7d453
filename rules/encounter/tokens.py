"""Search and objective tokens: finding and taking them."""

from msgspec import structs

from rules.board.model import Token, TokenKind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures import facts, positions
from rules.state import MAX_COUNT, Figure, Game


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


def keep_search_cards(hero: Figure, count: int = 1) -> None:
    hero.tokens[facts.SEARCH_CARD] = min(MAX_COUNT, hero.tokens.get(facts.SEARCH_CARD, 0) + count)


def searched(ctx: Context, hero: Figure) -> None:
    keep_search_cards(hero)
    ctx.trigger(Moment.SEARCHES, hero)
    ctx.trigger(Moment.DRAWS_CARD, hero, about=["search"])
    ctx.trigger(Moment.SEARCHED, hero)
