"""Whose turn it is, and what follows once a move is made."""

from rules import decks
from rules.cards.powers import Period
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.encounter import allowance
from rules.errors import Refusal
from rules.figures import conditions, health, positions
from rules.state import MAX_COUNT, MAX_FIGURES, Figure, Game, Phase, Turn
from rules.state.quest import MAX_TURNS
from rules.state.steps import Turning
from rules.state.table import OVERLORD, Table, seat_of
from rules.text import names


def waiting_heroes(game: Game) -> list[Figure]:
    return [hero for hero in game.heroes if not hero.acted]


def ally_waiting(game: Game) -> bool:
    return (ally := game.ally) is not None and ally.standing and not ally.acted


def only_movement_left(game: Game) -> bool:
    """The ally has used both actions. It may finish a paused move, but nobody waits for that."""
    turn = game.turn
    if turn is None or game.active is not game.ally:
        return False
    return not allowance.actions_left(turn)


def waiting_monsters(game: Game) -> list[Figure]:
    return [monster for monster in game.monsters if not monster.acted]


def must_act(game: Game, waiting: bool = True) -> list[str]:
    """The seats that the game is waiting for, or would be but for a step that is `waiting`."""
    quest = game.quest
    if quest is None:
        return []
    if quest.winner:
        return [*map(seat_of, game.heroes), OVERLORD]
    if quest.hold is not None:
        return [OVERLORD]
    side = quest.awaits if waiting else None
    if quest.attack and quest.attack.by:
        side = quest.attack.by
    if side:
        return [OVERLORD] if side == "overlord" else [seat_of(hero) for hero in game.heroes]
    if quest.unchosen:
        return [OVERLORD]
    active = None if only_movement_left(game) else game.active
    if quest.attack:
        active = game.find(quest.attack.attacker)
    if active is None:
        if quest.phase is Phase.OVERLORD:
            return [OVERLORD]
        return [seat_of(hero) for hero in waiting_heroes(game) or game.heroes]
    if active.is_monster:
        return [OVERLORD]
    if active.kind is Kind.HERO:
        return [seat_of(active)]
    if active.keeper:
        return [seat_of(game.find(active.keeper))]
    return [seat_of(hero) for hero in game.heroes]


def awaited(table: Table) -> str:
    """Whom the game is waiting for, in words. Every hero's player may act for the ally."""
    game, seats = table.game, must_act(table.game)
    if game.ally and game.quest and seats != [OVERLORD]:
        activating = game.active is game.ally and not only_movement_left(game)
        if activating or game.quest.phase is Phase.LAST_CHANCE:
            return game.ally.name
    seat_names = table.seat_names() | {OVERLORD: "the overlord"}
    return names.listed(seat_names[seat] for seat in seats)


def obstacle(game: Game, figure: Figure) -> tuple[str, str] | None:
    """Why the figure's turn cannot start now, and by which rule."""
    quest, active, name = game.require_quest(), game.active, figure.name
    if quest.unchosen:
        return "The overlord must first choose the open groups. See /status.", "ROUND-1"
    if figure.kind is Kind.ALLY:
        if figure.acted:
            return f"{name} has activated this round; the card turns face up next round.", "ALLY-5"
        if quest.phase is Phase.OVERLORD:
            return f"{name} cannot activate in the overlord’s turn. Wait for next round.", "ALLY-5"
        if active:
            return f"{name} cannot activate during {active.name}’s turn. End it first.", "ALLY-5"
        return None
    if figure.keeper:
        return allowance.familiars_obstacle(game, figure)
    if allowance.running_turn(game, figure):
        return None
    if figure.acted:
        return f"{name} has already had a turn this round.", "ROUND-1"
    if figure.is_monster != (quest.phase is Phase.OVERLORD):
        side = "overlord’s" if quest.phase is Phase.OVERLORD else "heroes’"
        return f"It is the {side} turn, so {name} must wait.", "ROUND-1"
    if active and active.keeper:
        return f"{game.find(active.keeper).name}’s turn is still running. End it first.", "ROUND-1"
    if active and game.turn and not active.is_monster:
        left = allowance.actions_left(game.turn)
        if active.kind is Kind.HERO:
            return f"{active.name}’s turn is still running. End it first.", "ROUND-1"
        if left:
            having = names.counted(left, "action")
            return f"{active.name} has {having} left. End the activation first.", "ROUND-1"
    return None


def check_unpaused(ctx: Context, figure: Figure | None = None) -> None:
    if ctx.quest.winner:
        raise Refusal("This encounter is won. /status has the next step, and /undo goes back.")
    if ctx.attempt.resuming:
        return
    if attack := ctx.quest.attack:
        attacker = ctx.game.find(attack.attacker).name
        raise Refusal(f"{attacker}’s attack is still open. Resolve it first (/dice done).")
    if ctx.quest.steps:
        raise Refusal("A card or a question is waiting. Answer it first: /status has the buttons.")
    check_hold(ctx, figure)


