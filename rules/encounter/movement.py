"""Walking and climbing, the same for every figure (MOVE-1 to 16)."""

from itertools import islice
from typing import NamedTuple

from rules.board import paths
from rules.board.grid import Grid
from rules.board.model import Footprint, Space, Terrain, span
from rules.cards.values import Condition, Kind
from rules.context import Context
from rules.encounter import allowance
from rules.errors import Refusal
from rules.figures import health, positions
from rules.state import Figure, Game, Turn
from rules.text import names

OVERREACH = 20
"""How far past its points a route is sought, to say what it would cost or to go `anyway`."""


def speed(game: Game, figure: Figure, turn: Turn) -> int | None:
    return 1 if turn.slowed else game.sheet(figure).speed


def mover(game: Game, figure: Figure) -> paths.Mover:
    sheet = game.sheet(figure)
    flies = any(ability.flies for ability in sheet.abilities)
    slips = flies or any(ability.passes_enemies for ability in sheet.abilities)
    enemies = [other for other in game.figures if other.opposes(figure) and not slips]
    return paths.Mover(
        sheet.shape, positions.occupied(enemies), positions.occupied(game.figures, figure), flies
    )


def points(game: Game, figure: Figure, turn: Turn) -> int:
    """What one command can spend: the paused move, and one more move action if there is one."""
    spent = not allowance.actions_left(turn) or Condition.STUNNED in figure.conditions
    stuck = (spent and figure.kind is Kind.ALLY) or Condition.IMMOBILIZED in figure.conditions
    return turn.movement + (0 if stuck else speed(game, figure, turn) or 0)


def _origin(figure: Figure, turn: Turn) -> list[paths.Route]:
    """A large monster sets out from any of its spaces, unless it is going on with one move."""
    resuming = [space for space in figure.spaces if turn.movement and space == turn.paused_at]
    return paths.start(resuming or figure.spaces)


def reach(game: Game, figure: Figure, turn: Turn, budget: int) -> dict[Space, paths.Route]:
    """Where the figure can stop. From a pit, that is wherever it can climb out to (MOVE-9)."""
    grid = positions.grid(game, figure)
    if grid is None:
        return {}
    walker = mover(game, figure)
    if grid.wholly(figure.spaces, Terrain.PIT):
        found = {
            space: paths.Route(paths.LAVA_DAMAGE if terrain is Terrain.LAVA else 0, 1, 0, (space,))
            for ring in islice(grid.rings(figure.spaces), 1, 2)
            for space in ring
            if (terrain := grid.terrain(space)) is not Terrain.PIT
        }
    else:
        found = paths.routes(grid, walker, _origin(figure, turn), budget)
    return paths.stops(grid, walker, found)


class Way(NamedTuple):
    """A legal move: its route, and the fatigue that a hero pays for it."""

    route: paths.Route
    fatigue: int = 0


def spare_stamina(game: Game, figure: Figure) -> int:
    """How much fatigue the figure can choose to take for movement (FAT-1, COND-8)."""
    if figure.kind is not Kind.HERO or Condition.IMMOBILIZED in figure.conditions:
        return 0
    return max(0, (game.sheet(figure).stamina or 0) - figure.fatigue)


def ways(game: Game, figure: Figure, move_action: bool = True) -> dict[Space, Way]:
    """Every legal move. Without `move_action`, only those that take no action."""
    turn = allowance.turn_of(game, figure)
    move_action = move_action and allowance.can_act(game, figure)
    if positions.stands_in(game, figure, Terrain.PIT):
        climbs = reach(game, figure, turn, 1) if move_action else {}
        return {space: Way(route) for space, route in climbs.items()}
    free = points(game, figure, turn) if move_action else turn.movement
    found = {}
    if spare := spare_stamina(game, figure):
        for space, route in reach(game, figure, turn, free + spare).items():
            found[space] = Way(route, max(0, route.cost - free))
    if free:
        found |= {space: Way(route) for space, route in reach(game, figure, turn, free).items()}
    return found


