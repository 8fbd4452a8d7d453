"""What set-up leaves in the channel, and what it offers for a map with a slip."""

from tests.cogs.panel.test_checklist import LINK, against_the_bot
from tests.support import shared_maps
from tests.support.server import labels_of
from tests.support.shared_maps import at


async def test_an_old_checklist_keeps_its_lines_and_loses_the_rest(server):
    click, room = await against_the_bot(server), server.room
    await click.paste(LINK)
    await room.slash("map place", figure="Syndrael", at="C3")
    laid_out = next(m for m in room.history if "The map is laid out" in m.content)
    assert not any((laid_out.embeds, laid_out.attachments, labels_of(laid_out)))
    assert sum("Set-up" in (e.title or "") for m in room.history for e in m.embeds) == 1
    assert "Begin" in labels_of(room.panel)


async def test_the_checklist_offers_to_mend_a_map_with_a_slip(server):
    click, document = await against_the_bot(server), shared_maps.crossroads()
    document["tiles"][4] = at("Exit", "G2", side="A", angle="180")
    await click.paste(shared_maps.link(document))
    assert {"Mend it", "Begin"} <= set(labels_of(server.room.panel))
    await click("Mend it", "Tile Exit A", "Down", "Use the mended")
    offered = labels_of(server.room.panel)
    assert "Begin" in offered
    assert "Mend it" not in offered


async def test_a_group_is_offered_each_place_once_and_no_end_cap(server):
    click = await against_the_bot(server)
    await click.paste(LINK)
    asked = await click("Groups…", "Barghest")
    assert labels_of(asked.message) == ["Exit", "Entrance", "Tile 16A", "A space…", "Back"]
