"""The search cards that heroes draw, keep and pass on (GEAR-5).

A table with its own cards need not say what it drew. Such a card is only counted, as a token.
"""

from collections import Counter

from rules import decks
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.state import MAX_COUNT, Figure, Game
from rules.state.decks import KeptCard
from rules.state.steps import PendingEffects, Scope

UNNAMED = "search card"
"""The token that stands for a card whose name the bot has not been told."""
NEVER_KEPT = "special"
"""A card with this trait has its effect as it is drawn, and is discarded."""


def kept(game: Game, hero: Figure) -> list[KeptCard]:
    """The hero's search cards, used or not, oldest first."""
    found = game.campaign.decks.found
    return [card for card in found if card.hero == hero.id and card.deck == "search"]


def face_up(game: Game, hero: Figure) -> Counter[str]:
    return Counter(card.name for card in kept(game, hero) if not card.used)


def count(game: Game, hero: Figure) -> int:
    return len(kept(game, hero)) + hero.tokens.get(UNNAMED, 0)


def label(card: KeptCard) -> str:
    return f"{card.name} (used)" if card.used else card.name


def add_unnamed(hero: Figure) -> None:
    hero.tokens[UNNAMED] = min(MAX_COUNT, hero.tokens.get(UNNAMED, 0) + 1)


def draw(ctx: Context, hero: Figure) -> None:
    """Draw the top search card for a hero. Cards that offer a choice reorder the deck first."""
    about = ["search"]
    if not ctx.table.bot_holds_decks:
        ctx.say(f"{hero.name} draws a search card.")
        add_unnamed(hero)
    elif name := decks.take(ctx, "search"):
        gain(ctx, hero, name)
        about += [name, ctx.game.cards.search[name].trait]
    else:
        ctx.say(f"The search deck is empty, so {hero.name} draws no card.")
        return
    ctx.trigger(Moment.DRAWS_CARD, hero, about=about)


def gain(ctx: Context, hero: Figure, name: str) -> None:
    """Give the hero a drawn search card, or resolve and discard it if it is never kept."""
    card = ctx.game.cards.search[name]
    ctx.say(f"{hero.name} draws {name}. {card.text}".strip())
    ctx.did(hero, f"finds {name}")
    if card.trait.casefold() != NEVER_KEPT:
        ctx.game.campaign.decks.found.append(KeptCard("search", name, hero.id))
        return
    decks.discard(ctx.game, "search", name)
    for power in card.powers:
        if power.when is Moment.DRAWS_CARD:
            roles = {"owner": [hero.id], "subject": [hero.id]}
            text = ctx.game.library.text_of(name)
            ctx.then(PendingEffects(list(power.effects), Scope(name, hero.side, roles), text=text))
