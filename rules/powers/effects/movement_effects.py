"""The verbs that move figures, and give them actions."""

from msgspec import json, structs

from rules.board import pathfinding
from rules.board.grid import Grid
from rules.board.model import Footprint, Terrain, span
from rules.cards.values import Condition
from rules.cards.verbs import board_verbs
from rules.cards.vocabulary import Fact, Moment, Stat
from rules.errors import Choice
from rules.figures import modifiers, positions
from rules.figures.selectors import Selector
from rules.movement import destinations, forced_routes, teleport, walking
from rules.powers.effects.run import Run, perform, possible
from rules.state import MAX_COUNT, Figure, Game
from rules.state.steps import PendingEffects, WalkInProgress
from rules.text import names
from rules.turns import action_limits, turn_order

_ONE_MOVER = ("mover", "moving on")
"""The roles that name a single moving figure: as it starts, and after an interruption."""


def resists(run: Run, figure: Figure) -> bool:
    """Whether the figure is immune to being moved by this enemy card. If so, tell the players."""
    if figure.side == run.scope.side:
        return False
    for applied in modifiers.on(run.game, figure, (Stat.UNMOVABLE,)):
        run.ctx.say(f"{figure.name} is not moved, because of {applied.scope.card}.")
        return True
    return False


def _free_to_move(effect: board_verbs.MoveVerb, figure: Figure) -> bool:
    caught = effect.points and Condition.IMMOBILIZED in figure.conditions
    return figure.standing and not (figure.vanished or caught)


@possible.register
def can_move(effect: board_verbs.MoveVerb, selector: Selector) -> bool:
    return any(_free_to_move(effect, figure) for figure in selector.figures(effect.who))


@perform.register
def move(effect: board_verbs.MoveVerb, run: Run) -> None:
    if effect.who not in _ONE_MOVER:
        movers = run.figures(effect.who)
        run.bind("crossed", ())
        run.scope.numbers["left"] = _move_distance(effect, run)
        run.for_each(movers, "mover", [structs.replace(effect, who="mover")])
        return
    for figure in run.figures(effect.who):
        spaces = _move_distance(effect, run)
        if spaces <= 0 or not _free_to_move(effect, figure) or resists(run, figure):
            continue
        run.ask_of(effect.by)
        if grid := positions.grid(run.game, figure):
            step = _plan(effect, run, grid, figure, spaces)
        else:
            step = _plan_unmapped(effect, run, figure, spaces)
        if step is None:
            continue
        if effect.points and effect.who == "mover":
            if turn := action_limits.running_turn(run.game, figure):
                turn.move_actions = min(MAX_COUNT, turn.move_actions + 1)
            run.ctx.trigger(Moment.STARTS_MOVING, figure)
        step.verb, step.card, step.side = effect, run.card, effect.by or run.scope.side
        run.ctx.then(step)


def _plan(
    effect: board_verbs.MoveVerb, run: Run, grid: Grid, figure: Figure, spaces: int
) -> WalkInProgress | None:
    ctx, game = run.ctx, run.game
    walker = walking.mover(game, figure, effect.by or run.scope.side, effect.points)
    if effect.straight:
        walk, route = _walk_of(game, figure), None
        if walk and len(walk.trail) > 1:
            route = forced_routes.straight_on(grid, walker, walk.trail[-2], walk.trail[-1], spaces)
        ways = [(route, Choice("", ""))] if route else []
    else:
        found = pathfinding.routes(grid, walker, pathfinding.start(figure.spaces), spaces)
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
    return routes[ranked[run.ctx.pick("x", f"{run.card}: through whom?", labels)]]


def _move_distance(effect: board_verbs.MoveVerb, run: Run) -> int:
    """How far the effect moves a figure. Speed counts sludge and every card in play."""
    owner = next(iter(run.selector.role("owner")), None)
    if owner and effect.spaces == Fact.SPEED:
        return walking.speed(run.game, owner, action_limits.turn_of(run.game, owner)) or 0
    return max(0, run.amount(effect.spaces))


def _later_effect_reads(run: Run, word: str) -> bool:
    """Whether an effect that is still to come reads this role or number."""
    power = run.ctx.quest.topmost(PendingEffects)
    return power is not None and json.encode(word) in json.encode(power.effects)


