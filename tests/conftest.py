import logging

import pytest
import simcord

from tests.support.server import Server


@pytest.fixture
async def server(tmp_path, caplog):
    server = Server(tmp_path / "allybot.db")
    env = simcord.Env(server.bot, shard_count=1, settle_timeout=30)
    await env.start()
    try:
        await server.open(env)
        yield server
    finally:
        await server.bot.close()
        await env.shutdown()
    env.raise_errors()
    # The bot turns a bug into an apology and a log line, which must not pass for success.
    assert not [
        r.exc_text or r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR
    ]


@pytest.fixture
async def room(server):
    """A two-hero quest with Serena, in its first round."""
    return await server.room.start()
