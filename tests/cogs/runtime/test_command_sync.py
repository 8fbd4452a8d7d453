from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord

from cogs.runtime import command_sync


def answer(status):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), "failed")


async def pauses_through(monkeypatch, failures):
    sleep = AsyncMock()
    monkeypatch.setattr(command_sync, "asyncio", SimpleNamespace(sleep=sleep))
    await command_sync.until_accepted(
        SimpleNamespace(sync=AsyncMock(side_effect=[*failures, None]))
    )
    return [call.args[0] for call in sleep.await_args_list]


async def test_the_pause_between_tries_doubles_up_to_a_quarter_of_an_hour(monkeypatch):
    pauses = await pauses_through(monkeypatch, [answer(503), answer(429), OSError()] * 4)
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]


async def test_a_refusal_is_logged_and_not_repeated(monkeypatch, caplog):
    assert await pauses_through(monkeypatch, [answer(403)]) == []
    assert "allybot doctor" in caplog.text


def test_a_limit_of_zero_differs_from_no_limit():
    ours = {"name": "heal", "options": [{"name": "amount", "min_value": 0, "required": False}]}
    theirs = {"name": "heal", "options": [{"name": "amount"}]}
    assert command_sync.differences([ours], [theirs]) == {"outdated": ["heal"]}
