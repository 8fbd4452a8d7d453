"""The figures that a path from an attack's target can be traced through."""

from collections.abc import Sequence

from rules.board.grid import Grid
from rules.board.model import Space
from rules.state import Figure


def coverable_figures(
    grid: Grid, starts: Sequence[Space], length: int, figures: Sequence[Figure]
) -> list[list[Figure]]:
    """Every set of figures that one path of `length` spaces can cover, largest set first.

    The path begins on one of `starts`, which counts towards its length.
    """
    owners = {space: index for index, figure in enumerate(figures) for space in figure.spaces}
    ends: set[tuple[Space, frozenset[int]]] = {(space, frozenset()) for space in starts}
    for _ in range(length - 1):
        nearby = {end: grid.distances((end,), 1) for end, _ in ends}
        # A path can waste a step by doubling back, so staying put counts too.
        ends = {
            (space, caught | {owners[space]} if space in owners else caught)
            for end, caught in ends
            for space in nearby[end]
        }
    found = sorted({tuple(sorted(caught)) for _, caught in ends}, key=lambda s: (-len(s), s))
    return [[figures[index] for index in caught] for caught in found]
