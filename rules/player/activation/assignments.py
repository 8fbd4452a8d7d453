"""Sharing a side's errands among its figures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.board.model import Space
from rules.movement import walking
from rules.player.activation.distances import FAR, Way
from rules.player.goals import Errand
from rules.state import Figure, Game
from rules.turns import action_limits

USUAL_SPEED = 4


class Assignment(NamedTuple):
    """The errand that a figure is heading for."""

    errand: Errand
    way: Way
    leads: bool
    """False if another figure is better placed, and this one only goes along."""


def speed_of(game: Game, figure: Figure) -> int:
    """The figure's printed Speed or, if it has none, the one that the quest gives it."""
    printed = game.sheet(figure).speed
    return (
        printed or walking.speed(game, figure, action_limits.turn_of(game, figure)) or USUAL_SPEED
    )


def assign(
    game: Game,
    figures: Sequence[Figure],
    errands: Sequence[Errand],
    way_to: Callable[[Figure, frozenset[Space]], Way],
) -> dict[int, Assignment]:
    """Give each errand to the figure that gains most by it, and let the rest go along.

    An errand that few figures can run is given out first, so that they are not sent elsewhere.
    """
    offers = []
    for number, errand in enumerate(errands):
        doers = [figure for figure in figures if figure.id in errand.doers]
        for figure in doers:
            way = way_to(figure, errand.spaces)
            if way.length < FAR:
                turns = way.length / (2 * speed_of(game, figure)) + figure.defeated
                appeal = errand.worth / (1 + turns)
                offers.append((appeal * (1 + 1 / len(doers)), -number, figure.id, way))
    offers.sort(key=lambda offer: offer[:3], reverse=True)
    assigned: dict[int, Assignment] = {}
    taken = set()
    for _, number, doer, way in offers:
        if doer not in assigned and number not in taken:
            assigned[doer] = Assignment(errands[-number], way, leads=True)
            taken.add(number)
    for _, number, doer, way in offers:
        assigned.setdefault(doer, Assignment(errands[-number], way, leads=False))
    return assigned
