"""Where a figure could stand for its next action, and what getting there costs."""

from typing import NamedTuple

from rules.board.model import Footprint, Terrain
from rules.figures import positions
from rules.movement import walking
from rules.state import Figure, Game
from rules.turns import action_limits

_HAZARDS = Terrain.LAVA, Terrain.PIT


class ActionPosition(NamedTuple):
    """A place to act from, and the cost of getting there. Cheaper ones sort first."""

    fatigue: int
    takes_action: bool
    moves: int
    spaces: Footprint


def within_reach(game: Game, figure: Figure) -> list[ActionPosition]:
    """Every place that the figure can reach unharmed with an action left, cheapest first.

    The first is where the figure stands now.
    """
    grid, turn = positions.grid(game, figure), action_limits.turn_of(game, figure)
    assert grid
    walker = walking.mover(game, figure)
    each = walking.per_fatigue(game, figure)
    has_hazards = grid.lattice.lava or grid.lattice.pits
    best: dict[tuple[Footprint, bool], ActionPosition] = {}
    options = (False, True) if action_limits.actions_left(turn) > 1 else (False,)
    for move_action in options:
        for space, (route, fatigue) in walking.legal_moves(game, figure, move_action).items():
            if route.damage:
                continue
            takes_action = route.cost > turn.movement + fatigue * each
            for spaces in grid.footprints(space, walker.shape, walker.occupied):
                if has_hazards and any(grid.wholly(spaces, hazard) for hazard in _HAZARDS):
                    continue
                stand = ActionPosition(fatigue, takes_action, route.cost, spaces)
                best[spaces, takes_action] = min(stand, best.get((spaces, takes_action), stand))
    return [ActionPosition(0, False, 0, figure.spaces), *sorted(best.values())]
