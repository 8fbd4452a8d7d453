"""Drawing Overlord cards, search cards and shop items."""

from collections.abc import Iterator

from rules import decks
from rules.cards.values import MAX_SMALL, Kind
from rules.cards.verbs import deck_verbs as verbs
from rules.cards.vocabulary import Moment
from rules.figures import gear, search_cards
from rules.figures.selectors import Selector
from rules.powers.effects.deck_effects.piles import TITLES, deck_meant
from rules.powers.effects.run import Run, perform, possible
from rules.powers.effects.search_effects import closest_hero
from rules.state import Figure
from rules.state.steps import PendingEffects, Scope
from rules.text import names


@possible.register
def has_a_drawer(effect: verbs.Draw, selector: Selector) -> bool:
    return effect.deck == "overlord" or bool(selector.figures(effect.who))


@perform.register
def draw(effect: verbs.Draw, run: Run) -> None:
    count = run.amount(effect.count)
    if count <= 0:
        return
    if effect.deck == "overlord":
        _draw_for_overlord(run, count, effect.keep)
        return
    for hero in drawers(effect, run, count):
        for _ in range(count):
            _draw_for_hero(run, effect, hero)


def drawers(effect: verbs.Draw, run: Run, count: int) -> Iterator[Figure]:
    """Yield the heroes who draw. An ally or a familiar carries nothing."""
    for figure in run.figures(effect.who):
        if figure.kind is Kind.HERO and (figure.standing or not effect.closest_hero):
            yield figure
        elif not effect.closest_hero:
            continue
        elif not any(hero.standing for hero in run.game.heroes):
            run.ctx.say("No hero is standing to draw a card.")
        elif hero := closest_hero(run, figure, "draws", f"h{figure.id}"):
            yield hero
        else:
            cards = names.counted(count, f"{effect.deck} card")
            run.leave_to_players(f"The hero closest to {figure.name} draws {cards}.")


def _draw_for_overlord(run: Run, count: int, keep: int | None) -> None:
    ctx = run.ctx
    if not ctx.table.bot_holds_decks:
        keeps = "" if keep is None else f", and keeps {keep}"
        ctx.say(f"The overlord draws {names.counted(count, 'card')}{keeps}.")
        return
    if keep is not None:
        count = min(count, MAX_SMALL)  # The discard that follows can choose among no more.
    drawn = len(decks.draw(ctx, count))
    if keep is not None and drawn > keep:
        run.next([verbs.Discard(count=drawn - keep, newest=drawn)])


def _draw_for_hero(run: Run, effect: verbs.Draw, hero: Figure) -> None:
    ctx, deck = run.ctx, deck_meant(run, effect.deck)
    if deck == "search" and effect.at_once:
        search_cards.draw(ctx, hero)
    elif deck == "search":
        ctx.trigger(Moment.WOULD_DRAW, hero, about=[deck])
        scope = Scope(run.card, "heroes", {"owner": [hero.id]})
        ctx.then(PendingEffects([verbs.Draw(deck="search", at_once=True)], scope))
    elif not ctx.table.bot_holds_decks:
        run.leave_to_players(f"{hero.name} draws an {TITLES[deck]} item.")
    elif not (pile := decks.pile(ctx.table, deck)):
        ctx.say(f"The {TITLES[deck]} deck is empty.")
    else:
        ctx.reveal()
        ctx.say(f"{hero.name} draws {pile[0]}, and carries it.")
        gear.add(run.game, pile.pop(0), hero)
