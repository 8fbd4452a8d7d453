"""A board that is being built, with no game on it."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.map import alt_text, legend, scenery, sprites
from cogs.ui.map.frame import RIM, Frame
from cogs.ui.map.palette import (
    BLUE,
    INK,
    WHITE,
    YELLOW,
    Picture,
    encode,
    index,
)
from cogs.ui.map.signs import Signs
from rules.board.model import (
    Board,
    span,
)
from rules.board.tiles import Connector


class Mark(NamedTuple):
    """The number or letter by which a loose connector is offered.

    A connector that faces nowhere, (0, 0), only labels its spaces, as for a figure.
    """

    text: str
    connector: Connector
    chosen: bool = False


def draw(board: Board, marks: Sequence[Mark] = ()) -> Picture:
    places = []
    for text, connector, chosen in marks:
        state = "Chosen" if chosen else "Open"
        what = f"{state} connector {text}" if any(connector.facing) else text
        places.append(f"{what} at {span(connector.spaces)}")
    return Picture(encode(paint(board, marks)), alt_text.of_board(board, places))


def paint(board: Board, marks: Sequence[Mark] = ()) -> Image.Image:
    frame = Frame.whole(board)
    signs = Signs(board, frame)
    footer = legend.paint(
        (*legend.of_board(board), *signs.notes[: legend.MOST_NOTES]), scenery.width(frame)
    )
    image = scenery.paint(board, frame, footer)
    signs.paint(image)
    pen = ImageDraw.Draw(image)
    for text, connector, chosen in sorted(marks, key=lambda mark: mark.chosen):
        ink, fill = (INK, YELLOW) if chosen else (WHITE, BLUE)
        for edge in zip(connector.spaces, connector.mate.spaces, strict=True):
            if any(connector.facing):
                pen.line(frame.line(edge), index(fill), frame.cell // 4)
        size = frame.lettering * 3 // 2 if chosen else frame.lettering * 9 // 8
        badge = sprites.badge(text, size * 3 // 2, ink, fill)
        # Toward the edge, since two connectors of a small tile may share a space.
        (x, y), (dx, dy) = frame.middle(*connector.spaces), connector.facing
        lean = (frame.cell + RIM - badge.image.width) // 2
        badge.center(image, x + dx * lean, y + dy * lean)
    return image
