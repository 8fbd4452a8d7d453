"""How many actions a figure has left in its turn.

The limit is enforced for the ally and for familiars. Many cards give heroes and monsters extra
actions, so for them the bot only points out an extra one.
"""

from rules.board.model import Terrain
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Stat
from rules.context import Context
from rules.figures import hiding, modifiers, positions
from rules.hints import Hint
from rules.state import ACTIONS, MAX_COUNT, Figure, Game, Phase, Turn
from rules.text import names


def actions_left(turn: Turn) -> int:
    return max(0, ACTIONS + turn.more_actions - turn.actions)


def more_actions(game: Game, figure: Figure) -> int:
    """How many actions cards add to the figure's usual two. It can be negative."""
    return max(-ACTIONS, min(MAX_COUNT, modifiers.total(game, figure, Stat.ACTIONS)))


def has_no_turn(figure: Figure) -> bool:
    """Whether the figure acts outside the turn order: a villager, or a familiar with no hero."""
    return figure.kind is Kind.VILLAGER or (figure.kind is Kind.FAMILIAR and not figure.keeper)


def running_turn(game: Game, figure: Figure) -> Turn | None:
    """The figure's turn, if it is running. A hero's keeps running while their familiar acts."""
    if game.quest is None:
        return None
    turns = game.quest.turns[-1:]
    if has_no_turn(figure):
        turns = game.quest.loose_turns
    elif len(game.quest.turns) > 1 and game.active and game.active.keeper == figure.id:
        turns = game.quest.turns
    for turn in turns:
        if turn.figure == figure.id:
            return turn
    return None


def turn_of(game: Game, figure: Figure) -> Turn:
    """The figure's running turn, or how a new one would start."""
    return running_turn(game, figure) or Turn(
        figure.id,
        more_actions=more_actions(game, figure),
        slowed=positions.stands_in(game, figure, Terrain.SLUDGE),
        stunned=Condition.STUNNED in figure.conditions,
    )


def has_finished(game: Game, figure: Figure) -> bool:
    """Whether the figure is done for this round.

    One with no turn to end is done once it has no action and no movement left.
    """
    turn = running_turn(game, figure) if has_no_turn(figure) else None
    return figure.acted or (turn is not None and not (actions_left(turn) or turn.movement))


def can_act(game: Game, figure: Figure) -> bool:
    """Whether the figure has an action to spend freely. Stunned takes the next one (COND-7)."""
    return actions_left(turn_of(game, figure)) > 0 and Condition.STUNNED not in figure.conditions


def move_limit(game: Game, figure: Figure, turn: Turn) -> tuple[str, str] | None:
    """Why the figure can take no further move action, and by which rule."""
    if figure.keeper and turn.move_actions:
        return f"{figure.name} has already taken its one move action.", "ROUND-7"
    for limit in modifiers.active_on(game, figure, (Stat.MOST_MOVE_ACTIONS,)):
        if turn.move_actions >= limit.amount:
            return f"{limit.scope.card} allows {figure.name} no further move action.", "OL-6"
    return None


def familiars_obstacle(game: Game, familiar: Figure) -> tuple[str, str] | None:
    """Why the familiar's activation cannot start now, and by which rule."""
    assert familiar.keeper
    name, keeper = familiar.name, game.find(familiar.keeper)
    turn = running_turn(game, keeper)
    if familiar.acted:
        return (
            f"{name} has activated this round, and being summoned again gives no second "
            "activation.",
            "ROUND-7",
        )
    if turn is None:
        busy = game.turn and (game.active_ally is None or actions_left(game.turn))
        if busy or keeper.acted or game.require_quest().phase is Phase.OVERLORD:
            return f"{name} activates only in {keeper.name}’s turn.", "ROUND-7"
    elif turn.actions and actions_left(turn):
        when = f"before or after both of {keeper.name}’s actions, never between"
        return f"{name} activates {when}.", "ROUND-7"
    return None


def _check_familiar(ctx: Context, familiar: Figure, attack: bool, allowed: bool) -> None:
    turn = turn_of(ctx.game, familiar)
    if familiar is not ctx.game.active and (why := familiars_obstacle(ctx.game, familiar)):
        ctx.forbid(*why)
    if not (allowed and actions_left(turn)) or (attack and turn.attacks):
        ctx.forbid(
            f"{familiar.name} can take only one move action and one attack action.", "ROUND-7"
        )


def check_action(
    ctx: Context,
    figure: Figure,
    *,
    attack: bool = False,
    doing: str = "",
    shaking: Condition | None = None,
) -> None:
    """Refuse an action that the ally or a familiar may not take.

    `doing` is "move" or an ability's name. `shaking` is the condition that the action discards.
    """
    if figure.keeper:
        _check_familiar(ctx, figure, attack, allowed=bool(attack or doing or shaking))
    if figure.kind is not Kind.ALLY:
        return
    turn, name = turn_of(ctx.game, figure), figure.name
    if not actions_left(turn):
        ctx.forbid(f"{name} has used both actions. End the activation.", "ALLY-6")
    if attack and turn.attacks:
        ctx.forbid(f"{name} can attack only once an activation. Choose another action.", "ALLY-6")
    if Condition.STUNNED in figure.conditions and shaking is not Condition.STUNNED:
        ctx.forbid(
            f"{name} is Stunned, and must first spend an action on that.", "COND-7", Hint.SHAKE_OFF
        )
    if shaking:
        return
    cover = hiding.cover(ctx.game, figure)
    if cover and cover.name in turn.used and doing not in (allowed := ("move", *cover.allows)):
        only = names.listed(allowed, "or")
        ctx.forbid(f"After {cover.name}, {name} can only {only} in this activation.", "SKILL-2")


def excess(game: Game, figure: Figure, attack: bool) -> str:
    """Name the next action if it is over the usual limit, such as "third action" (OL-6).

    Returns an empty string if it is within the limit.
    """
    turn = turn_of(game, figure)
    if (
        attack
        and turn.attacks
        and (figure.is_monster or figure.keeper)
        and not modifiers.total(game, figure, Stat.ATTACKS_TWICE)
    ):
        return f"{_ordinal(turn.attacks + 1)} attack"
    return "" if actions_left(turn) else f"{_ordinal(turn.actions + 1)} action"


def _ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
    if number <= len(words):
        return words[number - 1]
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def spend(ctx: Context, figure: Figure, turn: Turn, *, attack: bool = False) -> None:
    """Count one action against the figure's turn."""
    if figure.kind is not Kind.ALLY and turn is running_turn(ctx.game, figure):
        shake_off_stun(ctx, figure, turn)
        if extra := excess(ctx.game, figure, attack):
            ctx.say(f"That is {figure.name}’s {extra}, so a card must allow it.")
    turn.actions = min(MAX_COUNT, turn.actions + 1)
    if attack:
        turn.attacks = min(MAX_COUNT, turn.attacks + 1)
    if Condition.BLEEDING in figure.conditions:
        turn.bleeding += 1
    turn.paused_at = None


def shake_off_stun(ctx: Context, figure: Figure, turn: Turn) -> None:
    """Spend an action to discard Stunned, if the figure has it."""
    if Condition.STUNNED in figure.conditions:
        figure.conditions.remove(Condition.STUNNED)
        turn.actions += 1
        if Condition.BLEEDING in figure.conditions:
            turn.bleeding += 1
        ctx.say(f"{figure.name} spends an action to discard Stunned.")
