"""Figures on the picture, with their conditions and the tokens that they hold or stand on."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image, ImageDraw

from cogs.ui.map import alt_text, legend, sprites
from cogs.ui.map.frame import Frame
from cogs.ui.map.palette import (
    GREEN,
    INK,
    WHITE,
    index,
    label,
    legible,
)
from rules.board.model import (
    Board,
)
from rules.cards.values import Condition
from rules.state import Figure, Game
from rules.text import names

_CONDITIONS = {condition: condition.label[:2] for condition in Condition}


def shown(game: Game, frame: Frame) -> list[Figure]:
    return [figure for figure in game.figures if any(map(frame.shows, figure.spaces))]


def notes(game: Game, frame: Frame) -> Iterator[legend.Entry]:
    """Yield the legend's entries on covered tokens, conditions and figures outside the frame."""
    figures = shown(game, frame)
    yield from islice(_tokens(game, frame, figures), legend.MOST_NOTES)
    for condition in dict.fromkeys(each for figure in figures for each in figure.conditions):
        yield None, f"{_CONDITIONS[condition]} = {condition.label}"
    if beyond := sum(bool(figure.spaces) for figure in game.figures) - len(figures):
        yield None, f"{names.counted(beyond, 'more figure')}: /map show"


def _tokens(game: Game, frame: Frame, figures: Sequence[Figure]) -> Iterator[legend.Entry]:
    """Who carries what, and who stands on what."""
    assert game.board
    labels = {figure.id: figure.label for figure in figures}
    standing_on = {space: figure.label for figure in figures for space in figure.spaces}
    for token in game.board.tokens:
        name = "" if token.face_down else legible(token.name)
        if token.carrier in labels:
            yield token, f"{labels[token.carrier]} carries {name or 'it'}"
        elif token.carrier is None and token.at in standing_on and frame.shows(token.at):
            yield (
                token,
                f"{name or legible(alt_text.token_name(token))} under {standing_on[token.at]}",
            )


def paint(image: Image.Image, frame: Frame, game: Game, board: Board) -> None:
    figures = shown(game, frame)
    lying = {token.at for token in board.lying}
    for figure in sorted(figures, key=lambda figure: figure.standing):
        _figure(image, frame, game, figure, on_a_token=not lying.isdisjoint(figure.spaces))
    occupied = {space for figure in figures for space in figure.spaces}
    corner = frame.cell * 9 // 20
    for token in board.lying:
        if token.at in occupied and frame.shows(token.at):
            x, y = frame.at(token.at.step(1, 1))
            sprites.token(token, corner).paste(image, x - corner, y - corner)
    small, inset = frame.cell * 3 // 5, frame.cell // 12
    for figure in figures:
        _conditions(image, frame, figure)
        held = [token for token in board.tokens if token.carrier == figure.id]
        x, y = frame.at(min(figure.spaces).step(0, 1))
        for place, token in enumerate(held):
            # However many there are, they fan out along one side of the space.
            middle = x + inset, y - frame.cell // 4 - place * frame.cell // (2 * len(held))
            sprites.pouch(small).center(image, *middle)
            sprites.token(token, small * 9 // 10).center(image, *middle)


def _figure(image: Image.Image, frame: Frame, game: Game, figure: Figure, on_a_token: bool) -> None:
    first, last, cell = min(figure.spaces), max(figure.spaces), frame.cell
    size = last.x - first.x + 1, last.y - first.y + 1
    if on_a_token and size == (1, 1):
        cell = cell * 4 // 5  # This leaves a corner of the space to the token.
    (x, y), most = frame.at(first), game.sheet(figure).health
    health = f"{game.health_left(figure)}/{most}" if most else ""
    if figure.defeated:
        health = "KO"
    seen = [space for space in figure.spaces if frame.shows(space)]
    (left, top), (right, bottom) = frame.at(min(seen)), frame.at(max(seen).step(1, 1))
    if figure is game.active:
        box = (left - 2, top - 2, right + 1, bottom + 1)
        ImageDraw.Draw(image).rectangle(box, index(WHITE), index(GREEN), 3)
    piece = sprites.figure(
        figure.kind, figure.label, health, figure.defeated, size, cell, frame.far
    )
    if len(seen) < len(figure.spaces):
        piece = piece.part((left - x, top - y, right - x, bottom - y))
    piece.paste(image, left, top)


def _conditions(image: Image.Image, frame: Frame, figure: Figure) -> None:
    """Draw a figure's conditions on its top edge, clear of its name."""
    if marks := [_CONDITIONS[condition] for condition in figure.conditions]:
        text = " ".join(marks) if len(marks) < 3 else f"{marks[0]} +{len(marks) - 1}"
        left, top = frame.at(min(filter(frame.shows, figure.spaces)))
        tag = label(text, frame.cell * 3 // 10, INK, WHITE, 1)
        tag.center(image, left + frame.cell // 2, top - frame.cell // 16)
