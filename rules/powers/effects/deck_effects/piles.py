"""What the deck verbs share: which deck is meant, and choosing by a secret."""

from rules import decks
from rules.cards.verbs import deck_verbs as verbs
from rules.cards.vocabulary import SideName
from rules.errors import Choice
from rules.powers.effects.run import Run
from rules.state import Game
from rules.state.decks import DeckName
from rules.text import names

TITLES = {
    "overlord": "Overlord",
    "search": "search",
    "act 1 shop": "Act I shop",
    "act 2 shop": "Act II shop",
}


def deck_meant(run: Run, deck: verbs.Deck) -> DeckName:
    return decks.shop_of(run.ctx.quest.act) if deck == "shop" else deck


def _traits(game: Game, deck: DeckName, name: str) -> tuple[str, ...]:
    if deck == "overlord":
        return (game.cards.overlord[name].trait,)
    if deck == "search":
        return (game.cards.search[name].trait,)
    return game.cards.item[name].traits


def fits(game: Game, deck: DeckName, card: str, wanted: str) -> bool:
    """By its name or a trait."""
    return names.fold(wanted) in map(names.fold, (card, *_traits(game, deck, card)))


def first_sight(run: Run, effect: verbs.DeckEffect) -> bool:
    """Seeing is a step of its own, so that it is saved before anyone chooses by what they saw."""
    if run.scope.numbers.pop("seen", 0):
        return False
    run.scope.numbers["seen"] = 1
    run.next([effect])
    run.ctx.reveal()
    return True


def ask_secretly(run: Run, side: SideName, key: str, prompt: str, labels: list[str]) -> int:
    """Answers are saved with the public game, so each is a position and never a name."""
    run.ask_of(side)
    run.ctx.attempt.private = True
    choices = [Choice(label, place) for place, label in enumerate(labels)]
    return run.ctx.ask(key, f"{run.card}: {prompt}", choices)
