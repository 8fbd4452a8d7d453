"""Which part of a map a picture shows, and where each space falls in it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from rules.board.model import Board, Space

CELL = 60
MARGIN = 42
"""Above and to the left, for the letters and numbers."""
RIM = 12
"""Below and to the right, for what overhangs a space."""
WINDOW = 11
"""The most spaces that a phone can read across an embed. A move at Speed 5 just fits."""
LEAST = 7


class Frame(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def whole(cls, board: Board) -> Self:
        return cls(0, 0, board.width, board.height)

    @classmethod
    def around(cls, board: Board, needed: Sequence[Space], wanted: Iterable[Space]) -> Self:
        """All that is needed, then as much of what is wanted, in order, as fits the window."""
        xs, ys = {space.x for space in needed}, {space.y for space in needed}
        most = max(WINDOW, _length(xs), _length(ys))
        for space in wanted:
            if max(_length(xs | {space.x}), _length(ys | {space.y})) <= most:
                xs.add(space.x)
                ys.add(space.y)
        left, columns = _padded(xs, most, board.width)
        top, rows = _padded(ys, most, board.height)
        return cls(left, top, columns, rows)

    @property
    def cell(self) -> int:
        return max(32, min(CELL, 1800 // max(self.columns, self.rows)))

    @property
    def size(self) -> tuple[int, int]:
        return MARGIN + self.columns * self.cell + RIM, MARGIN + self.rows * self.cell + RIM

    def at(self, corner: tuple[int, int]) -> tuple[int, int]:
        (x, y), cell = corner, self.cell
        return MARGIN + (x - self.left) * cell, MARGIN + (y - self.top) * cell

    def shows(self, space: Space) -> bool:
        return 0 <= space.x - self.left < self.columns and 0 <= space.y - self.top < self.rows

    def spaces(self) -> Iterator[Space]:
        columns, rows = range(self.columns), range(self.rows)
        return (Space(self.left + x, self.top + y) for y in rows for x in columns)


def _length(values: set[int]) -> int:
    return max(values) - min(values) + 1


def _padded(values: set[int], most: int, size: int) -> tuple[int, int]:
    """The start and length of a stretch of the map that holds the values, and one more each way."""
    ends = {max(0, min(values) - 1), min(size - 1, max(values) + 1)}
    length = min(size, most, max(LEAST, _length(ends)))
    start = (min(values) + max(values) + 1 - length) // 2
    return max(0, min(size - length, start)), length
