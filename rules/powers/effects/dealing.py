"""The verbs that work on decks and on the overlord's hand.

A table with its own cards is told what to do with them.
"""

import hashlib

from msgspec import structs

from rules import decks
from rules.cards import deck_verbs as verbs
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment, Party
from rules.context import Context
from rules.errors import Choice
from rules.figures import gear, search_cards
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.state.decks import DeckName, Found
from rules.state.limits import MAX_GOLD
from rules.state.steps import Resolving, Scope
from rules.text import names

_TITLES = {
    "overlord": "Overlord",
    "search": "search",
    "act 1 shop": "Act I shop",
    "act 2 shop": "Act II shop",
}
_SIDES = {"heroes": "The heroes see", "overlord": "The overlord sees"}
_PLACES = {
    "hand": "back into the overlord’s hand",
    "deck": "back into its deck",
    "discards": "to the discards",
    "box": "out of the game",
}


def _deck(run: Run, deck: verbs.Deck) -> DeckName:
    return decks.shop_of(run.ctx.quest.act) if deck == "shop" else deck


def _traits(game: Game, deck: DeckName, name: str) -> tuple[str, ...]:
    if deck == "overlord":
        return (game.cards.overlord[name].trait,)
    if deck == "search":
        return (game.cards.search[name].trait,)
    return game.cards.item[name].traits


def _is(game: Game, deck: DeckName, card: str, wanted: str) -> bool:
    """By its name or a trait."""
    return names.fold(wanted) in map(names.fold, (card, *_traits(game, deck, card)))


def _first_sight(run: Run, effect: verbs.DeckEffect) -> bool:
    """Seeing is a step of its own, so that it is saved before anyone chooses by what they saw."""
    if run.scope.numbers.pop("seen", 0):
        return False
    run.scope.numbers["seen"] = 1
    run.next([effect])
    run.ctx.reveal()
    return True


def _ask_secretly(run: Run, side: Party, key: str, prompt: str, labels: list[str]) -> int:
    """Answers are saved with the public game, so each is a position and never a name."""
    run.ask_of(side)
    run.ctx.attempt.private = True
    choices = [Choice(label, place) for place, label in enumerate(labels)]
    return run.ctx.ask(key, f"{run.card}: {prompt}", choices)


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
    else:
        # An ally or a familiar carries nothing.
        heroes = [figure for figure in run.figures(effect.who) if figure.kind is Kind.HERO]
        for hero in heroes:
            for _ in range(count):
                _draw_for_hero(run, effect, hero)


def _draw_for_overlord(run: Run, count: int, keep: int | None) -> None:
    ctx = run.ctx
    if not ctx.table.dealing:
        keeps = "" if keep is None else f", and keeps {keep}"
        ctx.say(f"The overlord draws {names.counted(count, 'card')}{keeps}.")
        return
    drawn = len(decks.draw(ctx, count))
    if keep is not None and drawn > keep:
        run.next([verbs.Discard(count=drawn - keep, newest=drawn)])


def _draw_until(run: Run, trait: str) -> None:
    ctx = run.ctx
    if not ctx.table.dealing:
        run.leave_to_players(
            f"Turn up Overlord cards until one is of the kind “{trait}”. "
            "Keep that one, and discard the others."
        )
        return
    passed = []
    while card := decks.take(ctx, "overlord"):
        if _is(run.game, "overlord", card, trait):
            decks.to_hand(ctx.table, card)
            break
        decks.discard(run.game, "overlord", card)
        passed.append(card)
    discards = f"discards {names.listed(passed)}, and " if passed else ""
    ctx.say(f"The overlord {discards}keeps {card or 'nothing'}.")


def _draw_for_hero(run: Run, effect: verbs.Draw, hero: Figure) -> None:
    ctx, deck = run.ctx, _deck(run, effect.deck)
    if deck == "search" and effect.at_once:
        search_cards.draw(ctx, hero)
    elif deck == "search":
        ctx.trigger(Moment.WOULD_DRAW, hero, about=[deck])
        scope = Scope(run.card, "heroes", {"owner": [hero.id]})
        ctx.then(Resolving([verbs.Draw(deck="search", at_once=True)], scope))
    elif not ctx.table.dealing:
        trade = " Equip it and give this card up, or shuffle it back." if effect.instead else ""
        run.leave_to_players(f"{hero.name} draws an {_TITLES[deck]} item.{trade}")
    elif not (pile := decks.pile(ctx.table, deck)):
        ctx.say(f"The {_TITLES[deck]} deck is empty.")
    elif not effect.instead:
        ctx.reveal()
        ctx.say(f"{hero.name} draws {pile[0]}, and carries it.")
        gear.add(run.game, pile.pop(0), hero)
    elif _first_sight(run, structs.replace(effect, count=1)):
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
        stowed = crowding.items[ctx.pick(f"p{len(crowding.items)}", prompt, crowding.items)]
        gear.put_away(game, hero, stowed)
        ctx.say(f"{hero.name} puts {stowed} away.")
    gear.equip(game, hero, item)
    ctx.say(f"{hero.name} equips {item}, and {run.card} leaves the game.")


