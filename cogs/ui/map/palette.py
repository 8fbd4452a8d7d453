"""The one palette of every map picture, and the means to draw in it.

A palette picture encodes in a third of the time of a full-color one. Colors are adapted from Okabe
and Ito's palette for color-blind readers, and nothing relies on color alone.
"""

import io
import math
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Color = tuple[int, int, int]
WHITE, INK, VOID, GRAY = (255, 255, 255), (20, 20, 24), (43, 45, 49), (150, 150, 150)
FLOOR, SEAM, STONE = (232, 224, 206), (196, 186, 164), (96, 92, 88)
BLUE, SKY, GREEN, YELLOW = (0, 100, 170), (140, 200, 238), (0, 138, 100), (245, 220, 60)
ORANGE, RED, PURPLE, BROWN = (230, 159, 0), (200, 76, 0), (120, 50, 130), (130, 80, 30)
MAROON, MINT, MUD = (96, 20, 10), (186, 226, 200), (176, 170, 110)
GRASS, MOSS, SHADE = (200, 220, 160), (150, 178, 112), (62, 65, 71)
CLAY, WOOD, CRIMSON = (240, 146, 100), (208, 152, 82), (184, 16, 32)

_BLENDS = [
    *((WHITE, other) for other in (INK, BLUE, RED, MAROON, PURPLE, VOID, GREEN, STONE, CRIMSON)),
    *((INK, other) for other in (YELLOW, FLOOR, ORANGE, BLUE, RED, MUD)),
    *((FLOOR, SEAM), (SKY, BLUE), (ORANGE, RED), (MINT, GREEN), (VOID, YELLOW), (BROWN, GRAY)),
    *((GRASS, MOSS), (FLOOR, BROWN), (VOID, SHADE), (INK, GRAY)),
    *((INK, CLAY), (INK, WOOD), (INK, SKY), (PURPLE, YELLOW), (MAROON, YELLOW)),
]
PALETTE = bytes(
    round(one + (two - one) * step / 5)
    for pair in _BLENDS
    for step in range(6)
    for one, two in zip(*pair, strict=True)
)
"""Bytes, which all images share. Pillow would copy a list into every sprite."""
SCALE = 3
# In small blocks of one size, a new image reuses the memory of an old one of any shape.
Image.core.set_block_size(64 * 1024)  # type: ignore[attr-defined]


class Picture(NamedTuple):
    png: bytes
    alt: str


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, onto: Image.Image, x: int, y: int) -> None:
        onto.paste(self.image, (x, y), self.mask)

    def part(self, box: tuple[int, int, int, int]) -> "Sprite":
        return Sprite(self.image.crop(box), self.mask.crop(box))

    def center(self, onto: Image.Image, x: int, y: int) -> None:
        self.paste(onto, x - self.image.width // 2, y - self.image.height // 2)


def canvas(size: tuple[int, int], color: Color) -> Image.Image:
    image = Image.new("P", size, index(color))
    image.putpalette(PALETTE)
    return image


@cache
def index(color: Color) -> int:
    """The position of a color in the palette."""
    return next(i // 3 for i in range(0, len(PALETTE), 3) if tuple(PALETTE[i : i + 3]) == color)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def write(
    pen: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: float, color: Color
) -> None:
    font = _font(round(size))
    pen.text(at, text, color, font, "mm", stroke_width=round(size / 64), stroke_fill=color)


def text_width(text: str, size: float) -> float:
    return _font(round(size)).getlength(text)


def sprite(width: int, height: int, paint: Callable[[ImageDraw.ImageDraw], None]) -> Sprite:
    """Make a sprite by painting it large and shrinking it, which smooths its edges."""
    large = Image.new("RGBA", (width * SCALE, height * SCALE))
    paint(ImageDraw.Draw(large))
    small = large.reduce(SCALE)
    image = small.convert("RGB").quantize(palette=canvas((1, 1), INK), dither=Image.Dither.NONE)
    return Sprite(image, small.getchannel("A").convert("1", dither=Image.Dither.NONE))


def draw_label(
    text: str, size: int, color: Color = WHITE, ground: Color = VOID, pad: int = 0
) -> Sprite:
    width = math.ceil(text_width(text, size * SCALE) / SCALE) + 2 + 2 * pad
    height = round(size * 1.25) + pad

    def paint(pen: ImageDraw.ImageDraw) -> None:
        pen.rounded_rectangle((0, 0, width * SCALE, height * SCALE), size * SCALE // 4, ground)
        write(pen, (width * SCALE / 2, height * SCALE / 2), text, size * SCALE, color)

    return sprite(width, height, paint)


label = lru_cache(maxsize=256)(draw_label)
"""A cached label, for short text such as a coordinate or a token's name."""


def legible(name: str) -> str:
    """Shorten a name and reduce it to ASCII, since Pillow's own font has no accents.

    The picture's alt text has the name as it was given.
    """
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return " ".join(letters.split())[:20]


def encode(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()