def reach_by_fatigue(game: Game, figure: Figure) -> dict[Space, int]:
    """Each space that the figure can legally move to, and its price in fatigue."""
    return {space: way.fatigue for space, way in ways(game, figure).items()}


def plan(
    game: Game, figure: Figure, turn: Turn, waypoints: list[Space], budget: int
) -> paths.Route:
    """The cheapest safe route within the budget; failing that, one that is over it."""
    grid = positions.grid(game, figure)
    assert grid
    walker, goal = mover(game, figure), grid.require(waypoints[-1])
    if other := next((f for f in game.standing if f is not figure and goal in f.spaces), None):
        raise Refusal(f"{other.name} is in {goal}. A move must end in an empty space.")
    if not any(grid.footprints(goal, walker.shape, walker.occupied)):
        raise Refusal(f"{figure.name} has no room to stand at {goal}.")
    if grid.wholly(figure.spaces, Terrain.PIT):
        if route := reach(game, figure, turn, budget).get(goal):
            return route
        raise Refusal(f"{figure.name} is in a pit, and can only climb to an adjacent empty space.")
    for limit in (budget, budget + OVERREACH):
        if route := _through(grid, walker, _origin(figure, turn), waypoints, limit):
            if not route.cost:
                raise Refusal(f"{figure.name} is already at {goal}.")
            return route
    raise Refusal(
        f"{figure.name} has no way to {names.listed(waypoints)}: it is far off, or walls, doors or "
        "enemies are between. If a card moves it there, use /map place."
    )


def _through(
    grid: Grid, walker: paths.Mover, starts: list[paths.Route], waypoints: list[Space], limit: int
) -> paths.Route | None:
    for waypoint in waypoints:
        route = paths.routes(grid, walker, starts, limit, waypoint).get(waypoint)
        if route is None:
            return None
        starts = [route]
    return starts[0]


def footprint(ctx: Context, figure: Figure, space: Space) -> Footprint:
    """How the figure stands on `space`; a large one may have a choice (MOVE-15)."""
    grid = positions.grid(ctx.game)
    assert grid
    walker = mover(ctx.game, figure)
    options = list(grid.footprints(grid.require(space), walker.shape, walker.occupied))
    if not options:
        other = positions.figure_at(ctx.game, space)
        why = f"{other.name} is there" if other and other is not figure else "there is no room"
        raise Refusal(f"{figure.name} cannot stand at {space}: {why}.")
    prompt = f"Which spaces does {figure.name} fill?"
    return options[ctx.pick("fp", prompt, [span(option) for option in options])]


def walk(ctx: Context, figure: Figure, route: paths.Route, filling: Footprint) -> None:
    game = ctx.game
    grid, walker = positions.grid(game, figure), mover(game, figure)
    assert grid
    spaces = filling or footprint(ctx, figure, route.end)
    if route.damage or grid.wholly(spaces, Terrain.LAVA):
        prompt = f"Going to {route.end} costs {figure.name} {route.damage} damage."
        if grid.wholly(spaces, Terrain.LAVA):
            prompt += " Ending the turn in lava is a defeat."
        ctx.confirm("ow", prompt, "Go there")
    entered = route.steps[1:] or route.steps
    via = f" via {', '.join(map(str, entered[:-1][:12]))}" if len(entered) > 1 else ""
    ctx.say(f"{figure.name} moves to {span(spaces)}{via}.")
    ctx.did(figure, f"moves to {span(spaces)}")
    for space in entered:
        if grid.terrain(space) is Terrain.LAVA and not walker.flies:
            health.suffer(ctx, figure, paths.LAVA_DAMAGE, "lava")
        if figure.defeated:
            figure.spaces = (space,) if figure.kind is Kind.HERO else ()
            return
    figure.spaces = spaces
    if grid.wholly(spaces, Terrain.PIT):
        health.suffer(ctx, figure, paths.PIT_DAMAGE, "the pit")
