"""The small, cached drawings that a map picture is pasted from."""

import math
from functools import lru_cache

from PIL import ImageDraw

from cogs.ui.map.palette import (
    BLUE,
    BROWN,
    FLOOR,
    GRASS,
    GRAY,
    GREEN,
    INK,
    MAROON,
    MINT,
    MOSS,
    MUD,
    ORANGE,
    PURPLE,
    RED,
    SCALE,
    SEAM,
    SKY,
    STONE,
    WHITE,
    YELLOW,
    Color,
    Sprite,
    sprite,
    write,
)
from rules.board.model import (
    Terrain,
    Token,
    TokenKind,
)
from rules.cards.values import Kind
from rules.state import MONSTERS

_FILLS = {
    Terrain.ENTRANCE: MINT,
    Terrain.WATER: SKY,
    Terrain.LAVA: ORANGE,
    Terrain.SLUDGE: MUD,
    Terrain.OBSTACLE: STONE,
}
_TOKEN_COLORS = {
    "red": RED,
    "green": GREEN,
    "blue": BLUE,
    "white": WHITE,
    "purple": PURPLE,
    "yellow": YELLOW,
}


@lru_cache(maxsize=64)
def ground(terrain: Terrain, cell: int, outdoors: bool = False) -> Sprite:
    s, line = cell * SCALE, max(SCALE, cell // 7)

    def paint(pen: ImageDraw.ImageDraw) -> None:
        floor, seam = (GRASS, MOSS) if outdoors else (FLOOR, SEAM)
        pen.rectangle((0, 0, s, s), _FILLS.get(terrain, floor), seam, SCALE)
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
        elif outdoors:
            for tip in (0.12, 0.22, 0.32):
                pen.line((s * 0.22, s * 0.88, s * tip, s * 0.7), MOSS, line)

    return sprite(cell, cell, paint)


@lru_cache(maxsize=32)
def reach(cell: int, hurts: bool, fatigue: int = 0) -> Sprite:
    """A dot where the figure can stop, or its price in fatigue; a cross if the way does damage."""
    s = cell * SCALE
    middle = s / 2, s / 2

    def paint(pen: ImageDraw.ImageDraw) -> None:
        if hurts:
            pen.circle(middle, s * (0.3 if fatigue else 0.22), RED, WHITE, 6)
            write(pen, middle, f"{fatigue}x" if fatigue else "x", s * 0.38, WHITE)
        elif fatigue:
            pen.circle(middle, s * 0.26, SKY, BLUE, 4)
            write(pen, middle, str(fatigue), s * 0.44, INK)
        else:
            pen.circle(middle, s * 0.17, GREEN, WHITE, 6)

    return sprite(cell, cell, paint)


def token(piece: Token, cell: int) -> Sprite:
    """Draw a token.

    A colored one shows its color's initial, and face-down objectives look alike.
    """
    if piece.kind is TokenKind.SEARCH:
        return _token(8, WHITE, "?", cell)
    if piece.face_down:
        return _token(4, GRAY, "?", cell)
    if piece.color:
        return _token(4, _TOKEN_COLORS[piece.color], piece.color[0].upper(), cell)
    return _token(4, PURPLE, "!", cell)


@lru_cache(maxsize=64)
def _token(sides: int, fill: Color, sign: str, cell: int) -> Sprite:
    s = cell * SCALE
    turn, radius = (45, s * 0.5) if sides == 4 else (0, s * 0.4)

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.regular_polygon((s / 2, s / 2, radius), sides, turn, INK)
        pen.regular_polygon((s / 2, s / 2, radius * 0.87), sides, turn, fill)
        write(pen, (s / 2, s / 2), sign, s * 0.5, INK if fill in (WHITE, YELLOW, GRAY) else WHITE)

    return sprite(cell, cell, paint)


@lru_cache(maxsize=16)
def pouch(width: int) -> Sprite:
    """Draw the disc behind a carried token, which tells it from one lying under the figure."""
    s = width * SCALE
    return sprite(width, width, lambda pen: pen.ellipse((0, 0, s - 1, s - 1), WHITE, INK, s // 16))


@lru_cache(maxsize=512)
def figure(
    kind: Kind, name: str, health: str, down: bool, size: tuple[int, int], cell: int, far: bool
) -> Sprite:
    """Draw a figure.

    Heroes are round, the ally is a hexagon and monsters are square. Masters and lieutenants have a
    double edge.
    """
    w, h, s = size[0] * cell * SCALE, size[1] * cell * SCALE, cell * SCALE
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
        if far and len(name) <= 3:
            # The name reads at a glance, and the health once zoomed.
            write(pen, (w / 2, h / 2 - 0.1 * s * grow), name, s * grow * _far_size(name), ink)
            write(pen, (w / 2, h / 2 + 0.28 * s * grow), health, s * grow * 0.22, ink)
            return
        lift = 0.16 * s * grow if health else 0
        write(pen, (w / 2, h / 2 - lift), name, s * grow * min(0.42, 1.2 / len(name)), ink)
        write(pen, (w / 2, h / 2 + 0.19 * s * grow), health, s * grow * _health_size(health), ink)

    return sprite(size[0] * cell, size[1] * cell, paint)


def _far_size(name: str) -> float:
    """The largest font size that fits a short label, as a share of the space's width."""
    if len(name) < 3:
        return 0.62
    return 0.42 if set(name) & set("MWmw") else 0.47


def _health_size(health: str) -> float:
    """The font size for Health, as a share of the space's width. Longer text gets a smaller one."""
    if len(health) < 4:
        return 0.33
    return 0.3 if len(health) == 4 else 0.26


@lru_cache(maxsize=32)
def ally_card(name: str, face_up: bool, height: int) -> Sprite:
    w, h = height * 3 // 4 * SCALE, height * SCALE

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.rounded_rectangle((0, 0, w - 1, h - 1), w // 8, YELLOW if face_up else STONE, WHITE, 6)
        if face_up:
            write(pen, (w / 2, h / 2), name, w * 0.42, INK)
        else:
            for scale in (0.34, 0.2):
                pen.regular_polygon((w / 2, h / 2, w * scale), 4, 45, None, GRAY, 6)

    return sprite(w // SCALE, height, paint)


@lru_cache(maxsize=128)
def badge(text: str, width: int, ink: Color, fill: Color) -> Sprite:
    s = width * SCALE

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.ellipse((0, 0, s - 1, s - 1), fill, ink, s // 16)
        write(pen, (s / 2, s / 2), text, s * min(0.75, 1.25 / max(1, len(text))), ink)

    return sprite(width, width, paint)


@lru_cache(maxsize=16)
def cross(cell: int) -> Sprite:
    """Draw the mark for a space where a figure was defeated."""
    s = cell * SCALE

    def paint(pen: ImageDraw.ImageDraw) -> None:
        for color, inset, width in ((WHITE, 0.17, s // 4), (MAROON, 0.21, s // 7)):
            near, far = s * inset, s * (1 - inset)
            pen.line((near, near, far, far), color, width)
            pen.line((near, far, far, near), color, width)

    return sprite(cell, cell, paint)
