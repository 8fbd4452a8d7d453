"""Starting and ending turns and rounds, and what follows once a move is made."""

from rules import decks
from rules.cards.schema.power_types import Period
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures import conditions, health, positions
from rules.hints import Hint
from rules.state import MAX_COUNT, MAX_FIGURES, Figure, Phase, Turn
from rules.state.quest import MAX_TURNS
from rules.state.steps import TurnChange
from rules.state.table import OVERLORD
from rules.text import names
from rules.turns import action_limits, turn_checks, whose_turn


def start(ctx: Context, figure: Figure, idle: bool = False, extra: bool = False) -> Turn:
    """Begin the figure's turn, ending the running turns first.

    An ally's turn, a familiar's and an `extra` one interrupt a hero's turn instead of ending it.
    An `idle` turn is one that is started only to be ended, so that conditions take effect.
    """
    quest = ctx.quest
    if figure.keeper and not extra:
        while (active := ctx.game.active) and active.keeper:
            end(ctx)
    elif figure.kind is not Kind.ALLY and not extra:
        while quest.turns:
            end(ctx)
    elif not extra and figure is not ctx.game.active and whose_turn.only_movement_left(ctx.game):
        end(ctx)
    turn = action_limits.turn_of(ctx.game, figure)
    turn.extra = extra
    others = [other for other in quest.turns if other.figure != figure.id]
    quest.turns = [*others, turn][-MAX_TURNS:]
    figure.hidden, quest.picked = False, None
    if figure.kind is Kind.ALLY or extra or (figure.keeper and not idle):
        ctx.say(f"{ctx.game.show(figure)} activates.")
    turn.down = figure.defeated
    if not (figure.keeper or extra):
        _reset_used_powers(ctx, "turn")
    if positions.grid(ctx.game, figure) and figure.skills:
        enemies = (other for other in ctx.game.standing if other.opposes(figure))
        turn.unseen_by = [e.id for e in enemies if positions.sees(ctx.game, e, figure) is False]
    # A monster or familiar that does nothing gives cards nothing to answer.
    if not (idle and (figure.is_monster or figure.keeper)):
        ctx.trigger(Moment.TURN_STARTS, figure)
    conditions.start_of_turn(ctx, figure)
    # Cards refresh after all that happens at the start of the turn (ROUND-2).
    if ctx.queued:
        ctx.then(TurnChange("refresh", figure.id))
    else:
        figure.exhausted = []
    if turn.slowed and figure.standing:
        ctx.say(f"{figure.name} starts in sludge, and has Speed 1 this turn.")
    return turn


def start_keepers_turn(ctx: Context, figure: Figure) -> bool:
    """Start the turn of a familiar's hero, if it has yet to start. Returns whether it did."""
    keeper = ctx.game.find(figure.keeper) if figure.keeper else None
    if (
        keeper is None
        or action_limits.running_turn(ctx.game, keeper)
        or turn_checks.obstacle(ctx.game, keeper)
    ):
        return False
    ctx.say(f"{ctx.game.show(keeper)} goes next.")
    start(ctx, keeper)
    return True


def _return_to(ctx: Context, figure: Figure) -> Turn | None:
    """The figure's running turn, after ending any activation of its familiar."""
    turn = action_limits.running_turn(ctx.game, figure)
    while turn and not action_limits.has_no_turn(figure) and turn is not ctx.game.turn:
        end(ctx)
    return turn


