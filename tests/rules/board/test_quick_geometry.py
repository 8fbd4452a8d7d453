"""The quick geometry gives the answers of the slow one, on random maps."""

import random

import pytest
from msgspec import structs

from rules.board import pathfinding
from rules.board.grid import UNREACHABLE, Grid, grid_of
from rules.board.model import Barrier, BarrierKind, Board, Space, Token, TokenKind, rectangle
from rules.board.sight import Sightlines, look
from tests.support import slow_geometry as slow

SHAPES = ((1, 1), (1, 1), (1, 2), (2, 2), (2, 3))


def scene(seed):
    """Every fourth map is as wide or as tall as a map can be."""
    chance = random.Random(seed)
    width, height = {0: (60, 5), 4: (5, 60)}.get(seed % 8, (11, 9))
    weights = (chance.choice((20, 90)), 1, 1, 2, 2, 2)
    rows = tuple("".join(chance.choices(".#XPL~", weights, k=width)) for _ in range(height))
    bare = Grid(Board("", rows))
    floor = list(filter(bare.holds, rectangle(Space(0, 0), Space(width - 1, height - 1))))
    edges = [(s, s.step(*d)) for s in floor for d in ((1, 0), (0, 1)) if bare.holds(s.step(*d))]
    chosen = chance.sample(edges, chance.choice((8, 50)))
    board = Board("", rows, tuple(Barrier(chance.choice(list(BarrierKind)), (e,)) for e in chosen))
    grid = Grid(board)
    places = [p for s in floor for p in grid.footprints(s, chance.choice(SHAPES), ())]
    places += [(space,) for space in floor]
    return chance, grid, slow.SlowGrid(board), places


@pytest.mark.parametrize("seed", range(16))
def test_sight_and_its_explanation_match_the_slow_version(seed):
    chance, grid, reference, places = scene(seed)
    verdicts = set()
    for _ in range(80):
        a, b, other = chance.sample(places, 3)
        figures = {*other, *chance.choice((a, ())), *chance.choice((b, ()))}
        expected, lines = slow.look(reference, a, b, figures), Sightlines(grid, figures)
        assert look(grid, a, b, figures) == expected
        assert lines.can_see(a, b) == expected.seen
        assert lines.sees_from(a, b) == slow.look(reference, a, b, {*figures, *a}).seen
        verdicts.add(expected.seen)
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", range(16))
def test_distances_match_the_slow_version(seed):
    chance, grid, reference, places = scene(seed)
    origin = chance.choice(places)
    rings = list(reference.rings(origin))
    steps = {space: count for count, ring in enumerate(rings) for space in ring}
    assert list(grid.rings(origin)) == [sorted(ring) for ring in rings]
    assert dict(grid.distances(origin)) == steps
    for goal in places:
        far = min(steps.get(space, UNREACHABLE) for space in goal)
        assert grid.distance(origin, goal) == far
        assert grid.distance(origin, goal, 3) == (far if far <= 3 else UNREACHABLE)


@pytest.mark.parametrize("seed", range(16))
def test_routes_match_the_slow_version(seed):
    chance, grid, reference, places = scene(seed)
    for flies in (False, False, False, True):
        origin, enemy, goal = chance.sample(places, 3)
        mover = pathfinding.Mover(chance.choice(SHAPES), frozenset(enemy), frozenset(enemy), flies)
        question = mover, pathfinding.start(origin), chance.randrange(14)
        expected = slow.routes(reference, *question)
        assert pathfinding.routes(grid, *question) == expected
        for end in (goal[0], chance.choice(list(expected))):
            assert pathfinding.routes(grid, *question, end).get(end) == expected.get(end)


def test_a_token_does_not_make_the_map_be_indexed_again():
    board = Board("", ("...",))
    with_token = structs.replace(board, tokens=(Token(TokenKind.SEARCH, Space(0, 0)),))
    assert grid_of(with_token).board.tokens
    assert grid_of(with_token).lattice is grid_of(board).lattice
