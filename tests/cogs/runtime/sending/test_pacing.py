import asyncio

import pytest

from cogs.runtime.sending.pacing import BURST, Pace, Pacer, Priority


@pytest.fixture
async def clock(monkeypatch):
    """The loop's time, which only sleeping moves on."""
    now, real_sleep = [1000.0], asyncio.sleep

    async def sleep(seconds):
        await real_sleep(0)
        await real_sleep(0)  # Whoever was just served sees the time at which it was.
        now[0] += max(0, seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])
    return now


async def test_hand_overs_go_first_and_calls_keep_to_the_rate(clock):
    served = []

    async def call(priority):
        await pacer.turn(priority)
        served.append(priority)

    pacer = Pacer(Pace(per_second=2))
    await asyncio.gather(*map(call, list(reversed(Priority)) * 10))
    assert served == sorted(list(Priority) * 10)
    assert clock[0] - 1000 == (10 * len(Priority) - BURST) / 2


async def test_while_moves_wait_statuses_slow_down_and_hand_overs_do_not(clock):
    async def served_at(priority):
        await pacer.turn(priority)
        return clock[0] - 1000

    pacer = Pacer(Pace(per_second=8, crowded_rest=1))
    pacer.is_crowded = lambda: clock[0] < 1002.5
    calls = [Priority.HAND_OVER] * 3 + [Priority.PIN] * 3 + [Priority.OLD_PANEL]
    assert await asyncio.gather(*map(served_at, calls)) == [0, 0, 0, 1, 2, 2.5, 2.625]
