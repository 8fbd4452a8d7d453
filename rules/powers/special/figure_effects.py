"""Performs the verbs about figures that only one built-in card uses."""

from rules.board.model import span
from rules.cards.text import stats_text
from rules.cards.values import Kind
from rules.cards.verbs import special_verbs
from rules.figures import roster
from rules.figures.selectors import Selector
from rules.movement import teleport, walking
from rules.powers.effects.movement_effects import resists
from rules.powers.effects.placing_effects import enter
from rules.powers.effects.run import Run, perform, possible
from rules.tokens import map_tokens
from rules.turns import action_limits


@possible.register
def can_hide(effect: special_verbs.Hide, selector: Selector) -> bool:
    """A figure hides once, before it takes any action (SKILL-2)."""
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
