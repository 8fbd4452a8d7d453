import asyncio

from cogs.runtime.sending.pacing import BURST, Pace, Pacer, Priority


async def test_hand_overs_go_first_and_calls_keep_to_the_rate(monkeypatch):
    now, served, real_sleep = [1000.0], [], asyncio.sleep

    async def sleep(seconds):
        await real_sleep(0)
        now[0] += max(0, seconds)

    async def call(priority):
        await pacer.turn(priority)
        served.append(priority)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])
    pacer = Pacer(Pace(per_second=2))
    await asyncio.gather(*map(call, list(reversed(Priority)) * 10))
    assert served == sorted(list(Priority) * 10)
    assert now[0] - 1000 == (10 * len(Priority) - BURST) / 2
