from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.board import areas, tiles
from rules.board.files import mapfile
from rules.board.grid import Grid
from rules.board.model import (
    Area,
    Barrier,
    BarrierKind,
    Board,
    MapFile,
    Placement,
    Space,
    Start,
    Token,
    TokenKind,
    rectangle,
)
from rules.text import names

AWKWARD = [
    "B2",
    "door A1-B1",
    "red",
    "face down",
    "...",
    'a "b", c',
    "“c”",
    "\\{34}",
    "… ½",
    "Exit",
]
AWKWARD += ["// no", "master", "tile 6A A1", "é A1", "a;b|c:d", "'", "at", "bit.ly/x", "A"]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=("L", "N", "P", "S")) | st.sampled_from(' A1,"'), max_size=12
).filter(str.strip).map(names.clean)


@st.composite
def floors(draw):
    name = draw(st.just("") | NAMES)
    if draw(st.booleans()):
        width = draw(st.sampled_from([1, 2, 5, 30]))
        row = st.text("#..E~LPSX", min_size=width, max_size=width)
        rows = [*draw(st.lists(row, max_size=11)), "." * width]
        return Board(name, tuple(draw(st.permutations(rows))))
    placement = st.builds(
        Placement,
        st.sampled_from(list(tiles.catalog())),
        st.builds(Space, st.integers(0, 12), st.integers(0, 12)),
        st.sampled_from([0, 90, 180, 270]),
    )
    return tiles.assemble(name, draw(st.lists(placement, min_size=1, max_size=4))).board


@st.composite
def maps(draw):
    board = draw(floors())
    everywhere = rectangle(Space(0, 0), Space(board.width - 1, board.height - 1))
    floor = list(filter(Grid(board).holds, everywhere))
    spaces = st.sampled_from(floor)
    barriers, listed = list(board.barriers), set()
    for at in draw(st.lists(spaces, max_size=5)):
        dx, dy = draw(st.sampled_from([(1, 0), (0, 1)]))
        run = [(each, each.step(dx, dy)) for each in (at, at.step(dy, dx))]
        run = tuple(edge for edge in run if set(edge) <= set(floor) and edge not in listed)
        if run:
            listed.update(run)
            barriers = [each for each in barriers if each.edges[0] not in run]
            barriers.append(Barrier(draw(st.sampled_from(BarrierKind)), run))
    kinds, colors = st.sampled_from(TokenKind), st.sampled_from([None, "red", "white"])
    token = st.builds(Token, kinds, spaces, colors, st.just("") | NAMES)
    token |= st.builds(Token, kinds, spaces, face_down=st.just(True))
    tokens = draw(st.lists(token, max_size=5, unique=True))
    unique = draw(st.integers(0, sum(each.kind == "search" for each in tokens)))
    if unique:
        tokens.sort(key=lambda each: (each.at, each.kind))
    area = st.builds(Area, NAMES, st.sets(spaces, min_size=1).map(sorted).map(tuple))
    named = draw(st.lists(area, max_size=2, unique_by=lambda each: names.fold(each.name)))
    starts = []
    for corners in draw(st.lists(st.lists(spaces, min_size=1, max_size=2), max_size=3)):
        spread = draw(st.sampled_from([(False, False), (True, False), (True, True)]))
        starts.append(Start(draw(NAMES), tuple(corners), "", *spread))
    board = structs.replace(
        board, barriers=tuple(barriers), tokens=tuple(tokens), unique=unique, areas=tuple(named)
    )
    return MapFile(board, tuple(starts))


def essence(file):
    """Without what has no meaning: the order of barriers and tokens, and line numbers."""
    board = file.board
    return (
        structs.replace(board, barriers=(), tokens=()),
        sorted(board.barriers, key=repr),
        sorted(board.tokens, key=repr),
        [structs.replace(start, where="") for start in file.starts],
    )


def read_back(file):
    return mapfile.read(mapfile.write(file).encode())


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(maps())
def test_a_written_map_reads_back_the_same(file):
    assert essence(read_back(file)) == essence(file)


def test_the_shipped_maps_read_back_the_same():
    for file in map(mapfile.read, mapfile.built_in().values()):
        assert essence(read_back(file)) == essence(file)


def test_a_written_map_is_as_a_player_would_type_it():
    text = 'title "Cell"\ntile 6B A1 90\nobjective red "Bell" B2\nexit A1-B3\ngroup Zombie C4\n'
    assert mapfile.write(mapfile.read(text.encode())) == text


def test_tiles_that_have_been_altered_are_drawn_and_keep_their_exit():
    board = mapfile.read(b"tile entrance A A1\ntile exit A C1 180").board
    flooded = structs.replace(board, rows=("EE~.", "EE.."))
    again = read_back(MapFile(flooded)).board
    assert (again.rows, again.tiles) == (flooded.rows, ())
    assert areas.spaces(again, "exit") == areas.spaces(board, "exit")
