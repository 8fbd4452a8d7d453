"""Map files that list tiles, areas, groups and marked tokens."""

import base64
import json

import pytest

from rules.board import areas
from rules.board.files import mapfile
from rules.board.model import Board, span
from rules.errors import Refusal

LINES = [
    "tile Entrance B A2 0",
    "tile 6A C1 180",
    "tile End A I2 270",
    "door B2-C2 B3-C3",
    "objective red D1",
    "area Ford F1-F4",
    "group Zombie G2",
]
CLEAN = "\n".join(LINES)


def read(text):
    return mapfile.read(text.encode())


def contents(text):
    file = read(text)
    board, ford = file.board, areas.spaces(file.board, "ford")
    starts = [(s.name.casefold(), s.corners, s.whole_group) for s in file.starts]
    return board.rows, board.tiles, board.barriers, board.tokens, ford, starts, file.warnings


def test_a_map_is_read_from_its_tiles():
    rows, _, [door], [token], ford, starts, warnings = contents(CLEAN)
    assert rows == ("##...~..#", "EE...~...", "EE...~...", "##...~..#")
    assert (str(door), token.color, span(ford)) == ("door at B2–C2", "red", "F1–F4")
    assert (starts, warnings) == ([("zombie", ((6, 1),), True)], ())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.lower(),
        *(CLEAN.replace(" ", separator) for separator in (",", ";", "\t", ", ", "  ", "|")),
        *(CLEAN.replace("6A", name) for name in ("6 a", "06A", "6-A", "6 side A", "6A at", "#6A")),
        *(CLEAN.replace("End A", name) for name in ("cap a", "End cap A", "endA")),
        *(CLEAN.replace("270", turn) for turn in ("270°", "270º", "270 degrees", "-90", "270.0")),
        CLEAN.replace("A2 0", "A2"),
        CLEAN.replace("A2 0", "A2 // the way in"),
        CLEAN.replace("tile ", "- Tile: "),
        CLEAN.replace("objective red", "objective token red at"),
        CLEAN.replace("\n", "\r\n\r\n"),
        "tile,name,space,turn\n" + CLEAN.replace(" ", ",").replace("\n", ",,\n,,,\n"),
        "\n".join('"' + line.replace(" ", '","') + '"' for line in LINES),
        "\n".join(f'"{line}",,' for line in LINES),
        "\n".join(LINES[3:] + LINES[:3]),
        "\n".join(["The Ford", *LINES[5:], *LINES[:5]]),
    ],
)
def test_how_tiles_are_typed_or_saved_makes_no_difference(text):
    assert contents(text) == contents(CLEAN)


@pytest.mark.parametrize("title", ["Tiles of Doom E1", "Exit Wounds E2", "POOLS", "Pit, Water"])
def test_tiles_may_have_a_title(title):
    assert read(f"{title}\n{CLEAN}").board.name == title
    assert contents(f"{title}\n{CLEAN}") == contents(CLEAN)


@pytest.mark.parametrize(
    "title", ["Exit E1", "Area B2", "Group A1", "Near Death E1", "Tile 12A C4 90", "Title Fight"]
)
def test_above_a_drawing_a_word_for_tiles_or_areas_is_still_a_title(title):
    assert read(f"{title}\n.....\n.....") == mapfile.MapFile(Board(title, (".....", ".....")))


def test_an_area_that_is_left_in_the_heading_gets_a_warning():
    file = read("Cellar\nexit A1\n..\n..")
    assert not file.board.areas
    assert file.warnings[0].startswith("Line 2 is read as a heading")


def test_the_lists_count_from_the_top_left_of_the_tiles():
    file = read("tile entrance A C4\ntile exit A E4 180\nsearch D2")
    assert str(file.board.tokens[0].at) == "D2"
    assert "tile Entrance A is at A1, not C4" in file.warnings[0]


def test_a_loose_connector_is_a_warning():
    assert read("tile exit A A1").warnings == (
        "Nothing joins the connector at B1–B2 (tile Exit A).",
    )


