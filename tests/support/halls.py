"""Crowded maps on which nobody has a target, so that every line of sight must be ruled out."""

from rules.board.model import MAX_BARRIERS, MAX_SIDE, Barrier, BarrierKind, Board, Space, rectangle
from rules.cards.schema.sheet import Stats
from rules.moves.manual.figures import AddFigure
from tests.support.game import Play


def hall(width=25, height=20, monsters=15, shape=(1, 1), barriers=3) -> Play:
    """The party is along the top, and the monsters at the bottom, behind a wall with one gap."""
    play = Play("Raythen", heroes=4)
    across, down = shape
    stats = Stats(health=9, speed=4, size=f"{across}x{down}")
    for name in ("Orc", "Troll", "Wight", "Giant", "Imp"):
        play.do(AddFigure(name, "monster", monsters // 5, stats))
    in_a_row = (width - 2) // across
    for index, monster in enumerate(play.game.monsters):
        row, column = divmod(index, in_a_row)
        corner = Space(column * across, height - (row + 1) * down)
        monster.spaces = rectangle(corner, corner.step(across - 1, down - 1))
    for index, figure in enumerate((*play.game.heroes, play.ally)):
        figure.spaces = (Space(index * width // 6, 0),)
    rows = ["." * width] * height
    rows[min(monster.spaces[0].y for monster in play.game.monsters) - 1] = "#" * (width - 1) + "."
    play.game.quest.board = Board("Hall", tuple(rows), _open_doors(width, barriers))
    return play


def largest_hall() -> Play:
    return hall(MAX_SIDE, MAX_SIDE, monsters=45, shape=(2, 3), barriers=MAX_BARRIERS)


def _open_doors(width, count):
    """They stop no line early."""
    spaces = (Space(index % width, 2 + index // width) for index in range(count))
    return tuple(Barrier(BarrierKind.OPEN, ((space, space.step(0, 1)),)) for space in spaces)
