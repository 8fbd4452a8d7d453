"""The search cards that heroes draw, keep and pass on (GEAR-5).

A table with its own cards need not say what it drew. Such a card is only counted, as a token.
"""

from typing import Literal

from rules import decks
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.state import MAX_COUNT, Figure, Game
from rules.state.decks import Found
from rules.state.steps import Resolving, Scope
from rules.text import names

UNNAMED = "search card"
"""The token that stands for a card which the bot has not been told."""
NEVER_KEPT = "special"
"""A card with this trait has its effect as it is drawn, and is discarded."""

Rest = Literal["under", "top or under", "discard"]


def kept(game: Game, hero: Figure) -> list[Found]:
    """Face up or down, the latest last."""
    found = game.campaign.decks.found
    return [card for card in found if card.hero == hero.id and card.deck == "search"]


def count(game: Game, hero: Figure) -> int:
    return len(kept(game, hero)) + hero.tokens.get(UNNAMED, 0)


def draw(
    ctx: Context, hero: Figure, count: int = 1, keep: int | None = None, rest: Rest = "under"
) -> None:
    """The hero sees `count` cards and keeps `keep` of them, by default all."""
    keep = count if keep is None else min(keep, count)
    if not ctx.table.dealing:
        drawn = "a search card" if count == 1 else f"{count} search cards"
        keeps = f", and keeps {keep}" if keep < count else ""
        ctx.say(f"{hero.name} draws {drawn}{keeps}.")
        hero.tokens[UNNAMED] = min(MAX_COUNT, hero.tokens.get(UNNAMED, 0) + keep)
        ctx.trigger(Moment.DRAWS_CARD, hero, about=["search"])
        return
    pile = decks.pile(ctx.table, "search")
    if not pile:
        ctx.say(f"The search deck is empty, so {hero.name} finds nothing.")
        return
    ctx.reveal()
    seen, pile[:] = pile[:count], pile[count:]
    chosen = _choose(ctx, hero, seen, keep)
    for name in chosen:
        seen.remove(name)
    _put_back(ctx, pile, seen, rest)
    for name in chosen:
        gain(ctx, hero, name)
        trait = ctx.game.cards.search[name].trait
        ctx.trigger(Moment.DRAWS_CARD, hero, about=["search", name, trait])


def _choose(ctx: Context, hero: Figure, seen: list[str], keep: int) -> list[str]:
    if keep >= len(seen):
        return list(seen)
    ctx.say(f"{hero.name} sees {names.listed(seen)}.")
    left, chosen = list(seen), []
    for number in range(keep):
        options = list(dict.fromkeys(left))
        name = options[ctx.pick(f"keep{number}", f"Which card does {hero.name} keep?", options)]
        left.remove(name)
        chosen.append(name)
    return chosen


def _put_back(ctx: Context, pile: list[str], cards: list[str], rest: Rest) -> None:
    for number, name in enumerate(cards):
        if rest == "discard":
            decks.discard(ctx.game, "search", name)
            ctx.say(f"{name} is discarded.")
            continue
        places = ["Under the deck"]
        if rest == "top or under" and pile:
            places.append("On top of the deck")
        place = ctx.pick(f"rest{number}", f"Where does {name} go?", places)
        pile.insert(0 if place else len(pile), name)
        ctx.say(f"{name} goes {places[place].lower()}.")


def gain(ctx: Context, hero: Figure, name: str) -> None:
    """Give a place to a card that has left the deck."""
    card = ctx.game.cards.search[name]
    ctx.say(f"{hero.name} finds {name}. {card.text}".strip())
    ctx.did(hero, f"finds {name}")
    if card.trait.casefold() != NEVER_KEPT:
        ctx.game.campaign.decks.found.append(Found("search", name, hero.id))
        return
    decks.discard(ctx.game, "search", name)
    for power in card.powers:
        if power.when is Moment.DRAWS_CARD:
            roles = {"owner": [hero.id], "subject": [hero.id]}
            ctx.then(Resolving(list(power.effects), Scope(name, hero.side, roles)))
