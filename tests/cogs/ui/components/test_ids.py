"""Button ids, and the drafts behind those that are too long."""

import pytest

from cogs.ui.components import ids
from db import drafts
from rules.engine.referee import Command
from rules.moves.play.walk import Walk
from tests.support.server import labels_of


def test_an_id_names_its_move_fields_answers_and_rules():
    command = Command(Walk(3), ("ALLY-6",), {"fp": "B3–B4"})
    made = '2 p 19b5a1c2d3e 1 to ["Walk",{"actor":3},{"fp":"B3–B4"},["ALLY-6"]]'
    assert ids.IdMaker(ids.Screen.PLAY, 0x19B5A1C2D3E).make(command, "to") == made
    assert ids.read(made, ['0a"C4"']).asked == command.answered("to", "C4")


@pytest.mark.parametrize("packed", ['["Fly",{}]', '["Walk",{"wings":2}]', "#gone", "[", ""])
def test_an_id_that_this_release_cannot_read_is_outdated(packed):
    assert ids.read(f"2 p 1f 1  {packed}", []) == ids.UNREADABLE


async def test_a_question_too_long_for_an_id_outlives_a_restart(server, room):
    await room.slash("monster add", name="Zombie", by=server.olga)
    await room.slash("attack", attacker="Grisban the Thirsty", target="ZoM Zombie master")
    await server.restart()
    assert "Crossbow" in await room.click("Crossbow")
    assert (await room.game()).find("Grisban").weapon == "Crossbow"
    assert not await server.bot.get_cog("Dispatcher").store.database.read("SELECT * FROM drafts")


async def test_one_channels_drafts_never_push_out_anothers(server):
    kept = server.bot.get_cog("Dispatcher").drafts
    await kept.keep(1, 5, {"#mine": b"x"})
    for number in range(drafts.PER_CHANNEL + 1):
        await kept.keep(2, 5, {f"#{number}": b"y"})
    found = [await kept.find(*draft) for draft in ((1, "#mine"), (2, "#0"), (2, "#1"))]
    assert found == [b"x", None, b"y"]


async def test_a_refusals_button_bends_only_the_rule_that_it_showed(room):
    for condition in ("stunned", "immobilized"):
        await room.slash("condition add", figure="Serena", condition=condition)
    answer = await room.slash("ally move", spaces=9)
    for rule in ("is Stunned", "is Immobilized", "takes 9 movement points"):
        assert answer.private
        assert rule in answer
        answer = await room.click(labels_of(answer.message)[0], on=answer.message)
    assert "(rule COND-7, COND-8 and MOVE-1)" in answer
