"""Line of sight in words: whether one figure sees another, and what is in the way."""

from rules.board import sight
from rules.board.grid import OPAQUE, UNREACHABLE, grid_of
from rules.board.model import BarrierKind, Footprint, Space, Terrain
from rules.errors import Refusal
from rules.figures import positions
from rules.hints import Hint
from rules.state import Game


def describe_sight(
    game: Game, start: str, end: str
) -> tuple[str, tuple[Space, Space, sight.Sight]]:
    """Describe sight and distance between two typed figures or spaces, with the line to draw."""
    assert game.board
    board = grid_of(game.board)

    def locate(typed: str) -> tuple[str, Footprint]:
        if space := positions.typed_space(game, typed):
            return str(space), (board.require(space),)
        figure = game.find(typed)
        if not figure.spaces:
            raise Refusal(f"{figure.name} is not on the map.", hint=Hint.PLACE_FIGURE)
        return figure.name, figure.spaces

    (viewer, a), (target, b) = locate(start), locate(end)
    view, steps = positions.look(game, a, b), board.distance(a, b)
    verdict = f"{viewer} can see {target}."
    if not view.seen:
        verdict = f"{viewer} cannot see {target}: {blocker(game, view)} is in the way."
    far = "No way leads there." if steps == UNREACHABLE else f"Distance {steps}."
    return f"{verdict} {far}", (a[0], b[0], view)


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
    if figure := positions.figure_at(game, first):
        return f"{figure.name} at {first}"
    if not (0 <= first.x < game.board.width and 0 <= first.y < game.board.height):
        return "the edge of the map"
    return f"the {'obstacle' if board.terrain(first) is Terrain.OBSTACLE else 'wall'} at {first}"