def test_a_door_takes_the_place_of_a_wall_between_tiles():
    board = read("tile 6B A1\ntile 6B G1\ndoor F1-G1").board
    assert list(map(str, board.barriers)) == ["wall at F4–G4", "door at F1–G1"]


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ('objective "Bell" A1', [(None, "Bell")]),
        ("objective “Red Key, no B2” A1", [(None, "Red Key, no B2")]),
        ('objective blue "Bell" A1 B1 white A2', [("blue", "Bell")] * 2 + [("white", "")]),
        ('objective,"""Red Key""",A1', [(None, "Red Key")]),
        ("objective Old Bell green A1", [("green", "Old Bell")]),
        ('objective "A1" "B1"', [(None, "")] * 2),
    ],
)
def test_a_token_may_have_a_color_and_a_name(line, tokens):
    assert [(t.color, t.name) for t in read(f"..\n..\n{line}").board.tokens] == tokens


def test_an_area_is_all_that_its_lines_cover_but_wall():
    board = read("#..\n...\narea Den A1-B2\narea den C2\nexit C1").board
    assert [(area.name, " ".join(map(str, area.spaces))) for area in board.areas] == [
        ("Den", "A2 B1 B2 C2"),
        ("Exit", "C1"),
    ]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("tile 31A A1", "Line 1, column 6: Tile 31A is from another expansion"),
        ("tile,6A,A1\ntile,Bridge A,G1", "Line 2, column 2: There is no tile called “Bridge A”"),
        ("tile 12 A1", r"12A \(outdoors\) or 12B \(indoors\)"),
        ("tile 12A", "Line 1, column 1: a tile needs the space"),
        ("tile 12A A1\ntile end A", "Line 2, column 1: write a tile like"),
        ("tile 12A A1 45", "Line 1, column 13: “45” is not a turn"),
        ("tile 12A A1 90 left", "“90 left” is not a turn"),
        ("tile 12A A1\ntiel 6A G1", "Line 2.* must start with"),
        ("tile end A A1\n" * 101, "Line 101.* at most 100 tiles"),
        ("tile 12A A1\n....\ntile 6A G1", "Line 2.* either a drawing or tiles"),
        ("....\ntile 12A A1", "Line 1.* either a drawing or tiles"),
        ("..\narea A1", "name the area first"),
        ("..\ngroup A1", "name the figure first"),
        ("..\narea Den A1-C1", "C1 is off the map"),
        (".#\nexit B1", "only wall at B1"),
        ("..\nobjective A1 red", "“red” is not a space"),
        ("..\nsearch A1 1B B1", "“1B” is not a space"),
        ("..\nobjective face down red A1", "face-down token has no color"),
        ("..\n" + "".join(f"area Den {n} A1\n" for n in range(31)), "at most 30 areas"),
        (("." * 60 + "\n") * 60 + "exit" + " A1-BH60" * 7000, "no larger than the map"),
        ("." * 262145, "at most 256 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_cause(text, error):
    with pytest.raises(Refusal, match=error):
        read(text)


SHARED = json.dumps({"tiles": [{"title": "6", "side": "A", "x": "3", "y": "2", "angle": "0"}]})
FRAGMENT = base64.b64encode(SHARED.encode()).decode()
LINK = f"https://example.org/D2eMap/#{FRAGMENT}"


@pytest.mark.parametrize("text", [SHARED, FRAGMENT, LINK, SHARED + " " * 100_000], ids=len)
def test_a_d2emap_map_is_told_by_its_content(text):
    assert read(text).board.rows == ("..~...",) * 4


@pytest.mark.parametrize("heading", [f"// {LINK}", "From tinyurl.com/cellar"])
def test_a_drawing_that_mentions_a_link_is_still_a_drawing(heading):
    assert read(f"{heading}\ne.?\ne.!").board.rows == ("E..", "E..")


def test_a_warning_names_a_place_once():
    [warning] = mapfile.read(b"tile extension A A1").warnings
    assert warning.count("tile Extension A") == 1
