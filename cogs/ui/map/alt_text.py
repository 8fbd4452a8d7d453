"""The picture in words, for those who cannot see it and for names that its font lacks."""

from collections.abc import Sequence

from cogs.ui.map import terrain
from cogs.ui.text import clip
from rules.board.model import (
    BarrierKind,
    Board,
    Token,
    span,
)
from rules.state import Game
from rules.text import names

ALT_LIMIT = 1024
_MOST_BARRIERS = ALT_LIMIT // len("wall at A1–A2")
"""This many are enough to fill the text, so any more would be cut."""


def who_is_who(game: Game) -> str:
    """Explain the map labels that are not the start of their figure's name.

    This is sent as text, since the picture's font has only Latin letters.
    """
    return " · ".join(
        f"{figure.label} is {figure.name}"
        for figure in game.figures
        if figure.spaces and not names.begins(figure.label, figure.labelled)
    )


def token_name(token: Token) -> str:
    if token.face_down:
        return f"face-down {token.kind}"
    kind = f"{token.color} {token.kind}" if token.color else token.kind
    return f"{token.name} ({kind})" if token.name else kind


def of_game(game: Game, trails: str = "") -> str:
    """Describe the map and its figures, as the picture's alt text."""
    board = game.board
    assert board
    where = [
        f"{game.show(figure)} at {span(figure.spaces)}"
        + "".join(f", {condition.label}" for condition in figure.conditions)
        + "".join(
            f", carrying {token_name(t)} token" for t in board.tokens if t.carrier == figure.id
        )
        for figure in game.figures
        if figure.spaces
    ]
    return of_board(board, [who_is_who(game), *where, trails])


def of_board(board: Board, details: Sequence[str]) -> str:
    """Describe a board as alt text. The least important parts come last, in case it is cut."""
    title = f"Map of {board.name}" if board.name else "Map"
    numbers = [placement.tile for placement in board.tiles if placement.tile[0].isdigit()]
    barriers = sorted(board.barriers, key=lambda each: each.kind is BarrierKind.WALL)
    parts = [
        f"{title}, {board.width} by {board.height} spaces",
        *details,
        names.listed(f"{token_name(t)} token at {t.at}" for t in board.lying),
        names.listed(
            f"{a.name} at {span(a.spaces)}" for a in terrain.named_areas(board) if a.spaces
        ),
        names.listed(barriers[:_MOST_BARRIERS]),
        f"Tiles {names.listed(numbers)}" if numbers else "",
    ]
    return clip(". ".join(filter(None, parts)) + ".", ALT_LIMIT)
