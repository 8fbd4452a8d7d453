"""Whispers and the pinned status, when a kill or a refusal cuts them off."""

import math
import signal

from cogs.runtime.lost_whispers import HEADING
from tests.support.discord_players import until
from tests.support.discord_server import HANG

POST = r"POST channels/\d+/messages"


async def deal(party):
    await party.slash("party overlord")
    await party.slash("settings", cards="bot", pin=False)
    await party.slash("quest start", name="Reclamation", ally="Serena")
    await until(lambda: party.posted("Round 1"))


async def test_a_whisper_cut_off_by_a_kill_follows_its_players_next_answer_once(party):
    await deal(party)
    party.fail("POST webhooks", HANG)
    drawn = await party.slash("overlord draw")
    await until(lambda: party.hung)
    await party.stop(signal.SIGKILL)
    await party.start()
    assert not any(message["flags"] for message in drawn.messages)

    onlookers = await party.slash("status", player=9)
    own = await party.slash("overlord hand")
    await until(lambda: HEADING in own.text)
    assert own.private
    assert "The overlord drew" in own.text
    await party.stop()
    await party.start()
    later = await party.slash("overlord hand")
    await party.stop()
    assert HEADING not in onlookers.text + later.text


async def test_a_whisper_that_discord_refused_follows_the_next_answer(party):
    await deal(party)
    party.fail("POST webhooks", 404, 10015)
    await party.slash("overlord draw")
    await until(lambda: not party.faults[0].times)
    later = await party.slash("reward gold", amount=5)
    await until(lambda: HEADING in later.text)
    assert later.private


async def test_a_status_posted_but_not_saved_before_a_kill_is_not_posted_again(party):
    await party.slash("settings", pin=False)
    await party.slash("quest start", name="Reclamation", ally="Serena")
    await until(lambda: party.posted("Round 1"))
    party.fail(POST, HANG, after_doing_it=True)
    await party.slash("settings", pin=True)
    await until(lambda: party.hung)
    await party.stop(signal.SIGKILL)
    party.nonces.clear()  # Discord remembers them for only a few minutes.
    await party.start()
    await party.slash("reward gold", amount=5)
    await until(lambda: party.pins)
    [status] = party.posted("Table status")
    assert party.pins == {status["id"]}


async def test_a_status_too_old_to_edit_is_replaced(table):
    [old] = await until(lambda: set(table.pins))
    table.fail(f"PATCH channels/.*/{old}", 400, 30046, times=math.inf)
    await table.slash("reward gold", amount=5)
    await until(lambda: table.pins - {old})
    assert any(call.startswith("DELETE") and old in call for call in table.calls)


async def test_a_status_whose_picture_is_refused_is_pinned_without_it(party):
    party.upload_error = 400, 400001
    await party.slash("quest start", name="Reclamation", ally="Serena", map=b"..\n..")
    await until(lambda: party.pins)
    assert party.posted("Table status")
