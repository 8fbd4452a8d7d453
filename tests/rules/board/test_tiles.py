import pytest
from msgspec import structs

from rules.board import areas, tiles
from rules.board.files import mapfile
from rules.board.grid import Grid
from rules.board.model import Area, Placement, Space, as_space, parse_spaces, span
from rules.errors import Refusal

TURNS = (0, 90, 180, 270)
SIDES = list(tiles.catalog())


def put(tile, at="A1", turn=0):
    return Placement(tile, as_space(at), turn)


def assemble(*placements):
    return tiles.assemble("", placements)


def edges(board, kind):
    return [span(edge) for each in board.barriers if each.kind == kind for edge in each.edges]


def test_every_tile_of_both_boxes_has_two_sides():
    numbers = [*range(1, 31), *range(36, 44)]
    named = ["Entrance ", "Exit ", "End ", "Extension ", "Transition "]
    assert [f"{tile}{side}" for tile in numbers + named for side in "AB"] == SIDES


@pytest.mark.parametrize("side", SIDES)
def test_a_turn_is_clockwise_and_takes_connectors_and_elevation_along(side):
    rows, before = tiles.catalog()[side].rows, None
    for turn in TURNS:
        assert assemble(put(side, "C4", turn)).board.rows == rows
        tile = tiles.laid(put(side, "A1", turn))
        if before:
            height = len(rows[0])
            turned = {space: Space(height - 1 - space.y, space.x) for space in before.marks}.get
            assert [(c.facing, set(c.spaces)) for c in tile.connectors] == [
                ((-c.facing[1], c.facing[0]), set(map(turned, c.spaces))) for c in before.connectors
            ]
            assert [set(edge) for edge in tile.elevation] == [
                set(map(turned, edge)) for edge in before.elevation
            ]
            assert tile.outdoors == set(map(turned, before.outdoors))
        rows, before = tuple("".join(column) for column in zip(*rows[::-1], strict=True)), tile


@pytest.mark.parametrize("side", SIDES)
def test_an_end_cap_joins_every_connector_at_every_turn(side):
    cap_turns = {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): 270}
    for turn in TURNS:
        placement = put(side, "C3", turn)
        connectors = tiles.laid(placement).connectors
        caps = [Placement("End A", min(c.mate.spaces), cap_turns[c.facing]) for c in connectors]
        assembly = assemble(placement, *caps)
        assert connectors
        assert tiles.layout_warnings(assembly) == ()
        grid = Grid(assembly.board)
        for connector in connectors:
            for space in (each.step(*assembly.shift) for each in connector.spaces):
                assert grid.holds(space)
                assert grid.joined(space, space.step(*connector.facing))


def test_tiles_have_a_wall_wherever_they_touch_without_joining():
    board = assemble(put("6B"), put("6B", "G1")).board
    assert edges(board, "wall") == ["F1–G1", "F4–G4"]


def test_connectors_that_are_one_space_out_do_not_join():
    assembly = assemble(put("6B"), put("6B", "G2"))
    assert edges(assembly.board, "wall") == ["F2–G2", "F3–G3", "F4–G4"]
    assert len(assembly.loose) == 4


def test_elevation_lines_lie_where_the_tile_does():
    board = assemble(put("End A"), put("39B", "A3", 180)).board
    assert edges(board, "elevation") == ["E8–E9", "D8–D9", "C8–C9", "B8–B9"]


def test_side_a_is_outdoors_and_a_transition_is_half_so():
    outdoors = {side: len(tiles.laid(put(side)).outdoors) for side in ("6A", "6B", "Transition B")}
    assert outdoors == {"6A": 24, "6B": 0, "Transition B": 2}


def test_slips_name_their_places():
    assembly = assemble(put("Entrance A"), put("Exit A", "B2"), put("End B", "A9"))
    assert tiles.layout_warnings(assembly) == (
        "Tile Exit A overlaps Entrance A at B2.",
        "Nothing joins the connector at B1–B2 (tile Entrance A), C2–C3 (tile Exit A) "
        "or A9–B9 (tile End B).",
        "The map is in 3 separate parts, with tile Entrance A at A1, tile Exit A at B2 "
        "and tile End B at A9.",
    )


def test_the_slips_of_a_hundred_tiles_fit_in_a_message():
    heap = [Placement("Extension B", Space(n % 50, 0), 90) for n in range(100)]
    assert 0 < len("\n".join(tiles.layout_warnings(assemble(*heap)))) < 1000


def test_a_hundred_tiles_are_laid_unless_their_walls_pass_the_limit():
    def hundred(tile, size):
        return [Placement(tile, Space(n % 10 * size, n // 10 * size)) for n in range(100)]

    assert len(assemble(*hundred("43A", 2)).board.barriers) == 360
    # 90 upright borders of 6 edges, and 90 level ones with 2 of their 6 edges joined.
    with pytest.raises(Refusal, match=r"make 900 thin walls.*at most 500"):
        assemble(*hundred("2B", 6))


@pytest.mark.parametrize(
    ("placements", "error"),
    [
        ([], "1 to 100 tiles, not 0"),
        ([put("End A")] * 101, "1 to 100 tiles, not 101"),
        ([put("2A"), put("2A", "A56")], "span 6 by 61"),
        ([put("31A")], "no tile called “31A”"),
    ],
)
def test_tiles_that_make_no_map_are_refused(placements, error):
    with pytest.raises(Refusal, match=error):
        assemble(*placements)


def test_a_saved_board_is_damaged_by_tiles_or_areas_that_do_not_fit_it():
    board = assemble(put("6B")).board

    def damage(**changes):
        return list(tiles.board_problems(structs.replace(board, **changes)))

    assert damage() == []
    assert damage(tiles=(put("99Z"),)) == ["The map has an unknown tile, “99Z”."]
    assert damage(tiles=(put("6B", "A1", 90),)) == ["Tile 6B at A1 lies outside the map."]
    assert damage(areas=(Area("Den", (Space(6, 0),)),)) == ["The area “Den” lies outside the map."]


@pytest.mark.parametrize(
    ("name", "spaces"),
    [
        ("entrance", "A1 B1 A2 B2"),
        ("EXIT", "E1 E2 F1 F2"),
        ("43b", "C1 C2 D1 D2"),
        ("43", "C1 C2 D1 D2"),
        ("end", "A3 B3 E3 F3"),
        ("wolfs den", "C1 D1"),
        ("c2", "C2"),
        ("B1-C2", "B1 B2 C1 C2"),
        ("B1–C2", "B1 B2 C1 C2"),
        *((name, "") for name in ("43A", "4", "Crypt", "G1", "A1-A9", "A1-Crypt", "")),
    ],
)
def test_a_name_means_an_area_a_tile_or_spaces(name, spaces):
    lines = ["entrance A A1", "43B C1", "exit A E1", "end A A3", "end B E3"]
    text = "".join(f"tile {line}\n" for line in lines) + "area Wolf’s Den C1-D1"
    found = areas.spaces(mapfile.read(text.encode()).board, name)
    assert list(found) == (parse_spaces(spaces) if spaces else [])


def test_a_listed_area_goes_before_a_tile_of_its_name():
    board = mapfile.read(b"tile exit A A1\nexit B2").board
    assert areas.spaces(board, "exit") == (Space(1, 1),)
