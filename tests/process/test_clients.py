"""The real process, against what Discord's own clients do with menus, forms and replies."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.discord_players import choices_of, until

REFUSED_UPLOAD = 400, 400001


def more_menu(message):
    controls = (each for row in message["components"] for each in row["components"])
    [menu] = (each for each in controls if each.get("placeholder", "").startswith("More"))
    return [option["label"] for option in menu["options"]]


async def test_every_entry_of_more_can_be_chosen_twice_running(table):
    await table.slash("party overlord")
    panel = await table.panel()
    # An onlooker's choices open a page or a form, or are refused, and leave the panel as it is.
    for label in more_menu(panel):
        first, second = [await table.click(label, on=panel, player=9) for _ in range(2)]
        assert first.form or first.messages
        assert (second.text, bool(second.form)) == (first.text, bool(first.form))


async def test_a_menu_that_was_not_updated_sends_nothing_for_the_same_choice(table):
    panel = await table.panel()
    table.fail("PATCH", 403, 50013, times=9)
    await table.click(more_menu(panel)[0], on=panel, player=9)
    with pytest.raises(AssertionError, match="still chosen"):
        await table.click(more_menu(panel)[0], on=panel, player=9)


async def test_a_form_opens_with_what_was_last_entered(table):
    page = (await table.slash("map build")).messages[-1]
    for label in ("Entrance B", "1:", "8B", "Finish"):
        page = (await table.click(label, on=page)).messages[-1]
    page = (await table.submit(await table.click("Tokens", on=page), search="C4")).messages[-1]
    reopened = await table.click("Tokens", on=page)
    assert reopened.form["components"][0]["component"].get("value") == "C4"


async def test_an_answer_whose_picture_is_refused_arrives_without_it(table):
    table.upload_error = REFUSED_UPLOAD
    [answer] = (await table.slash("map load", name="chapel")).messages
    assert "Discord refused the picture" in answer["content"]
    assert answer["components"]
    assert not any("image" in embed for embed in answer["embeds"])


async def test_an_export_that_is_refused_says_so(table):
    table.upload_error = REFUSED_UPLOAD
    assert "Discord refused the file" in (await table.slash("campaign export")).text


async def test_a_move_on_a_private_page_is_announced_in_a_message_of_its_own(table):
    panel = await table.panel()
    await table.slash("reward gold", amount=5)
    page = (await table.click(next(iter(choices_of(panel))), on=panel)).messages[-1]
    clicked = await table.click("Undo", on=page)
    [announcement] = await until(lambda: table.posted("gold"))
    assert announcement["components"]
    assert [message["id"] for message in clicked.messages] == [page["id"]]


async def test_a_slow_overlord_command_is_deferred_in_private(party):
    await party.slash("party overlord")
    await party.slash("settings", cards="bot")
    await party.slash("quest start", name="Reclamation", ally="Serena")
    with closing(sqlite3.connect(party.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await party.send("reward gold", amount=5)
        armed = await party.send("overlord arm", card="Tripwire", at="C4")
        await until(lambda: armed.deferred)
    assert armed.deferred_in_private
    assert (await armed.answer()).private
