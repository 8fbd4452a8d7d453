"""Running the steps that a move sets off, until none is left or the top one must wait.

A step either finishes or is rolled back. If it has a question before any die is rolled, the whole
move is played again with the answer. Otherwise the move is kept as far as it got, and the step
waits with the dice that it rolled. A step also waits if its question is for the other side, or if
the move is strict.
"""

from collections.abc import Callable
from functools import partial

from msgspec import json

from rules import work_limit
from rules.attack import procedure
from rules.context import Context, StepRun
from rules.engine import loop_guard
from rules.errors import Question, Refusal
from rules.events import Revealed, Rolled
from rules.figures import attribute_tests, health
from rules.moves.base import Action, Move
from rules.moves.play import activation_order, attack_roll, rounds, use_power
from rules.moves.play.overlord_hand import PlayCard
from rules.moves.play.walk import Walk
from rules.moves.registry import MOVES
from rules.powers import effects, interruptible_walk, windows
from rules.powers.overlord import interrupts
from rules.state import Attack, snapshot
from rules.state.quest import AnyStep
from rules.state.steps import (
    DeferredMove,
    PendingDamage,
    PendingDefeat,
    PendingEffects,
    PendingQuestion,
    PendingTest,
    TurnChange,
    WalkInProgress,
    Window,
)
from rules.state.table import OVERLORD
from rules.tokens import carrying
from rules.turns import turn_order

MAX_RUNS = 3000
"""The most steps that one move may run, in case `work_limit` and `loop_guard` both miss a loop."""
STEP_WORK = 20
BYTES_PER_WORK = 150
"""A step costs more in a larger game, which is copied so that the step can be taken back."""

_BY_CLASS = {move.__name__: move for move in MOVES.values()}
_WITHIN_AN_ACTION = (
    PlayCard,
    rounds.Hold,
    rounds.Resume,
    use_power.Pass,
    attack_roll.SpendSurge,
    attack_roll.Resolve,
    attack_roll.EnterDamage,
)
"""The moves that belong to the action before them, so an attack on paper stays set aside."""
_WITHIN_A_MOMENT = (*_WITHIN_AN_ACTION, activation_order.PickMonster)
"""The moves that take play no further, so an interrupt can still go back past them."""


def play(ctx: Context, move: Move) -> None:
    """Apply a move that has passed its check, and all that follows from it."""
    ctx.attempt = StepRun()  # The check's questions are the move's own, and not an earlier step's.
    won = bool(ctx.game.quest and ctx.game.quest.winner)
    if move.IN_GAME:
        _drop_stale_checkpoints(ctx, move)
        if ctx.game.quest and not isinstance(move, _WITHIN_AN_ACTION):
            ctx.quest.set_aside = None
    if not (ctx.game.quest and move.IN_GAME):
        move.apply(ctx)
        if not move.IN_GAME:
            return
    elif not _attempt(ctx, partial(move.apply, ctx), partial(move.as_step, ctx)):
        return
    clicked = bool(ctx.answers) or isinstance(move, (*_WITHIN_A_MOMENT, use_power.Respond))
    if _run_steps(ctx, won, clicked):
        return
    loop_guard.drop_all_but_turns(ctx.quest)
    ctx.queued.clear()
    ctx.say("These cards set each other off without end, so I stop here.")
    if not _run_steps(ctx, bool(ctx.quest.winner), clicked):
        ctx.quest.steps.clear()


def _run_steps(ctx: Context, won: bool, clicked: bool) -> bool:
    """Run steps until none is left or one waits. Returns False if it gives up at `MAX_RUNS`."""
    fired: set[str] = set()
    for _ in range(MAX_RUNS):
        if ctx.game.quest is None:
            return True
        steps = ctx.quest.steps
        if ctx.quest.winner and not won:
            won = True
            _stop_at_the_win(ctx)
        windows.fire_whenever_rule(ctx, fired)
        steps += reversed(ctx.queued)
        ctx.queued.clear()
        loop_guard.stop(ctx.quest, clicked)
        idle = not steps
        if idle:
            steps.append(TurnChange("settle"))
        if not _attempt(ctx, partial(_run_top, ctx), None):
            return True
        if ctx.game.quest is None:
            return True
        if not ctx.queued and (ctx.attempt.waits or (idle and not ctx.quest.steps)):
            return True
        attacks = [step for step in ctx.queued if isinstance(step, Attack)]
        loop_guard.count_clicks(ctx.quest, len(ctx.attempt.answers) + len(attacks))
    return False


def _stop_at_the_win(ctx: Context) -> None:
    """Drop every step once a side has won, except the rest of the power that won."""
    steps = ctx.quest.steps
    steps[:] = [step for step in steps[-1:] if isinstance(step, PendingEffects)]
    ctx.queued.clear()
    interrupts.clear_checkpoints(ctx)


