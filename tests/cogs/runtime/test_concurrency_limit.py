"""In a rush, a move's three seconds may have begun before the bot could read it."""

import asyncio
from types import SimpleNamespace

from cogs.runtime.concurrency_limit import AT_ONCE, ConcurrencyLimit
from cogs.runtime.sending.reply import DEFER_AFTER, Reply


async def test_a_crowd_is_dated_from_the_first_who_waits_until_nobody_does():
    turnstile, go_on, inside = ConcurrencyLimit(), asyncio.Event(), []

    async def move():
        async with turnstile:
            inside.append(True)
            await go_on.wait()

    async def arrive(count):
        tasks = [asyncio.create_task(move()) for _ in range(count)]
        await asyncio.sleep(0)
        return tasks

    moves = await arrive(AT_ONCE)
    assert turnstile.crowded_since is None
    moves += await arrive(1)
    since = turnstile.crowded_since
    moves += await arrive(5)
    assert turnstile.crowded_since == since is not None
    assert len(inside) == AT_ONCE
    go_on.set()
    await asyncio.gather(*moves)
    assert (turnstile.crowded_since, len(inside)) == (None, AT_ONCE + 6)


async def test_a_move_that_may_have_lain_unread_too_long_is_deferred_at_once():
    deferred = asyncio.Event()

    async def defer(thinking, ephemeral):
        deferred.set()

    interaction = SimpleNamespace(message=None, command=None, data={}, channel_id=1)
    interaction.response = SimpleNamespace(defer=defer)
    async with Reply(interaction) as reply:
        reply.count_from(asyncio.get_running_loop().time() - DEFER_AFTER)
        for _ in range(5):
            await asyncio.sleep(0)
        assert deferred.is_set()
