"""Writing a map as the text that reads back as the same map."""

from collections.abc import Iterable, Iterator

from rules.board import areas, tiles
from rules.board.files import quoting
from rules.board.model import (
    Area,
    Barrier,
    Board,
    MapFile,
    Space,
    Start,
    TokenKind,
    column_name,
)


def write(file: MapFile) -> str:
    """Return the text of a map file. Tokens that figures carry are left out."""
    board = file.board
    lines = [f"title {quoting.quote(board.name)}"] if board.name else []
    listed_areas = list(board.areas)
    from_tiles = _barriers_from_tiles(board)
    if from_tiles is None:
        lines += _drawing(board)
        way_out = Area("Exit", areas.spaces(board, "exit"))
        if way_out.spaces and all(area.spaces != way_out.spaces for area in board.areas):
            listed_areas.append(way_out)
    else:
        lines += [f"tile {each.tile} {each.at} {each.turn}" for each in board.tiles]
    for barrier in board.barriers:
        if barrier not in (from_tiles or ()):
            lines.append(f"{barrier.kind} {' '.join(map(_place, barrier.edges))}")
    lines += _tokens(board)
    lines += map(_area, listed_areas)
    lines += map(_start, file.starts)
    return "\n".join(lines) + "\n"


def _barriers_from_tiles(board: Board) -> set[Barrier] | None:
    """Return the barriers that the board's tiles supply, or None if the board must be drawn.

    It must be drawn if it has no tiles, or differs from what its tiles make.
    """
    if not board.tiles:
        return None
    made = tiles.assemble(board.name, board.tiles).board
    edges = {edge for barrier in board.barriers for edge in barrier.edges}
    if made.rows != board.rows or any(each.edges[0] not in edges for each in made.barriers):
        return None
    return set(made.barriers)


def _drawing(board: Board) -> Iterator[str]:
    cell = len(column_name(board.width - 1))
    if board.width > 1:
        yield "   " + " ".join(column_name(x).rjust(cell) for x in range(board.width))
    for number, row in enumerate(board.rows, 1):
        yield f"{number:>2} " + " ".join(mark.rjust(cell) for mark in row)


def _tokens(board: Board) -> Iterator[str]:
    """Yield a line for each token that lies on the map.

    A board knows only how many search tokens are unique, so the first ones are written as unique.
    """
    unique = board.unique
    for token in board.lying:
        words = [token.kind.value]
        if token.kind is TokenKind.SEARCH and unique:
            words, unique = ["unique"], unique - 1
        if token.face_down:
            words.append("face down")
        else:
            words += filter(None, (token.color, token.name and quoting.quote(token.name)))
        yield f"{' '.join(words)} {token.at}"


def _area(area: Area) -> str:
    start = "exit" if area.name == "Exit" else f"area {quoting.quote(area.name)}"
    return f"{start} {' '.join(_rectangles(set(area.spaces)))}"


def _rectangles(left: set[Space]) -> Iterator[str]:
    """Cover the spaces with rectangles such as C4-F7, emptying the set as it goes."""
    while left:
        first = last = min(left)
        while last.step(0, 1) in left:
            last = last.step(0, 1)
        rows = range(first.y, last.y + 1)
        while all(Space(last.x + 1, y) in left for y in rows):
            last = last.step(1, 0)
        left -= {Space(x, y) for x in range(first.x, last.x + 1) for y in rows}
        yield _place(dict.fromkeys((first, last)))


def _start(start: Start) -> str:
    keyword = "near" if start.around else "figure"
    if start.whole_group:
        keyword = "group"
    return f"{keyword} {quoting.escape(start.name)} {_place(start.corners)}"


def _place(corners: Iterable[Space]) -> str:
    return "-".join(map(str, corners))
