"""The order in which a side's figures go."""

from collections.abc import Iterable

from rules.player.activation import distances
from rules.player.activation.distances import FAR, nearest
from rules.player.activation.situation import Situation
from rules.state import Figure


def in_order(situation: Situation, figures: Iterable[Figure]) -> list[Figure]:
    """Those in front go first, so that they leave room for those behind.

    A knocked-out hero goes last, since another may revive them in time for their turn.
    """
    return sorted(figures, key=lambda figure: (figure.defeated, _way_left(situation, figure)))


def _way_left(situation: Situation, figure: Figure) -> int:
    """How far the figure is from the nearest enemy."""
    lattice = situation.grid.lattice
    aways = (distances.counted_from(lattice, enemy.spaces) for enemy in situation.enemies)
    return min((nearest(away, figure.spaces) for away in aways), default=FAR)
