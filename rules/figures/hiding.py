"""What hides a figure from attacks and Overlord cards (SKILL-2)."""

from typing import NamedTuple

from rules.cards.verbs.special_verbs import Hide
from rules.figures import positions
from rules.state import Figure, Game


class Cover(NamedTuple):
    """The card that hides a figure, with the terms of its `hide` effect."""

    name: str
    crowd: int
    allows: tuple[str, ...]


def cover(game: Game, figure: Figure) -> Cover | None:
    """What the figure is hidden by. None if it is not hidden."""
    for card in game.sheet(figure).cards if figure.hidden else ():
        for effect in (effect for power in card.powers for effect in power.effects):
            if isinstance(effect, Hide):
                return Cover(card.name, effect.crowd, effect.allows)
    return None


def safe_from_cards(game: Game, figure: Figure) -> bool:
    """Whether the figure is hidden, with too few monsters known to be adjacent."""
    if not (hidden_by := cover(game, figure)):
        return False
    crowd = sum(positions.near(game, figure, monster) is True for monster in game.monsters)
    return crowd < hidden_by.crowd
