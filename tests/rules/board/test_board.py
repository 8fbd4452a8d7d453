"""Adjacency, reach and sight. A board is drawn as text, and the answer as a second drawing."""

import random
from fractions import Fraction
from itertools import pairwise, product
from textwrap import dedent

import pytest

from rules.board import pathfinding
from rules.board.grid import OPAQUE, UNREACHABLE, Grid
from rules.board.model import Barrier, BarrierKind, Board, Space, Terrain, parse_spaces
from rules.board.sight import look
from tests.support.game import draw


def scene(picture, edges=""):
    """@ is the figure asked about, and M an enemy."""
    rows = [row.split() for row in dedent(picture).strip().split("\n")]
    where = {Space(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    floor = dedent(picture).replace("@", ".").replace("M", ".")
    [me] = (space for space, mark in where.items() if mark == "@")
    return Grid(draw(floor + edges).board), me, frozenset(s for s in where if where[s] == "M")


def drawn(grid, mark):
    rows = (
        " ".join(mark(Space(x, y)) for x in range(grid.board.width))
        for y in range(grid.board.height)
    )
    return "\n" + "\n".join(rows) + "\n"


def sight(picture, edges=""):
    grid, me, others = scene(picture, edges)

    def mark(space):
        if space == me or not grid.holds(space):
            return "@" if space == me else grid.terrain(space)
        return "+" if look(grid, (me,), (space,), others | {me}).seen else "-"

    return drawn(grid, mark)


def test_a_figure_hides_the_spaces_straight_behind_it():
    assert sight(
        """
        . . . . .
        @ M . . .
        . . . . .
        """
    ) == dedent(
        """
        + + + + +
        @ + - - -
        + + + + +
        """
    )


def test_sight_and_steps_pass_between_diagonal_obstacles_but_not_diagonal_walls():
    assert sight("@ X .\nX . .\n. . .\n") == "\n@ X -\nX + +\n- + +\n"
    assert sight("@ # .\n# . .\n. . .\n") == "\n@ # -\n# - -\n- - -\n"
    for blocker, distance in (("X", 1), ("#", UNREACHABLE)):
        grid, me, _ = scene(f"@ {blocker}\n{blocker} .\n")
        assert grid.distance([me], [Space(1, 1)]) == distance


@pytest.mark.parametrize("barrier", ["wall", "door", "locked", "overgrowth"])
def test_no_line_slips_through_the_joint_of_two_segments(barrier):
    assert sight("@ . .\n. . .\n", f"{barrier} A1-B1 A2-B2") == "\n@ - -\n+ - -\n"


@pytest.mark.parametrize("barrier", ["open", "elevation"])
def test_open_doors_and_elevation_block_no_sight(barrier):
    assert "-" not in sight("@ . .\n. . .\n", f"{barrier} A1-B1 A2-B2")


def test_a_figure_in_a_pit_sees_only_its_neighbours_and_blocks_nothing():
    grid = Grid(draw(". . P . .").board)
    a, b, pit, _, e = (Space(x, 0) for x in range(5))
    assert look(grid, (a,), (e,), {a, pit, e}).seen
    assert look(grid, (pit,), (b,), {b, pit}).seen
    assert not look(grid, (a,), (pit,), {a, pit}).seen


def test_distance_counts_through_figures_and_around_doors():
    grid, me, _ = scene("@ M M .\n. . . .\n. . . .\n", "door C1-D1 C2-D2")
    assert drawn(grid, lambda space: str(grid.distance([me], [space]))) == dedent(
        """
        0 1 2 4
        1 1 2 3
        2 2 2 3
        """
    )


def test_reach_pays_for_water_and_goes_round_enemies():
    grid, me, enemies = scene(
        """
        @ ~ ~ . .
        M X . S .
        . . . . .
        """
    )
    mover = pathfinding.Mover(blocked=enemies, occupied=enemies)
    found = pathfinding.stops(
        grid, mover, pathfinding.routes(grid, mover, pathfinding.start([me]), 4)
    )
    assert drawn(grid, lambda space: str(found[space].cost) if space in found else "-") == dedent(
        """
        - 2 4 4 -
        - - 3 - -
        - 4 4 4 -
        """
    )


def test_spaces_are_named_as_in_a_spreadsheet():
    assert parse_spaces("c4, Z 10 via aa1-BH60") == [(2, 3), (25, 9), (26, 0), (59, 59)]
    assert str(Space(59, 59)) == "BH60"


def cross(o, a, b):
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])


