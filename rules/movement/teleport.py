"""Finds where a card can place a figure without walking it there."""

from itertools import islice

from rules.board.bitboards import points
from rules.board.grid import UNREACHABLE, crow_flies
from rules.board.model import Footprint, Terrain, span
from rules.context import Context
from rules.errors import Choice
from rules.figures import positions
from rules.state import Figure, Game

STAY = Choice("Stay", "stay")
_HARMFUL = (Terrain.LAVA, Terrain.PIT)


def options(game: Game, figure: Figure, origin: Footprint, within: int) -> list[Footprint]:
    """Every empty place within `within` spaces of `origin`, or the nearest ones if none is."""
    grid = positions.grid(game)
    assert grid
    shape, taken = game.sheet(figure).shape, positions.occupied(game.figures, figure)
    found: dict[Footprint, None] = {}
    for steps, ring in enumerate(grid.rings(origin)):
        if found and steps > within:
            break
        for space in ring:
            found |= dict.fromkeys(grid.footprints(space, shape, taken))
    return sorted(found)


def closest(game: Game, places: list[Footprint], to: Footprint) -> list[Footprint]:
    """The places that are nearest to `to`."""
    grid = positions.grid(game)
    if not (grid and to and places):
        return places
    away = grid.distances(to, among=points(space for place in places for space in place))
    steps = {
        place: (min(away.get(space, UNREACHABLE) for space in place), crow_flies(to, place))
        for place in places
    }
    fewest = min(steps.values())
    return [place for place in places if steps[place] == fewest]


def most_inside(
    game: Game, places: list[Footprint], origin: Footprint, within: int
) -> list[Footprint]:
    """The places that keep the most of a large figure within `within` spaces of `origin`."""
    grid = positions.grid(game)
    assert grid
    near = {space for ring in islice(grid.rings(origin), within + 1) for space in ring}
    most = max((len(near.intersection(place)) for place in places), default=0)
    return [place for place in places if len(near.intersection(place)) == most]


def choose(
    ctx: Context, figure: Figure, places: list[Footprint], card: str, optional: bool = False
) -> Footprint:
    """Ask which place the figure goes to. Empty if there is none, or the players decline."""
    grid = positions.grid(ctx.game)
    if not (grid and places):
        return ()
    choices: dict[Footprint, Choice] = {(): STAY} if optional else {}
    for place in places:
        harm = next((t.name.capitalize() for t in _HARMFUL if grid.wholly(place, t)), "")
        choices[place] = Choice(span(place), span(place), harm)
    prompt = f"{card}: where does {figure.name} go?"
    return list(choices)[ctx.ask(f"at{figure.id}", prompt, list(choices.values()))]


def swapped(game: Game, one: Figure, other: Figure) -> tuple[Footprint, Footprint] | None:
    """Where each would stand on the other's space, if there is room for both."""
    grid = positions.grid(game, one, other)
    if grid is None:
        return one.spaces, other.spaces
    taken = positions.occupied(game.figures, one, other)
    for there in other.spaces:
        for first in grid.footprints(there, game.sheet(one).shape, taken):
            for here in one.spaces:
                for second in grid.footprints(here, game.sheet(other).shape, taken | set(first)):
                    return first, second
    return None