def _plan_unmapped(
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
        for other in ctx.ask_figures("x", f"{run.card}: through whom?", others):
            run.add("crossed", other)
    far = names.counted(moved, "space") if moved else f"up to {names.counted(spaces, 'space')}"
    if effect.straight:
        far += ", straight on"
    ctx.say(f"{figure.name} moves {far}.")
    ctx.did(figure, f"moves {far}")
    walking.put(run.game, figure, ())
    return WalkInProgress(figure.id, [], left=moved, unmapped=True)


def _walk_of(game: Game, figure: Figure) -> WalkInProgress | None:
    steps = reversed(game.require_quest().steps)
    return next((s for s in steps if isinstance(s, WalkInProgress) and s.figure == figure.id), None)


@possible.register
def has_a_turn(effect: board_verbs.Gain, selector: Selector) -> bool:
    figures = selector.figures(effect.who)
    if selector.amount(effect.movement) < 0:
        return bool(figures)
    return any(Condition.IMMOBILIZED not in figure.conditions for figure in figures)


@perform.register
def gain(effect: board_verbs.Gain, run: Run) -> None:
    """Add or remove movement points."""
    for figure in run.figures(effect.who):
        change, walk = run.amount(effect.movement), _walk_of(run.game, figure)
        if change > 0 and Condition.IMMOBILIZED in figure.conditions:
            run.ctx.say(f"{figure.name} is Immobilized, and gains no movement points.")
            continue
        if walk and walk.by_points and walk.left is not None and not walk.unmapped:
            now = walk.left = max(0, min(MAX_COUNT, walk.left + change))
        elif turn := action_limits.running_turn(run.game, figure):
            now = turn.movement = max(0, min(MAX_COUNT, turn.movement + change))
        else:
            continue
        if change:
            points = names.counted(abs(change), "movement point")
            run.ctx.say(
                f"{figure.name} {'gains' if change > 0 else 'loses'} {points}, and has {now}."
            )


@perform.register
def halt(effect: board_verbs.Halt, run: Run) -> None:
    """End each figure's move, and take away its movement points (MOVE-5)."""
    for figure in run.figures(effect.who):
        if walk := _walk_of(run.game, figure):
            walk.halted = True
        if turn := action_limits.running_turn(run.game, figure):
            turn.movement = 0
        run.ctx.say(f"{figure.name}’s move ends.")


def _arrive(run: Run, figure: Figure, spaces: Footprint, enters: bool) -> None:
    ctx = run.ctx
    walking.put(run.game, figure, spaces)
    if not enters:
        return
    if spaces:
        if positions.stands_in(run.game, figure, Terrain.LAVA):
            walking.suffer_lava(ctx, figure, spaces[0])
        walking.fall_into_pit(ctx, figure)
    if figure.standing:
        ctx.trigger(Moment.ENTERS_SPACE, figure, empty=1, walking=0)


def near(run: Run, role: str, within: int) -> tuple[Footprint, str]:
    """The spaces of the figures in `role`, and words for being `within` that range of them."""
    anchors = run.selector.role(role)
    if not anchors:
        return (), "where the card or quest says"
    spaces = tuple(space for anchor in anchors for space in anchor.last_spaces)
    who = names.listed((anchor.name for anchor in anchors), "or")
    if within == 0:
        return spaces, f"where {who} stood"
    if all(anchor.defeated for anchor in anchors):
        who = f"where {who} fell"
    if within == 1:
        return spaces, f"next to {who}"
    return spaces, f"within {within} spaces of {who}"


@possible.register
def can_be_placed(effect: board_verbs.PlaceVerb, selector: Selector) -> bool:
    return any(figure.standing for figure in selector.figures(effect.who))


@perform.register
def place(effect: board_verbs.PlaceVerb, run: Run) -> None:
    ctx, game = run.ctx, run.game
    for figure in run.figures(effect.who):
        if not figure.standing or resists(run, figure):
            continue
        origin, where = near(run, effect.of, effect.within)
        if not (game.board and origin):
            ctx.say(f"{figure.name} {'may be' if effect.optional else 'is'} placed {where}.")
            _arrive(run, figure, figure.spaces, effect.enters)
            continue
        options = teleport.options(game, figure, origin, effect.within)
        if effect.nearest:
            options = teleport.closest(game, options, figure.last_spaces)
        if spaces := teleport.choose(ctx, figure, options, run.card, effect.optional):
            ctx.say(f"{figure.name} is placed at {span(spaces)}.")
            _arrive(run, figure, spaces, effect.enters)
        elif not options:
            figure.vanished = False
            ctx.say(f"There is no room for {figure.name} {where}.")


@possible.register
def has_a_partner(effect: board_verbs.Swap, selector: Selector) -> bool:
    return bool(selector.figures(effect.who) and selector.figures(effect.other))


@perform.register
def swap(effect: board_verbs.Swap, run: Run) -> None:
    game = run.game
    pairs = zip(run.figures(effect.who), run.figures(effect.other, "v"), strict=False)
    for one, other in pairs:
        if one is other or resists(run, one) or resists(run, other):
            continue
        places = teleport.swapped(game, one, other)
        if places is None:
            run.ctx.say(f"{one.name} and {other.name} have no room to trade places.")
            continue
        run.ctx.say(f"{one.name} and {other.name} trade places.")
        for figure, spaces in zip((one, other), places, strict=True):
            walking.put(game, figure, spaces)


def _can_activate(game: Game, figure: Figure) -> bool:
    running = any(turn.figure == figure.id for turn in game.require_quest().turns)
    return figure.standing and not (running or action_limits.has_no_turn(figure))


@possible.register
def has_a_figure(effect: board_verbs.Activate, selector: Selector) -> bool:
    return any(_can_activate(selector.game, figure) for figure in selector.figures(effect.who))


@perform.register
def activate(effect: board_verbs.Activate, run: Run) -> None:
    for figure in reversed(run.figures(effect.who)):
        if _can_activate(run.game, figure):
            turn_order.start(run.ctx, figure, extra=True)
