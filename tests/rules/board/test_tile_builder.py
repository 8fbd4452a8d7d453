"""Building a map from tiles, a step at a time."""

from random import Random

import msgspec
import pytest

from rules.board import tile_builder, tiles
from rules.board.files import mapfile
from rules.board.model import MAX_SIDE, BarrierKind, Placement, Space, Token, TokenKind
from rules.errors import Refusal


def built(*names):
    """Each tile at the first open connector."""
    build = ()
    for name in names:
        build = tile_builder.lay(build, name)
    return build


def grown(seed, count):
    random, build = Random(seed), built("1A")
    for _ in range(count):
        if not (places := tile_builder.openings(build)):
            break
        opening = random.randrange(len(places))
        if fitting := tile_builder.fitting(build, opening):
            build = tile_builder.lay(
                build, random.choice(list(fitting)), opening, random.randrange(4)
            )
    return build


def search(x, y):
    return Token(TokenKind.SEARCH, Space(x, y))


def test_any_tile_can_be_first():
    assert list(tile_builder.fitting(())) == list(tiles.catalog())


def test_a_tile_in_use_is_offered_on_neither_side_but_spare_pieces_come_again():
    offered = tile_builder.fitting(built("Entrance A", "Extension A", "2A"))
    assert not {"2A", "2B", "Entrance A", "Entrance B"} & set(offered)
    assert {"Extension A", "Extension B", "12A", "Exit B"} <= set(offered)
    with pytest.raises(Refusal, match="2B is already used"):
        built("2A", "2B")


@pytest.mark.parametrize(("tile", "ways"), [("2B", 1), ("2A", 2), ("8B", 2), ("5B", 3)])
def test_a_tile_joins_by_each_connector_and_ways_that_look_alike_count_once(tile, ways):
    build = built("Entrance A", tile)
    assert tile_builder.count_last_placements(build) == ways
    seen = set()
    for _ in range(ways):
        seen.add(tile_builder.board(build))
        build = tile_builder.turn_last(build)
    assert len(seen) == ways
    assert build == built("Entrance A", tile)


def test_the_tiles_offered_are_just_those_that_trying_every_place_finds():
    bend = built("8B", "5B")
    build = tile_builder.lay(bend, "1A", opening=len(tile_builder.openings(bend)) - 1)
    laid = tile_builder.placements(build)
    taken = {space for placement in laid for space in tiles.laid(placement).marks}
    refused = 0
    for index, (_, connector) in enumerate(tile_builder.openings(build)):
        offered, corner = tile_builder.fitting(build, index), connector.mate.spaces[0]
        for tile in {"4B", "7A", "2A", "9B"} - {p.tile[:-1] + s for p in laid for s in "AB"}:
            tried = (
                tiles.laid(Placement(tile, corner.step(-dx, -dy), turn))
                for turn in tile_builder.TURNS
                for dx in range(8)
                for dy in range(8)
            )
            joined = [way for way in tried if connector.mate in way.connectors]
            clear = [way for way in joined if taken.isdisjoint(way.marks)]
            refused += len(joined) - len(clear)
            found = map(tiles.laid, offered.get(tile, ()))
            assert {frozenset(way.marks.items()) for way in found} == {
                frozenset(way.marks.items()) for way in clear
            }
    assert refused


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_built_has_no_overlap_and_survives_storing_and_writing(seed):
    build = grown(seed, 25)
    if tile_builder.end_caps(build):
        build = tile_builder.add_end_caps(build)
    build = tile_builder.set_door(build, 0, BarrierKind.DOOR)
    assert not tiles.assemble("", tile_builder.placements(build)).warnings
    assert not tile_builder.end_caps(build)
    assert msgspec.json.decode(msgspec.json.encode(build), type=tile_builder.Build) == build
    board = tile_builder.board(build)
    assert mapfile.read(mapfile.write(mapfile.MapFile(board)).encode()).board == board


def test_no_tile_is_offered_past_the_largest_map():
    row = (Placement("Extension A", Space(x, 0), 90) for x in range(MAX_SIDE - 1))
    assert set(tile_builder.fitting(tuple(map(tile_builder.LayTile, row)))) == {
        *("End A", "End B", "Extension A", "Extension B")
    }


def test_doors_and_tokens_keep_their_tiles_when_the_map_grows_up_and_shrinks_back():
    build = tile_builder.lay(built("2B"), "Exit B", opening=1)
    build = tile_builder.set_tokens(
        tile_builder.set_door(build, 0, BarrierKind.LOCKED), [search(0, 0)]
    )
    taller = tile_builder.lay(build, "Entrance B")
    board = tile_builder.board(taller)
    assert board.tokens == (search(0, 2),)
    assert list(map(str, board.barriers)) == ["locked door at C8–C9"]
    assert tile_builder.take_back(taller) == build


def test_an_end_cap_is_outdoors_or_indoors_like_the_spaces_that_it_closes():
    caps = tile_builder.end_caps(built("Transition A"))
    assert [(cap.tile, cap.at.y) for cap in caps] == [("End A", -1), ("End B", 2)]


@pytest.mark.parametrize(
    ("tokens", "unique", "why"),
    [
        ([search(9, 0)], 0, "J1 is off the map"),
        ([search(2, 0)], 0, "C1 is an obstacle"),
        ([search(0, 0), Token(TokenKind.OBJECTIVE, Space(0, 0))], 0, "A1 is given two tokens"),
        ([search(0, 0)], 2, "too few search tokens"),
    ],
)
def test_a_token_that_cannot_lie_there_is_refused_with_the_cause(tokens, unique, why):
    with pytest.raises(Refusal, match=why):
        tile_builder.set_tokens(built("1B"), tokens, unique)
