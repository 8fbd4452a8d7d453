"""Where figures are: by the map when they are on one, and otherwise by the players' word.

A question about a figure that is not on a map gets None, which no check holds against a move.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rules.board import bitboards, sight
from rules.board.grid import OPAQUE, UNREACHABLE, UNWALKABLE, Grid, grid_of
from rules.board.model import BarrierKind, Footprint, Space, Terrain, as_space
from rules.context import Context
from rules.errors import Refusal
from rules.state import Figure, Game
from rules.text import names


def grid(game: Game, *figures: Figure) -> Grid | None:
    """The map, if all these figures are on it."""
    board = game.board
    return grid_of(board) if board and all(figure.spaces for figure in figures) else None


def occupied(figures: Iterable[Figure], *but: Figure) -> frozenset[Space]:
    """A knocked-out hero's token leaves its space empty (KO-3)."""
    return frozenset(s for f in figures if f.standing and f not in but for s in f.spaces)


def figure_at(game: Game, space: Space) -> Figure | None:
    return next((figure for figure in game.standing if space in figure.spaces), None)


def distance(game: Game, a: Figure, b: Figure, limit: int = UNREACHABLE) -> int | None:
    return board.distance(a.spaces, b.spaces, limit) if (board := grid(game, a, b)) else None


def near(game: Game, a: Figure, b: Figure, radius: int = 1) -> bool | None:
    """Within `radius` spaces. A radius of 1 means adjacent, which one's own space is not."""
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
    """Sight as the figures now stand. To ask about many pairs, get this once."""
    assert game.board
    ignored = {figure.id for figure in ignoring}
    bodies = [f.spaces for f in game.figures if f.standing and f.id not in ignored]
    return _sightlines(grid_of(game.board), tuple(bodies))


@lru_cache(maxsize=16)
def _sightlines(board: Grid, bodies: tuple[Footprint, ...]) -> sight.Sightlines:
    return sight.Sightlines(board, {space for body in bodies for space in body})


def sees_from(game: Game, spaces: Footprint, target_spaces: Footprint) -> bool:
    """As if the viewer stood on `spaces`."""
    return sightlines(game).sees_from(spaces, target_spaces)


def look(game: Game, a: Footprint, b: Footprint) -> sight.Sight:
    assert game.board
    return sight.look(grid_of(game.board), a, b, occupied(game.figures))


def sees(game: Game, a: Figure, b: Figure) -> bool | None:
    return sightlines(game).can_see(a.spaces, b.spaces) if grid(game, a, b) else None


def blocker(game: Game, view: sight.Sight) -> str:
    """What blocks a line of sight, in words."""
    assert game.board
    board = grid_of(game.board)
    first, last = view.blocker[0], view.blocker[-1]
    if first != last:
        corners = (first, last, Space(first.x, last.y), Space(last.x, first.y))
        kinds = (board.barrier(a, b) for a in corners for b in corners)
        kind = next((kind for kind in kinds if kind in OPAQUE), BarrierKind.WALL)
        return f"the {kind} between {first} and {last}"
    if board.terrain(first) is Terrain.PIT:
        return f"the pit at {first}"
    if figure := figure_at(game, first):
        return f"{figure.name} at {first}"
    if not (0 <= first.x < game.board.width and 0 <= first.y < game.board.height):
        return "the edge of the map"
    return f"the {'obstacle' if board.terrain(first) is Terrain.OBSTACLE else 'wall'} at {first}"


def survey(game: Game, start: str, end: str) -> tuple[str, tuple[Space, Space, sight.Sight]]:
    """Sight and distance between two typed figures or spaces: in words, and to be drawn."""
    assert game.board
    board = grid_of(game.board)

    def locate(typed: str) -> tuple[str, Footprint]:
        space = as_space(typed)
        if space and not any(names.fold(f.label) == names.fold(typed) for f in game.standing):
            return str(space), (board.require(space),)
        figure = game.find(typed)
        if not figure.spaces:
            raise Refusal(f"{figure.name} is not on the map. See /map place.")
        return figure.name, figure.spaces

    (viewer, a), (target, b) = locate(start), locate(end)
    view, steps = look(game, a, b), board.distance(a, b)
    verdict = f"{viewer} can see {target}."
    if not view.seen:
        verdict = f"{viewer} cannot see {target}: {blocker(game, view)} is in the way."
    far = "No way leads there." if steps == UNREACHABLE else f"Distance {steps}."
    return f"{verdict} {far}", (a[0], b[0], view)


def within(
    ctx: Context, origin: Figure, radius: int, figures: Sequence[Figure], key: str, prompt: str
) -> list[Figure]:
    """Those of `figures` near `origin`, asking about any that the map cannot place."""
    known = [(figure, near(ctx.game, origin, figure, radius)) for figure in figures]
    vouched = ctx.ask_figures(key, prompt, [figure for figure, is_near in known if is_near is None])
    return [figure for figure, is_near in known if is_near or figure in vouched]


def across_elevation(game: Game, a: Figure, b: Figure) -> bool:
    board = grid(game, a, b)
    return board is not None and not any(
        two in board.around(one) and board.joined(one, two, UNWALKABLE)
        for one in a.spaces
        for two in b.spaces
    )


def stands_in(game: Game, figure: Figure, terrain: Terrain) -> bool:
    return (board := grid(game, figure)) is not None and board.wholly(figure.spaces, terrain)


def nearest_empty(game: Game, origin: Iterable[Space], *but: Figure) -> list[Space]:
    """The closest empty spaces that are not lava."""
    assert game.board
    board, taken = grid_of(game.board), occupied(game.figures, *but)
    for ring in board.rings(origin):
        if free := [s for s in ring if s not in taken and board.terrain(s) is not Terrain.LAVA]:
            return sorted(free)
    return []
