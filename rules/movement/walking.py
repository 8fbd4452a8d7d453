"""Walking and climbing, the same for every figure (MOVE-1 to 16)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from rules.board import pathfinding
from rules.board.grid import Grid
from rules.board.model import Footprint, Space, Terrain, span
from rules.cards.values import MONSTERS, Condition, Kind
from rules.cards.vocabulary import BESIDE_THE_OWNER, LAVA, Moment, SideName, Stat
from rules.context import Context
from rules.errors import Refusal
from rules.events import Walked
from rules.figures import conditions, health, modifiers, positions
from rules.hints import Hint
from rules.state import MAX_COUNT, Figure, Game, Turn
from rules.state.cached_game import CachedGame
from rules.state.steps import PendingEffects, WalkInProgress
from rules.text import names
from rules.turns import action_limits

OVERREACH = 20
"""How many points beyond the budget to search, to report a cost or allow a move `anyway`."""


def speed(game: Game, figure: Figure, turn: Turn) -> int | None:
    """The figure's Speed this turn, with terrain and cards counted. None if it is unknown."""
    total, highest = game.sheet(figure).speed, MAX_COUNT
    if turn.slowed:
        total = highest = 1
    elif fixed := modifiers.active_on(game, figure, (Stat.FIXED_SPEED,)):
        total = min(applied.amount for applied in fixed) + game.sheet(figure).speed_bonus
    if total is None:
        return None
    # A Speed that is set comes first, and bonuses and penalties then change it (MOVE-11).
    for modifier, amount, _ in modifiers.active_on(game, figure, (Stat.SPEED,)):
        most = MAX_COUNT if modifier.most is None else max(total, modifier.most)
        total = min(total + amount, most)
    return max(0, min(total, highest))


def per_fatigue(game: Game, figure: Figure) -> int:
    """The movement points that 1 fatigue buys."""
    return max(1, 1 + modifiers.total(game, figure, Stat.FATIGUE_MOVEMENT))


def mover(
    game: Game, figure: Figure, side: SideName | None = None, by_points: bool = True
) -> pathfinding.Mover:
    """Describe the figure for the pathfinder: its shape, and what blocks it.

    If another `side` moves the figure, that side's enemies are the ones that block it.
    """
    game = CachedGame.of(game)
    sheet, for_overlord = game.sheet(figure), (side or figure.side) == "overlord"
    flies = modifiers.total(game, figure, Stat.FLIES) > 0
    moves_through_enemies = flies or _card_lets_pass(game, figure, by_points)
    heroes_spaces: list[Space] = []
    monsters_spaces: list[Space] = []
    for other in game.standing:
        if other.id != figure.id:
            (monsters_spaces if other.kind in MONSTERS else heroes_spaces).extend(other.spaces)
    enemies = frozenset(heroes_spaces if for_overlord else monsters_spaces)
    costs = modifiers.active_on(game, figure, (Stat.CROSSING_COST,))
    beside = [cost for cost in costs if cost.modifier.name.lower() == BESIDE_THE_OWNER]
    return pathfinding.Mover(
        sheet.shape,
        blocked=frozenset() if moves_through_enemies else enemies,
        occupied=frozenset(heroes_spaces + monsters_spaces),
        flies=flies,
        crossing=enemies,
        crossing_cost=max(0, sum(cost.amount for cost in costs if cost not in beside))
        if moves_through_enemies
        else 0,
        extra_costs=_costly_spaces(game, beside),
        counts_spaces=not by_points,
        ignores_lava=conditions.immune(game, figure, LAVA),
    )


def _costly_spaces(
    game: Game, costs: list[modifiers.AppliedModifier]
) -> frozenset[tuple[Space, int]]:
    """The spaces adjacent to the standing owners of these modifiers, each with its extra cost."""
    extra: dict[Space, int] = {}
    for _, amount, scope in costs:
        for owner in game.standing:
            if owner.id in scope.roles.get("owner", ()) and (grid := positions.grid(game, owner)):
                for space, steps in grid.distances(owner.spaces, 1).items():
                    if steps:
                        extra[space] = extra.get(space, 0) + max(0, amount)
    return frozenset(extra.items())


def _card_lets_pass(game: Game, figure: Figure, by_points: bool) -> bool:
    """Whether a card lets the figure move through enemies.

    A card that charges movement points for it is no help in a move that counts spaces.
    """
    passing = modifiers.active_on(game, figure, (Stat.PASSES_ENEMIES,))
    if passing and not by_points:
        costly = {
            cost.scope.card for cost in modifiers.active_on(game, figure, (Stat.CROSSING_COST,))
        }
        passing = [applied for applied in passing if applied.scope.card not in costly]
    return sum(applied.amount for applied in passing) > 0


