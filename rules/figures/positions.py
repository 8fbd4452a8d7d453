"""Distance and line of sight between figures, from the map or else by asking the players.

A query about a figure that is not on a map returns None, which is never a reason to refuse a move.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rules.board import bitboards, sight
from rules.board.grid import UNREACHABLE, Grid, grid_of
from rules.board.model import Footprint, Space, Terrain, as_space, rectangle, span
from rules.context import Context
from rules.errors import Refusal
from rules.state import Figure, Game
from rules.text import names


def grid(game: Game, *figures: Figure) -> Grid | None:
    """The map, if all these figures are on it."""
    board = game.board
    for figure in figures:
        if not figure.spaces:
            return None
    return grid_of(board) if board else None


def occupied(figures: Iterable[Figure], *but: Figure) -> frozenset[Space]:
    """The spaces that standing figures fill, except `but`. A knocked-out hero fills none (KO-3)."""
    return frozenset([s for f in figures if f.standing and f not in but for s in f.spaces])


def figure_at(game: Game, space: Space) -> Figure | None:
    return next((f for f in game.figures if space in f.spaces and f.standing), None)


def typed_space(game: Game, typed: str) -> Space | None:
    """The space that a player typed. None if the text is no space, or is a figure's label."""
    is_label = any(names.fold(figure.label) == names.fold(typed) for figure in game.standing)
    return None if is_label else as_space(typed)


def distance(game: Game, a: Figure, b: Figure, limit: int = UNREACHABLE) -> int | None:
    return board.distance(a.spaces, b.spaces, limit) if (board := grid(game, a, b)) else None


def near(game: Game, a: Figure, b: Figure, radius: int = 1) -> bool | None:
    """Whether `b` is within `radius` spaces of `a`, or None if either is off the map.

    A radius of 1 means adjacent, which excludes the figure's own space.
    """
    steps = distance(game, a, b, radius)
    if steps is None:
        return None
    return steps == 1 if radius == 1 else steps <= radius


def distances_to(game: Game, spaces: Footprint, goals: Iterable[Space]) -> Mapping[Space, int]:
    """The distance from `spaces` to each of the goals that there is a way to."""
    assert game.board
    return grid_of(game.board).distances(spaces, among=bitboards.points(goals))


def distances(game: Game, spaces: Footprint, limit: int = UNREACHABLE) -> Mapping[Space, int]:
    """The distance from `spaces` to every space that there is a way to, within `limit`."""
    assert game.board
    return grid_of(game.board).distances(spaces, limit)


def sightlines(game: Game, ignoring: Iterable[Figure] = ()) -> sight.Sightlines:
    """Lines of sight with the figures where they stand. Reuse it to check many pairs."""
    assert game.board
    ignored = {figure.id for figure in ignoring}
    bodies = [f.spaces for f in game.standing if f.id not in ignored]
    return _sightlines(grid_of(game.board), tuple(bodies))


@lru_cache(maxsize=16)
def _sightlines(board: Grid, bodies: tuple[Footprint, ...]) -> sight.Sightlines:
    return sight.Sightlines(board, {space for body in bodies for space in body})


def sees_from(game: Game, spaces: Footprint, target_spaces: Footprint) -> bool:
    """Whether a figure standing on `spaces` would see `target_spaces`."""
    return sightlines(game).sees_from(spaces, target_spaces)


def look(game: Game, a: Footprint, b: Footprint) -> sight.Sight:
    """Trace the line of sight between two sets of spaces, with whatever blocks it."""
    assert game.board
    return sight.look(grid_of(game.board), a, b, occupied(game.figures))


def sees(game: Game, a: Figure, b: Figure) -> bool | None:
    return sightlines(game).can_see(a.spaces, b.spaces) if grid(game, a, b) else None


def within(
    ctx: Context, origin: Figure, radius: int, figures: Sequence[Figure], key: str, prompt: str
) -> list[Figure]:
    """Those of `figures` near `origin`, asking about any that the map cannot place."""
    known = [(figure, near(ctx.game, origin, figure, radius)) for figure in figures]
    said_to_be_near = ctx.ask_figures(
        key, prompt, [figure for figure, is_near in known if is_near is None]
    )
    return [figure for figure, is_near in known if is_near or figure in said_to_be_near]


def across_elevation(game: Game, a: Figure, b: Figure) -> bool:
    """Whether both figures are on the map with no walkable step between them."""
    board = grid(game, a, b)
    return board is not None and not board.on_one_level(a.spaces, b.spaces)


def stands_in(game: Game, figure: Figure, terrain: Terrain) -> bool:
    """Whether all of the figure's spaces are of this terrain."""
    return (board := grid(game, figure)) is not None and board.wholly(figure.spaces, terrain)


def nearest_empty(game: Game, origin: Iterable[Space], *but: Figure) -> list[Space]:
    """The closest empty spaces that are not lava."""
    assert game.board
    board, taken = grid_of(game.board), occupied(game.figures, *but)
    for ring in board.rings(origin):
        if free := [s for s in ring if s not in taken and board.terrain(s) is not Terrain.LAVA]:
            return sorted(free)
    return []


def footprint_at(game: Game, figure: Figure, corners: tuple[Space, ...]) -> Footprint:
    """Return the spaces that the figure would occupy at `corners`, or refuse if it cannot.

    Two corners give the rectangle between them. One gives the first position that covers that
    space.
    """
    board = grid(game)
    assert board
    shape, taken = game.sheet(figure).shape, occupied(game.figures, figure)
    options = list(board.footprints(board.require(corners[0]), shape, taken))
    if len(corners) > 1:
        wanted = rectangle(corners[0], board.require(corners[-1]))
        options = [option for option in options if option == wanted]
    if not options:
        size = "×".join(map(str, shape))
        raise Refusal(f"{figure.name} ({size}) does not fit at {span(corners)}, or it is taken.")
    return options[0]
