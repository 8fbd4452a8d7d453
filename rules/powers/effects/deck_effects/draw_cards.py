"""Drawing Overlord cards, search cards and shop items."""

from rules import decks
from rules.cards.values import Kind
from rules.cards.verbs import deck_verbs as verbs
from rules.cards.vocabulary import Moment
from rules.figures import gear, search_cards
from rules.figures.selectors import Selector
from rules.powers.effects.deck_effects.piles import TITLES, deck_meant, fits, reveal_first
from rules.powers.effects.run import Run, perform, possible
from rules.powers.effects.search_effects import closest_hero
from rules.state import Figure
from rules.state.decks import DeckName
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
    if effect.until:
        _draw_until(run, effect.until)
    elif effect.deck == "overlord":
        _draw_for_overlord(run, count, effect.keep)
    elif effect.closest_hero:
        for figure in run.figures(effect.who):
            _draw_for_closest_hero(run, effect, figure, count)
    else:
        # An ally or a familiar carries nothing.
        heroes = [figure for figure in run.figures(effect.who) if figure.kind is Kind.HERO]
        for hero in heroes:
            for _ in range(count):
                _draw_for_hero(run, effect, hero)


def _draw_for_closest_hero(run: Run, effect: verbs.Draw, figure: Figure, count: int) -> None:
    if not any(hero.standing for hero in run.game.heroes):
        run.ctx.say("No hero is standing to draw a card.")
        return
    is_hero = figure.kind is Kind.HERO and figure.standing
    hero = figure if is_hero else closest_hero(run, figure, "draws", f"h{figure.id}")
    if hero is None:
        cards = names.counted(count, f"{effect.deck} card")
        run.leave_to_players(f"The hero closest to {figure.name} draws {cards}.")
        return
    for _ in range(count):
        _draw_for_hero(run, effect, hero)


def _draw_for_overlord(run: Run, count: int, keep: int | None) -> None:
    ctx = run.ctx
    if not ctx.table.bot_holds_decks:
        keeps = "" if keep is None else f", and keeps {keep}"
        ctx.say(f"The overlord draws {names.counted(count, 'card')}{keeps}.")
        return
    drawn = len(decks.draw(ctx, count))
    if keep is not None and drawn > keep:
        run.next([verbs.Discard(count=drawn - keep, newest=drawn)])


def _draw_until(run: Run, trait: str) -> None:
    ctx = run.ctx
    if not ctx.table.bot_holds_decks:
        run.leave_to_players(
            f"Turn up Overlord cards until one is of the kind “{trait}”. "
            "Keep that one, and discard the others."
        )
        return
    passed = []
    while card := decks.take(ctx, "overlord"):
        if fits(run.game, "overlord", card, trait):
            decks.to_hand(ctx.table, card)
            break
        decks.discard(run.game, "overlord", card)
        passed.append(card)
    discards = f"discards {names.listed(passed)}, and " if passed else ""
    ctx.say(f"The overlord {discards}keeps {card or 'nothing'}.")


def _draw_for_hero(run: Run, effect: verbs.Draw, hero: Figure) -> None:
    ctx, deck = run.ctx, deck_meant(run, effect.deck)
    if deck == "search" and effect.at_once:
        search_cards.draw(ctx, hero)
    elif deck == "search":
        ctx.trigger(Moment.WOULD_DRAW, hero, about=[deck])
        scope = Scope(run.card, "heroes", {"owner": [hero.id]})
        ctx.then(PendingEffects([verbs.Draw(deck="search", at_once=True)], scope))
    elif not ctx.table.bot_holds_decks:
        trade = " Equip it and give this card up, or shuffle it back." if effect.instead else ""
        run.leave_to_players(f"{hero.name} draws an {TITLES[deck]} item.{trade}")
    elif not (pile := decks.pile(ctx.table, deck)):
        ctx.say(f"The {TITLES[deck]} deck is empty.")
    elif not effect.instead:
        ctx.reveal()
        ctx.say(f"{hero.name} draws {pile[0]}, and carries it.")
        gear.add(run.game, pile.pop(0), hero)
    elif reveal_first(run, effect):
        ctx.say(f"{hero.name} draws {pile[0]}.")
    else:
        _trade(run, hero, deck, pile[0])


def _trade(run: Run, hero: Figure, deck: DeckName, item: str) -> None:
    ctx, game = run.ctx, run.game
    options = ("Equip it", "Shuffle it back")
    prompt = f"{run.card}: equip {item} in its place?"
    if gear.barred(game, hero, item) or ctx.pick("e", prompt, options):
        decks.shuffle(ctx.table, deck)
        ctx.say(f"{item} is shuffled back.")
        return
    if any(owned.name == run.card for owned in gear.carried(game, hero)):
        gear.take(game, hero, run.card)
        if act := game.cards.item[run.card].act:
            game.campaign.decks.boxed.setdefault(decks.shop_of(act), []).append(run.card)
    gear.add(game, item, hero)
    while crowding := gear.crowding(game, hero, item):
        prompt = f"A hero has room for {crowding.limit}. What is put away?"
        stowed = crowding.items[
            ctx.pick(f"p{len(gear.equipped(game, hero))}", prompt, crowding.items)
        ]
        gear.put_away(game, hero, stowed)
        ctx.say(f"{hero.name} puts {stowed} away.")
    gear.equip(game, hero, item)
    ctx.say(f"{hero.name} equips {item}, and {run.card} leaves the game.")
