"""Doors and overgrowth: finding, opening and closing them (ACT-7, MOVE-13)."""

from collections.abc import Collection
from functools import lru_cache

from msgspec import structs

from rules.board.bitboards import Lattice
from rules.board.grid import SOLID, grid_of
from rules.board.model import Barrier, BarrierKind, Space, parse_spaces, span
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Refusal
from rules.state import Figure, Game

DOORS = (BarrierKind.DOOR, BarrierKind.OPEN, BarrierKind.LOCKED, BarrierKind.OVERGROWTH)


def astride(game: Game, door: Barrier) -> bool:
    """Whether a large figure stands on both sides of the door."""
    return any(a in f.spaces and b in f.spaces for a, b in door.edges for f in game.standing)


def movable(game: Game, doors: list[Barrier]) -> list[Barrier]:
    """The doors that no large figure stands across. Refuses if there are none (ACT-7)."""
    free = [door for door in doors if not astride(game, door)]
    if not free:
        raise Refusal("A large figure stands in the doorway, so the door cannot close.")
    return free


def within_reach(game: Game, figure: Figure) -> list[Barrier]:
    """The doors that the figure could open or close from where it stands."""
    near = next_to(game, figure.spaces)
    return [d for d in near if d.kind is not BarrierKind.LOCKED and not astride(game, d)]


def change(ctx: Context, door: Barrier, kind: BarrierKind | None, who: str) -> None:
    """Set a door to `kind`, or with None, open or close it. Overgrowth is removed (MOVE-13)."""
    board = ctx.game.board
    assert board
    kind = kind or (BarrierKind.DOOR if door.kind is BarrierKind.OPEN else BarrierKind.OPEN)
    changed = [] if door.kind is BarrierKind.OVERGROWTH else [Barrier(kind, door.edges)]
    barriers = (*(other for other in board.barriers if other != door), *changed)
    ctx.quest.board = structs.replace(board, barriers=barriers)
    verbs = {BarrierKind.OPEN: "opens", BarrierKind.DOOR: "closes", BarrierKind.LOCKED: "locks"}
    verb = "unlocks" if (door.kind, kind) == (BarrierKind.LOCKED, BarrierKind.DOOR) else verbs[kind]
    what = f"{verb} the door" if changed else "clears the overgrowth"
    ctx.say(f"{who} {what} at {span(door.edges[0])}.")


def use(ctx: Context, figure: Figure, door: Barrier) -> None:
    """Have the figure open or close the door, and let cards react if it opens."""
    with ctx.caused_by(figure.name):
        change(ctx, door, None, figure.name)
    if door.kind is not BarrierKind.OPEN:
        ctx.trigger(Moment.OPENS_DOOR, figure)


def use_unmapped(ctx: Context, figure: Figure) -> None:
    """Open or close a door without a map. Players are asked which only if a card cares."""
    verb = "opens or closes"
    if ctx.table.any_power_answers(Moment.OPENS_DOOR):
        prompt = f"Does {figure.name} open the door, or close it?"
        verb = ("opens", "closes")[ctx.pick("dr", prompt, ("Open", "Close"))]
    ctx.say(f"{figure.name} {verb} an adjacent door.")
    ctx.did(figure, f"{verb} a door")
    if verb == "opens":
        ctx.trigger(Moment.OPENS_DOOR, figure)


def at(game: Game, typed: str) -> list[Barrier]:
    """The doors that touch all the typed spaces. Refuses if there are none."""
    first, *others = parse_spaces(typed)
    by_space = _by_space(grid_of(game.board).lattice) if game.board else {}
    found = [d for d in by_space.get(first, ()) if all(d in by_space.get(s, ()) for s in others)]
    if not found:
        raise Refusal(
            f"There is no door or overgrowth at {typed.upper()}. Name a space beside one."
        )
    return found


@lru_cache(maxsize=16)
def _by_space(board: Lattice) -> dict[Space, list[Barrier]]:
    found: dict[Space, list[Barrier]] = {}
    for door in _around(board):
        for space in {space for edge in door.edges for space in edge}:
            found.setdefault(space, []).append(door)
    return found


def pick(ctx: Context, doors: list[Barrier]) -> Barrier:
    return doors[ctx.pick("dr", "Which one?", [f"The {door}" for door in doors])]


def on_map(game: Game) -> list[Barrier]:
    return [door for door in game.board.barriers if door.kind in DOORS] if game.board else []


def next_to(game: Game, spaces: Collection[Space]) -> list[Barrier]:
    """The doors that are next to any of these spaces, in the map's order."""
    around = _around(grid_of(game.board).lattice) if game.board else {}
    wanted = set(spaces)
    return [door for door, near in around.items() if not near.isdisjoint(wanted)]


def beside(game: Game, door: Barrier) -> frozenset[Space]:
    """The spaces that share an edge or a corner with the door, with no wall between."""
    assert game.board
    return _around(grid_of(game.board).lattice)[door]


@lru_cache(maxsize=16)
def _around(board: Lattice) -> dict[Barrier, frozenset[Space]]:
    """The spaces next to each door. It is cached, since they change only with the map."""
    return {door: _beside(board, door) for door in board.barriers if door.kind in DOORS}


def _beside(board: Lattice, door: Barrier) -> frozenset[Space]:
    found = set()
    for a, b in door.edges:
        dx, dy = (0, 1) if a.y == b.y else (1, 0)
        for side in (a, b):
            along = (side.step(dx, dy), side.step(-dx, -dy))
            found.add(side)
            found.update(s for s in along if board.joined(s, side, SOLID))
    return frozenset(found)


def touches(game: Game, figure: Figure, door: Barrier) -> bool:
    """Whether the figure is next to the door."""
    return not beside(game, door).isdisjoint(figure.spaces)
