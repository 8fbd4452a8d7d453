"""The tokens that can ever be in an encounter, as far as its file shows."""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import get_args

from rules.board import named_places
from rules.board.model import Board, Space, Token, TokenKind
from rules.cards.schema.power_types import Effect
from rules.cards.verbs.quest_verbs import Color, Flip, Put
from rules.quests.quest_types import Encounter

_NOWHERE = Space(0, 0)
FACE_DOWN = Token(TokenKind.OBJECTIVE, _NOWHERE, face_down=True)


class PossibleTokens:
    """The tokens that the encounter starts with, and those that effects turn up or put down."""

    def __init__(self, encounter: Encounter, board: Board, effects: Sequence[Effect]) -> None:
        lots = encounter.rules.hidden
        places = [place for lot in lots for place in lot.at]
        covered = {space for place in places for space in named_places.spaces(board, place)}
        own = [t for t in board.tokens if not (t.face_down and t.at in covered)]
        self.at_the_start = [*own, *[FACE_DOWN] * len(places)]
        self.faces = [_showing(face) for lot in lots for face in lot.faces]
        self.has_unknown_faces = any(token.face_down for token in own)
        """Whether the map has face-down tokens whose faces the players will give."""
        self.are_turned = any(isinstance(effect, Flip) for effect in effects)
        puts = (effect for effect in effects if isinstance(effect, Put))
        self.put_down = [_showing(f"{put.color or ''} {put.name}".strip()) for put in puts]
        self.most = cache(self._most)

    def _most(self, word: str) -> float:
        """How many tokens can ever be seen to be what the word names."""
        if matching(word, self.put_down):
            return inf
        seen = len(matching(word, self.at_the_start))
        return seen + (self.hidden(word) if self.are_turned else 0)

    def hidden(self, word: str) -> float:
        """How many tokens the word may name only once they are turned."""
        if named_places.means(word, FACE_DOWN):
            return 0
        return inf if self.has_unknown_faces else len(matching(word, self.faces))

    def may_be_both(self, one: str, other: str) -> bool:
        """Whether one token can be what both words name, before or after it is turned."""
        if matching(one, matching(other, [*self.at_the_start, *self.put_down, *self.faces])):
            return True
        return any(
            named_places.means(down, FACE_DOWN) and self.are_turned and self.hidden(up)
            for down, up in ((one, other), (other, one))
        ) or (self.has_unknown_faces and self.are_turned)

    def why_never(self, word: str) -> str:
        """Say why no token is ever what the word names."""
        if self.hidden(word):
            return f"“{word}” lies face down, and no rule that can fire turns it with “flip”"
        return f"there is never a token “{word}”"


def matching(word: str, tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if named_places.means(word, token)]


def _showing(face: str) -> Token:
    first, _, rest = face.partition(" ")
    color = next((color for color in get_args(Color) if color == first.casefold()), None)
    return Token(TokenKind.OBJECTIVE, _NOWHERE, color, rest if color else face)
