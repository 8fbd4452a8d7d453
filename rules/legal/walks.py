"""Every walk that a figure can make, by a move action, left-over points or fatigue."""

from typing import NamedTuple

from rules.board.model import Footprint, Space, Terrain, span
from rules.board.pathfinding import Route
from rules.figures import positions
from rules.legal import strict, turn_limits
from rules.movement import walking
from rules.moves.play.walk import Walk
from rules.state import Figure, Game
from rules.state.table import Table
from rules.turns import action_limits


class WalkOption(NamedTuple):
    """A legal walk on a map, where it ends and what it costs."""

    move: Walk
    spaces: Footprint
    route: Route
    fatigue: int
    takes_action: bool


def walks(table: Table, figure: Figure) -> list[WalkOption]:
    """Each place that the figure can walk to: once with a move action, and once without."""
    game = table.game
    if not figure.spaces or turn_limits.why_not_now(game, figure):
        return []
    if game.require_quest().hold is not None and not figure.is_monster:
        return []
    found = _options(game, figure, move_action=False)
    if action_limits.can_act(game, figure):
        found += _options(game, figure, move_action=True)
    # The search for routes has settled the plain cases. The move's own check decides the others.
    return [way for way in found if not way.route.damage or strict.is_legal(table, None, way.move)]


def walk_moves(table: Table, figure: Figure) -> list[Walk]:
    """The walks as moves. With no map or no known Speed, they name no destination."""
    turn = action_limits.turn_of(table.game, figure)
    if figure.spaces and walking.speed(table.game, figure, turn) is not None:
        return [way.move for way in walks(table, figure)]
    candidates = Walk(figure.id), Walk(figure.id, no_action=True)
    return [walk for walk in candidates if strict.is_legal(table, None, walk)]


def _options(game: Game, figure: Figure, move_action: bool) -> list[WalkOption]:
    left_over = action_limits.turn_of(game, figure).movement
    per_fatigue = walking.per_fatigue(game, figure)
    climbing = positions.stands_in(game, figure, Terrain.PIT)
    found = []
    for spaces, (route, fatigue) in _endings(game, figure, move_action).items():
        takes_action = climbing or max(1, route.cost) > left_over + fatigue * per_fatigue
        if move_action and not takes_action:
            continue
        to = span(spaces)
        if route.damage and not takes_action:
            # Without waypoints, the move would spend an action on a longer way round the harm.
            to = " ".join([*map(str, route.steps[1:-1]), to])
        walk = Walk(figure.id, to=to, fatigue=fatigue)
        found.append(WalkOption(walk, spaces, route, fatigue, takes_action))
    return found


def _endings(game: Game, figure: Figure, move_action: bool) -> dict[Footprint, walking.LegalMove]:
    """The best route to each way of standing. A large figure has several at one space."""
    routes: dict[Space, walking.LegalMove] = walking.legal_moves(game, figure, move_action)
    if len(figure.spaces) == 1:
        return {(space,): way for space, way in routes.items()}
    grid, mover = positions.grid(game), walking.mover(game, figure)
    assert grid
    best: dict[Footprint, walking.LegalMove] = {}
    for space, way in routes.items():
        for spaces in grid.footprints(space, mover.shape, mover.occupied):
            if spaces not in best or way.route[:2] < best[spaces].route[:2]:
                best[spaces] = way
    turn = action_limits.turn_of(game, figure)
    if walking.points(game, figure, turn) if move_action else turn.movement:
        for spaces, route in walking.turns_on_the_spot(game, figure, turn).items():
            best[spaces] = walking.LegalMove(route)
    return best