def enter(ctx: Context, figure: Figure) -> Turn:
    """Return the turn that the figure's action belongs to, starting it if needed.

    An action out of turn gets a temporary turn, so it does not change who has acted. So does an
    action made by the other side's player or against a friend, as under Dark Charm.
    """
    game = ctx.game
    charmed = "SEAT" in ctx.bent or "GEN-4" in ctx.bent
    if not charmed and (turn := _return_to(ctx, figure)):
        return turn
    if not charmed and action_limits.has_no_turn(figure):
        turn = action_limits.turn_of(game, figure)
        ctx.quest.loose_turns = [*ctx.quest.loose_turns, turn][-MAX_FIGURES:]
        return turn
    if charmed or turn_checks.obstacle(game, figure):
        extra = figure.kind is Kind.ALLY and figure.acted and not charmed
        ctx.say(f"{figure.name} {'takes an extra action' if extra else 'acts out of turn'}.")
        return Turn(figure.id)
    if figure.is_monster:
        health.remind(ctx, figure, "activate")
    if start_keepers_turn(ctx, figure) and ctx.queued:
        return Turn(figure.id)  # The action waits for those steps, and then enters again.
    return start(ctx, figure)


def end(ctx: Context) -> None:
    """End the running turn."""
    turn = ctx.quest.turns.pop()
    figure = ctx.game.find(turn.figure)
    figure.acted = figure.acted or not turn.extra
    # The next turn's first action is checked before that turn starts.
    if not (figure.keeper or turn.extra):
        _reset_used_powers(ctx, "turn")
    # Heroes and monsters need not report their actions, and Stunned would have taken the first.
    if turn.stunned and not turn.actions and figure.kind is not Kind.ALLY:
        action_limits.shake_off_stun(ctx, figure, turn)
        _bleed(ctx, figure, turn)
    if turn.resting and figure.standing and figure.fatigue:
        ctx.trigger(Moment.RESTED, figure, amount=figure.fatigue)
        health.heal(ctx, figure, 0, figure.fatigue)
    if not figure.away:
        ctx.trigger(Moment.TURN_ENDS, figure, moved=turn.moved, move_actions=turn.move_actions)
        conditions.end_of_turn(ctx, figure)
    if figure.kind is Kind.ALLY and figure.standing:
        ctx.say(f"{figure.name}’s activation is over; the card lies face down.")
    elif figure.kind is Kind.HERO:
        ctx.say(f"{figure.name}’s turn is over.")
    elif figure.keeper and figure.standing and ctx.game.turn:
        ctx.say(f"{figure.name}’s activation is over.")


def _bleed(ctx: Context, figure: Figure, turn: Turn) -> None:
    """Suffer the fatigue for the actions that the figure has taken while Bleeding (COND-12)."""
    for _ in range(turn.bleeding):
        health.suffer_fatigue(ctx, figure, 1, "Bleeding")
    turn.bleeding = 0


def end_turn_of(ctx: Context, figure: Figure) -> None:
    """End the figure's turn, starting it first if nobody did."""
    if figure is ctx.game.active or (figure.kind is Kind.HERO and _return_to(ctx, figure)):
        end(ctx)
    else:
        ctx.then(TurnChange("start", figure.id))
        ctx.then(TurnChange("end", figure.id))


def run(ctx: Context, step: TurnChange) -> None:
    """Carry out a queued change of turn or round."""
    figure = ctx.game.find(step.figure) if step.figure else None
    match step.stage:
        case "start" if figure and (figure.standing or figure.kind is Kind.HERO):
            start(ctx, figure, idle=True)
        case "refresh" if figure:
            figure.exhausted = []
        case "end" if figure and figure is ctx.game.active:
            end(ctx)
        case "end round":
            ctx.trigger(Moment.ROUND_ENDS)
            ctx.then(TurnChange("begin round"))
        case "begin round":
            ctx.quest.round = min(MAX_COUNT, ctx.quest.round + 1)
            begin_round(ctx)
        case "settle":
            settle(ctx)


def renew_powers(ctx: Context, figure: Figure) -> None:
    """Let the figure use its once-a-turn powers again, when a correction takes its turn back."""
    for key, until in list(ctx.quest.used.items()):
        if until == "turn" and key.startswith(f"{figure.id} "):
            del ctx.quest.used[key]


def _reset_used_powers(ctx: Context, period: Period) -> None:
    ctx.quest.used = {key: until for key, until in ctx.quest.used.items() if until != period}


