"""The small drawings that a map picture is pasted from.

Each is drawn large, shrunk for smooth edges, reduced to one fixed palette and cached: a palette
picture encodes in a third of the time of a full-color one. Colors are adapted from Okabe and
Ito's palette for color-blind readers, and nothing relies on color alone.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.board.model import Terrain, TokenKind
from rules.cards.values import Kind
from rules.state import MONSTERS

Color = tuple[int, int, int]
WHITE, INK, VOID, GRAY = (255, 255, 255), (20, 20, 24), (43, 45, 49), (150, 150, 150)
FLOOR, SEAM, STONE = (232, 224, 206), (196, 186, 164), (96, 92, 88)
BLUE, SKY, GREEN, YELLOW = (0, 100, 170), (140, 200, 238), (0, 138, 100), (245, 220, 60)
ORANGE, RED, PURPLE, BROWN = (230, 159, 0), (200, 76, 0), (120, 50, 130), (130, 80, 30)
MAROON, MINT, MUD = (96, 20, 10), (186, 226, 200), (176, 170, 110)

_BLENDS = [
    *((WHITE, other) for other in (INK, BLUE, RED, MAROON, PURPLE, VOID, GREEN, STONE)),
    *((INK, other) for other in (YELLOW, FLOOR, ORANGE, BLUE, RED, MUD)),
    *((FLOOR, SEAM), (SKY, BLUE), (ORANGE, RED), (MINT, GREEN), (VOID, YELLOW), (BROWN, GRAY)),
]
PALETTE = [
    round(one + (two - one) * step / 5)
    for pair in _BLENDS
    for step in range(6)
    for one, two in zip(*pair, strict=True)
]
_SCALE = 3
_FILLS = {
    Terrain.ENTRANCE: MINT,
    Terrain.WATER: SKY,
    Terrain.LAVA: ORANGE,
    Terrain.SLUDGE: MUD,
    Terrain.OBSTACLE: STONE,
}


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, onto: Image.Image, x: int, y: int) -> None:
        onto.paste(self.image, (x, y), self.mask)


def canvas(size: tuple[int, int], color: Color) -> Image.Image:
    image = Image.new("P", size, index(color))
    image.putpalette(PALETTE)
    return image


@cache
def index(color: Color) -> int:
    return next(i // 3 for i in range(0, len(PALETTE), 3) if tuple(PALETTE[i : i + 3]) == color)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _write(
    pen: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: float, color: Color
) -> None:
    font = _font(round(size))
    pen.text(at, text, color, font, "mm", stroke_width=round(size / 64), stroke_fill=color)


def _sprite(width: int, height: int, paint: Callable[[ImageDraw.ImageDraw], None]) -> Sprite:
    large = Image.new("RGBA", (width * _SCALE, height * _SCALE))
    paint(ImageDraw.Draw(large))
    small = large.reduce(_SCALE)
    image = small.convert("RGB").quantize(palette=canvas((1, 1), INK), dither=Image.Dither.NONE)
    return Sprite(image, small.getchannel("A").convert("1", dither=Image.Dither.NONE))


@lru_cache(maxsize=512)
def label(text: str, size: int, color: Color = WHITE, ground: Color = VOID, pad: int = 0) -> Sprite:
    width = math.ceil(_font(size * _SCALE).getlength(text) / _SCALE) + 2 + 2 * pad
    height = round(size * 1.25) + pad

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.rounded_rectangle((0, 0, width * _SCALE, height * _SCALE), size * _SCALE // 4, ground)
        _write(pen, (width * _SCALE / 2, height * _SCALE / 2), text, size * _SCALE, color)

    return _sprite(width, height, paint)


@lru_cache(maxsize=64)
def ground(terrain: Terrain, cell: int) -> Sprite:
    s, line = cell * _SCALE, max(_SCALE, cell // 7)

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.rectangle((0, 0, s, s), _FILLS.get(terrain, FLOOR), SEAM, _SCALE)
        rows = (0.27, 0.5, 0.73)
        if terrain is Terrain.WATER:
            for y in rows:
                wave = [(s * x / 20, s * (y + math.sin(x) / 22)) for x in range(3, 18)]
                pen.line(wave, BLUE, line, "curve")
        elif terrain is Terrain.LAVA:
            for y in rows:
                pen.line([(s * x / 8, s * (y + x % 2 / 8 - 0.06)) for x in range(1, 8)], RED, line)
        elif terrain is Terrain.SLUDGE:
            for x, y in ((0.25, 0.25), (0.72, 0.3), (0.3, 0.72), (0.75, 0.75)):
                pen.circle((s * x, s * y), s / 11, None, BROWN, line)
        elif terrain is Terrain.PIT:
            pen.rounded_rectangle((s * 0.1, s * 0.1, s * 0.9, s * 0.9), s / 3, INK, STONE, line * 2)
        elif terrain is Terrain.OBSTACLE:
            pen.line((0, 0, s, s), INK, line * 2)
            pen.line((0, s, s, 0), INK, line * 2)
        elif terrain is Terrain.ENTRANCE:
            pen.rectangle((s * 0.12, s * 0.12, s * 0.88, s * 0.88), None, GREEN, line)

    return _sprite(cell, cell, paint)


@lru_cache(maxsize=32)
def reach(cell: int, hurts: bool, fatigue: int = 0) -> Sprite:
    """A dot where the figure can stop, or its price in fatigue; a cross if the way does damage."""
    s = cell * _SCALE
    middle = s / 2, s / 2

    def paint(pen: ImageDraw.ImageDraw) -> None:
        if hurts:
            pen.circle(middle, s * (0.3 if fatigue else 0.22), RED, WHITE, 6)
            _write(pen, middle, f"{fatigue}x" if fatigue else "x", s * 0.38, WHITE)
        elif fatigue:
            pen.circle(middle, s * 0.26, SKY, BLUE, 4)
            _write(pen, middle, str(fatigue), s * 0.44, INK)
        else:
            pen.circle(middle, s * 0.17, GREEN, WHITE, 6)

    return _sprite(cell, cell, paint)


@lru_cache(maxsize=32)
def token(kind: TokenKind, cell: int) -> Sprite:
    s, search = cell * _SCALE, kind is TokenKind.SEARCH

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.regular_polygon((s / 2, s / 2, s * 0.4), 8 if search else 4, 0 if search else 45, INK)
        fill = WHITE if search else PURPLE
        pen.regular_polygon((s / 2, s / 2, s * 0.35), 8 if search else 4, 0 if search else 45, fill)
        _write(pen, (s / 2, s / 2), "?" if search else "!", s * 0.5, INK if search else WHITE)

    return _sprite(cell, cell, paint)


@lru_cache(maxsize=512)
def figure(
    kind: Kind, name: str, health: str, down: bool, size: tuple[int, int], cell: int
) -> Sprite:
    """Heroes are round, the ally is a hexagon and monsters are square; masters are double-edged."""
    w, h, s = size[0] * cell * _SCALE, size[1] * cell * _SCALE, cell * _SCALE
    edge = s // 24
    box = (edge, edge, w - edge, h - edge)
    fill, ink = {
        Kind.HERO: (BLUE, WHITE),
        Kind.ALLY: (YELLOW, INK),
        Kind.MINION: (RED, WHITE),
        Kind.MASTER: (MAROON, WHITE),
        Kind.LIEUTENANT: (PURPLE, WHITE),
    }.get(kind, (WHITE, INK))
    if down:
        fill, ink = STONE, WHITE

    def paint(pen: ImageDraw.ImageDraw) -> None:
        if kind is Kind.ALLY:
            pen.regular_polygon((w / 2, h / 2, s * 0.54), 6, 0, fill, INK, edge)
        elif kind in MONSTERS:
            pen.rounded_rectangle(box, s // 10, fill, INK, edge)
            if kind is not Kind.MINION:
                pen.rounded_rectangle(
                    (2 * edge, 2 * edge, w - 2 * edge, h - 2 * edge),
                    s // 14,
                    None,
                    WHITE,
                    edge * 2 // 3,
                )
        else:
            pen.ellipse(box, fill, INK, edge)
        grow = 1.5 if min(size) > 1 else 1
        lift = 0.16 * s * grow if health else 0
        _write(pen, (w / 2, h / 2 - lift), name, s * grow * min(0.42, 1.2 / len(name)), ink)
        _write(pen, (w / 2, h / 2 + 0.19 * s * grow), health, s * grow * _health_size(health), ink)

    return _sprite(size[0] * cell, size[1] * cell, paint)


def _health_size(health: str) -> float:
    """As a share of the space's width: 14/14 must fit where 4/4 does."""
    if len(health) < 4:
        return 0.33
    return 0.3 if len(health) == 4 else 0.26


@lru_cache(maxsize=32)
def ally_card(name: str, face_up: bool, height: int) -> Sprite:
    w, h = height * 3 // 4 * _SCALE, height * _SCALE

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.rounded_rectangle((0, 0, w - 1, h - 1), w // 8, YELLOW if face_up else STONE, WHITE, 6)
        if face_up:
            _write(pen, (w / 2, h / 2), name, w * 0.42, INK)
        else:
            for scale in (0.34, 0.2):
                pen.regular_polygon((w / 2, h / 2, w * scale), 4, 45, None, GRAY, 6)

    return _sprite(w // _SCALE, height, paint)
