"""What lies above a list of tiles: a title, a spreadsheet's header, or a tile with a slip."""

import pytest

from rules.board.files import mapfile
from rules.errors import Refusal

REST = "tile 6A C1 180\ntile exit A I2 180\n"


def read(text):
    return mapfile.read(text.encode()).board


@pytest.mark.parametrize("title", ["", "The Ford\n"])
@pytest.mark.parametrize(
    "first",
    [
        "tile entrence B A2",
        "tile,entrence,B,A2,0",
        "tile way B A2 90",
        "tile entrance B",
        "tlie entrance B A2",
        "til 12A A2",
        "entrance B A2",
        "12A A2 90",
    ],
)
def test_a_slip_in_the_first_tile_is_refused_and_is_no_title(title, first):
    with pytest.raises(Refusal, match=f"^Line {2 if title else 1}, column"):
        read(f"{title}{first}\n{REST}")


@pytest.mark.parametrize("title", ["Tiles of Doom E1", "Tile Room B2", "Quest 1A E2", "Time 2"])
def test_a_title_may_look_a_little_like_a_tile(title):
    assert read(f"{title}\n{REST}").name == title


@pytest.mark.parametrize(
    "sheet",
    [
        "Tile,Side,Place,Turn\nEntrance,B,A2,0\n6,A,C1,180\nExit,A,I2,180\nsearch,D2,,\n",
        "TILE;SPACE;ROTATION\nEntrance B;A2;\n6A;C1;180\n;;\nExit A;I2;180\nsearch;D2;\n",
        "Place,Tile,Side,Notes,Turn\nA2,Entrance,B,in,\nC1,6,A,,180\nI2,Exit,A,,180\nsearch D2\n",
    ],
)
def test_a_spreadsheet_is_read_by_its_header(sheet):
    assert read(sheet) == read(f"tile entrance B A2\n{REST}search D2\n")


def test_a_slip_in_a_spreadsheet_names_its_cell():
    with pytest.raises(Refusal, match="Line 3, column 4: “45” is not a turn"):
        read("Tile,Side,Place,Turn\nEntrance,B,A2,0\n6,A,C1,45\n")
