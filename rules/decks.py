"""Decks: what each holds, shuffling, drawing and discarding (DECK-1 to 4).

The hidden cards of a deck are always just those that are nowhere to be seen. `pile` holds that, so
each card is in one place whatever a correction, a new homebrew card or an import has done.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable

from rules.context import Context
from rules.state import Game, Owned
from rules.state.decks import DeckName
from rules.state.table import Table

SMALLEST_DECK = 15
LEFT_OUT = "The overlord left out"
"""Begins the one private line that outlasts its quest, since those cards stay out (DECK-6)."""


def shop_of(act: int) -> DeckName:
    return "act 1 shop" if act == 1 else "act 2 shop"


def whole(game: Game, deck: DeckName) -> Counter[str]:
    """Every card of the deck, wherever it is."""
    cards, decks = game.cards, game.campaign.decks
    if deck == "overlord":
        basic = {c.name: c.copies for c in cards.overlord.values() if c.deck == decks.basic}
        return Counter(basic) + Counter(decks.earned)
    if deck == "search":
        return Counter({card.name: card.copies for card in cards.search.values()})
    if deck == "travel":
        return Counter(list(cards.travel))
    items = cards.item.values()
    return Counter({i.name: i.copies for i in items if i.act and shop_of(i.act) == deck})


def seen(game: Game, deck: DeckName) -> Counter[str]:
    """Those whose place everyone knows."""
    decks = game.campaign.decks
    names = [*decks.discards.get(deck, ()), *decks.boxed.get(deck, ())]
    names += [found.name for found in decks.found if found.deck == deck]
    if deck.endswith("shop"):
        names += [*decks.on_sale, *_bought(game)]
    return Counter(names) & whole(game, deck)


def _bought(game: Game) -> list[str]:
    """The party's items, less those that came with a class and so from no deck."""
    campaign = game.campaign
    bought = Counter((item.name, item.hero) for item in campaign.items)
    for hero in game.heroes:
        if hero_class := game.cards.hero_class.get(hero.hero_class or ""):
            own = (n for n in hero_class.gear if Owned(n, hero.id) not in campaign.replaced_gear)
            bought -= Counter((name, hero.id) for name in own)
    return [name for name, _ in bought.elements()]


def size(game: Game, deck: DeckName) -> int:
    """The cards left to draw, which is no secret."""
    decks, unseen = game.campaign.decks, (whole(game, deck) - seen(game, deck)).total()
    return max(0, unseen - decks.in_hand - decks.left_out) if deck == "overlord" else unseen


def pile(table: Table, deck: DeckName) -> list[str]:
    """The face-down pile itself, top first. Hidden cards that have no place yet are dealt one."""
    game, secrets = table.game, table.secrets
    unseen = whole(game, deck) - seen(game, deck)
    held: list[tuple[list[str], int]] = []
    if deck == "overlord":
        decks = game.campaign.decks
        held = [(secrets.hand, decks.in_hand), (secrets.left_out, decks.left_out)]
    for zone, count in held:
        zone[:] = _taken_from(unseen, zone[:count])
    cards = secrets.piles.setdefault(deck, [])
    cards[:] = _taken_from(unseen, cards)
    if unseen.total() or any(len(zone) < count for zone, count in held):
        cards[:] = _shuffled(table, deck, [*cards, *unseen.elements()])
        for zone, count in held:
            while cards and len(zone) < count:
                zone.append(cards.pop(0))
    return cards


def _taken_from(available: Counter[str], cards: Iterable[str]) -> list[str]:
    taken = []
    for card in cards:
        if available[card] > 0:
            available[card] -= 1
            taken.append(card)
    return taken


def _shuffled(table: Table, deck: DeckName, cards: list[str]) -> list[str]:
    """By a keyed hash, so that an undo leads to the same order and nobody can work it out."""
    number, copies = table.game.campaign.decks.shuffles.get(deck, 0), Counter[str]()

    def place(card: str) -> bytes:
        copies[card] += 1
        text = f"{deck} {number} {card} {copies[card]}"
        return hashlib.blake2b(text.encode(), key=table.seats.key.encode()).digest()

    return sorted(cards, key=place)


def hand(table: Table) -> list[str]:
    pile(table, "overlord")
    return table.secrets.hand


def shuffle(table: Table, deck: DeckName, with_discards: bool = False) -> None:
    decks = table.game.campaign.decks
    pile(table, deck)
    if with_discards:
        decks.discards.pop(deck, None)
    decks.shuffles[deck] = decks.shuffles.get(deck, 0) + 1
    table.secrets.piles[deck] = []
    pile(table, deck)


def take(ctx: Context, deck: DeckName, name: str | None = None) -> str | None:
    """The top card, or a named one. The caller gives it a place before it looks again."""
    cards = pile(ctx.table, deck)
    if not cards or (name and name not in cards):
        return None
    ctx.reveal()
    return cards.pop(cards.index(name) if name else 0)


def discard(game: Game, deck: DeckName, name: str) -> None:
    game.campaign.decks.discards.setdefault(deck, []).append(name)


def to_hand(table: Table, name: str) -> None:
    table.secrets.hand.append(name)
    table.game.campaign.decks.in_hand += 1


def from_hand(table: Table, name: str) -> None:
    """Face up, to the discards. A copy that is gone is armed no more."""
    cards, secrets = hand(table), table.secrets
    cards.remove(name)
    table.game.campaign.decks.in_hand -= 1
    discard(table.game, "overlord", name)
    copies = [armed for armed in secrets.armed if armed.card == name]
    for armed in copies[cards.count(name) :]:
        secrets.armed.remove(armed)


def draw(ctx: Context, count: int = 1) -> list[str]:
    """For the overlord. The table hears how many, and the overlord alone which."""
    drawn = []
    for _ in range(count):
        _turn_over(ctx)
        if card := take(ctx, "overlord"):
            to_hand(ctx.table, card)
            drawn.append(card)
    _turn_over(ctx)
    ctx.say(f"The overlord draws {len(drawn) or 'nothing'}, and holds {len(hand(ctx.table))}.")
    if drawn:
        ctx.whisper("overlord", f"The overlord drew {', '.join(drawn)}.")
    return drawn


def _turn_over(ctx: Context) -> None:
    """The discards become the deck as soon as it runs out (DECK-4)."""
    if not pile(ctx.table, "overlord") and ctx.game.campaign.decks.discards.get("overlord"):
        shuffle(ctx.table, "overlord", with_discards=True)
        ctx.say("The overlord’s discards are shuffled into a new deck.")


def deal_opening_hand(ctx: Context) -> None:
    """As a quest starts: a card for each hero, which the ally is not (DECK-2)."""
    if ctx.table.bot_holds_decks:
        gather(ctx.table)
        draw(ctx, len(ctx.game.heroes))


def gather(table: Table) -> None:
    """Shuffle the hand and the discards back in. Cards left out stay out (DECK-6)."""
    secrets = table.secrets
    secrets.hand, secrets.armed, secrets.past = [], [], []
    table.game.campaign.decks.in_hand = 0
    shuffle(table, "overlord", with_discards=True)


def owned(game: Game) -> Counter[str]:
    """The cards that the overlord builds a deck from."""
    return whole(game, "overlord") - Counter(game.campaign.decks.boxed.get("overlord", ()))


def leave_out(table: Table, cards: Iterable[str]) -> None:
    """Everyone can count the deck, but only the overlord knows what is missing (DECK-1)."""
    table.secrets.left_out = list(cards)
    table.game.campaign.decks.left_out = len(table.secrets.left_out)
    gather(table)
