"""Whom the panel's picture follows, and how much of the map it shows around them."""

from collections.abc import Collection

from cogs.ui.map.frame import Frame
from rules.board.grid import crow_flies
from rules.board.model import (
    Board,
    Space,
)
from rules.movement import walking
from rules.movement.walking import LegalMove
from rules.state import Figure, Game, Phase
from rules.turns import monster_groups, turn_checks, whose_turn

NEAR = 6
"""The picture widens for figures within this many spaces, or as near as the nearest enemy."""


def acting(game: Game) -> Figure | None:
    """The figure that the picture follows: the one that is acting, or else a ready ally."""
    if game.require_quest().setting_up:
        return None
    if figure := monster_groups.picked(game) or monster_groups.up_next(game) or game.active:
        return figure
    ready = [ally for ally in game.allies if not turn_checks.obstacle(game, ally)]
    ready = [ally for ally in ready if ally.standing] or ready
    return ready[0] if len(ready) == 1 else None


def reach(game: Game, figure: Figure) -> dict[Space, LegalMove]:
    """The spaces that a figure can move to now, each with the way there."""
    quest = game.require_quest()
    if quest.winner or quest.attack or not figure.standing:
        return {}
    ways = walking.legal_moves(game, figure)
    return {space: way for space, way in ways.items() if space not in figure.spaces}


def frame_of_turn(game: Game, board: Board, needed: tuple[Space, ...]) -> Frame:
    """Frame all the `needed` spaces of a turn, and then the nearest figures that fit.

    In the first round the heroes are shown too, since their players have yet to see them.
    """
    if not needed:
        return Frame.whole(board)
    if game.require_quest().round == 1:
        needed += tuple(space for hero in game.heroes for space in hero.spaces)
    figures = [space for figure in game.figures for space in figure.spaces]
    return Frame.around(board, needed, sorted(figures, key=lambda s: crow_flies((s,), needed)))


def frame(
    game: Game,
    board: Board,
    mover: Figure | None,
    reach: dict[Space, LegalMove],
    targets: Collection[int] = (),
) -> Frame:
    """Choose the part of the map to show.

    It surrounds the acting figure and its targets, or between turns all who have yet to go.
    Set-up shows the whole map, and so does a win, since nobody goes next.
    """
    quest = game.require_quest()
    if quest.setting_up or quest.winner:
        return Frame.whole(board)
    if mover and mover.spaces and (mover is game.active or mover not in game.allies):
        followed = [mover]
    elif quest.phase is Phase.OVERLORD:
        followed = whose_turn.waiting_monsters(game) or game.heroes
    else:
        followed = [
            *whose_turn.waiting_heroes(game),
            *([mover] if mover else whose_turn.waiting_allies(game)),
        ]
    needed = [space for figure in followed for space in figure.spaces]
    if not needed:
        return Frame.whole(board)
    needed += [space for figure in game.figures if figure.id in targets for space in figure.spaces]

    def distance(space: Space) -> int:
        return max(abs(space.x - needed[0].x), abs(space.y - needed[0].y))

    free = [space for space, way in reach.items() if not way.fatigue]
    figures = [space for figure in game.figures for space in figure.spaces]
    if mover and followed == [mover]:
        foes = [
            space for figure in game.figures if figure.opposes(mover) for space in figure.spaces
        ]
        near = max(NEAR, min(map(distance, foes), default=0))
        figures = [space for space in figures if distance(space) <= near]
    wanted = [*sorted(free, key=distance), *sorted(figures, key=distance)]
    return Frame.around(board, needed, [*wanted, *sorted(reach, key=distance)])
