"""What becomes of a card that is kept or was played, and of the party's gold."""

from rules import decks
from rules.cards.values import Kind
from rules.cards.verbs import deck_verbs as verbs
from rules.figures import search_cards
from rules.figures.selectors import Selector
from rules.powers.effects.deck_effects.piles import fits
from rules.powers.effects.run import Run, perform, possible
from rules.state.decks import DeckName, KeptCard
from rules.state.limits import MAX_GOLD
from rules.text import names

_PLACES = {
    "hand": "back into the overlord’s hand",
    "deck": "back into its deck",
    "discards": "to the discards",
    "box": "out of the game",
}


@perform.register
def put_back(effect: verbs.Return, run: Run) -> None:
    """Return a kept or played card to the hand, its deck, the discards or the box."""
    ctx, state, card = run.ctx, run.game.campaign.decks, effect.card or run.card
    owner = next(iter(run.scope.roles.get("owner", ())), None)
    kept = [found for found in state.found if found.name == card and found.hero == owner]
    deck: DeckName = "overlord"
    if effect.for_good and card in state.earned:
        _forfeit(run, card)
        return
    if kept:
        deck = kept[-1].deck
        state.found.remove(kept[-1])
    elif card in state.discards.get(deck, ()):
        decks.pile(ctx.table, deck)
        state.discards[deck].remove(card)
    else:
        if not ctx.table.bot_holds_decks:
            run.leave_to_players(f"The card goes {_PLACES[effect.to]}.")
        return
    place = "discards" if effect.to == "hand" and deck != "overlord" else effect.to
    if place == "hand":
        decks.to_hand(ctx.table, card)
    elif place == "deck":
        decks.shuffle(ctx.table, deck)
    elif place == "box":
        state.boxed.setdefault(deck, []).append(card)
    else:
        decks.discard(run.game, deck, card)
    ctx.say(f"{card} goes {_PLACES[place]}.")


def _forfeit(run: Run, card: str) -> None:
    state = run.game.campaign.decks
    state.earned.remove(card)
    for cards in (state.boxed.get("overlord", []), state.discards.get("overlord", [])):
        if card in cards:
            cards.remove(card)
            break
    run.ctx.say(f"{card} is lost for good.")


@perform.register
def restore(effect: verbs.Restore, run: Run) -> None:
    """Let each hero turn one used search card face up again."""
    ctx, game = run.ctx, run.game
    heroes = [figure for figure in run.figures(effect.who) if figure.kind is Kind.HERO]
    if not ctx.table.bot_holds_decks:
        who, what = names.listed(hero.name for hero in heroes), effect.trait or "search card"
        run.leave_to_players(f"One used {what} each can be turned face up, for {who}.")
        return
    for hero in heroes:
        used = {
            found.name: found
            for found in search_cards.kept(game, hero)
            if found.used and (not effect.trait or fits(game, "search", found.name, effect.trait))
        }
        if used:
            prompt = f"{run.card}: which card of {hero.name}’s?"
            card = list(used)[ctx.pick(f"r{hero.id}", prompt, list(used))]
            used[card].used = False
            ctx.say(f"{hero.name} can use {card} again.")


def _just_drawn(selector: Selector) -> list[KeptCard]:
    held = (search_cards.kept(selector.game, hero) for hero in selector.role("subject"))
    return [cards[-1] for cards in held if cards and cards[-1].name in selector.scope.about]


@possible.register
def has_a_gift(effect: verbs.GiveVerb, selector: Selector) -> bool:
    uncounted = any(search_cards.UNNAMED in hero.tokens for hero in selector.role("subject"))
    return uncounted or bool(_just_drawn(selector))


@perform.register
def give(effect: verbs.GiveVerb, run: Run) -> None:
    """Give the search card that was just drawn to another hero."""
    for hero in run.figures(effect.to)[:1]:
        for found in _just_drawn(run.selector):
            found.hero = hero.id
            run.ctx.say(f"{found.name} goes to {hero.name}.")
            run.ctx.did(hero, f"is given {found.name}")
        if not run.ctx.table.bot_holds_decks:
            for giver in run.selector.role("subject"):
                if left := giver.tokens.pop(search_cards.UNNAMED, 1) - 1:
                    giver.tokens[search_cards.UNNAMED] = left
                search_cards.add_unnamed(hero)
                run.ctx.say(f"{giver.name} gives the search card to {hero.name}.")


@perform.register
def gold(effect: verbs.Gold, run: Run) -> None:
    campaign = run.game.campaign
    change = max(-campaign.gold, min(run.amount(effect.amount), MAX_GOLD - campaign.gold))
    if change:
        campaign.gold += change
        verb = "gains" if change > 0 else "pays"
        run.ctx.say(f"The party {verb} {abs(change)} gold, and has {campaign.gold}.")
