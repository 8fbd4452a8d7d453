"""Whom the overlord's cards cannot be played on."""

from rules.figures import positions
from rules.state import Figure, Game


def safe_from_cards(game: Game, figure: Figure) -> bool:
    """Whether the figure is hidden, with too few monsters known to be adjacent (SKILL-2)."""
    if not figure.hidden:
        return False
    crowd = sum(positions.near(game, figure, monster) is True for monster in game.monsters)
    return any(a.kind == "hide" and crowd < a.crowd for a in game.sheet(figure).abilities)