def skipped_overlord(ctx: Context) -> list[int]:
    """The overlord's player, if someone else is ending that turn with monsters yet to act."""
    overlords = ctx.table.players([OVERLORD])
    if ctx.player.id in overlords or not whose_turn.waiting_monsters(ctx.game):
        return []
    return overlords


def notify_skipped_overlord(ctx: Context) -> None:
    """Notify the overlord that someone else ended their turn.

    A remote overlord is told even if every monster has acted, as they may have had a card to play.
    """
    overlords = ctx.table.players([OVERLORD])
    text = f"{ctx.player.name} ended the overlord’s turn"
    if skipped_overlord(ctx):
        waiting = names.counted(len(whose_turn.waiting_monsters(ctx.game)), "monster")
        ctx.notify(f"{text} with {waiting} still to act.", overlords, Hint.UNDO)
    elif overlords and ctx.player.id not in overlords and not ctx.table.in_one_room:
        ctx.notify(f"{text}.", overlords, Hint.UNDO)


def end_round(ctx: Context) -> None:
    """End the round. Figures that nobody activated still suffer conditions and terrain (OL-5)."""
    game = ctx.game
    while game.turn:
        end(ctx)
    for figure in game.figures:
        if figure.standing and not figure.acted and figure.kind not in (Kind.HERO, Kind.ALLY):
            end_turn_of(ctx, figure)
    ctx.trigger(Moment.OVERLORD_TURN_ENDS)
    ctx.then(TurnChange("end round"))


def begin_round(ctx: Context) -> None:
    quest = ctx.quest
    quest.phase, quest.turns, quest.hold = Phase.HEROES, [], None
    quest.picked, quest.loose_turns = None, []
    _reset_used_powers(ctx, "round")
    for figure in ctx.game.figures:
        figure.acted = False


def settle(ctx: Context) -> None:
    """After a move, apply defeats, end finished turns, and pass play on if a side is done."""
    game, quest = ctx.game, ctx.game.quest
    if quest is None:
        return
    for figure in health.out_of_health(game):
        health.defeat(ctx, figure)
    if quest.winner:
        quest.turns, quest.hold = [], None
        return
    _end_finished_turns(ctx)
    if ctx.queued or quest.setting_up:
        return
    running = game.turn and not whose_turn.only_movement_left(game)
    if not running and quest.hold is None and quest.phase is not Phase.OVERLORD:
        _pass_the_turn(ctx)


def _end_finished_turns(ctx: Context) -> None:
    game = ctx.game
    while not ctx.queued and (turn := game.turn) and (active := game.active):
        _bleed(ctx, active, turn)
        for _ in range(turn.settled, turn.actions):
            ctx.trigger(Moment.ACTED, active)
        turn.settled = turn.actions
        if ctx.queued:
            return
        turn.more_actions = action_limits.more_actions(game, active)
        ends_by_itself = active.kind is Kind.ALLY or active.keeper
        spent = ends_by_itself and not (action_limits.actions_left(turn) or turn.movement)
        fell = active.defeated and not turn.down
        if not (spent or fell or active.away):
            turn.down = active.defeated
            return
        end(ctx)


def _pass_the_turn(ctx: Context) -> None:
    """Go on to the ally's last chance or the overlord's turn, once every hero has acted."""
    game, quest = ctx.game, ctx.quest
    if whose_turn.waiting_heroes(game):
        quest.phase = Phase.HEROES
    elif not whose_turn.allies_due(game):
        quest.phase = Phase.OVERLORD
        # A correction can hand the round back and forth, but the overlord's turn starts once.
        if Moment.OVERLORD_TURN_STARTS not in quest.used:
            quest.used[Moment.OVERLORD_TURN_STARTS] = "round"
            if ctx.table.bot_holds_decks:
                decks.draw(ctx)
            ctx.trigger(Moment.OVERLORD_TURN_STARTS)
    elif quest.phase is Phase.HEROES:
        quest.phase = Phase.LAST_CHANCE
