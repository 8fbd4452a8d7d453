"""Performs the verbs about cards and decks that only one built-in card uses."""

from rules import decks
from rules.cards.values import Kind
from rules.cards.verbs import special_verbs
from rules.figures import search_cards
from rules.figures.selectors import Selector
from rules.powers.effects.deck_effects.piles import ask_secretly, fits
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.state.decks import KeptCard
from rules.text import names


@perform.register
def refresh(effect: special_verbs.Refresh, run: Run) -> None:
    """Ready an exhausted card, or all of them."""
    meant = effect.card or next(iter(run.scope.about), "")
    for owner in run.selector.role("owner"):
        for card in [card for card in owner.exhausted if effect.all or card == meant]:
            owner.exhausted.remove(card)
            run.ctx.say(f"{card} is ready again.")
            if attack := run.ctx.quest.latest_attack:
                attack.done[:] = [k for k in attack.done if not k.startswith(f"{owner.id} {card} ")]


@perform.register
def show(effect: special_verbs.Show, run: Run) -> None:
    ctx = run.ctx
    if not ctx.table.bot_holds_decks:
        run.leave_to_players("The overlord shows their hand.")
        return
    ctx.reveal()
    ctx.say(f"The overlord holds {names.listed(sorted(decks.hand(ctx.table))) or 'nothing'}.")


@perform.register
def fetch(effect: special_verbs.Fetch, run: Run) -> None:
    ctx, traits, trait = run.ctx, ("event", "magic", "trap"), ""
    discards = run.game.campaign.decks.discards.get("overlord", [])
    if not ctx.table.bot_holds_decks:
        run.ask_of("overlord")
        prompt = f"{run.card}: take a card from the deck or the discards, and show it. What is it?"
        trait = traits[ctx.pick("t", prompt, [trait.title() for trait in traits])]
        run.leave_to_players("Shuffle the Overlord deck.")
    else:
        # By the rules the card being played is not discarded yet, so it cannot take itself.
        spent = [(card, "discards") for card in discards if card != run.card]
        cards = sorted({*spent, *((card, "deck") for card in decks.pile(ctx.table, "overlord"))})
        if cards:
            labels = [f"{card} ({place})" for card, place in cards]
            card, place = cards[ask_secretly(run, "overlord", "f", "take which?", labels)]
            source = discards if place == "discards" else decks.pile(ctx.table, "overlord")
            source.remove(card)
            decks.to_hand(ctx.table, card)
            decks.shuffle(ctx.table, "overlord")
            ctx.reveal()
            ctx.say(f"The overlord takes {card} from the {place}, and shuffles the deck.")
            trait = run.game.cards.overlord[card].trait
    run.scope.numbers |= {name: int(name == trait) for name in traits}


@perform.register
def restore(effect: special_verbs.Restore, run: Run) -> None:
    """Let each hero turn one used search card face up again."""
    ctx, game = run.ctx, run.game
    heroes = [figure for figure in run.figures(effect.who) if figure.kind is Kind.HERO]
    if not ctx.table.bot_holds_decks:
        who, what = names.listed(hero.name for hero in heroes), effect.trait or "search card"
        may = "may each" if len(heroes) > 1 else "may"
        run.leave_to_players(f"{who} {may} turn one used {what} face up.")
        return
    for hero in heroes:
        if used := cards_to_restore(effect, game, hero):
            prompt = f"{run.card}: which card can {hero.name} use again?"
            card = list(used)[ctx.pick(f"r{hero.id}", prompt, list(used))]
            used[card].used = False
            ctx.say(f"{hero.name} can use {card} again.")


def cards_to_restore(
    effect: special_verbs.Restore, game: Game, hero: Figure
) -> dict[str, KeptCard]:
    """The hero's used search cards that the effect could turn face up, by name."""
    return {
        found.name: found
        for found in search_cards.kept(game, hero)
        if found.used and (not effect.trait or fits(game, "search", found.name, effect.trait))
    }


def _just_drawn(selector: Selector) -> list[KeptCard]:
    held = (search_cards.kept(selector.game, hero) for hero in selector.role("subject"))
    return [cards[-1] for cards in held if cards and cards[-1].name in selector.scope.about]


@possible.register
def has_a_card_to_give(effect: special_verbs.GiveVerb, selector: Selector) -> bool:
    uncounted = any(search_cards.UNNAMED in hero.tokens for hero in selector.role("subject"))
    return uncounted or bool(_just_drawn(selector))


@perform.register
def give(effect: special_verbs.GiveVerb, run: Run) -> None:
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
