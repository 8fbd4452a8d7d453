"""Line of sight (LOS-1 to 9). `Sightlines` gives a fast yes or no, and `look` also explains."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from rules.board import bitboards
from rules.board.bitboards import Corner
from rules.board.grid import OPAQUE, Grid
from rules.board.model import Footprint, Space, Terrain

_ANSWERS_KEPT = 1024


class Sight(NamedTuple):
    seen: bool
    line: tuple[Corner, Corner] | None = None
    """A clear line between two corners. None if sight is blocked or the two spaces touch."""
    blocker: tuple[Space, ...] = ()
    """What blocks the most lines: one space, or the two spaces on either side of a barrier."""


class Sightlines:
    """Answers many line-of-sight questions about one arrangement of figures.

    `figures` is every space with a figure in it.
    """

    def __init__(self, grid: Grid, figures: Collection[Space]) -> None:
        self._grid, self._figures = grid, figures
        self._stops = grid.lattice.stops(OPAQUE)
        self._answers: dict[tuple[Footprint, Footprint, bool], bool] = {}

    @cached_property
    def _bodies(self) -> int:
        """The points where figures block a line. Figures that touch need no line."""
        return bitboards.points(self._figures) & ~self._grid.lattice.pits

    def can_see(self, viewer: Footprint, target: Footprint) -> bool:
        return self._sees(viewer, target, viewer[0] in self._figures)

    def sees_from(self, spaces: Footprint, target: Footprint) -> bool:
        """Whether a figure would see `target` if it stood on `spaces`."""
        return self._sees(spaces, target, True)

    def _sees(self, viewer: Footprint, target: Footprint, viewer_is_figure: bool) -> bool:
        question = viewer, target, viewer_is_figure
        if (seen := self._answers.get(question)) is None:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            seen = self._answers[question] = self._trace(*question)
        return seen

    def _trace(self, viewer: Footprint, target: Footprint, viewer_is_figure: bool) -> bool:
        grid, here, there = self._grid, _outline(viewer), _outline(target)
        if here.touches(there):
            if self._side_by_side(viewer, target):
                return True
            figures = {*self._figures, *viewer} if viewer_is_figure else self._figures
            return look(grid, viewer, target, figures).seen
        pits = grid.lattice.pits
        if viewer_is_figure and here.body & pits == here.body:
            return False
        if there.body & pits == there.body and target[0] in self._figures:
            return False
        bodies = self._bodies | here.body | there.body
        ends = there.facing(here)
        for start, a in here.facing(there):
            for end, b in ends:
                if (
                    not self._stops.on_line(start, end, bodies)
                    and self._leaves(a, start, end)
                    and self._leaves(b, end, start)
                ):
                    return True
        return False

    def _side_by_side(self, viewer: Footprint, target: Footprint) -> bool:
        touching = (pair for pair in product(viewer, target) if _gap(pair) <= 2)
        return any(a == b or self._grid.joined(a, b, OPAQUE) for a, b in touching)

    def _leaves(self, spaces: Footprint, corner: Corner, toward: Corner) -> bool:
        """Whether a line can leave `corner` without being walled off from all of `spaces`."""
        (x, y), (far_x, far_y) = corner, toward
        for space in spaces:
            column = space.x if far_x == x else x if far_x > x else x - 1
            row = space.y if far_y == y else y if far_y > y else y - 1
            dx, dy = column - space.x, row - space.y
            stops = self._stops.falling if dx == dy else self._stops.rising
            if not stops >> bitboards.point(space) + dy * bitboards.ROW + dx & 1:
                return True
        return False


class _Outline(NamedTuple):
    """The rectangle that a figure fills, and each corner in it with the spaces that meet there."""

    left: int
    top: int
    right: int
    bottom: int
    body: int
    corners: tuple[tuple[Corner, Footprint], ...]

    def touches(self, other: "_Outline") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def facing(self, other: "_Outline") -> list[tuple[Corner, Footprint]]:
        """Return the corners that face `other`. From any other, the figure blocks its own line."""
        left, top, right, bottom, _, corners = self
        return [
            ((x, y), spaces)
            for (x, y), spaces in corners
            if other.left < left == x
            or other.right > right == x
            or other.top < top == y
            or other.bottom > bottom == y
        ]


@lru_cache(maxsize=512)
def _outline(spaces: Footprint) -> _Outline:
    meeting: dict[Corner, Footprint] = {}
    for space in spaces:
        for corner in _corners(space):
            meeting[corner] = (*meeting.get(corner, ()), space)
    return _Outline(*min(meeting), *max(meeting), bitboards.points(spaces), tuple(meeting.items()))


def look(grid: Grid, viewer: Footprint, target: Footprint, figures: Collection[Space]) -> Sight:
    """Check line of sight between two figures or spaces, and report the line or its blocker.

    `figures` is every space with a figure in it.
    """
    bodies = {*viewer, *target}
    in_pit = [s for s in (viewer, target) if grid.wholly(s, Terrain.PIT) and s[0] in figures]
    blocked = bodies | {space for space in figures if grid.terrain(space) is not Terrain.PIT}
    stops, in_the_way = grid.lattice.stops(OPAQUE), bitboards.points(blocked)
    blockers: Counter[tuple[Space, ...]] = Counter()
    for a, b in sorted(product(viewer, target), key=_gap):
        if _gap((a, b)) <= 2:
            if a == b or grid.joined(a, b, OPAQUE):
                return Sight(True)
            blockers[a, b] += 1
        elif in_pit:
            return Sight(False, blocker=in_pit[0][:1])
        else:
            for line in sorted(product(_corners(a), _corners(b)), key=_gap):
                blocker = _blocker(grid, a, b, line, blocked, stops.on_line(*line, in_the_way))
                if not blocker:
                    return Sight(True, line)
                # Lines through the two figures themselves explain nothing.
                blockers[blocker] += 0 if len(blocker) == 1 and blocker[0] in bodies else 1
    return Sight(False, blocker=blockers.most_common(1)[0][0])


def _gap(pair: tuple[Corner, Corner]) -> int:
    """Return the squared distance between two corners or spaces."""
    (ax, ay), (bx, by) = pair
    return (ax - bx) ** 2 + (ay - by) ** 2


def _corners(space: Space) -> list[Corner]:
    return [(space.x + dx, space.y + dy) for dx in (0, 1) for dy in (0, 1)]


def _blocker(
    grid: Grid,
    a: Space,
    b: Space,
    line: tuple[Corner, Corner],
    blocked: Collection[Space],
    hits: int,
) -> tuple[Space, ...]:
    """Return what blocks a line from `a` to `b`, or nothing if it is clear.

    It follows the line step by step. A line that runs along the grid has a space on each side.
    After the first step, only steps that touch a point in `hits` need to be checked.
    """
    (x0, y0), (x1, y1) = line
    walk = _spaces_beside(line) if x0 == x1 or y0 == y1 else _spaces_crossed(line)
    previous: tuple[Space, ...] = (a,)
    for step, spaces in enumerate(walk):
        if step and not any(bitboards.touches(hits, space) for space in spaces):
            previous = spaces
            continue
        for space in spaces:
            if space in blocked or not grid.holds(space):
                return (space,)
        if barrier := _barrier_between(grid, previous, spaces):
            return barrier
        for one, other in pairwise(spaces):
            if grid.barrier(one, other) in OPAQUE:
                return one, other
        previous = spaces
    return _barrier_between(grid, previous, (b,))


def _barrier_between(
    grid: Grid, here: tuple[Space, ...], there: tuple[Space, ...]
) -> tuple[Space, ...]:
    """Return the two spaces on either side of a barrier between two steps, if there is one.

    Only the closest pairs of spaces count (LOS-9).
    """
    pairs = list(product(here, there))
    shortest = min(map(_gap, pairs))
    ways = [pair for pair in pairs if _gap(pair) == shortest]
    return () if any(grid.joined(*way, OPAQUE) for way in ways) else tuple(sorted(ways[0]))


def _spaces_beside(line: tuple[Corner, Corner]) -> Iterator[tuple[Space, ...]]:
    """Yield the pairs of spaces on either side of a horizontal or vertical line."""
    (x0, y0), (x1, y1) = line
    if y0 == y1:
        for x in range(x0, x1) if x0 < x1 else reversed(range(x1, x0)):
            yield Space(x, y0 - 1), Space(x, y0)
    else:
        for y in range(y0, y1) if y0 < y1 else reversed(range(y1, y0)):
            yield Space(x0 - 1, y), Space(x0, y)


def _spaces_crossed(line: tuple[Corner, Corner]) -> Iterator[tuple[Space, ...]]:
    """Yield each space that a slanting line passes through."""
    (x0, y0), (x1, y1) = line
    width, height = abs(x1 - x0), abs(y1 - y0)
    i = j = 0
    while (i, j) != (width, height):
        yield (Space(x0 + i if x1 > x0 else x0 - 1 - i, y0 + j if y1 > y0 else y0 - 1 - j),)
        # Which grid line comes next: (i + 1) / width against (j + 1) / height, cross-multiplied.
        to_column, to_row = (i + 1) * height, (j + 1) * width
        if to_column <= to_row:
            i += 1
        if to_row <= to_column:
            j += 1