def points(game: Game, figure: Figure, turn: Turn) -> int:
    """The movement points for one command: those left over, plus a move action if allowed."""
    spent = not action_limits.actions_left(turn) or Condition.STUNNED in figure.conditions
    stuck = (
        (spent and figure.kind is Kind.ALLY)
        or Condition.IMMOBILIZED in figure.conditions
        or action_limits.move_limit(game, figure, turn)
    )
    return turn.movement + (0 if stuck else speed(game, figure, turn) or 0)


def _origin(figure: Figure, turn: Turn) -> list[pathfinding.Route]:
    """Where routes start: any of the figure's spaces, or the one where its move was paused."""
    resuming = [space for space in figure.spaces if turn.movement and space == turn.paused_at]
    return pathfinding.start(resuming or figure.spaces)


def reach(game: Game, figure: Figure, turn: Turn, budget: int) -> Mapping[Space, pathfinding.Route]:
    """The route to each space where the figure can stop. In a pit, it can only climb (MOVE-9)."""
    grid = positions.grid(game, figure)
    if grid is None:
        return {}
    walker = mover(game, figure)
    if grid.wholly(figure.spaces, Terrain.PIT):
        found = {
            space: pathfinding.Route(
                pathfinding.LAVA_DAMAGE if terrain is Terrain.LAVA else 0, 1, 0, (space,)
            )
            for ring in islice(grid.rings(figure.spaces), 1, 2)
            for space in ring
            if (terrain := grid.terrain(space)) is not Terrain.PIT
            and (walker.flies or grid.on_one_level(figure.spaces, (space,)))
        }
        return pathfinding.stops(grid, walker, found)
    return _stops(grid, walker, tuple(_origin(figure, turn)), budget)


def turns_on_the_spot(game: Game, figure: Figure, turn: Turn) -> dict[Footprint, pathfinding.Route]:
    """The other ways that a large figure can stand by shrinking and expanding, at no cost."""
    grid = positions.grid(game, figure)
    if grid is None or len(figure.spaces) == 1 or grid.wholly(figure.spaces, Terrain.PIT):
        return {}
    walker = mover(game, figure)
    return {
        spaces: route
        for route in _origin(figure, turn)
        for spaces in grid.footprints(route.end, walker.shape, walker.occupied)
        if set(spaces) != set(figure.spaces)
    }


@lru_cache(maxsize=8)
def _stops(
    grid: Grid, walker: pathfinding.Mover, origin: tuple[pathfinding.Route, ...], budget: int
) -> Mapping[Space, pathfinding.Route]:
    """Find the reachable spaces. It is cached, since buttons, menus and the picture all ask."""
    return pathfinding.stops(grid, walker, pathfinding.routes(grid, walker, list(origin), budget))


class LegalMove(NamedTuple):
    """A legal move: its route, and the fatigue that a hero pays for it."""

    route: pathfinding.Route
    fatigue: int = 0


def spare_stamina(game: Game, figure: Figure) -> int:
    """How much fatigue the figure can choose to take for movement (FAT-1, COND-8)."""
    if figure.kind is not Kind.HERO or Condition.IMMOBILIZED in figure.conditions:
        return 0
    return max(0, (game.sheet(figure).stamina or 0) - figure.fatigue)


def legal_moves(game: Game, figure: Figure, move_action: bool = True) -> dict[Space, LegalMove]:
    """Every legal move. Without `move_action`, only those that take no action."""
    turn = action_limits.turn_of(game, figure)
    move_action = move_action and action_limits.can_act(game, figure)
    if positions.stands_in(game, figure, Terrain.PIT):
        climbs = reach(game, figure, turn, 1) if move_action else {}
        return {space: LegalMove(route) for space, route in climbs.items()}
    free = points(game, figure, turn) if move_action else turn.movement
    found = {}
    if spare := spare_stamina(game, figure):
        each = per_fatigue(game, figure)
        for space, route in reach(game, figure, turn, free + spare * each).items():
            found[space] = LegalMove(route, max(0, ceil((route.cost - free) / each)))
    # Fatigue may buy a safer route round lava or a pit. The route that needs none replaces it.
    if free and (not spare or _can_hurt(game)):
        found |= {
            space: LegalMove(route) for space, route in reach(game, figure, turn, free).items()
        }
    return found


def _can_hurt(game: Game) -> bool:
    grid = positions.grid(game)
    return bool(grid and (grid.lattice.lava or grid.lattice.pits))


def plan(
    game: Game, figure: Figure, turn: Turn, waypoints: list[Space], budget: int
) -> pathfinding.Route:
    """The cheapest safe route through the waypoints. It exceeds the budget only if all do."""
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
        f"{figure.name} has no way to {names.listed(waypoints)}. It is too far, or walls, "
        "doors or enemies are in the way. If a card moves the figure there, place it by hand.",
        hint=Hint.PLACE_FIGURE,
    )


