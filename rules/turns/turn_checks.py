"""Whether a figure may act now, and if not, why."""

from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Refusal
from rules.hints import Hint
from rules.state import Figure, Game, Phase
from rules.state.table import OVERLORD
from rules.text import names
from rules.turns import action_limits, whose_turn


def obstacle(game: Game, figure: Figure) -> tuple[str, str] | None:
    """Why the figure's turn cannot start now, and by which rule."""
    quest, active, name = game.require_quest(), game.active, figure.name
    if quest.unchosen:
        return "The overlord must first choose the open groups.", "ROUND-1"
    if figure.kind is Kind.ALLY:
        if figure.acted:
            return f"{name} has activated this round; the card turns face up next round.", "ALLY-5"
        if quest.phase is Phase.OVERLORD:
            return f"{name} cannot activate in the overlord’s turn. Wait for next round.", "ALLY-5"
        # The other ally's leftover movement holds nobody up.
        if active and (active is figure or not whose_turn.only_movement_left(game)):
            turn = "activation" if active.kind is Kind.ALLY else "turn"
            return f"{name} cannot activate during {active.name}’s {turn}. End it first.", "ALLY-5"
        return None
    if figure.keeper:
        return action_limits.familiars_obstacle(game, figure)
    if action_limits.running_turn(game, figure):
        return None
    if figure.acted:
        return f"{name} has already had a turn this round.", "ROUND-1"
    if figure.is_monster != (quest.phase is Phase.OVERLORD):
        side = "overlord’s" if quest.phase is Phase.OVERLORD else "heroes’"
        return f"It is the {side} turn, so {name} must wait.", "ROUND-1"
    if active and active.keeper:
        return f"{game.find(active.keeper).name}’s turn is still running. End it first.", "ROUND-1"
    if active and game.turn and not active.is_monster:
        left = action_limits.actions_left(game.turn)
        if active.kind is Kind.HERO:
            return f"{active.name}’s turn is still running. End it first.", "ROUND-1"
        if left:
            having = names.counted(left, "action")
            return f"{active.name} has {having} left. End the activation first.", "ROUND-1"
    return None


def check_unpaused(ctx: Context, figure: Figure | None = None) -> None:
    """Refuse if the encounter is won, or an attack, card, question or hold is pending."""
    if ctx.quest.winner:
        raise Refusal("This encounter is won.", hint=Hint.GO_ON_OR_UNDO)
    if ctx.attempt.resuming:
        return
    if attack := ctx.quest.attack:
        attacker = ctx.game.find(attack.attacker).name
        raise Refusal(f"{attacker}’s attack is still open.", hint=Hint.RESOLVE_ATTACK)
    if ctx.quest.steps:
        raise Refusal("A card or a question is waiting. Answer it first.", hint=Hint.SEE_THE_MOVES)
    check_hold(ctx, figure)


def check_hold(ctx: Context, figure: Figure | None) -> None:
    """Refuse while the overlord holds the turn.

    The overlord can still act, since they may be playing a card on any figure.
    """
    if ctx.quest.hold is None or (figure and figure.is_monster):
        return
    overlord = ctx.player.id in ctx.table.players([OVERLORD])
    if not (overlord and figure and figure is not ctx.game.active):
        ctx.forbid("The overlord is holding the turn.", "HOLD", Hint.RESUME)


def check_standing(figure: Figure) -> None:
    if figure.defeated and figure.kind is Kind.HERO:
        raise Refusal(f"{figure.name} is knocked out, and must stand up or be revived first.")
    if figure.defeated:
        until = " until the next encounter" if figure.kind is Kind.ALLY else ""
        raise Refusal(
            f"{figure.name} is defeated and out of play{until}.", hint=Hint.UNDO_OR_SET_HEALTH
        )


def check_start(ctx: Context, figure: Figure) -> None:
    """Refuse if the figure is not active and its turn cannot start."""
    if figure is not ctx.game.active and (why := obstacle(ctx.game, figure)):
        ctx.forbid(*why, Hint.SEE_THE_MOVES if ctx.quest.unchosen else None)


def check_ally_acts(ctx: Context, ally: Figure) -> None:
    """Refuse if the ally cannot act. After its activation, say that it has no actions left."""
    if ally.acted and ally is not ctx.game.active:
        ctx.forbid(
            f"{ally.name} has activated this round, and has no actions left: an ally gets two. "
            "The card turns face up next round.",
            "ALLY-6",
        )
    else:
        check_start(ctx, ally)