def slow_sight(grid, a, b, figures):
    """The rules as written, in fractions: cut each line at every grid line and test each piece."""
    area = [Space(x, y) for x in range(-1, 8) for y in range(-1, 8)]
    blocked = {a, b, *figures, *(space for space in area if not grid.holds(space))}
    walls = []
    for space, (dx, dy) in product(area, ((1, 0), (0, 1))):
        other = space.step(dx, dy)
        if grid.barrier(space, other) in OPAQUE or Terrain.WALL in map(
            grid.terrain, (space, other)
        ):
            walls.append((other, other.step(dy, dx)))

    def middle(space):
        return space.x + Fraction(1, 2), space.y + Fraction(1, 2)

    def turns_freely(corner, before, after):
        """No wall meets the corner inside the angle. Straight across, either side will do."""
        spokes = [end for wall in walls if corner in wall for end in wall if end != corner]
        before, after = (
            tuple(c + (p > c) - (p < c) for c, p in zip(corner, point, strict=True))
            for point in (before, after)
        )
        bend = cross(corner, before, after)
        return any(
            not any(
                side * cross(corner, before, s) > 0 < side * cross(corner, s, after) for s in spokes
            )
            for side in ((bend,) if bend else (1, -1))
        )

    def on_a_wall(x, y):
        return any(p.x <= x <= q.x and p.y <= y <= q.y for p, q in walls)

    def clear(start, end):
        dx, dy = end.x - start.x, end.y - start.y
        cuts = sorted({Fraction(i, n or 1) for n in (abs(dx), abs(dy)) for i in range(n + 1)})

        def point(t):
            return start.x + dx * t, start.y + dy * t

        for x, y in (point((t + u) / 2) for t, u in pairwise(cuts)):
            if on_a_wall(x, y) or any(s.x <= x <= s.x + 1 and s.y <= y <= s.y + 1 for s in blocked):
                return False
        path = [middle(a), *map(point, cuts), middle(b)]
        return all(
            turns_freely(here, before, after)
            if here[0] % 1 == here[1] % 1 == 0
            else not on_a_wall(*here)
            for before, here, after in zip(path, path[1:], path[2:], strict=False)
        )

    ends = [[space.step(x, y) for x in (0, 1) for y in (0, 1)] for space in (a, b)]
    if shared := set(ends[0]) & set(ends[1]):
        return all(turns_freely(corner, middle(a), middle(b)) for corner in shared)
    return any(clear(start, end) for start, end in product(*ends))


@pytest.mark.parametrize("seed", range(20))
def test_sight_is_mutual_and_agrees_with_the_slow_version(seed):
    chance = random.Random(seed)
    rows = tuple("".join(chance.choices(".#X", (16, 1, 1), k=7)) for _ in range(7))
    floor = Grid(Board("", rows)).spaces(Terrain.FLOOR)
    edges = [(s, s.step(*d)) for s in floor for d in ((1, 0), (0, 1)) if s.step(*d) in floor]
    barriers = (Barrier(chance.choice(list(BarrierKind)), (e,)) for e in chance.sample(edges, 14))
    grid, figures = Grid(Board("", rows, tuple(barriers))), set(chance.sample(floor, 3))
    verdicts = set()
    for _ in range(40):
        a, b = chance.sample(floor, 2)
        seen = look(grid, (a,), (b,), figures).seen
        assert seen == look(grid, (b,), (a,), figures).seen
        assert seen == slow_sight(grid, a, b, figures), (rows, a, b)
        verdicts.add(seen)
    assert verdicts == {True, False}
