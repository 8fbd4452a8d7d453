"""Figures on the picture, with their conditions and the tokens that they hold or stand on."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image, ImageDraw

from cogs.ui.map import alt_text, figure_sprites, glyphs, legend, token_sprites
from cogs.ui.map.frame import Frame
from cogs.ui.map.palette import (
    GREEN,
    WHITE,
    index,
    legible,
)
from cogs.ui.map.signs import Box
from rules.board.model import (
    Board,
    Space,
    Token,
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
    """Draw the figures. All that marks a figure stays in its spaces, and above its label."""
    tokens: dict[Space | int, list[Token]] = {}
    for token in board.tokens:
        tokens.setdefault(token.at if token.carrier is None else token.carrier, []).append(token)
    for figure in sorted(shown(game, frame), key=lambda figure: figure.standing):
        seen = [space for space in figure.spaces if frame.shows(space)]
        box = Box(*frame.at(min(seen)), *frame.at(max(seen).step(1, 1)))
        _figure(image, frame, game, figure, box)
        for space in seen:
            held = tokens.get(figure.id, []) if space == min(seen) else []
            _token_row(image, frame, space, tokens.get(space, []) + held)
        _conditions(image, frame, figure, box)
        _health(image, frame, game, figure, box)


def _figure(image: Image.Image, frame: Frame, game: Game, figure: Figure, box: Box) -> None:
    first, last = min(figure.spaces), max(figure.spaces)
    size = last.x - first.x + 1, last.y - first.y + 1
    (x, y), (left, top, right, bottom) = frame.at(first), box
    if figure is game.active and not game.require_quest().winner:
        around = (left - 3, top - 3, right + 2, bottom + 2)
        ImageDraw.Draw(image).rectangle(around, index(WHITE), index(GREEN), 3)
    glyph = glyphs.of_figure(game, figure)
    piece = figure_sprites.Piece(figure.kind, glyph, figure.label, figure.defeated, size)
    sprite = figure_sprites.figure(piece, frame.cell, frame.far)
    if sprite.image.size != (right - left, bottom - top):
        sprite = sprite.part((left - x, top - y, right - x, bottom - y))
    sprite.paste(image, left, top)


def _token_row(image: Image.Image, frame: Frame, space: Space, tokens: Sequence[Token]) -> None:
    """Draw tokens in a space's top left corner. However many there are, they fan out there."""
    for place, token in enumerate(tokens):
        x, y = frame.at(space)
        shift = place * frame.cell // (2 * len(tokens))
        token_sprites.token(token, frame.cell // 2).paste(image, x + shift, y)


def _health(image: Image.Image, frame: Frame, game: Game, figure: Figure, box: Box) -> None:
    if figure.defeated or game.sheet(figure).health:
        text = "KO" if figure.defeated else str(game.health_left(figure))
        badge = figure_sprites.health(text, figure.defeated or figure.damage > 0, frame.cell)
        badge.paste(image, box.right - badge.image.width, box.top)


def _conditions(image: Image.Image, frame: Frame, figure: Figure, box: Box) -> None:
    """Draw a figure's conditions under its Health."""
    if marks := [_CONDITIONS[condition] for condition in figure.conditions]:
        text = " ".join(marks) if len(marks) < 3 else f"{marks[0]} +{len(marks) - 1}"
        tag = figure_sprites.conditions(text, frame.cell)
        tag.paste(image, box.right - tag.image.width, box.top + frame.cell * 3 // 10)
