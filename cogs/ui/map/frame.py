"""Which part of a map a picture shows, and where each space falls in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.board.model import Board, Edge, Space

CELL = 48
"""The largest size of a space, in pixels.

A cropped map is then twice as wide as a phone shows it, and more would be slower to encode.
"""
LETTERING = 26
MARGIN = 34
"""Pixels above and to the left, for the coordinates. It grows with the lettering."""
RIM = 10
"""Pixels below and to the right, for drawings that overhang a space."""
MAX_CROPPED_SIDE = 11
"""The most spaces that a phone can read across an embed. A move at Speed 5 just fits."""
MIN_SIDE = 7
MAX_READABLE_SIDE = 14
"""Past this many spaces a side, a phone cannot read a figure's whole label without zooming."""

Line = tuple[int, int, int, int]


@dataclass(frozen=True)
class Frame:
    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def whole(cls, board: Board) -> Self:
        return cls(0, 0, board.width, board.height)

    @classmethod
    def around(cls, board: Board, needed: Sequence[Space], wanted: Iterable[Space]) -> Self:
        """Frame every `needed` space, then as many `wanted` spaces as fit, in their order."""
        xs, ys = zip(*needed, strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        most = max(MAX_CROPPED_SIDE, right - left + 1, bottom - top + 1)
        for x, y in wanted:
            if right - most < x < left + most and bottom - most < y < top + most:
                left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        left, columns = _padded(left, right, most, board.width)
        top, rows = _padded(top, bottom, most, board.height)
        return cls(left, top, columns, rows)

    @cached_property
    def cell(self) -> int:
        return max(32, min(CELL, 1200 // self.side))

    @property
    def side(self) -> int:
        return max(self.columns, self.rows)

    @property
    def far(self) -> bool:
        """Whether the frame is too large for a phone to show figures' whole labels."""
        return self.side > MAX_READABLE_SIDE

    @cached_property
    def lettering(self) -> int:
        """The font size.

        It grows with the picture, since Discord shrinks every picture to one size.
        """
        return max(LETTERING, self.side * self.cell // 28)

    @cached_property
    def margin(self) -> int:
        return MARGIN * self.lettering // LETTERING

    @property
    def size(self) -> tuple[int, int]:
        around = self.margin + RIM
        return around + self.columns * self.cell, around + self.rows * self.cell

    def at(self, corner: tuple[int, int]) -> tuple[int, int]:
        """The pixel position of a space's top left corner."""
        (x, y), cell, margin = corner, self.cell, self.margin
        return margin + (x - self.left) * cell, margin + (y - self.top) * cell

    def middle(self, *spaces: Space) -> tuple[int, int]:
        """The pixel position halfway between the first space and the last."""
        (x0, y0), (x1, y1) = self.at(spaces[0]), self.at(spaces[-1].step(1, 1))
        return (x0 + x1) // 2, (y0 + y1) // 2

    def line(self, edge: Edge) -> Line:
        """The pixel ends of the edge between two spaces."""
        start = max(edge)
        end = start.step(0, 1) if edge[0].y == edge[1].y else start.step(1, 0)
        return *self.at(start), *self.at(end)

    def shows(self, space: Space) -> bool:
        return 0 <= space.x - self.left < self.columns and 0 <= space.y - self.top < self.rows

    def spaces(self) -> Iterator[Space]:
        columns, rows = range(self.columns), range(self.rows)
        return (Space(self.left + x, self.top + y) for y in rows for x in columns)


def _padded(first: int, last: int, most: int, size: int) -> tuple[int, int]:
    """The start and length of a stretch of the map from `first` to `last`, and 1 more each way."""
    with_border = min(size - 1, last + 1) - max(0, first - 1) + 1
    length = min(size, most, max(MIN_SIDE, with_border))
    start = (first + last + 1 - length) // 2
    return max(0, min(size - length, start)), length
