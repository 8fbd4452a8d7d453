"""What a figure has left in its turn.

Only the ally is refused anything here. Heroes and monsters go beyond their two actions through too
many cards, so for them it is noted and allowed.
"""

from rules.board.model import Terrain
from rules.cards.values import Condition, Kind
from rules.context import Context
from rules.figures import positions
from rules.state import ACTIONS, MAX_COUNT, Figure, Game, Turn
from rules.text import names


def actions_left(turn: Turn) -> int:
    return max(0, ACTIONS - turn.actions)


def turn_of(game: Game, figure: Figure) -> Turn:
    """The figure's running turn, or how a new one would start."""
    if (turn := game.turn) and turn.figure == figure.id:
        return turn
    return Turn(
        figure.id,
        slowed=positions.stands_in(game, figure, Terrain.SLUDGE),
        stunned=Condition.STUNNED in figure.conditions,
    )


def can_act(game: Game, figure: Figure) -> bool:
    """Whether it has an action to spend as it likes. Stunned claims the next one (COND-7)."""
    return actions_left(turn_of(game, figure)) > 0 and Condition.STUNNED not in figure.conditions


def check_action(
    ctx: Context,
    figure: Figure,
    *,
    attack: bool = False,
    doing: str = "",
    shaking: Condition | None = None,
) -> None:
    """Hold the ally to its allowance. `doing` is "move" or an ability's name."""
    if figure.kind is not Kind.ALLY:
        return
    turn, name = turn_of(ctx.game, figure), figure.name
    if not actions_left(turn):
        ctx.forbid(f"{name} has used both actions. End the activation.", "ALLY-6")
    if attack and turn.attacks:
        ctx.forbid(f"{name} can attack only once an activation. Choose another action.", "ALLY-6")
    if Condition.STUNNED in figure.conditions and shaking is not Condition.STUNNED:
        ctx.forbid(
            f"{name} is Stunned, and must first spend an action on /ally shake-off.", "COND-7"
        )
    if shaking:
        return
    for ability in ctx.game.sheet(figure).abilities:
        allowed = ("move", *ability.allows)
        if ability.kind == "hide" and ability.name in turn.used and doing not in allowed:
            only = names.listed(allowed, "or")
            ctx.forbid(f"After {ability.name}, {name} can only {only} this activation.", "SKILL-2")


def excess(game: Game, figure: Figure, attack: bool) -> str:
    """What one more action would be, if more than a hero or monster usually gets (OL-6)."""
    turn = turn_of(game, figure)
    twice = any(ability.attacks_twice for ability in game.sheet(figure).abilities)
    if attack and turn.attacks and figure.is_monster and not twice:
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
    if figure.kind is not Kind.ALLY and turn is ctx.game.turn:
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
    if Condition.STUNNED in figure.conditions:
        figure.conditions.remove(Condition.STUNNED)
        turn.actions += 1
        ctx.say(f"{figure.name} spends an action to discard Stunned.")