def check_hold(ctx: Context, figure: Figure | None) -> None:
    """A hold stops everyone but the overlord, who may be playing a card on any figure."""
    if ctx.quest.hold is None or (figure and figure.is_monster):
        return
    overlord = ctx.player.id in ctx.table.players([OVERLORD])
    if not (overlord and figure and figure is not ctx.game.active):
        ctx.forbid("The overlord is holding the turn. Play goes on after /turn resume.", "HOLD")


def check_standing(figure: Figure) -> None:
    if figure.defeated and figure.kind is Kind.HERO:
        raise Refusal(f"{figure.name} is knocked out, and must stand up or be revived first.")
    if figure.defeated:
        until = " until the next encounter" if figure.kind is Kind.ALLY else ""
        raise Refusal(
            f"{figure.name} is defeated and out of play{until}. "
            "If that is a mistake, use /undo or /figure set health."
        )


def check_start(ctx: Context, figure: Figure) -> None:
    if figure is not ctx.game.active and (why := obstacle(ctx.game, figure)):
        ctx.forbid(*why)


def check_ally_acts(ctx: Context, ally: Figure) -> None:
    """An action after the card turned face down is one action too many, not a new activation."""
    if ally.acted and ally is not ctx.game.active:
        ctx.forbid(
            f"{ally.name} has activated this round, and has no actions left: an ally gets two. "
            "The card turns face up next round.",
            "ALLY-6",
        )
    else:
        check_start(ctx, ally)


def start(ctx: Context, figure: Figure, idle: bool = False, extra: bool = False) -> Turn:
    """Begin the figure's turn, which ends any other that it does not cut into."""
    quest = ctx.quest
    if figure.keeper and not extra:
        while (active := ctx.game.active) and active.keeper:
            end(ctx)
    elif figure.kind is not Kind.ALLY and not extra:
        while quest.turns:
            end(ctx)
    turn = allowance.turn_of(ctx.game, figure)
    turn.extra = extra
    others = [other for other in quest.turns if other.figure != figure.id]
    quest.turns = [*others, turn][-MAX_TURNS:]
    figure.hidden, quest.picked = False, None
    if figure.kind is Kind.ALLY or extra or (figure.keeper and not idle):
        ctx.say(f"{ctx.game.show(figure)} activates.")
    turn.down = figure.defeated
    figure.exhausted = []
    if not (figure.keeper or extra):
        _renew(ctx, "turn")
    if positions.grid(ctx.game, figure) and figure.skills:
        enemies = (other for other in ctx.game.standing if other.opposes(figure))
        turn.unseen_by = [e.id for e in enemies if positions.sees(ctx.game, e, figure) is False]
    # A monster or familiar that does nothing gives cards nothing to answer.
    if not (idle and (figure.is_monster or figure.keeper)):
        ctx.trigger(Moment.TURN_STARTS, figure)
    conditions.start_of_turn(ctx, figure)
    if turn.slowed and figure.standing:
        ctx.say(f"{figure.name} starts in sludge, and has Speed 1 this turn.")
    return turn


def start_keepers_turn(ctx: Context, figure: Figure) -> bool:
    """A familiar that goes first begins its hero's turn. Returns whether it did."""
    keeper = ctx.game.find(figure.keeper) if figure.keeper else None
    if keeper is None or allowance.running_turn(ctx.game, keeper) or obstacle(ctx.game, keeper):
        return False
    ctx.say(f"{ctx.game.show(keeper)} goes next.")
    start(ctx, keeper)
    return True


def _return_to(ctx: Context, figure: Figure) -> Turn | None:
    """The figure's running turn, once the activation of its familiar is out of the way."""
    turn = allowance.running_turn(ctx.game, figure)
    while turn and not allowance.has_no_turn(figure) and turn is not ctx.game.turn:
        end(ctx)
    return turn


def enter(ctx: Context, figure: Figure) -> Turn:
    """The turn that an action belongs to, started if need be.

    An action out of turn gets a turn that is not kept, so it changes nothing about who has acted.
    So does one made by the other side's player or against a friend, as under Dark Charm.
    """
    game = ctx.game
    charmed = "SEAT" in ctx.bent or "GEN-4" in ctx.bent
    if not charmed and (turn := _return_to(ctx, figure)):
        return turn
    if not charmed and allowance.has_no_turn(figure):
        turn = allowance.turn_of(game, figure)
        ctx.quest.loose_turns = [*ctx.quest.loose_turns, turn][-MAX_FIGURES:]
        return turn
    if charmed or obstacle(game, figure):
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
        _renew(ctx, "turn")
    # Heroes and monsters need not report their actions, and Stunned would have taken the first.
    if turn.stunned and not turn.actions and figure.kind is not Kind.ALLY:
        allowance.shake_off_stun(ctx, figure, turn)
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


def run_out(ctx: Context, figure: Figure) -> None:
    """End the figure's turn, starting it first if nobody did."""
    if figure is ctx.game.active or (figure.kind is Kind.HERO and _return_to(ctx, figure)):
        end(ctx)
    else:
        ctx.then(Turning("start", figure.id))
        ctx.then(Turning("end", figure.id))


