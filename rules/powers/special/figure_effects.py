"""Performs the verbs about figures that only one built-in card uses."""

from rules.board.model import span
from rules.cards.text import stats_text
from rules.cards.values import Kind
from rules.cards.verbs import special_verbs
from rules.figures import roster
from rules.figures.selectors import Selector
from rules.movement import teleport, walking
from rules.powers.effects.attack_effects import changeable_attack, has_an_attack
from rules.powers.effects.movement_effects import resists, walk_of
from rules.powers.effects.placing_effects import enter
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.tokens import map_tokens
from rules.turns import action_limits, turn_order


@possible.register
def can_hide(effect: special_verbs.Hide, selector: Selector) -> bool:
    """Whether the figure can hide, which it does once, before it takes any action (SKILL-2)."""
    turns = (action_limits.turn_of(selector.game, owner) for owner in selector.role("owner"))
    return any(not turn.actions and selector.scope.card not in turn.used for turn in turns)


@perform.register
def hide(effect: special_verbs.Hide, run: Run) -> None:
    for owner in run.selector.role("owner"):
        owner.hidden = True
        turn = action_limits.turn_of(run.game, owner)
        if run.card not in turn.used:
            turn.used.append(run.card)
        run.ctx.say(f"{run.card}: {stats_text.sentence([effect])}")


@possible.register
def has_a_partner(effect: special_verbs.Swap, selector: Selector) -> bool:
    return bool(selector.figures(effect.who) and selector.figures(effect.other))


@perform.register
def swap(effect: special_verbs.Swap, run: Run) -> None:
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
        enter(run, one)
        enter(run, other)


@perform.register
def promote(effect: special_verbs.Promote, run: Run) -> None:
    """Replace a minion with a master of its group."""
    game = run.game
    for minion in (f for f in run.figures(effect.who) if f.kind is Kind.MINION):
        if minion.card and not roster.room_in_group(game, minion.card, Kind.MASTER):
            run.ctx.say(f"{minion.group} has no room for another master.")
            continue
        master = roster.add_monster(game, Kind.MASTER, minion.group, minion.card)
        master.spaces, master.acted = minion.spaces, minion.acted
        roster.remove(game, minion)
        run.ctx.say(f"{master.name} takes the place of {minion.name}.")


@perform.register
def awaken(effect: special_verbs.Awaken, run: Run) -> None:
    """Turn the token being searched into a minion, ignoring the group's size limit."""
    ctx, game = run.ctx, run.game
    at = map_tokens.carry_off(ctx)
    monster = roster.add_monster(game, Kind.MINION, effect.card, effect.card)
    if at:
        monster.spaces = teleport.choose(
            ctx, monster, teleport.options(game, monster, (at,), 0), run.card
        )
    where = f", at {span(monster.spaces)}" if monster.spaces else ""
    ctx.say(f"The token stays face down, and becomes {game.show(monster)}{where}.")
    run.bind("summoned", [monster])


@perform.register
def halt(effect: special_verbs.Halt, run: Run) -> None:
    """End each figure's move, and take away its movement points (MOVE-5)."""
    for figure in run.figures(effect.who):
        if walk := walk_of(run.game, figure):
            walk.halted = True
        if turn := action_limits.running_turn(run.game, figure):
            turn.movement = 0
        run.ctx.say(f"{figure.name}’s move ends.")


def _can_activate(game: Game, figure: Figure) -> bool:
    running = any(turn.figure == figure.id for turn in game.require_quest().turns)
    return figure.standing and not (running or action_limits.has_no_turn(figure))


@possible.register
def has_a_figure(effect: special_verbs.Activate, selector: Selector) -> bool:
    return any(_can_activate(selector.game, figure) for figure in selector.figures(effect.who))


@perform.register
def activate(effect: special_verbs.Activate, run: Run) -> None:
    for figure in reversed(run.figures(effect.who)):
        if _can_activate(run.game, figure):
            turn_order.start(run.ctx, figure, extra=True)


@perform.register
def control(effect: special_verbs.Control, run: Run) -> None:
    """Let the card's side spend the attack's surges."""
    if attack := changeable_attack(run.game):
        attack.by, attack.spends_all = run.scope.side, True
        attack.spent = [index for index in attack.spent if attack.surges[index].at_once]
        who = "the overlord spends" if attack.by == "overlord" else "the heroes spend"
        run.ctx.say(f"{run.card}: {who} this attack’s surges, and must use as many as possible.")


possible.register(special_verbs.Control, has_an_attack)
