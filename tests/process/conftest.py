import asyncio

import pytest

from tests.support.discord_players import until
from tests.support.loopback import Loopback
from tests.support.nursery import Nursery


@pytest.fixture(scope="session")
def nursery():
    with Nursery() as nursery:
        yield nursery


@pytest.fixture(autouse=True)
def _forked_starts(request, monkeypatch):
    if not request.node.get_closest_marker("cold_start"):
        spawn = request.getfixturevalue("nursery").spawn
        monkeypatch.setattr(asyncio, "create_subprocess_exec", spawn)


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(tmp_path / "allybot.db") as loopback:
        yield loopback


@pytest.fixture
async def party(discord):
    """The real process, with two heroes and no quest, so it has posted and pinned nothing yet."""
    await discord.start()
    for hero in ("Ashrian", "Grisban"):
        await discord.slash("party add", hero=hero)
    yield discord
    _, output = await discord.stop()
    assert "Traceback" not in output


@pytest.fixture
async def table(party):
    """With a quest under way and its first round announced."""
    await party.slash("quest start", name="Reclamation", ally="Serena")
    await until(lambda: party.posted("Round 1"))
    return party
