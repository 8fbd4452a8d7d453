"""The verbs that walk figures, and give them movement points."""

from msgspec import structs

from rules.attack import kept_aims
from rules.board import pathfinding
from rules.board.grid import Grid
from rules.cards.values import Condition
from rules.cards.verbs import board_verbs
from rules.cards.vocabulary import Amount, Count, Fact, Moment, Stat, as_number
from rules.errors import Choice
from rules.figures import modifiers, positions
from rules.figures.selectors import Selector
from rules.movement import destinations, forced_routes, teleport, walking
from rules.powers.effects import extra_actions
from rules.powers.effects.run import Run, perform, possible
from rules.state import MAX_COUNT, Figure, Game
from rules.state.steps import PendingEffects, WalkInProgress
from rules.text import names
from rules.turns import action_limits

# A `move` runs once for each figure. The role that holds that figure says what kind of move it is.
_STARTING = "mover"
"""The figure starts the move."""
MOVING_ON = "moving on"
"""The figure makes the rest of a move that was interrupted."""
SPENDING = "spender"
"""The figure spends movement points that came from no move action."""

_THROUGH_WHOM = "which figures does the move pass through?"


def resists(run: Run, figure: Figure) -> bool:
    """Whether the figure is immune to being moved by this enemy card. If so, tell the players."""
    if figure.side == run.scope.side:
        return False
    for applied in modifiers.active_on(run.game, figure, (Stat.UNMOVABLE,)):
        run.ctx.say(f"{figure.name} is not moved, because of {applied.scope.card}.")
        return True
    return False


def _can_take_move_action(game: Game, figure: Figure) -> bool:
    immobilized = Condition.IMMOBILIZED in figure.conditions
    return not (immobilized or extra_actions.stopped_by_stun(game, figure))


def _free_to_move(game: Game, effect: board_verbs.MoveVerb, figure: Figure) -> bool:
    """Whether the figure can make this move. Conditions stop only the start of a move action."""
    if not figure.standing or figure.vanished:
        return False
    if not effect.points or effect.who in (MOVING_ON, SPENDING):
        return True
    if effect.extra_action:
        return _can_take_move_action(game, figure)
    return Condition.IMMOBILIZED not in figure.conditions


@possible.register
def can_move(effect: board_verbs.MoveVerb, selector: Selector) -> bool:
    figures = selector.figures(effect.who)
    return any(_free_to_move(selector.game, effect, figure) for figure in figures)


@perform.register
def move(effect: board_verbs.MoveVerb, run: Run) -> None:
    if effect.who not in (_STARTING, MOVING_ON, SPENDING):
        movers = run.figures(effect.who)
        run.bind("crossed", ())
        run.scope.numbers["left"] = max(0, _distance(effect.spaces, run))
        run.for_each(movers, _STARTING, [structs.replace(effect, who=_STARTING)])
        return
    for figure in run.figures(effect.who):
        spaces = max(0, _distance(effect.spaces, run))
        if spaces <= 0 or not _free_to_move(run.game, effect, figure) or resists(run, figure):
            continue
        run.ask_of(effect.by)
        if grid := positions.grid(run.game, figure):
            step = _plan_walk(effect, run, grid, figure, spaces)
        else:
            step = _plan_unmapped_walk(effect, run, figure, spaces)
        if effect.extra_action and effect.who == _STARTING:
            extra_actions.take(run, figure)
        if effect.points and effect.who == _STARTING:
            if turn := action_limits.running_turn(run.game, figure):
                turn.move_actions = min(MAX_COUNT, turn.move_actions + 1)
            run.ctx.trigger(Moment.STARTS_MOVING, figure)
        if step:
            step.verb, step.card, step.side = effect, run.card, effect.by or run.scope.side
            step.move_action = effect.who != SPENDING
            run.ctx.then(step)
        elif effect.points and grid and (power := run.ctx.quest.topmost(PendingEffects)):
            walking.keep_points(run.game, figure, power, spaces)


def _plan_walk(
    effect: board_verbs.MoveVerb, run: Run, grid: Grid, figure: Figure, spaces: int
) -> WalkInProgress | None:
    ctx, game = run.ctx, run.game
    walker = walking.mover(game, figure, effect.by or run.scope.side, effect.points)
    if effect.straight:
        walk, route = walk_of(game, figure), None
        if walk and len(walk.trail) > 1:
            route = forced_routes.straight_on(grid, walker, walk.trail[-2], walk.trail[-1], spaces)
        ways = [(route, Choice("", ""))] if route else []
    else:
        # A large figure that an attack pushes shrinks to the space attacked (COMBAT-19).
        attacked = kept_aims.take(run.scope, figure)
        starts = pathfinding.start([attacked] if attacked else figure.spaces)
        found = pathfinding.routes(grid, walker, starts, spaces)
        stops = {
            s: walking.LegalMove(route)
            for s, route in pathfinding.stops(grid, walker, found).items()
        }
        unit = "movement point" if effect.points else "space"
        ways = [(way.route, c) for way, c in destinations.listed(game, figure, stops, unit)]
    if not ways:
        ctx.say(f"{figure.name} has nowhere to move to.")
        return None
    options: list[tuple[pathfinding.Route | None, Choice]] = list(ways)
    if effect.optional and not effect.straight:
        options.insert(0, (None, teleport.STAY))
    prompt = f"{run.card}: where does {figure.name} go?"
    route, _ = options[ctx.ask("to", prompt, [choice for _, choice in options])]
    if route is None:
        return None
    if _later_effect_reads(run, "crossed") and not effect.straight:
        route = _ask_route(run, forced_routes.crossings(game, grid, walker, figure, route, spaces))
    step = walking.as_step(figure, route, walking.footprint(ctx, figure, route.end))
    step.left = spaces
    return step


