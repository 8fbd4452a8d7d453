"""A server's shelf, by commands and clicks."""

import discord
import pytest

from db import shelf
from db.saves import envelope
from rules.board.files import mapfile
from tests.cogs.commands.campaign.test_quests import between_quests
from tests.cogs.commands.manual.test_map_builder import clicked
from tests.cogs.commands.table.test_table import tell_scheduler, wait
from tests.support.quests import EXAMPLE, read
from tests.support.server import Room, labels_of

HALL = "Hall\nEE....\nEE....\nsearch D1 E1 F1\nunique F2\n"
CELL = "Cell\nEE.\nEE.\n"


async def save(room, text=HALL, **options):
    return await room.slash("map save", file=("mine.txt", text.encode()), **options)


async def exported(room, **options):
    answer = await room.slash("map export", **options)
    return (await answer.message.attachments[0].read()).decode()


async def test_a_saved_map_is_offered_at_every_table_by_name_and_by_clicks(server, room):
    assert "“Hall” is saved" in await save(server.channel("other"))
    await server.restart()
    assert await room.suggest("map load", "name", "ha") == ["Hall"]
    await room.slash("map load", name="HALL")
    assert (await room.game()).board.name == "Hall"
    await room.slash("map clear")
    await clicked(room, await room.slash("map shelf"), "Hall", "Lay it out")
    assert (await room.game()).board.name == "Hall"


async def test_an_attached_file_comes_back_as_written_however_it_was_encoded(server):
    await server.room.slash("map save", file=("x.txt", HALL.replace("\n", "\r\n").encode("utf-16")))
    assert await exported(server.room, name="hall") == HALL


async def test_the_tables_map_is_saved_and_exported_as_it_stands(room):
    assert "No map is loaded" in await room.slash("map save")
    await room.slash("map load", file=("x.txt", CELL.encode()))
    await room.slash("map token", at="C1", kind="objective")
    board = (await room.game()).board
    assert mapfile.read((await exported(room)).encode()).board == board
    await room.slash("map save", name="Cell")
    assert await exported(room, name="Cell") == await exported(room)


async def test_the_tables_map_never_tells_which_token_is_unique(server, room):
    files = set()
    for unique, plain in (("D1", "F2"), ("F2", "D1")):
        text = f"Hall\nEE....\nEE....\nsearch {plain} E1\nunique {unique}\n"
        await room.slash("map load", file=("x.txt", text.encode()))
        files |= {await exported(room), await exported(room, by=server.olga)}
    [file] = files
    assert mapfile.read(file.encode()).board.unique == 1


async def test_a_file_that_cannot_be_read_is_not_kept(server):
    assert "Z9" in await save(server.room, CELL + "search Z9\n")
    assert "is empty" in await server.room.slash("map shelf")


async def test_replacing_asks_first_and_the_question_outlasts_a_move(room):
    await save(room)
    asked = await save(room, CELL, name="hall")
    assert await exported(room, name="Hall") == HALL
    await room.slash("damage", figure="serena", amount=1)
    await clicked(room, asked, "Replace it")
    assert await exported(room, name="Hall") == CELL


async def test_only_its_saver_or_a_manager_replaces_or_removes_it(server):
    room = server.room
    role = server.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    manager = server.member("Max", roles=[role])
    await save(room)
    assert "Another member saved" in await save(room, CELL, name="Hall", by=server.olga)
    listed = await room.slash("map shelf", by=server.olga)
    page = await room.click("Hall", on=listed.message, by=server.olga)
    assert "Remove…" not in labels_of(page.message)

    anns = await clicked(room, await room.slash("map shelf"), "Hall", "Remove")
    asked = await save(room, CELL, name="Hall", by=manager)
    await room.click("Replace it", on=asked.message, by=manager)
    assert "Another member saved" in await clicked(room, anns, "Remove it")
    assert await exported(room, name="Hall") == CELL

    page = await save(room, CELL)
    assert "off the shelf" in await clicked(room, page, "Remove", "Remove it")
    assert await room.suggest("map export", "name") == ["Hall"]


async def test_another_server_never_sees_it(server):
    await save(server.room)
    guild = server.env.create_guild()
    eve = guild.add_member(server.env.create_user("Eve"))
    there = Room(server, guild.create_text_channel("table"))
    await server.env.settle()
    assert "is empty" in await there.slash("map shelf", by=eve)
    assert "no shelved map" in await there.slash("map export", name="Hall", by=eve)
    assert await eve.autocomplete(there.channel, "map export", "name", "") == []
    assert "is saved" in await save(there, CELL, name="Hall", by=eve)
    assert await exported(server.room, name="Hall") == HALL


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [("MAX_ENTRIES", 1, "this one is full"), ("MAX_BYTES", len(HALL), "0 KB are free")],
)
async def test_a_full_shelf_takes_only_a_replacement(server, monkeypatch, limit, value, why):
    monkeypatch.setattr(shelf, limit, value)
    assert "is saved" in await save(server.room)
    assert why in await save(server.room, CELL)
    asked = await save(server.room, CELL, name="Hall")
    assert "is saved" in await clicked(server.room, asked, "Replace it")