def run(ctx: Context, step: Turning) -> None:
    figure = ctx.game.find(step.figure) if step.figure else None
    match step.stage:
        case "start" if figure and (figure.standing or figure.kind is Kind.HERO):
            start(ctx, figure, idle=True)
        case "end" if figure and figure is ctx.game.active:
            end(ctx)
        case "end round":
            ctx.trigger(Moment.ROUND_ENDS)
            ctx.then(Turning("begin round"))
        case "begin round":
            ctx.quest.round = min(MAX_COUNT, ctx.quest.round + 1)
            begin_round(ctx)
        case "settle":
            settle(ctx)


def _renew(ctx: Context, period: Period) -> None:
    ctx.quest.used = {key: until for key, until in ctx.quest.used.items() if until != period}


def passed_over(ctx: Context) -> list[int]:
    """The overlord's player, if someone else ending that turn now would cost them activations."""
    overlords = ctx.table.players([OVERLORD])
    if ctx.player.id in overlords or not waiting_monsters(ctx.game):
        return []
    return overlords


def tell_if_passed_over(ctx: Context) -> None:
    if overlords := passed_over(ctx):
        waiting = names.counted(len(waiting_monsters(ctx.game)), "monster")
        text = f"{ctx.player.name} ended the overlord’s turn with {waiting} still to act."
        ctx.notify(f"{text} /undo takes that back.", overlords)


def end_round(ctx: Context) -> None:
    """Whatever nobody activated still has its conditions and terrain resolved (OL-5)."""
    game = ctx.game
    while game.turn:
        end(ctx)
    for figure in game.figures:
        if figure.standing and not figure.acted and figure.kind not in (Kind.HERO, Kind.ALLY):
            run_out(ctx, figure)
    ctx.trigger(Moment.OVERLORD_TURN_ENDS)
    ctx.then(Turning("end round"))


def begin_round(ctx: Context) -> None:
    quest = ctx.quest
    quest.phase, quest.turns, quest.hold = Phase.HEROES, [], None
    quest.picked, quest.loose_turns = None, []
    _renew(ctx, "round")
    for figure in ctx.game.figures:
        figure.acted = False
    announce_round(ctx)


def announce_round(ctx: Context) -> None:
    quest = ctx.quest
    if quest.unchosen:
        groups = names.counted(len(quest.unchosen), "open group")
        ctx.hand_over(f"Overlord: choose {groups}.", [OVERLORD])
        return
    ready = f" {ally.name} is ready." if (ally := ctx.game.ally) and ally.standing else ""
    ctx.hand_over(f"Round {quest.round}: heroes, go in any order.{ready}", must_act(ctx.game))


def settle(ctx: Context) -> None:
    """After every move: close what a defeat or a spent allowance has ended, then hand over."""
    game, quest = ctx.game, ctx.game.quest
    if quest is None:
        return
    for figure in health.overcome(game):
        health.defeat(ctx, figure)
    if quest.winner:
        quest.turns, quest.hold = [], None
        return
    _end_finished_turns(ctx)
    if ctx.queued:
        return
    running = game.turn and not only_movement_left(game)
    if not running and quest.hold is None and quest.phase is not Phase.OVERLORD:
        _hand_over(ctx)


def _end_finished_turns(ctx: Context) -> None:
    game = ctx.game
    while not ctx.queued and (turn := game.turn) and (active := game.active):
        for _ in range(turn.bleeding):
            health.tire(ctx, active, 1, "Bleeding")
        for _ in range(turn.settled, turn.actions):
            ctx.trigger(Moment.ACTED, active)
        turn.bleeding, turn.settled = 0, turn.actions
        if ctx.queued:
            return
        turn.more_actions = allowance.more_actions(game, active)
        held_to_it = active.kind is Kind.ALLY or active.keeper
        spent = held_to_it and not (allowance.actions_left(turn) or turn.movement)
        fell = active.defeated and not turn.down
        if not (spent or fell or active.away):
            turn.down = active.defeated
            return
        end(ctx)


def _hand_over(ctx: Context) -> None:
    game, quest = ctx.game, ctx.quest
    if waiting_heroes(game):
        quest.phase = Phase.HEROES
    elif only_movement_left(game) or not ally_waiting(game):
        quest.phase = Phase.OVERLORD
        text = "Overlord’s turn: draw a card, then activate monsters."
        if ctx.table.dealing:
            text = "Overlord’s turn: see My hand, then activate monsters."
        if game.turn and game.active:
            points = names.counted(game.turn.movement, "movement point")
            text += f" Until one activates, {game.active.name} may use the {points} left."
        ctx.hand_over(text, must_act(game))
        # A correction can hand the round back and forth, but the overlord's turn starts once.
        if Moment.OVERLORD_TURN_STARTS not in quest.used:
            quest.used[Moment.OVERLORD_TURN_STARTS] = "round"
            if ctx.table.dealing:
                decks.draw(ctx)
            ctx.trigger(Moment.OVERLORD_TURN_STARTS)
    elif quest.phase is Phase.HEROES and game.ally:
        quest.phase = Phase.LAST_CHANCE
        text = f"Last chance for {game.ally.name} this round: activate now, or skip."
        ctx.hand_over(text, must_act(game))