@possible.register
def has_a_hand(effect: verbs.Discard, selector: Selector) -> bool:
    """With no card in the hand or the discards, the cards are the table's own and uncounted."""
    state = selector.game.campaign.decks
    return bool(state.in_hand or not state.discards.get("overlord"))


@perform.register
def discard(effect: verbs.Discard, run: Run) -> None:
    ctx, count = run.ctx, max(0, run.amount(effect.count))
    if not ctx.table.dealing:
        run.scope.numbers["discarded"] = count
        run.leave_to_players(_how_to_discard(effect, count))
        return
    cards = decks.hand(ctx.table)[-effect.newest :]
    if cards and effect.by == "heroes" and not effect.random and _first_sight(run, effect):
        ctx.say("The heroes see the overlord’s hand.")
        ctx.whisper("heroes", f"The overlord holds {names.listed(sorted(cards))}.")
        return
    lost: list[str] = []
    while cards and len(lost) < count:
        if effect.random:
            place = _random_place(ctx, len(lost), len(cards))
        else:
            labels = [*cards, "None"] if effect.optional else cards
            place = _ask_secretly(run, effect.by, f"d{len(lost)}", "discard which?", labels)
        if place == len(cards):
            break
        lost.append(cards.pop(place))
    for card in lost:
        decks.from_hand(ctx.table, card)
    if lost:
        ctx.reveal()
    run.scope.numbers["discarded"] = len(lost)
    ctx.say(f"The overlord discards {names.listed(lost) or 'nothing'}.")


def _how_to_discard(effect: verbs.Discard, count: int) -> str:
    cards = names.counted(count, "card")
    if effect.random:
        return f"The overlord discards {cards} from hand, at random."
    if effect.by == "heroes":
        pick = "may pick" if effect.optional else "pick"
        return f"The heroes see the overlord’s hand, and {pick} {cards} to be discarded."
    return f"The overlord {'may discard' if effect.optional else 'discards'} {cards} from hand."


def _random_place(ctx: Context, number: int, size: int) -> int:
    """By a keyed hash, as a shuffle is, so that an undo loses the same card."""
    state = ctx.game.campaign.decks
    text = f"hand {state.shuffles.get('overlord', 0)} {state.discards.get('overlord')} {number}"
    digest = hashlib.blake2b(text.encode(), key=ctx.table.seats.key.encode()).digest()
    return int.from_bytes(digest) % size


@perform.register
def show(effect: verbs.Show, run: Run) -> None:
    ctx = run.ctx
    if not ctx.table.dealing:
        run.leave_to_players("The overlord shows their hand.")
        return
    ctx.reveal()
    ctx.say(f"The overlord holds {names.listed(sorted(decks.hand(ctx.table))) or 'nothing'}.")


@perform.register
def look(effect: verbs.Look, run: Run) -> None:
    ctx, deck = run.ctx, _deck(run, effect.deck)
    side = effect.by or run.scope.side or "heroes"
    if not ctx.table.dealing:
        run.leave_to_players(_how_to_look(effect, deck, side))
        return
    pile = decks.pile(ctx.table, deck)
    top = pile[: effect.count]
    if not top:
        ctx.say(f"The {_TITLES[deck]} deck is empty.")
    elif not _first_sight(run, effect):
        _arrange(run, effect, side, deck, top)
    elif effect.shown:
        ctx.say(f"On top of the {_TITLES[deck]} deck: {', '.join(top)}.")
    else:
        ctx.say(f"{_SIDES[side]} {_top(len(top), deck)}.")
        ctx.whisper(side, f"On top of the {_TITLES[deck]} deck: {', '.join(top)}.")


def _top(count: int, deck: DeckName) -> str:
    return (
        f"the top {_TITLES[deck]} card" if count == 1 else f"the top {count} {_TITLES[deck]} cards"
    )


def _how_to_look(effect: verbs.Look, deck: DeckName, side: Party) -> str:
    parts = [f"{'Everyone sees' if effect.shown else _SIDES[side]} {_top(effect.count, deck)}."]
    if effect.count > 1:
        parts.append("They go back in any order.")
    if effect.may:
        fate = "go under the deck" if effect.may == "bury" else "be discarded"
        parts.append(f"{'The last' if effect.count > 1 else 'It'} may {fate}.")
    return " ".join(parts)


def _arrange(run: Run, effect: verbs.Look, side: Party, deck: DeckName, top: list[str]) -> None:
    ctx, pile = run.ctx, decks.pile(run.ctx.table, deck)
    order: list[str] = []
    while top:
        prompt = f"which goes under {order[-1]}?" if order else "which goes on top?"
        order.append(top.pop(_ask_secretly(run, side, f"o{len(order)}", prompt, top)))
    pile[: len(order)] = order
    if len(order) > 1:
        ctx.whisper(side, f"They now lie in this order: {', '.join(order)}.")
    if not effect.may:
        return
    labels = ["Leave it", "Put it under the deck" if effect.may == "bury" else "Discard it"]
    if not _ask_secretly(run, side, "m", f"what becomes of {order[-1]}?", labels):
        return
    card = pile.pop(len(order) - 1)
    if effect.may == "bury":
        pile.append(card)
        ctx.say(f"A card goes under the {_TITLES[deck]} deck.")
    else:
        decks.discard(run.game, deck, card)
        ctx.reveal()
        ctx.say(f"{card} is discarded.")


