"""The menu of spaces that a figure can move to, the most useful first."""

from collections import defaultdict
from collections.abc import Callable

from rules.board import named_places
from rules.board.model import Space
from rules.board.pathfinding import Route
from rules.errors import Choice
from rules.figures import positions
from rules.movement import doors
from rules.movement.walking import LegalMove
from rules.state import Figure, Game
from rules.text import names


def listed(
    game: Game,
    figure: Figure,
    ways: dict[Space, LegalMove],
    unit: str = "movement point",
    warn: Callable[[Route], str] = lambda route: "",
) -> list[tuple[LegalMove, Choice]]:
    """The moves with a menu choice for each, best first.

    Safe spaces come first, then those next to something to act on, then those that cost the least
    fatigue. Ties go by column and row.
    """
    useful, friends = _surroundings(game, figure)

    def rank(space: Space) -> tuple[bool, bool, int, Space]:
        way = ways[space]
        return way.route.damage > 0, not useful[space], way.fatigue, space

    return [
        (ways[space], _choice(ways[space], useful[space] + friends[space], unit, warn))
        for space in sorted(ways, key=rank)
    ]


def _surroundings(
    game: Game, figure: Figure
) -> tuple[dict[Space, list[str]], dict[Space, list[str]]]:
    """For each space: what could be acted on from it, and which friends stand next to it."""
    assert game.board
    useful: dict[Space, list[str]] = defaultdict(list)
    friends: dict[Space, list[str]] = defaultdict(list)
    for other in game.figures:
        if other is not figure and other.spaces:
            beside = useful if other.opposes(figure) or other.defeated else friends
            for space, steps in positions.distances(game, other.spaces, 1).items():
                if steps:
                    beside[space].append(other.name)
    for token in game.board.lying:
        for space in positions.distances(game, (token.at,), 1):
            useful[space].append(f"the {named_places.label(token)}")
    for door in doors.on_map(game):
        for space in doors.beside(game, door):
            useful[space].append(f"the {door.kind}")
    return useful, friends


def _choice(way: LegalMove, beside: list[str], unit: str, warn: Callable[[Route], str]) -> Choice:
    route, space = way.route, str(way.route.end)
    label = f"{space} ({way.fatigue} fatigue)" if way.fatigue else space
    parts = [names.counted(route.cost, unit)]
    if route.damage:
        parts.append(f"{route.damage} damage")
    if warning := warn(route):
        parts.append(warning)
    if beside:
        parts.append(f"next to {', '.join(dict.fromkeys(beside))}")
    return Choice(label, space, " · ".join(parts))
