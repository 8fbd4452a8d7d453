"""What happened since the last picture: a trail for each figure that moved, and who fell where."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.map import sprites
from cogs.ui.map.frame import Frame
from cogs.ui.map.palette import BLUE, BROWN, GREEN, INK, MAROON, PURPLE, RED, WHITE, Color, index
from db.records import Summary
from rules.board.model import Footprint, Space, span
from rules.state import Game

_COLORS = {"overlord": (RED, PURPLE, INK, MAROON, BROWN), "heroes": (BLUE, GREEN, INK, BROWN)}
_LANES = (0, 1, -1)
"""Trails run side by side, so that one does not hide another in a corridor."""

Point = tuple[float, float]


class Trail(NamedTuple):
    label: str
    color: Color
    stops: tuple[Footprint, ...]


class Happenings(NamedTuple):
    """What a picture shows of some moves."""

    trails: tuple[Trail, ...] = ()
    fallen: tuple[Space, ...] = ()
    """A space for each figure that was defeated and has left the map."""
    spaces: tuple[Space, ...] = ()
    """Every space where something happened."""

    def within(self, frame: Frame) -> "Happenings":
        """Keep only the trails and marks that lie wholly in the frame."""
        trails = (t for t in self.trails if all(frame.shows(s) for stop in t.stops for s in stop))
        return Happenings(tuple(trails), tuple(filter(frame.shows, self.fallen)), self.spaces)

    def in_words(self) -> str:
        return ", ".join(f"{t.label} came from {span(t.stops[0])}" for t in self.trails)


def of(game: Game, told: Sequence[Summary]) -> Happenings:
    """Gather what the summaries tell of the map that is now in play."""
    began = max((n + 1 for n, gist in enumerate(told) if gist.new_map), default=0)
    told = told[began:]
    named = {name for gist in told for name in (gist.figure, gist.target)}
    spaces = [space for figure in game.figures if figure.name in named for space in figure.spaces]
    for gist in told:
        spaces += [*gist.places, *gist.fell, *(space for stop in gist.trail for space in stop)]
    fallen = (gist.fell[0] for gist in told if gist.fell)
    return Happenings(tuple(_trails(game, told)), tuple(fallen), tuple(spaces))


def _trails(game: Game, told: Iterable[Summary]) -> Iterator[Trail]:
    """Join each figure's moves into one trail, for as long as each starts where the last ended."""
    walks: dict[str, list[list[Footprint]]] = {}
    for gist in told:
        if gist.trail:
            own = walks.setdefault(gist.figure, [])
            if own and own[-1][-1] == gist.trail[0]:
                own[-1] += gist.trail[1:]
            else:
                own.append(list(gist.trail))
    figures = {figure.name: figure for figure in game.figures}
    for number, (name, own) in enumerate(walks.items()):
        figure = figures.get(name)
        colors = _COLORS[figure.side if figure else "overlord"]
        for stops in own:
            yield Trail(figure.label if figure else "", colors[number % len(colors)], tuple(stops))


def paint(image: Image.Image, frame: Frame, happenings: Happenings) -> None:
    """Draw the trails and the marks. Figures are drawn afterwards, so that nothing hides them."""
    pen, width = ImageDraw.Draw(image), max(5, frame.cell // 9)
    drawn = [
        (trail, _points(frame, trail, _LANES[number % len(_LANES)] * (width + 2)))
        for number, trail in enumerate(happenings.trails)
    ]
    for trail, points in drawn:
        for color, wide in ((WHITE, width + 4), (trail.color, width)):
            for (start, end), stops in zip(pairwise(points), pairwise(trail.stops), strict=True):
                _stretch(pen, start, end, color, wide, dotted=not _touch(*stops))
    for trail, points in drawn:
        _arrowhead(pen, points[-2], points[-1], trail.color, frame.cell * 0.38)
    for trail in happenings.trails:
        ring = sprites.badge(trail.label, frame.cell * 2 // 3, trail.color, WHITE)
        ring.center(image, *_middle(frame, trail.stops[0]))
    for space in happenings.fallen:
        sprites.cross(frame.cell).center(image, *frame.middle(space))


def _arrowhead(
    pen: ImageDraw.ImageDraw, start: Point, tip: Point, color: Color, size: float
) -> None:
    if length := math.dist(start, tip):
        dx, dy = (tip[0] - start[0]) * size / length, (tip[1] - start[1]) * size / length
        wings = [(tip[0] - dx + dy * side, tip[1] - dy - dx * side) for side in (0.6, -0.6)]
        pen.polygon([tip, *wings], index(color), index(WHITE), 2)


def _middle(frame: Frame, stop: Footprint) -> tuple[int, int]:
    return frame.middle(min(stop), max(stop))


def _points(frame: Frame, trail: Trail, shift: int) -> list[Point]:
    """The pixels that a trail joins. The last is at the edge of where it ends."""
    middles = (_middle(frame, stop) for stop in trail.stops)
    *points, (x, y) = [(float(x + shift), float(y + shift)) for x, y in middles]
    first, last = min(trail.stops[-1]), max(trail.stops[-1])
    dx, dy = points[-1][0] - x, points[-1][1] - y
    across, down = last.x - first.x + 0.9, last.y - first.y + 0.9
    outside = max(abs(dx) / across, abs(dy) / down) * 2 / frame.cell
    return [*points, (x + dx / max(1, outside), y + dy / max(1, outside))]


def _touch(one: Footprint, other: Footprint) -> bool:
    return any(abs(a.x - b.x) <= 1 and abs(a.y - b.y) <= 1 for a in one for b in other)


def _stretch(
    pen: ImageDraw.ImageDraw, start: Point, end: Point, color: Color, width: int, dotted: bool
) -> None:
    """Draw one stretch of a trail. It is dotted where the figure was placed, and did not walk."""
    if not dotted:
        pen.line((start, end), index(color), width)
    dots = max(1, int(math.dist(start, end)) // 14) if dotted else 1
    for part in (dot / dots for dot in range(dots)):
        at = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
        pen.circle(at, width / 2, index(color))
