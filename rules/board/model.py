"""The data types of a map: spaces, terrain, barriers, tokens and the board."""

import re
from enum import StrEnum
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.errors import Refusal
from rules.text.names import MAX_NAME

MAX_SIDE = 60
MAX_BARRIERS = 500
MAX_TOKENS = 60
MAX_TILES = 100
MAX_AREAS = 30
MAX_STARTS = 100

Color = Literal["red", "green", "blue", "white", "purple", "yellow"]
Turn = Literal[0, 90, 180, 270]
Coordinate = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]


class Space(NamedTuple):
    x: Coordinate
    y: Coordinate

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def step(self, dx: int, dy: int) -> "Space":
        return Space(self.x + dx, self.y + dy)


Edge = tuple[Space, Space]
Footprint = tuple[Space, ...]


def column_name(x: int) -> str:
    """Return a column's letters: A to Z, then AA, as in a spreadsheet."""
    first, last = divmod(x, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def as_space(text: str) -> Space | None:
    """Parse a space such as `C4`, or return None if the text is not one."""
    found = re.fullmatch(r"([A-Z]{1,2})\s*0*([1-9][0-9]{0,2})", text.strip().upper())
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = 26 * column + ascii_uppercase.index(letter) + 1
    return Space(column - 1, int(found[2]) - 1)


def parse_spaces(text: str) -> list[Space]:
    """Read `C4`, or several as in `c4 d5`, `C4, D5` or `C4-D5`."""
    joined = re.sub(r"\b([A-Za-z]{1,2}) +(?=[0-9])", r"\1", text)
    parts = [part for part in re.findall(r"\w+", joined) if part.casefold() not in ("to", "via")]
    spaces = [space for part in parts if (space := as_space(part))]
    if not parts or len(spaces) < len(parts):
        raise Refusal(f"“{text}” is not a space. Name one by column and row, like C4.")
    return spaces


@lru_cache(maxsize=4096)
def span(spaces: Footprint) -> str:
    """Format spaces as `C4`, or by their corners as `C4–D5`."""
    return str(spaces[0]) if len(spaces) == 1 else f"{min(spaces)}–{max(spaces)}"


@lru_cache(maxsize=4096)
def rectangle(one: Space, other: Space) -> Footprint:
    (left, right), (top, bottom) = sorted((one.x, other.x)), sorted((one.y, other.y))
    return tuple(Space(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


class Terrain(StrEnum):
    WALL = "#"
    FLOOR = "."
    ENTRANCE = "E"
    WATER = "~"
    LAVA = "L"
    PIT = "P"
    SLUDGE = "S"
    OBSTACLE = "X"


class BarrierKind(StrEnum):
    WALL = "wall"
    DOOR = "door"
    OPEN = "open door"
    LOCKED = "locked door"
    OVERGROWTH = "overgrowth"
    ELEVATION = "elevation"


class TokenKind(StrEnum):
    SEARCH = "search"
    OBJECTIVE = "objective"


class Barrier(Struct, frozen=True, forbid_unknown_fields=True):
    """Something on the edges between spaces. A door opens along all of its edges at once."""

    kind: BarrierKind
    edges: Annotated[tuple[Edge, ...], Meta(min_length=1, max_length=MAX_SIDE)]

    def __str__(self) -> str:
        return f"{self.kind} at {self.edges[0][0]}–{self.edges[0][1]}"


class Token(Struct, frozen=True, forbid_unknown_fields=True):
    kind: TokenKind
    at: Space
    color: Color | None = None
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    face_down: bool = False
    """Whether it is face down. Its color and name are then kept in the secrets, not here."""
    carrier: int | None = None
    """The id of the figure that carries it, if any. `at` is then where it last lay."""
    number: Annotated[int, Meta(ge=0, le=999)] = 0
    """An id that tells it from identical tokens. It is 0 until one is first needed."""
    laid_by_a_rule: bool = False
    """Whether a rule built at the table put it down, so that it leaves with that rule."""


class Lot(Struct, frozen=True, forbid_unknown_fields=True):
    """Tokens that were shuffled together. The faces are public, but not which token has which."""

    numbers: Annotated[tuple[int, ...], Meta(max_length=MAX_TOKENS)]
    faces: Annotated[
        tuple[Annotated[str, Meta(max_length=MAX_NAME)], ...], Meta(max_length=MAX_TOKENS)
    ]


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    """A map tile with its position and rotation."""

    tile: Annotated[str, Meta(max_length=MAX_NAME)]
    at: Space
    """The top left space of the tile's outline, after it is rotated."""
    turn: Turn = 0
    """The clockwise rotation, in degrees."""


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    spaces: Annotated[Footprint, Meta(max_length=MAX_SIDE * MAX_SIDE)]


class Board(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    rows: Annotated[
        tuple[Annotated[str, Meta(min_length=1, max_length=MAX_SIDE)], ...],
        Meta(min_length=1, max_length=MAX_SIDE),
    ]
    barriers: Annotated[tuple[Barrier, ...], Meta(max_length=MAX_BARRIERS)] = ()
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_TOKENS)] = ()
    unique: Annotated[int, Meta(ge=0, le=MAX_TOKENS)] = 0
    """How many of the search tokens are unique. Which ones is a secret, kept off the board."""
    carried: Annotated[tuple[Space, ...], Meta(max_length=MAX_TOKENS)] = ()
    """The original spaces of the search tokens that were taken off the map face down."""
    tiles: Annotated[tuple[Placement, ...], Meta(max_length=MAX_TILES)] = ()
    """The tiles that the board was assembled from. Empty for a map that was drawn."""
    areas: Annotated[tuple[Area, ...], Meta(max_length=MAX_AREAS)] = ()
    lots: Annotated[tuple[Lot, ...], Meta(max_length=MAX_TOKENS)] = ()

    @property
    def lying(self) -> list[Token]:
        """The tokens that nobody carries."""
        return [token for token in self.tokens if token.carrier is None]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


class Start(Struct, frozen=True):
    """Where a figure starts: one space, or two opposite corners of a large figure."""

    name: str
    corners: tuple[Space, ...]
    where: str
    """The place in the map file that lists it, for error messages."""
    around: bool = False
    """Whether the figure takes the nearest free spaces if it does not fit there."""
    whole_group: bool = False
    """Whether it stands for a whole monster group, at the size for this party."""


class MapFile(Struct, frozen=True):
    board: Board
    starts: tuple[Start, ...] = ()
    warnings: tuple[str, ...] = ()
