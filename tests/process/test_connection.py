"""The real process: syncing its commands, staying connected, and greeting a new server."""

import pytest

from tests.support.discord_players import until
from tests.support.portal import SEND, VIEW, Portal, server

SYNC = "PUT applications/11/commands"


@pytest.fixture
async def discord(tmp_path):
    async with Portal(tmp_path / "allybot.db") as portal:
        yield portal


async def test_a_sync_that_fails_is_tried_again_for_servers_only(discord):
    discord.fail(SYNC, 503)
    await discord.start()
    await until(lambda: discord.registered)
    assert discord.calls.count(SYNC) == 2
    assert {tuple(command["integration_types"]) for command in discord.registered} == {(0,)}


async def test_tables_play_while_a_sync_hangs(discord):
    discord.sync_may_end.clear()
    discord.commands = {"party": "1"}
    await discord.start()
    assert "Ashrian" in (await discord.slash("party add", hero="Ashrian")).text
    assert not discord.registered
    code, _ = await discord.stop()
    assert code == 0


async def test_the_bot_outlives_a_hang_up_on_its_reconnection(discord):
    await discord.start()
    await discord.slash("party add", hero="Ashrian")
    discord.outages = ["unavailable", "hang up"]
    discord.fail("users/@me", 503)
    first, discord.socket = discord.socket, None
    await first.close(code=4000)
    await until(lambda: discord.socket is not None or discord.process.returncode is not None, 40)
    assert (discord.process.returncode, discord.outages) == (None, [])
    assert "Grisban" in (await discord.slash("party add", hero="Grisban")).text
    code, output = await discord.stop()
    assert (code, output.count("Lost Discord")) == (0, 2)


async def test_a_start_waits_while_the_days_connections_are_low(discord):
    discord.remaining = [100, 100, 1000]
    await discord.start()
    assert discord.remaining == [1000]
    _, output = await discord.stop()
    assert output.count("Waiting to connect") == 2


def greeted(discord):
    return [int(message["channel_id"]) for message in discord.posted("/setup")]


async def test_a_new_server_is_greeted_where_the_bot_may_post(discord):
    await discord.start()
    for new in (
        server(2 << 22, {20: SEND}),
        server(3 << 22, {30: 0, 31: 0}, system=31),
        server(4 << 22, {40: VIEW, 41: SEND, 42: 0, 43: 0}, system=41),
    ):
        await discord.dispatch("GUILD_CREATE", new)
    await until(lambda: {31, 42} <= set(greeted(discord)))
    assert sorted(greeted(discord)) == [31, 42]


async def test_a_server_is_not_greeted_again_at_a_reconnection_or_restart(discord):
    async def announce(known, marker):
        await discord.dispatch("GUILD_CREATE", known)
        await discord.dispatch("GUILD_CREATE", known | {"unavailable": False})
        await discord.dispatch("GUILD_CREATE", server(marker << 22, {marker: 0}))
        await until(lambda: marker in greeted(discord))

    await discord.start()
    known = server(2 << 22, {20: 0})
    await announce(known, 30)
    await discord.stop()
    await discord.start()
    await announce(known, 40)
    assert sorted(greeted(discord)) == [20, 30, 40]