async def test_forgetting_a_table_leaves_the_shelf(server, room):
    await save(room)
    await server.bot.get_cog("Dispatcher").store.forget(room.channel.id)
    assert await exported(room, name="Hall") == HALL


@pytest.mark.parametrize("with_a_table", [True, False])
async def test_the_shelf_goes_thirty_days_after_the_server_removes_the_bot(server, with_a_table):
    if with_a_table:
        await server.room.start()
    await save(server.room)
    kept = server.bot.get_cog("Dispatcher").shelf(server.guild.id)
    await server.env.advance_time(60)
    await tell_scheduler(server, "guild_remove", server.bot.get_guild(server.guild.id))
    await wait(server, 29 * 24)
    assert await kept.entries()
    await wait(server, 3 * 24)
    assert not await kept.entries()
    assert b"unique F2" not in server.path.read_bytes()


async def test_a_saved_quest_starts_at_any_table_by_name_and_by_clicks(server, room):
    assert "quest “The Toll Bridge” is saved" in await save(server.channel("other"), EXAMPLE)
    await server.restart()
    assert "once" in await clicked(room, await room.slash("map shelf"), "The Toll Bridge")
    await room.slash("quest end", winner="nobody")
    assert await room.suggest("quest start", "name", "the toll") == ["The Toll Bridge"]
    assert await room.suggest("map load", "name", "the toll") == []
    await room.slash("quest start", name="the toll bridge", ally="Serena")
    assert (await room.game()).quest_file == read(EXAMPLE)
    await room.slash("quest end", winner="nobody")
    await clicked(room, await room.slash("map shelf"), "The Toll Bridge", "Start it", "Raythen")
    game = await room.game()
    assert (game.quest_file, game.ally.card) == (read(EXAMPLE), "Raythen")
    assert await exported(room, name="The Toll Bridge") == EXAMPLE


async def test_part_of_a_name_finds_a_shelved_quest_and_a_slip_is_asked_about(server):
    room = server.room
    await between_quests(room)
    await save(room, EXAMPLE)
    assert "Did you mean The Toll Bridge?" in await room.slash("quest start", name="Tol Brige")
    assert (await room.game()).quest is None
    await room.slash("quest start", name="Bridge", ally="Serena")
    assert (await room.game()).quest_file == read(EXAMPLE)


async def test_a_quest_with_a_mistake_is_not_kept(server):
    assert "no area “cellar”" in await save(server.room, EXAMPLE.replace("G1-H3", "cellar"))
    assert "is empty" in await server.room.slash("map shelf")


async def test_no_export_tells_which_face_lies_where(server):
    room = server.room
    await between_quests(room)
    lot = 'hidden = [{ at = ["C1", "C3"], faces = ["red Key", "blue Trap"] }]\ncounters ='
    quest = EXAMPLE.replace("counters =", lot)
    await save(room, quest)
    await room.slash("quest start", name="The Toll Bridge", ally="Serena")
    board = mapfile.read((await exported(room)).encode()).board
    assert [(t.face_down, t.name, t.color) for t in board.tokens] == [(True, "", None)] * 2
    assert await exported(room, name="The Toll Bridge") == quest
    answer = await room.slash("campaign export")
    game = envelope.read_file(await answer.message.attachments[0].read())
    assert [(t.number, t.name, t.color) for t in game.board.tokens] == [
        (1, "", None),
        (2, "", None),
    ]


async def test_a_name_stays_text_and_makes_a_plain_file_name(room):
    name = "../@everyone **x** <@1>"
    saved = await save(room, name=name)
    assert not any(raw in saved.message.content for raw in ("@everyone", "**x**"))
    answer = await room.slash("map export", name=name)
    assert answer.message.attachments[0].filename == "everyone-x-1.txt"


async def test_a_quest_with_a_rule_that_cannot_fire_is_kept_with_a_warning(server):
    assert "Check the quest" not in await save(server.room, EXAMPLE, name="Sound")
    said = await save(server.room, EXAMPLE.replace("Serena or Raythen", "none"))
    assert "is saved" in said
    assert "“Work the winch” can never fire: there is never any ally." in said
