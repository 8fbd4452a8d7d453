"""A board with no figures: its terrain, and the walls, doors and tokens on that."""

from collections.abc import Collection

from PIL import Image, ImageDraw

from cogs.ui.map import sprites, terrain
from cogs.ui.map.frame import Frame, Line
from cogs.ui.map.palette import (
    BROWN,
    GREEN,
    INK,
    ORANGE,
    RED,
    VOID,
    WHITE,
    canvas,
    index,
)
from rules.board.model import (
    BarrierKind,
    Board,
    Space,
)

MIN_WIDTH = 380


def width(frame: Frame) -> int:
    return max(frame.size[0], MIN_WIDTH)


def paint(
    board: Board, frame: Frame, footer: Image.Image, figures: Collection[Space] = ()
) -> Image.Image:
    """Draw the terrain, barriers and tokens, above `footer`.

    Tokens in the spaces of `figures` are skipped, and are drawn later with their figures.
    """
    ground = terrain.paint(board, frame)
    image = canvas((width(frame), ground.height + footer.height), VOID)
    image.paste(ground, (0, 0))
    image.paste(footer, (0, ground.height))
    pen = ImageDraw.Draw(image)
    for each in board.barriers:
        for edge in each.edges:
            if any(map(frame.shows, edge)):
                barrier(pen, each.kind, frame.line(edge), frame.cell)
    for token in board.lying:
        if frame.shows(token.at) and token.at not in figures:
            sprites.token(token, frame.cell).paste(image, *frame.at(token.at))
    return image


def barrier(pen: ImageDraw.ImageDraw, kind: BarrierKind, line: Line, cell: int) -> None:
    x0, y0, x1, y1 = line
    thick = max(5, cell // 5)

    def along(part: float) -> tuple[float, float]:
        return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part

    if kind is BarrierKind.WALL:
        pen.line(line, index(INK), thick)
    elif kind is BarrierKind.OVERGROWTH:
        for part in (0.125, 0.375, 0.625, 0.875):
            pen.circle(along(part), cell // 8, index(GREEN), index(INK))
    elif kind is BarrierKind.ELEVATION:
        for part in (0.06, 0.39, 0.72):
            pen.line((*along(part), *along(part + 0.22)), index(RED), thick * 2 // 3)
    elif kind is BarrierKind.OPEN:
        pen.line(line, index(ORANGE), 3)
        for part in (0.0, 0.86):
            pen.line((*along(part), *along(part + 0.14)), index(BROWN), thick)
    else:
        pen.line(line, index(INK), thick + 4)
        pen.line((*along(0.04), *along(0.96)), index(ORANGE), thick - 1)
        if kind is BarrierKind.LOCKED:
            pen.circle(along(0.5), thick, index(INK), index(WHITE), 2)