@perform.register
def bury(effect: verbs.Bury, run: Run) -> None:
    ctx, deck = run.ctx, _deck(run, effect.deck)
    if not ctx.table.dealing:
        run.leave_to_players(f"Put {_top(1, deck)} under the deck, unseen.")
    elif pile := decks.pile(ctx.table, deck):
        pile.append(pile.pop(0))
        ctx.say(f"The top {_TITLES[deck]} card goes under the deck.")


@perform.register
def dig(effect: verbs.Dig, run: Run) -> None:
    ctx, deck, wanted = run.ctx, _deck(run, effect.deck), effect.wanted
    if not ctx.table.dealing:
        run.scope.numbers["found"] = 1
        run.leave_to_players(
            f"Find the first {wanted} in the {_TITLES[deck]} deck, shuffle the rest, "
            "and put it on top."
        )
        return
    card = next((c for c in decks.pile(ctx.table, deck) if _is(run.game, deck, c, wanted)), None)
    run.scope.numbers["found"] = int(card is not None)
    ctx.reveal()
    decks.shuffle(ctx.table, deck)
    if card:
        pile = decks.pile(ctx.table, deck)
        pile.insert(0, pile.pop(pile.index(card)))
        ctx.say(f"{card} comes to the top of the {_TITLES[deck]} deck, and the rest is shuffled.")
    else:
        ctx.say(f"The {_TITLES[deck]} deck has no {wanted} left, and is shuffled.")


@perform.register
def fetch(effect: verbs.Fetch, run: Run) -> None:
    ctx, traits, trait = run.ctx, ("event", "magic", "trap"), ""
    discards = run.game.campaign.decks.discards.get("overlord", [])
    if not ctx.table.dealing:
        run.ask_of("overlord")
        prompt = f"{run.card}: take a card from the deck or the discards, and show it. Its kind?"
        trait = traits[ctx.pick("t", prompt, [trait.title() for trait in traits])]
        run.leave_to_players("Shuffle the Overlord deck.")
    else:
        # The card being played is not yet among the discards, by the rules.
        spent = [(card, "discards") for card in discards if card != run.card]
        cards = sorted({*spent, *((card, "deck") for card in decks.pile(ctx.table, "overlord"))})
        if cards:
            labels = [f"{card} ({place})" for card, place in cards]
            card, place = cards[_ask_secretly(run, "overlord", "f", "take which?", labels)]
            source = discards if place == "discards" else decks.pile(ctx.table, "overlord")
            source.remove(card)
            decks.to_hand(ctx.table, card)
            decks.shuffle(ctx.table, "overlord")
            ctx.reveal()
            ctx.say(f"The overlord takes {card} from the {place}, and shuffles the deck.")
            trait = run.game.cards.overlord[card].trait
    run.scope.numbers |= {name: int(name == trait) for name in traits}


@perform.register
def put_back(effect: verbs.Return, run: Run) -> None:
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
        if not ctx.table.dealing:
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
    ctx, game = run.ctx, run.game
    heroes = [figure for figure in run.figures(effect.who) if figure.kind is Kind.HERO]
    if not ctx.table.dealing:
        who = names.listed(hero.name for hero in heroes)
        run.leave_to_players(f"{who}: turn one used {effect.trait or 'search card'} face up.")
        return
    for hero in heroes:
        used = {
            found.name: found
            for found in search_cards.kept(game, hero)
            if found.used and (not effect.trait or _is(game, "search", found.name, effect.trait))
        }
        if used:
            prompt = f"{run.card}: which card of {hero.name}’s?"
            card = list(used)[ctx.pick(f"r{hero.id}", prompt, list(used))]
            used[card].used = False
            ctx.say(f"{hero.name} can use {card} again.")


def _just_drawn(selector: Selector) -> list[Found]:
    held = (search_cards.kept(selector.game, hero) for hero in selector.role("subject"))
    return [cards[-1] for cards in held if cards and cards[-1].name in selector.scope.about]


@possible.register
def has_a_gift(effect: verbs.Give, selector: Selector) -> bool:
    uncounted = any(search_cards.UNNAMED in hero.tokens for hero in selector.role("subject"))
    return uncounted or bool(_just_drawn(selector))


@perform.register
def give(effect: verbs.Give, run: Run) -> None:
    for hero in run.figures(effect.to)[:1]:
        for found in _just_drawn(run.selector):
            found.hero = hero.id
            run.ctx.say(f"{found.name} goes to {hero.name}.")
        if not run.ctx.table.dealing:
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
