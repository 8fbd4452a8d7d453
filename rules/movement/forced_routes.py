"""Routes that a card asks for, which are not simply the cheapest."""

from rules.board import pathfinding
from rules.board.grid import Grid
from rules.board.model import Space
from rules.board.pathfinding import Mover, Route
from rules.state import Figure, Game

MOST_CROSSINGS = 25


def crossings(
    game: Game, grid: Grid, walker: Mover, figure: Figure, direct: Route, spaces: int
) -> dict[frozenset[str], Route]:
    """The routes that end where `direct` does, keyed by the enemies that each passes through."""
    enemies = {s: f for f in game.standing if f.opposes(figure) for s in f.spaces}

    def crossed(route: Route) -> frozenset[str]:
        return frozenset(enemies[space].name for space in route.steps if space in enemies)

    best, seen = {crossed(direct): direct}, set[tuple[Space, frozenset[str]]]()
    starts = pathfinding.start(figure.spaces)
    while starts:
        onward = []
        for start in sorted(starts, key=lambda route: route.cost):
            found = pathfinding.routes(grid, walker, [start], spaces)
            if direct.end not in found or len(best) == MOST_CROSSINGS:
                continue
            best.setdefault(crossed(found[direct.end]), found[direct.end])
            for space in sorted(found.keys() & enemies.keys()):
                if (space, crossed(found[space])) not in seen:
                    seen.add((space, crossed(found[space])))
                    onward.append(found[space])
        starts = onward
    return best


def straight_on(grid: Grid, walker: Mover, before: Space, here: Space, spaces: int) -> Route | None:
    """The route that continues the step from `before` to `here` in a straight line.

    It ends at the last space with room to stop. None if there is no such space.
    """
    route, last_stop = pathfinding.start([here])[0], None
    while route.cost < spaces:
        ahead = route.end.step(here.x - before.x, here.y - before.y)
        further = pathfinding.routes(grid, walker, [route], route.cost + 1, ahead).get(ahead)
        if further is None:
            break
        route = further
        if pathfinding.stops(grid, walker, {ahead: route}):
            last_stop = route
    return last_stop
