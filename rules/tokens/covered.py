"""Which objective tokens a quest's own rules deal with, and which are left to the players."""

from collections.abc import Iterator

from msgspec import Struct, structs

from rules.board import named_places
from rules.board.model import Token
from rules.state import Game
from rules.tokens import objectives


def by_the_rules(game: Game, token: Token) -> bool:
    """Whether a rule of the encounter names the token, its space, or a face that it may have.

    Only what is public counts, so the answer tells nothing about a face-down token.
    """
    if not (game.encounter and game.board):
        return False
    lots = (lot for lot in game.board.lots if token.number in lot.numbers)
    possible = [token, *(objectives.with_face(token, face) for lot in lots for face in lot.faces)]
    rules = tuple((part.powers, part.modifiers) for part in game.encounter.parts.values())
    return any(
        word.upper() == str(token.at) or any(named_places.means(word, each) for each in possible)
        for word in set(_words(rules))
    )


def left_to_players(game: Game) -> list[Token]:
    """Return the objective tokens, lying or carried, that no rule deals with."""
    return [token for token in objectives.in_play(game) if not by_the_rules(game, token)]


def _words(term: object) -> Iterator[str]:
    """Every text in a rule, at any depth."""
    if isinstance(term, str):
        yield term
    elif isinstance(term, Struct):
        yield from _words(structs.astuple(term))
    elif isinstance(term, tuple | list):
        for part in term:
            yield from _words(part)