def _drop_stale_checkpoints(ctx: Context, move: Move) -> None:
    """Forget the checkpoints that an interrupt may not go back to after this move.

    An interrupt can take back the latest walk, but never a correction or a roll of real dice.
    """
    if isinstance(move, _WITHIN_A_MOMENT):
        return
    in_a_turn = isinstance(move, Action | use_power.UsePower | rounds.StartTurn | rounds.EndTurn)
    may_hide_a_roll = ctx.own_dice and isinstance(move, Action | use_power.UsePower)
    if in_a_turn and not may_hide_a_roll and not isinstance(move, Walk):
        interrupts.keep_last_walk(ctx)
    else:
        interrupts.clear_checkpoints(ctx)


def _attempt(ctx: Context, run: Callable[[], None], as_step: Callable[[], AnyStep] | None) -> bool:
    """Run a move or a step, and return False if it was rolled back to wait for an answer.

    `as_step` is given for a move, and turns it into a step that can wait. A move's refusal is
    raised. A step's refusal is announced, and the step is dropped.
    """
    told, before = len(ctx.events), snapshot.take(ctx.table)
    if as_step is None:
        interrupts.offer_checkpoint(ctx, before)

    def take_back() -> None:
        snapshot.restore(ctx.table, before)
        ctx.queued.clear()
        ctx.events[told:] = [
            event for event in ctx.events[told:] if isinstance(event, Rolled | Revealed)
        ]

    ctx.begin_attempt()
    won = bool(ctx.quest.winner)
    carriers = carrying.carrier_spaces(ctx.game)
    try:
        work_limit.name_step(loop_guard.card_behind(ctx.quest.steps))
        try:
            run()
            told_now = len(ctx.events) - told
            work_limit.spend_on_step(STEP_WORK * (1 + told_now) + before.size // BYTES_PER_WORK)
        finally:
            work_limit.name_step("")
        carrying.drop_from_lost_carriers(ctx, carriers)
    except Question as question:
        if not (ctx.strict or ctx.revealed) and ctx.may_answer(ctx.attempt.side):
            raise
        if ctx.strict and ctx.attempt.side is None:
            # The questions after a win are about the ally, so they are the heroes' whoever moved.
            ctx.attempt.side = "overlord" if ctx.seat == OVERLORD and not won else "heroes"
        take_back()
        if as_step:
            ctx.quest.steps.append(as_step())
        _wait(ctx, question, ctx.attempt)
        return False
    except Refusal as refusal:
        if as_step:
            raise
        # The game has changed under the step. Dropping it keeps the table playing.
        take_back()
        ctx.quest.steps.pop()
        ctx.say(refusal.text, refusal.hint)
    finally:
        # With the table's own dice, an answer may be a roll.
        if ctx.attempt.revealed or (ctx.own_dice and ctx.attempt.answers):
            interrupts.clear_checkpoints(ctx)
        elif ctx.attempt.answers:
            ctx.checkpoint = None  # Going back past a choice would have it made again.
    return True


def _wait(ctx: Context, question: Question, attempt: StepRun) -> None:
    """Put a question on top of the stack, with the dice and answers that its step had so far."""
    key, side = question.key.rstrip("'"), attempt.side
    prompt, choices = question.prompt, list(question.choices)
    if attempt.private:
        ctx.table.secrets.private_choices = choices
        prompt, choices = "A secret choice is being made.", []
    asking = PendingQuestion(
        key, prompt, choices, question.most, side, attempt.answers, attempt.rolled, attempt.private
    )
    ctx.quest.steps.append(asking)


def _run_top(ctx: Context) -> None:
    """Take the top step off the stack and run it. If it is not finished, it puts itself back."""
    match step := ctx.quest.steps.pop():
        case PendingQuestion():
            ctx.wait(step)
        case DeferredMove():
            _resume(ctx, step)
        case PendingEffects():
            effects.resolve(ctx, step)
        case Window():
            windows.run(ctx, step)
        case TurnChange():
            turn_order.run(ctx, step)
        case PendingTest():
            attribute_tests.run(ctx, step)
        case PendingDamage() | PendingDefeat():
            health.run(ctx, step)
        case WalkInProgress():
            interruptible_walk.run(ctx, step)
        case Attack():
            procedure.run(ctx, step)


def waiting_move(step: DeferredMove) -> Move | None:
    """The move that the step holds, or None if it can no longer be read."""
    try:
        return json.decode(step.fields, type=_BY_CLASS[step.move])
    except (ValueError, KeyError):
        return None


def _resume(ctx: Context, step: DeferredMove) -> None:
    """Check and apply a move that had to wait for other steps."""
    if (move := waiting_move(step)) is None:
        raise Refusal("An action that was waiting can no longer be read. Take it again.")
    anyway, bent = ctx.anyway, ctx.bent
    ctx.anyway, ctx.bent, ctx.attempt.resuming = step.anyway, list(step.bent), True
    try:
        ctx.attempt.side = move.side(ctx.game).party
        move.check(ctx)
        move.apply(ctx)
    finally:
        ctx.anyway, ctx.bent = anyway, bent + [rule for rule in ctx.bent if rule not in step.bent]
