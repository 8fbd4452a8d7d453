"""The groups that the overlord chooses (OL-9), and bringing a whole group to its area."""

from collections.abc import Sequence

from rules.board import named_places
from rules.board.grid import Grid
from rules.board.model import Footprint, Space, Terrain, span
from rules.cards.values import Kind
from rules.context import Context
from rules.figures import positions, roster
from rules.movement import teleport
from rules.state import Figure, Game
from rules.text import names


def traits(game: Game) -> list[str]:
    return sorted({trait for card in game.cards.monster.values() for trait in card.traits})


def fitting(game: Game, wanted: Sequence[str]) -> list[str]:
    """Those with one of the traits, or with none wanted all, that the encounter has not used."""
    used = {figure.card for figure in game.figures}
    used.update(game.require_quest().open_groups.values())
    folded = set(map(names.fold, wanted))
    return [
        name
        for name, card in sorted(game.cards.monster.items())
        if name not in used and (not folded or folded.intersection(map(names.fold, card.traits)))
    ]


def to_choose_from(game: Game) -> list[str]:
    """For the next open group. If its traits leave none, any will do, so that play can start."""
    unchosen = game.require_quest().unchosen
    return (fitting(game, unchosen[0].traits) or fitting(game, ())) if unchosen else []


def strength(game: Game, card: str) -> str:
    """`1 master and 2 minions`, for this party."""
    limits = {kind: roster.group_limit(game, card, kind) for kind in (Kind.MASTER, Kind.MINION)}
    return names.listed(names.counted(limit, kind) for kind, limit in limits.items() if limit)


def card_called(game: Game, called: str) -> str:
    """Empty until the overlord has chosen."""
    chosen = game.require_quest().open_groups.items()
    same = (card for name, card in chosen if names.identity(name) == names.identity(called))
    return next(same, "")


def arrive(ctx: Context, card: str, area: str) -> None:
    """A group at the party's size, or a lieutenant. With no such area, it waits to be placed."""
    game = ctx.game
    kinds = (Kind.MASTER, Kind.MINION) if card in game.cards.monster else (Kind.LIEUTENANT,)
    figures = [
        roster.add_monster(game, kind, card, card)
        for kind in kinds
        for _ in range(roster.room_in_group(game, card, kind))
    ]
    if not figures:
        return
    grid = positions.grid(game)
    if grid and (spaces := named_places.from_the_middle(grid.board, area)):
        ctx.quest.arrivals[figures[0].group] = spaces[0]
        for figure in figures:
            figure.spaces = _best_place(game, grid, figure, spaces)
    shown = (f"{f.name} at {span(f.spaces)}" if f.spaces else f.name for f in figures)
    ctx.say(f"Now in play: {names.listed(shown)}.")


def _best_place(game: Game, grid: Grid, figure: Figure, area: list[Space]) -> Footprint:
    """Out of harm, as far inside the area as it fits, and near its middle."""

    def rank(place: Footprint) -> tuple[bool, int, int]:
        harmful = grid.wholly(place, Terrain.LAVA) or grid.wholly(place, Terrain.PIT)
        inside = [area.index(space) for space in place if space in area]
        return harmful, -len(inside), sum(inside)

    return min(teleport.options(game, figure, tuple(area), 0), key=rank, default=())