def _through(
    grid: Grid,
    walker: pathfinding.Mover,
    starts: list[pathfinding.Route],
    waypoints: list[Space],
    limit: int,
) -> pathfinding.Route | None:
    for waypoint in waypoints:
        route = pathfinding.routes(grid, walker, starts, limit, waypoint).get(waypoint)
        if route is None:
            return None
        starts = [route]
    return starts[0]


def footprint(ctx: Context, figure: Figure, space: Space) -> Footprint:
    """The spaces that the figure fills at `space`, asking if a large one has a choice (MOVE-15)."""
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


def confirm_harm(ctx: Context, figure: Figure, route: pathfinding.Route, spaces: Footprint) -> None:
    """Ask for confirmation if the route deals damage or ends in lava."""
    grid = positions.grid(ctx.game)
    assert grid
    fatal = grid.wholly(spaces, Terrain.LAVA) and not conditions.immune(ctx.game, figure, LAVA)
    if route.damage or fatal:
        prompt = f"Going to {route.end} costs {figure.name} {route.damage} damage."
        if fatal:
            prompt += " Ending the turn in lava is a defeat."
        ctx.confirm("ow", prompt, "Go there")


def interruptible(ctx: Context) -> bool:
    """Whether a card could interrupt a move, which must then go space by space."""
    moments = (Moment.LEAVES_SPACE, Moment.ENTERS_SPACE, Moment.WOULD_SUFFER, Moment.WOULD_FALL)
    return bool(ctx.queued) or any(map(ctx.table.any_power_answers, moments))


def as_step(figure: Figure, route: pathfinding.Route, spaces: Footprint) -> WalkInProgress:
    """Turn a route into a walk that cards can interrupt.

    A climb out of a pit is a route with only its destination.
    """
    *before, _ = route.steps
    return WalkInProgress(
        figure.id,
        list(route.steps[1:] or route.steps),
        filling=spaces,
        stood=figure.spaces,
        trail=before[:1] or [figure.spaces[0]],
        immobilized=Condition.IMMOBILIZED in figure.conditions,
    )


def keep_points(game: Game, figure: Figure, power: PendingEffects, left: int) -> None:
    """Add what is left of a card's move action to the figure's points, if it is in its own turn.

    The points are lost in a pit, and when the card goes on to use the result of the move.
    """
    turn = action_limits.running_turn(game, figure)
    move_must_end = power.reads("left") or power.reads("crossed")
    if turn and not (move_must_end or positions.stands_in(game, figure, Terrain.PIT)):
        turn.movement = min(MAX_COUNT, turn.movement + left)


def announce(ctx: Context, figure: Figure, entered: Sequence[Space], spaces: Footprint) -> None:
    via = f" via {', '.join(map(str, entered[:-1][:12]))}" if len(entered) > 1 else ""
    text = f"{figure.name} moves to {span(spaces)}{via}."
    ctx.events.append(Walked(text, figure=figure.name, entered=tuple(entered)))


def put(game: Game, figure: Figure, spaces: Footprint) -> None:
    """Set the figure's spaces, and mark it as having moved. Empty `spaces` means no map."""
    if not spaces or spaces != figure.spaces:
        for turn in game.require_quest().turns:
            if turn.figure == figure.id:
                turn.moved, turn.paused_at = True, None
    figure.spaces, figure.vanished = spaces, False


def suffer_lava(ctx: Context, figure: Figure, space: Space) -> None:
    grid = positions.grid(ctx.game)
    if grid and grid.terrain(space) is Terrain.LAVA:
        damage, _ = pathfinding.entry_cost(grid, mover(ctx.game, figure), space)
        health.suffer(ctx, figure, damage, "lava")


def fall_into_pit(ctx: Context, figure: Figure) -> None:
    """If the figure stands in a pit, deal its damage and end the move (MOVE-9)."""
    if positions.stands_in(ctx.game, figure, Terrain.PIT):
        if turn := action_limits.running_turn(ctx.game, figure):
            turn.movement = 0
        health.suffer(ctx, figure, pathfinding.PIT_DAMAGE, "the pit")


def walk(ctx: Context, figure: Figure, route: pathfinding.Route, spaces: Footprint) -> None:
    """Move the figure along the whole route at once. Use it when no card can interrupt."""
    entered = (route.steps[1:] or route.steps) if route.cost else ()
    announce(ctx, figure, entered, spaces)
    for space in entered:
        suffer_lava(ctx, figure, space)
        if figure.defeated:
            figure.spaces, figure.left_at = (space,) if figure.kind is Kind.HERO else (), (space,)
            return
    put(ctx.game, figure, spaces)
    fall_into_pit(ctx, figure)
