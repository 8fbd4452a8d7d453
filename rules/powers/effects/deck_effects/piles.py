"""Helpers for the deck effects: finding the deck, matching cards and asking in private."""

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
_SHOWN = "seen"
"""The scope's number that is 1 between an effect's two runs in `reveal_first`."""


def deck_meant(run: Run, deck: verbs.Deck) -> DeckName:
    return decks.shop_of(run.ctx.quest.act) if deck == "shop" else deck


def _traits(game: Game, deck: DeckName, name: str) -> tuple[str, ...]:
    if deck == "overlord":
        return (game.cards.overlord[name].trait,)
    if deck == "search":
        return (game.cards.search[name].trait,)
    return game.cards.item[name].traits


def fits(game: Game, deck: DeckName, card: str, wanted: str) -> bool:
    """Whether `wanted` is the card's name or one of its traits."""
    return names.fold(wanted) in map(names.fold, (card, *_traits(game, deck, card)))


def reveal_first(run: Run, effect: verbs.DeckEffect) -> bool:
    """Return True on an effect's first run, and queue the effect to run again.

    The first run shows the cards and the second asks about them. That way the reveal is saved
    before anyone chooses.
    """
    if run.scope.numbers.pop(_SHOWN, 0):
        return False
    run.scope.numbers[_SHOWN] = 1
    run.next([effect])
    run.ctx.reveal()
    return True


def ask_secretly(run: Run, side: SideName, key: str, prompt: str, labels: list[str]) -> int:
    """Ask one side a private question, and return the index of its choice.

    The answer is saved with the public game, so it is an index and never a card's name.
    """
    run.ask_of(side)
    run.ctx.attempt.private = True
    choices = [Choice(label, place) for place, label in enumerate(labels)]
    return run.ctx.ask(key, f"{run.card}: {prompt}", choices)
