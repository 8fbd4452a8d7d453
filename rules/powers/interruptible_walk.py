"""Moves a figure one space at a time, so that cards can interrupt the move (MOVE-2)."""

from msgspec import structs

from rules.board import pathfinding
from rules.board.grid import Grid, crow_flies
from rules.board.model import Footprint, Space, Terrain, span
from rules.cards.schema.power_types import Bind
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Moment, as_number
from rules.context import Context
from rules.figures import positions
from rules.movement import walking
from rules.powers import triggers
from rules.powers.effects.movement_effects import MOVING_ON, SPENDING
from rules.state import Figure, Game, Turn
from rules.state.cached_game import CachedGame
from rules.state.steps import PendingEffects, Scope, WalkInProgress, Window
from rules.turns import action_limits

LONGEST_UNMAPPED = 12
"""The most spaces that are offered when players with no map are asked how far a figure moves."""


def run(ctx: Context, step: WalkInProgress) -> None:
    """Continue a walk until it ends or a card may react."""
    game = ctx.game
    figure = next((figure for figure in game.figures if figure.id == step.figure), None)
    if figure is None:
        return
    if step.unmapped:
        _run_unmapped(ctx, step, figure)
        return
    grid = positions.grid(game, figure)
    while grid and step.path and not _stopped(step, figure) and figure.spaces == step.stood:
        walker = walking.mover(game, figure, step.side, step.by_points)
        if not _can_go_on(game, grid, walker, step, figure):
            break
        if step.leaving:
            _enter(ctx, grid, walker, step, figure)
        else:
            step.leaving = True
            _open_window(ctx, step, figure, _leaving_window(ctx, step, figure))
        if ctx.queued:
            ctx.then(step)
            return
    _finish(ctx, step, figure)


def _paying_turn(game: Game, step: WalkInProgress, figure: Figure) -> Turn | None:
    """The turn whose movement points the walk spends, or None if it has points of its own."""
    return action_limits.running_turn(game, figure) if step.left is None else None


def _points_left(game: Game, step: WalkInProgress, figure: Figure) -> int:
    turn = _paying_turn(game, step, figure)
    return turn.movement if turn else step.left or 0


def _stopped(step: WalkInProgress, figure: Figure) -> bool:
    caught = step.by_points and Condition.IMMOBILIZED in figure.conditions and not step.immobilized
    return step.halted or caught or figure.vanished or not figure.standing


def _cost(grid: Grid, walker: pathfinding.Mover, step: WalkInProgress, space: Space) -> int:
    climbing = len(step.trail) == 1 and grid.wholly(step.stood, Terrain.PIT)
    return 1 if climbing else pathfinding.entry_cost(grid, walker, space)[1]


def _can_go_on(
    game: Game, grid: Grid, walker: pathfinding.Mover, step: WalkInProgress, figure: Figure
) -> bool:
    """Whether the figure can take its next step.

    It may enter an occupied space only if it can go on to reach an empty one.
    """
    left, here = _points_left(game, step, figure), step.trail[-1]
    for space in step.path:
        left -= _cost(grid, walker, step, space)
        shut = crow_flies((here,), (space,)) == 1 and not grid.joined(here, space)
        if left < 0 or space in walker.blocked or shut:
            return False
        if any(grid.footprints(space, walker.shape, walker.occupied)):
            return True
        here = space
    return False


def _enter(
    ctx: Context, grid: Grid, walker: pathfinding.Mover, step: WalkInProgress, figure: Figure
) -> None:
    game, space = ctx.game, step.path.pop(0)
    cost, behind = _cost(grid, walker, step, space), positions.figure_at(game, step.trail[-1])
    if turn := _paying_turn(game, step, figure):
        turn.movement -= cost
    else:
        step.left = (step.left or 0) - cost
    step.trail.append(space)
    step.leaving = False
    crossed = positions.figure_at(game, space)
    if crossed and crossed is not figure and crossed.id not in step.crossed:
        step.crossed.append(crossed.id)
    spaces = _footprint_at(grid, walker, step, space)
    window = _window(ctx, step, Moment.ENTERS_SPACE, empty=bool(spaces))
    if behind and behind.opposes(figure):
        window.scope.roles["other"] = [behind.id]
    if spaces:
        walking.put(game, figure, (space,))
        step.stood = spaces
    if len(spaces) > 1:
        # A large monster moves as one space. Cards that reach only its other spaces do not react.
        answered = {match.key for match in triggers.fitting(ctx.table, window)}
        figure.spaces = spaces
        window.done = [m.key for m in triggers.fitting(ctx.table, window) if m.key not in answered]
    if pathfinding.entry_cost(grid, walker, space)[0] or not step.path:
        _announce(ctx, step, figure)
    walking.suffer_lava(ctx, figure, space)
    if not step.path or (walker.steps_into_pits and spaces):
        walking.fall_into_pit(ctx, figure)
    if figure.standing:
        _open_window(ctx, step, figure, window)
    elif figure.kind is Kind.HERO:
        figure.spaces = (space,)


