"""Reading the doors, tokens and figures of a D2eMap map.

The tool does not check where pieces lie, so a misplaced piece gets a warning and not a refusal.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import get_args

from msgspec import structs

from rules.board import named_places, tiles
from rules.board.files.d2emap import entries, floor
from rules.board.files.d2emap.entries import Entry
from rules.board.files.d2emap.link import Document
from rules.board.grid import Grid
from rules.board.model import (
    MAX_BARRIERS,
    MAX_STARTS,
    MAX_TOKENS,
    Area,
    Barrier,
    BarrierKind,
    Color,
    Edge,
    MapFile,
    Space,
    Start,
    Terrain,
    Token,
    TokenKind,
    rectangle,
)
from rules.errors import Refusal
from rules.text import names

_DOORS = {
    **dict.fromkeys(("door", "yellowdoor", "yellowruneblocked"), BarrierKind.DOOR),
    **dict.fromkeys(("reddoor", "redruneblocked"), BarrierKind.LOCKED),
    **dict.fromkeys(("overgrowth", "shrubbery"), BarrierKind.OVERGROWTH),
}
_COLORS: tuple[Color, ...] = get_args(Color)


def lay_out(document: Document) -> MapFile:
    """Build a map from a D2eMap document.

    Its heroes and act are ignored, because in shared maps they are left over from another game.
    """
    layout = _Layout(document, floor.assemble(entries.listed(document, "tiles")))
    barriers = (*layout.grid.board.barriers, *layout.doors())
    tokens, unique = layout.tokens()
    figures = layout.figures()
    if len(barriers) > MAX_BARRIERS or len(tokens) > MAX_TOKENS or len(figures) > MAX_STARTS:
        raise Refusal(
            f"A map has at most {MAX_BARRIERS} doors and walls, {MAX_TOKENS} tokens "
            f"and {MAX_STARTS} starting figures."
        )
    board = structs.replace(
        layout.grid.board, barriers=barriers, tokens=tokens, unique=unique, areas=layout.marks()
    )
    return MapFile(board, figures, layout.warnings())


class _Layout:
    def __init__(self, document: Document, assembly: tiles.Assembly) -> None:
        self.grid = Grid(assembly.board)
        self._document, self._assembly = document, assembly
        kinds = (kind for kind in Terrain if kind is not Terrain.WALL)
        self._spaces = {space for kind in kinds for space in self.grid.spaces(kind)}
        self._problems: dict[str, list[str]] = defaultdict(list)

    def warnings(self) -> tuple[str, ...]:
        problems = (
            f"{problem}: {names.short_list(pieces)}." for problem, pieces in self._problems.items()
        )
        return (*self._assembly.warnings, *problems)

    def _warn(self, problem: str, title: str, at: Space) -> None:
        if at in self._spaces:
            self._problems[problem].append(f"{title} at {at}")
        else:
            nearest = min(self._spaces, key=lambda s: (abs(s.x - at.x) + abs(s.y - at.y), s))
            self._problems[problem].append(f"{title} near {nearest}")

    def _listed(self, *lists: str) -> list[Entry]:
        found = entries.listed(self._document, *lists)
        return [entry._replace(at=entry.at.step(*self._assembly.shift)) for entry in found]

    def _on_map(
        self, *lists: str, called: Callable[[Entry], str] = attrgetter("title")
    ) -> list[Entry]:
        listed = self._listed(*lists)
        for entry in listed:
            if entry.at not in self._spaces:
                self._warn("Beside the map, so left out", called(entry), entry.at)
        return [entry for entry in listed if entry.at in self._spaces]

    def doors(self) -> list[Barrier]:
        doors: list[Barrier] = []
        for entry in self._listed("doors"):
            edges = _door_edges(entry)
            taken = {edge for door in doors for edge in door.edges}
            free = tuple(edge for edge in edges if self._is_open(edge) and edge not in taken)
            if not free:
                self._warn("Not between two spaces, so left out", entry.title, edges[0][0])
                continue
            place = free[0][0]
            if len(free) < len(edges):
                self._warn("Half in a wall, so perhaps misplaced", entry.title, place)
            if entry.key not in _DOORS:
                self._warn("From another expansion, so shown as a locked door", entry.title, place)
            kind = _DOORS.get(entry.key, BarrierKind.LOCKED)
            if not entry.flag("opened"):
                doors.append(Barrier(kind, free))
            elif kind is not BarrierKind.OVERGROWTH:
                doors.append(Barrier(BarrierKind.OPEN, free))
        return doors

    def _is_open(self, edge: Edge) -> bool:
        return self._spaces.issuperset(edge) and self.grid.barrier(*edge) is None

    def tokens(self) -> tuple[tuple[Token, ...], int]:
        """Return the tokens, and how many of them are unique search tokens.

        They are sorted by space, so that their order does not reveal which are unique.
        """
        tokens: list[Token] = []
        unique = 0
        for entry in self._on_map("maptokens", "objectives", called=_token_name):
            token = _token(entry)
            if not self.grid.holds(entry.at):
                self._warn("On an obstacle, so left out", _token_name(entry), entry.at)
            elif token in tokens:
                self._warn("Stacked, so shown as one token", _token_name(entry), entry.at)
            else:
                tokens.append(token)
                if entry.key == "challenge":
                    unique += 1
        return tuple(sorted(tokens, key=lambda token: (token.at, token.kind))), unique

    def marks(self) -> tuple[Area, ...]:
        """Return the X marks as named areas. Only a quest can say what they mean."""
        marked: dict[str, set[Space]] = defaultdict(set)
        for entry in self._listed("xs"):
            color = next((color for color in _COLORS if color in entry.key), "")
            corner = entry.at.step(1, 1) if entry.key.startswith("2x2") else entry.at
            marked[f"{color} X".strip()] |= self._spaces.intersection(rectangle(entry.at, corner))
        return tuple(Area(name, tuple(sorted(spaces))) for name, spaces in marked.items() if spaces)

    def figures(self) -> tuple[Start, ...]:
        figures = self._monsters()
        for entry in self._on_map("lieutenants"):
            figures.append(self._figure(f"{entries.short_title(entry)} lieutenant", entry))
        for kind, name in (("Agent", "agents"), ("Villager", "villagers")):
            for entry in self._on_map(name):
                title = entries.short_title(entry).removeprefix(kind).strip()
                figures.append(self._figure(f"{kind} {title}".strip(), entry))
        figures += [self._figure(entries.short_title(e), e) for e in self._on_map("allies")]
        for entry in self._listed("familiars"):
            if entry.at in self._spaces:
                self._warn("Familiars come with their heroes, so left out", entry.title, entry.at)
        for entry in entries.heroes(self._document):
            if (at := entry.at.step(*self._assembly.shift)) in self._spaces:
                self._warn("Your own party plays, so these heroes are left out", entry.title, at)
        # Figures alone in a space come first, so that stacked ones cannot spread into it.
        sharing = Counter(figure.corners[0] for figure in figures)
        return tuple(sorted(figures, key=lambda figure: sharing[figure.corners[0]] > 1))

    def _monsters(self) -> list[Start]:
        monsters = [(*entries.monster(entry), entry) for entry in self._on_map("monsters")]
        figures: list[Start] = []
        for group, rank, entry in monsters:
            if names.fold(group) == "opengroup":
                placeholder = Start(
                    "Open Group", (entry.at,), str(entry.at), around=True, whole_group=True
                )
                if placeholder not in figures:
                    figures.append(placeholder)
                continue
            spaces = [other.at for name, _, other in monsters if name == group]
            stacked = len(spaces) > 1 and len(set(spaces)) == 1
            figures.append(self._figure(f"{group} {rank}", entry, stacked))
        return figures

    def _figure(self, name: str, entry: Entry, whole_group: bool = False) -> Start:
        below = entry.at.step(0, 1)
        corners = (entry.at, below) if entry.vertical and below in self._spaces else (entry.at,)
        return Start(name, corners, str(entry.at), around=True, whole_group=whole_group)


def _door_edges(entry: Entry) -> list[Edge]:
    """Return the two edges that a door covers.

    The tool gives the corner of the door's picture, which is one space short of the door.
    """
    at = entry.at
    if entry.vertical:
        return [(at.step(0, along), at.step(1, along)) for along in (1, 2)]
    return [(at.step(along, 0), at.step(along, 1)) for along in (1, 2)]


def _token_name(entry: Entry) -> str:
    """Return the bot's name for a token.

    The tool's titles are bare words, like Unknown and Blue.
    """
    return named_places.label(_token(entry))


def _token(entry: Entry) -> Token:
    if entry.key in ("search", "challenge"):
        return Token(TokenKind.SEARCH, entry.at)
    if entry.key == "unknown":
        return Token(TokenKind.OBJECTIVE, entry.at, face_down=True)
    for color in _COLORS:
        if entry.key == color:
            return Token(TokenKind.OBJECTIVE, entry.at, color=color)
    return Token(TokenKind.OBJECTIVE, entry.at, name=entry.title)
