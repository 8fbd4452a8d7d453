"""The key under the picture."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.ui.map import alt_text, barrier_sprites, sprites, token_sprites
from cogs.ui.map.frame import RIM
from cogs.ui.map.palette import (
    INK,
    VOID,
    WHITE,
    YELLOW,
    Color,
    canvas,
    draw_label,
    legible,
)
from cogs.ui.map.trails import Happenings
from rules.board import tiles
from rules.board.model import (
    BarrierKind,
    Board,
    Space,
    Terrain,
    Token,
)
from rules.movement.walking import LegalMove
from rules.state import Figure, Game

MOST_NOTES = 6
"""The most legend notes of one sort, such as tokens under figures."""
_TEXT = 21
_WIDTH = 580
"""Up to this width the text has its usual size. In a wider picture it grows in proportion."""


class Ground(NamedTuple):
    terrain: Terrain
    outdoors: bool = False


class Reach(NamedTuple):
    hurts: bool
    fatigue: int


class LegendCard(NamedTuple):
    """The ally's card, as a symbol in the legend."""

    label: str
    face_up: bool


class Mark(Enum):
    START = auto()
    FALLEN = auto()


Symbol = Mark | Ground | Reach | LegendCard | Token | BarrierKind
Entry = tuple[Symbol | None, str]


def of_reach(mover: Figure | None, reach: dict[Space, LegalMove]) -> Iterator[Entry]:
    if mover and any(not way.fatigue for way in reach.values()):
        yield Reach(False, 0), f"{mover.label} can reach"
    if any(way.fatigue for way in reach.values()):
        yield Reach(False, 1), "fatigue"
    if any(way.route.damage for way in reach.values()):
        yield Reach(True, 0), "damage"


def of_happenings(happenings: Happenings) -> Iterator[Entry]:
    if happenings.trails:
        yield Mark.START, "moved from"
    if happenings.fallen:
        yield Mark.FALLEN, "defeated"


def of_ally(game: Game) -> Iterator[Entry]:
    for ally in game.allies:
        state = "face down" if ally.acted else "face up"
        if ally.defeated:
            state = "defeated"
        name, health = legible(ally.name) or ally.label, game.show(ally).split()[-1]
        yield LegendCard(ally.label, state == "face up"), f"{name} {health}: {state}"


def of_board(board: Board) -> Iterator[Entry]:
    if any(
        placement.tile.endswith("A") or tiles.catalog()[placement.tile].outdoors
        for placement in board.tiles
    ):
        yield Ground(Terrain.FLOOR, outdoors=True), "outdoors"
    used = set("".join(board.rows)) - {Terrain.WALL, Terrain.FLOOR}
    yield from ((Ground(terrain), terrain.name.lower()) for terrain in Terrain if terrain in used)
    # A name is written beside its token, so that the key needs one entry for each look.
    looks = (Token(t.kind, Space(0, 0), t.color, face_down=t.face_down) for t in board.tokens)
    for name, token in {alt_text.token_name(token): token for token in looks}.items():
        yield token, name
    barriers = {barrier.kind for barrier in board.barriers}
    yield from ((kind, kind) for kind in BarrierKind if kind in barriers)


@lru_cache(maxsize=4)
def paint(entries: tuple[Entry, ...], width: int) -> Image.Image:
    size = _TEXT * max(width, _WIDTH) // _WIDTH
    icon, line = size * 9 // 8, size * 3 // 2
    placed = []
    x, row = RIM, 0
    for symbol, text in entries:
        writing = _writing(text, size, YELLOW if isinstance(symbol, LegendCard) else WHITE)
        indent = icon + size // 4 if symbol else 0
        if x > RIM and x + indent + writing.width > width - RIM:
            x, row = RIM, row + 1
        placed.append((symbol, writing, x, x + indent, row * line + line // 2))
        x += indent + writing.width + size * 2 // 3
    image = canvas((width, (row + 1) * line + RIM // 2 if entries else 0), VOID)
    for symbol, writing, left, start, y in placed:
        if symbol:
            _symbol(image, symbol, left + icon // 2, y, icon)
        image.paste(writing, (start, y - writing.height // 2))
    return image


# Few are kept, because each takes up to 30 KB and every game brings new ones.
@lru_cache(maxsize=128)
def _writing(text: str, size: int, color: Color) -> Image.Image:
    """Draw an entry's text on the key's background, so that it needs no mask."""
    label = draw_label(text, size, color)
    image = canvas(label.image.size, VOID)
    label.paste(image, 0, 0)
    return image


def _symbol(image: Image.Image, symbol: Symbol, x: int, y: int, icon: int) -> None:
    match symbol:
        case Mark.START:
            sprites.badge("", icon, INK, WHITE).center(image, x, y)
        case Mark.FALLEN:
            sprites.cross(icon * 5 // 4).center(image, x, y)
        case Ground(terrain, outdoors):
            sprites.ground(terrain, icon, outdoors).center(image, x, y)
        case Reach(hurts, fatigue):
            sprites.reach(2 * icon, hurts, fatigue).center(image, x, y)
        case LegendCard(name, face_up):
            sprites.ally_card(name, face_up, icon * 4 // 3).center(image, x, y)
        case Token():
            token_sprites.token(symbol, icon * 5 // 4).center(image, x, y)
        case BarrierKind():
            sprites.ground(Terrain.FLOOR, icon).center(image, x, y)
            barrier_sprites.barrier(symbol, icon).center(image, x, y)