def _footprint_at(
    grid: Grid, walker: pathfinding.Mover, step: WalkInProgress, space: Space
) -> Footprint:
    """The spaces that the figure fills if it stops here, as close as can be to its last ones."""
    options = list(grid.footprints(space, walker.shape, walker.occupied))
    if not step.path and step.filling in options:
        return step.filling
    return max(options, key=lambda spaces: len(set(spaces) & set(step.stood)), default=())


def _window(ctx: Context, step: WalkInProgress, moment: Moment, empty: bool = True) -> Window:
    """A reaction window for one step of the walk.

    It names the card that granted the move, so that a power's `after` can require that card.
    """
    roles = {"subject": [step.figure], "crossed": list(step.crossed)}
    numbers = {
        "empty": int(empty),
        "walking": int(step.by_points and step.move_action),
        "stepped": 1,
    }
    about = [step.card] if step.card else []
    return Window(moment, Scope("", None, roles, numbers, about), ctx.quest.last_lasting)


def _leaving_window(ctx: Context, step: WalkInProgress, figure: Figure) -> Window:
    """The window for leaving the walk's latest space.

    A figure that is passing through another is still recorded on its last empty space. It has left
    that space already, so powers that reach only that space are marked as done.
    """
    window, here = _window(ctx, step, Moment.LEAVES_SPACE), step.trail[-1]
    if here not in figure.spaces and (fitting := list(triggers.fitting(ctx.table, window))):
        passing = CachedGame.of(ctx.game).with_figure_at(figure, (here,))
        reaching = {m.key for m in triggers.matching(passing, window, [m.source for m in fitting])}
        window.done = [match.key for match in fitting if match.key not in reaching]
    return window


def _open_window(ctx: Context, step: WalkInProgress, figure: Figure, window: Window) -> None:
    if ctx.table.any_power_answers(window.moment):
        if triggers.usable(ctx.table, window):
            _announce(ctx, step, figure)
        ctx.then(window)


def catch_up(ctx: Context) -> None:
    """Announce how far the current walk has got, before a hidden card interrupts it."""
    step = ctx.quest.topmost(WalkInProgress)
    if step and (figure := next((f for f in ctx.game.standing if f.id == step.figure), None)):
        _announce(ctx, step, figure)


def _announce(ctx: Context, step: WalkInProgress, figure: Figure) -> None:
    """Say in one line which spaces the figure has entered since the last announcement."""
    if entered := step.trail[step.told + 1 :]:
        spaces = step.stood if entered[-1] in step.stood else (entered[-1],)
        walking.announce(ctx, figure, entered, spaces)
        step.told += len(entered)


def _finish(ctx: Context, step: WalkInProgress, figure: Figure) -> None:
    game, stopped = ctx.game, _stopped(step, figure)
    if figure.standing and figure.spaces:
        _announce(ctx, step, figure)
        if step.path:
            goal = span(step.filling or (step.path[-1],))
            ctx.say(f"{figure.name} stops at {span(figure.spaces)}, short of {goal}.")
    turn = _paying_turn(game, step, figure)
    if turn and len(figure.spaces) > 1 and step.trail[-1] in figure.spaces:
        turn.paused_at = step.trail[-1]
    if step.verb and (power := ctx.quest.topmost(PendingEffects)):
        left = 0 if stopped else step.left or 0
        crossed = power.scope.roles.get("crossed", []) + step.crossed
        power.scope.roles["crossed"] = list(dict.fromkeys(crossed))
        power.scope.numbers["left"] = left
        cut_short = step.path or figure.spaces != step.stood
        if cut_short and left and not step.verb.straight:
            role = MOVING_ON if step.move_action else SPENDING
            rest = structs.replace(step.verb, who=role, spaces=as_number(left), optional=True)
            power.effects[:0] = [Bind(role=role, figures=(figure.id,)), rest]
        elif step.by_points:
            walking.keep_points(game, figure, power, left)


def _run_unmapped(ctx: Context, step: WalkInProgress, figure: Figure) -> None:
    """Run a walk without a map. Cards react once, unless a compulsory one counts each space."""
    if _stopped(step, figure):
        return
    if not step.leaving:
        step.leaving = True
        _open_window(ctx, step, figure, _window(ctx, step, Moment.LEAVES_SPACE))
        ctx.then(step)
        return
    window = _window(ctx, step, Moment.ENTERS_SPACE)
    usable = triggers.usable(ctx.table, window)
    counting = [match.source.label for match in usable if match.source.power.compulsory]
    if step.told:
        window.done = [match.key for match in usable if not match.source.power.compulsory]
    if counting and step.left is None:
        ctx.attempt.side = step.side or figure.side
        prompt = f"{counting[0]}: how many spaces does {figure.name} move?"
        step.left = ctx.ask_number("sp", prompt, range(1, LONGEST_UNMAPPED + 1))
    _open_window(ctx, step, figure, window)
    step.told += 1
    if counting and step.told < (step.left or 0):
        ctx.then(step)
