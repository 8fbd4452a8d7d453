"""Map and card files of the first release are read as that release read them."""

import json
from pathlib import Path

import msgspec
import pytest

from rules.board import mapfile
from rules.cards import reader
from rules.cards.library import built_in
from rules.moves.homebrew import AddHomebrew
from rules.moves.maps import LoadMap
from tests.support.game import Play

RELEASE = Path(__file__).with_name("release-1")
AS_READ = json.loads((RELEASE / "files.json").read_text("utf-8"))


def assert_holds(now, was, path="file"):
    """Every value that was read is read still. There may be more fields now."""
    if isinstance(was, dict):
        for key, value in was.items():
            assert_holds(now[key], value, f"{path}.{key}")
    elif isinstance(was, list):
        assert len(now) == len(was), path
        for index, value in enumerate(was):
            assert_holds(now[index], value, f"{path}[{index}]")
    else:
        assert now == was, path


@pytest.mark.parametrize("name", [name for name in AS_READ if not name.endswith(".toml")])
def test_a_released_map_is_the_same_map(name):
    file = mapfile.read((RELEASE / name).read_bytes())
    assert_holds(msgspec.to_builtins(file), AS_READ[name])
    play = Play(heroes=4)
    play.do(LoadMap(file))
    assert sum(bool(figure.spaces) for figure in play.game.figures) == len(file.starts)


@pytest.mark.parametrize("name", [name for name in AS_READ if name.endswith(".toml")])
def test_a_released_card_file_gives_the_same_cards(name):
    data = (RELEASE / name).read_bytes()
    assert_holds(msgspec.to_builtins(reader.read_file(data, built_in().cards)), AS_READ[name])
    assert "Added ally" in Play().do(AddHomebrew(data))
