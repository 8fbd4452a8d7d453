"""One table's long work leaves the event loop and a thread to the others."""

import asyncio
import threading

from cogs.ui.threads import run_in_thread, work_for
from rules.state import Game
from tests.support.game import Play


async def test_a_table_with_many_long_jobs_leaves_a_thread_to_the_others():
    game, release = Play(map="E E . .").game, threading.Event()

    async def job_of(channel, job):
        work_for(channel)
        return await run_in_thread(game, job)

    long_jobs = [asyncio.create_task(job_of(1, release.wait)) for _ in range(10)]
    try:
        assert await asyncio.wait_for(asyncio.create_task(job_of(2, lambda: "done")), 30) == "done"
    finally:
        release.set()
        await asyncio.gather(*long_jobs)


async def test_a_table_with_no_map_or_cards_of_its_own_needs_no_thread():
    assert await run_in_thread(Game(), threading.current_thread) is threading.current_thread()
