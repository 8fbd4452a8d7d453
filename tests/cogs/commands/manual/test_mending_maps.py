"""Mending the table's map in /map build, by clicks."""

import pytest

from rules.board import areas, tiles
from rules.board.model import Space, span
from tests.cogs.commands.manual.test_map_builder import clicked, two_tiles
from tests.cogs.pages.test_forms import paste
from tests.support.server import labels_of
from tests.support.shared_maps import at, crossroads, link


async def load(room, document):
    return await paste(room, link(document))


async def mender(room, *labels):
    return await clicked(room, await room.slash("map build"), "Mend the table’s map", *labels)


@pytest.mark.parametrize(
    ("index", "slip", "clicks"),
    [
        (4, at("Exit", "G2", side="A", angle="180"), ("Tile Exit A", "Down")),
        (4, at("Exit", "G3", side="B", angle="90"), ("Tile Exit B", "Turn", "Flip")),
        (1, at("17", "C2", side="A", angle="0"), ("Tile 17A", "16A")),
        (5, at("Extension1x2", "D3", side="A", angle="0"), ("Tile Extension", "Remove")),
    ],
)
async def test_a_load_that_warns_of_a_slip_offers_to_mend_it(room, index, slip, clicks):
    assert "Mend it" not in labels_of((await load(room, crossroads())).message)
    right, document = (await room.game()).board, crossroads()
    document["tiles"][index : index + 1] = [slip]
    done = await clicked(room, await load(room, document), "Mend it", *clicks, "Use the mended")
    board = (await room.game()).board
    assert (board.rows, set(board.tiles)) == (right.rows, set(right.tiles))
    assert not tiles.layout_warnings(tiles.assemble("", board.tiles))
    assert "Mend it" not in labels_of(done.message)


async def test_only_what_lost_its_space_moves_and_a_draft_outlasts_a_restart(server, room):
    await load(room, crossroads(maptokens=[at("Search", "A4"), at("Search", "H3")]))
    await room.slash("map place", figure="Grisban", at="A3")
    await room.slash("map place", figure="Serena", at="G4")
    page = await mender(room, "Tile Entrance", "Remove")
    await server.restart()
    done = await clicked(room, page, "Use the mended")
    game = await room.game()
    assert "Grisban the Thirsty no longer fits where it stood, and is now at A3" in done
    assert "C1 is now A1" in done
    assert game.ally.spaces == (Space(4, 3),)
    assert [str(token.at) for token in game.board.tokens] == ["A4", "F3"]


async def test_doors_and_tokens_are_added_moved_and_removed(room):
    await load(room, crossroads(maptokens=[at("Search", "D3"), at("Search", "E3")]))
    page = await mender(room, "Entrance A and 16A", "Door at B3", "Right", "Another piece")
    page = await clicked(room, page, "Search token at D3", "Right", "Another piece")
    await clicked(room, page, "Search token at E3", "Remove", "Use the mended")
    board = (await room.game()).board
    assert [str(each) for each in (*board.barriers, *(t.at for t in board.tokens))] == [
        *("door at C3–D3", "F3")
    ]


async def test_a_drawn_map_has_no_tiles_to_move_but_takes_an_area(room):
    await paste(room, "EE..\nEE..\n....")
    page = await mender(room)
    assert "no tiles to move" in page
    refused = await room.fill("Name an area", on=page.message, name="Altar", places="Z9")
    assert "“Z9” is not on this map" in refused
    page = await room.fill("Correct it", on=refused.message, name="Altar", places="c1-d2")
    await clicked(room, page, "Use the mended")
    assert span(areas.spaces((await room.game()).board, "altar")) == "C1–D2"


async def test_a_new_map_takes_an_area_named_by_its_tile(room):
    page = await clicked(room, await two_tiles(room), "Finish")
    page = await room.fill("Name an area", on=page.message, name="Hall", places="8B")
    await clicked(room, page, "Lay it out")
    board = (await room.game()).board
    assert areas.spaces(board, "hall") == areas.spaces(board, "8B") != ()


async def test_an_open_group_keeps_its_place_when_the_spaces_are_renamed(room):
    await load(room, crossroads(monsters=[at("Open Group minion", "G3")]))
    await mender(room, "Tile Entrance", "Remove", "Use the mended")
    assert [group.at for group in (await room.game()).quest.unchosen] == ["E3"]


async def test_a_move_is_told_even_if_the_tile_still_starts_the_map(room):
    await load(room, crossroads())
    page = await mender(room, "Tile Entrance", "Left")
    assert "Entrance A at A3 is moved 1 left" in page
