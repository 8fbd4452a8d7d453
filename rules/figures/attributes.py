"""The dice of an attribute test, and how the cards in play change the score for it."""

from collections.abc import Callable

from rules.cards.values import Attribute
from rules.cards.vocabulary import Stat
from rules.dice import Die, Pool, parse_pool
from rules.figures import modifiers
from rules.figures.selectors import PositionOracle, Selector, assume_no
from rules.state import Figure, Game

USUAL_DICE = (Die.GRAY, Die.BLACK)


def dice_for(game: Game, figure: Figure, attribute: Attribute) -> Pool:
    """Return the two dice that test the attribute: gray and black, unless a card names others."""
    for card in game.sheet(figure).cards:
        for modifier in card.modifiers:
            if modifier.dice and modifier.stat is Stat(attribute):
                return parse_pool(modifier.dice)[: len(USUAL_DICE)]
    return USUAL_DICE


def changes(
    game: Game,
    figure: Figure,
    attribute: Attribute,
    oracle_for: Callable[[str], PositionOracle] = lambda card: assume_no,
) -> dict[str, int]:
    """Return what each card adds to the attribute. Several figures with one card count as one."""
    found: dict[str, int] = {}
    for modifier, scope in modifiers.in_play(game, (Stat(attribute),), (figure.id,)):
        if scope.card not in found:
            selector = Selector(game, scope, oracle_for(scope.card))
            if (applied := modifiers.applies(selector, modifier, figure, None)) and applied.amount:
                found[scope.card] = applied.amount
    return found


def changed(score: int, by_card: dict[str, int]) -> int:
    """Return the score with these changes, which take it no lower than 1."""
    return max(min(score, 1), score + sum(by_card.values()))