def _ask_route(run: Run, routes: dict[frozenset[str], pathfinding.Route]) -> pathfinding.Route:
    ranked = sorted(routes, key=lambda crossed: (-len(crossed), sorted(crossed)))
    labels = [names.listed(sorted(crossed)) or "Nobody" for crossed in ranked]
    return routes[ranked[run.ctx.pick("x", f"{run.card}: {_THROUGH_WHOM}", labels)]]


def _distance(amount: Amount, run: Run) -> int:
    """Work out a number of spaces or points. A Speed is the current one, with terrain and cards."""
    if amount == Fact.SPEED:
        amount = Count(fact=Fact.SPEED)
    if isinstance(amount, Count) and amount.fact is Fact.SPEED and not amount.number:
        run.scope.numbers["current speed"] = sum(
            walking.speed(run.game, figure, action_limits.turn_of(run.game, figure)) or 0
            for figure in run.selector.figures(amount.of)
        )
        amount = structs.replace(amount, number="current speed")
    return run.amount(amount)


def _later_effect_reads(run: Run, word: str) -> bool:
    """Whether an effect that is still to come reads this role or number."""
    power = run.ctx.quest.topmost(PendingEffects)
    return power is not None and power.reads(word)


def _plan_unmapped_walk(
    effect: board_verbs.MoveVerb, run: Run, figure: Figure, spaces: int
) -> WalkInProgress | None:
    ctx, moved = run.ctx, None
    if _later_effect_reads(run, "left"):
        prompt = f"{run.card}: how many spaces does {figure.name} move?"
        moved = ctx.ask_number("sp", prompt, range(spaces + 1))
    run.scope.numbers["left"] = 0 if moved is None else spaces - moved
    if moved == 0:
        return None
    if _later_effect_reads(run, "crossed"):
        others = [other for other in run.game.standing if other is not figure]
        for other in ctx.ask_figures("x", f"{run.card}: {_THROUGH_WHOM}", others):
            run.add("crossed", other)
    far = names.counted(moved, "space") if moved else f"up to {names.counted(spaces, 'space')}"
    if effect.straight:
        far += ", straight on"
    ctx.say(f"{figure.name} moves {far}.")
    ctx.did(figure, f"moves {far}")
    walking.put(run.game, figure, ())
    return WalkInProgress(figure.id, [], left=moved, unmapped=True)


def walk_of(game: Game, figure: Figure) -> WalkInProgress | None:
    """The figure's latest unfinished walk, if it has one."""
    steps = reversed(game.require_quest().steps)
    return next((s for s in steps if isinstance(s, WalkInProgress) and s.figure == figure.id), None)


def _can_gain(game: Game, effect: board_verbs.Gain, figure: Figure) -> bool:
    return not effect.extra_action or _can_take_move_action(game, figure)


@possible.register
def can_gain(effect: board_verbs.Gain, selector: Selector) -> bool:
    return any(_can_gain(selector.game, effect, figure) for figure in selector.figures(effect.who))


@perform.register
def gain(effect: board_verbs.Gain, run: Run) -> None:
    """Add or remove movement points. Outside its own turn, a figure spends them at once."""
    for figure in run.figures(effect.who):
        if not _can_gain(run.game, effect, figure):
            run.ctx.say(f"{figure.name} cannot take a move action.")
            continue
        if effect.extra_action:
            extra_actions.take(run, figure)
            run.ctx.trigger(Moment.STARTS_MOVING, figure)
        change, walk = _distance(effect.movement, run), walk_of(run.game, figure)
        if walk and walk.by_points and walk.left is not None and not walk.unmapped:
            now = walk.left = max(0, min(MAX_COUNT, walk.left + change))
        elif turn := action_limits.running_turn(run.game, figure):
            now = turn.movement = max(0, min(MAX_COUNT, turn.movement + change))
        else:
            if change > 0:
                spend = board_verbs.MoveVerb(who=SPENDING, spaces=as_number(change), points=True)
                run.for_each([figure], SPENDING, [spend])
            continue
        if change:
            points = names.counted(abs(change), "movement point")
            run.ctx.say(
                f"{figure.name} {'gains' if change > 0 else 'loses'} {points}, and has {now}."
            )
