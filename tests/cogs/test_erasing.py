"""What the host can erase, and what goes by itself."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

import bot
from tests.cogs.commands.table.test_table import rows, wait


@pytest.fixture
def erase(server, monkeypatch, tmp_path):
    monkeypatch.setenv("ALLYBOT_DB", str(server.path))
    monkeypatch.chdir(tmp_path)
    return lambda *words: asyncio.to_thread(bot.main, ["erase", *map(str, words)])


def has_id(server, user):
    stored = server.path.read_bytes()
    return str(user.id).encode() in stored or user.id.to_bytes(8, "big") in stored


async def test_erasing_a_person_leaves_no_id_or_name_and_the_game_plays_on(server, room, erase):
    await room.slash("party assign", hero="Grisban", player=server.member("Wilhelmina"))
    player = server.ann
    await room.slash("ally move")
    await room.click("Entrance B", on=(await room.slash("map build")).message)
    game = await room.game()
    await server.bot.close()
    assert has_id(server, player)

    assert await erase("person", player.id) == 0
    assert not has_id(server, player)
    assert b"Ann" not in server.path.read_bytes()
    assert b"Wilhelmina" in server.path.read_bytes()
    await server.restart()
    assert await room.game() == game
    assert list((await room.table()).free_seats().values()) == ["Ashrian"]
    assert "A former player" in await room.slash("log", by=server.olga)


async def test_someone_who_left_is_erased_from_the_log_by_name(server, room, erase):
    await room.slash("ally move")
    await room.slash("party leave")
    await server.bot.close()
    with closing(sqlite3.connect(server.path)) as database:
        assert (server.ann.id,) not in database.execute("SELECT turn_of FROM log").fetchall()
    assert await erase("person", server.ann.id, "--name", "Ann") == 0
    assert b"Ann" not in server.path.read_bytes()


async def test_erasing_a_table_needs_a_stopped_bot_and_spares_the_others(
    server, room, erase, capsys
):
    other = await server.channel("other").start()
    assert await erase("table", room.channel.id) == 1
    assert "stop that one first" in capsys.readouterr().err
    await server.bot.close()
    assert await erase("table", room.channel.id) == 0
    assert await erase("table", room.channel.id) == 1
    assert "has no table" in capsys.readouterr().err
    await server.restart()
    assert not (await room.game()).quest
    assert (await other.game()).quest


@pytest.mark.parametrize("id", ["Ann", "0", "9" * 30])
def test_what_is_no_id_is_refused(id, capsys):
    with pytest.raises(SystemExit):
        bot.main(["erase", "person", id])
    assert "is not an id" in capsys.readouterr().err


@pytest.mark.parametrize("deleted", [True, False])
async def test_an_idle_table_is_erased_only_if_its_channel_is_deleted(server, room, deleted):
    if deleted:
        server.env.backend.delete_channel(room.channel.id)
    else:  # Like an archived thread, which is not in the cache.
        server.bot.get_guild(server.guild.id)._remove_channel(room.channel)
    await wait(server, 29 * 24)
    assert rows(server)
    await wait(server, 3 * 24)
    assert bool(rows(server)) != deleted
