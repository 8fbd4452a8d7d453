"""The verbs that count, win, tell the story and bring an ally in."""

import re

from rules.board import named_places
from rules.board.model import span
from rules.cards.verbs import quest_verbs
from rules.errors import Refusal
from rules.figures import allies, counters
from rules.figures.selectors import Selector
from rules.movement import teleport
from rules.powers.effects import placing_effects
from rules.powers.effects.run import Run, perform, possible
from rules.text import names


@perform.register
def tally(effect: quest_verbs.Tally, run: Run) -> None:
    """Add to a quest counter, or set it."""
    start = 0 if effect.set else counters.value(run.ctx.quest, effect.name)
    counters.set_to(run.ctx, effect.name, start + run.amount(effect.amount))


@perform.register
def win(effect: quest_verbs.Win, run: Run) -> None:
    quest = run.ctx.quest
    if quest.winner is None and (side := effect.side or run.scope.side):
        quest.winner = side
        winners = "The heroes win" if side == "heroes" else "The overlord wins"
        reason = f", because {effect.because}" if effect.because else ""
        run.ctx.announce_outcome(f"{winners} the encounter{reason}.")


@perform.register
def tell(effect: quest_verbs.Tell, run: Run) -> None:
    """Say the effect's text, with each `{role}` replaced by its figures' names."""

    def named(role: re.Match[str]) -> str:
        return names.listed(figure.name for figure in run.selector.role(role[1])) or role[0]

    run.ctx.note(re.sub(r"{([\w ]+)}", named, effect.text))


@possible.register
def may_join(effect: quest_verbs.JoinVerb, selector: Selector) -> bool:
    return allies.may_join(selector.game, effect)


@perform.register
def join(effect: quest_verbs.JoinVerb, run: Run) -> None:
    """Bring an ally into the encounter."""
    ctx, game = run.ctx, run.game
    card = game.card_meant(effect.ally) or game.campaign.ally
    run.bind("summoned", [])
    if not (card and allies.may_join(game, effect)):
        return
    if card not in game.cards.ally:
        raise Refusal(f"{run.card} brings in {card}, who is not an ally.")
    ally = allies.figure_for(game, card)
    if ally.defeated:
        ctx.say(f"{ally.name} was defeated, and is out until the next encounter.")
        return
    allies.bring_in(game, ally)
    run.bind("summoned", [ally])
    origin, within = placing_effects.near(run, effect.of, 1)[0], 1
    if effect.area and game.board:
        origin, within = named_places.spaces(game.board, effect.area), 0
    if game.board and origin:
        run.ask_of("heroes")
        options = teleport.options(game, ally, origin, within)
        ally.spaces = teleport.choose(ctx, ally, options, run.card)
    where = f", at {span(ally.spaces)}" if ally.spaces else ""
    ctx.say(f"{game.show(ally)} joins the heroes{where}.")
