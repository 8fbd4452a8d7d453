"""What happened stays in the channel, and reaches those who missed it."""

import re

import pytest

from cogs.panel.offer_types import Group, Offer
from cogs.runtime.move_message import MoveMessage
from cogs.ui import messages, narration
from db.records import Summary
from rules.moves.campaign.rewards import RewardGold
from rules.moves.manual.damage import Damage
from rules.moves.table.history import Undo
from tests.support.server import labels_of


def channel_text(room):
    return "\n".join(message.content for message in room.history)


def test_what_a_figure_does_in_a_row_is_one_line():
    told = [
        Summary("Zombie 1", "moves to C4"),
        Summary("Zombie 1", "→ Avric, 4 damage, 8/12"),
        Summary("Zombie 2", "opens the door"),
        Summary("Zombie 2", "moves to D1"),
        Summary("", "One note."),
        Summary("", "*Another*."),
    ]
    assert narration.summary(told) == [
        "Zombie 1 moves to C4, attacks Avric, 4 damage, 8/12",
        "Zombie 2 opens the door, moves to D1",
        "One note.",
        r"\*Another\*.",
    ]


def test_a_call_with_too_much_news_keeps_the_latest_and_points_to_the_rest():
    [content] = narration.ping_with_recap(
        "Go.", [Summary("", f"Line {n}") for n in range(500)], most=1
    )
    assert 1980 < len(content) <= 2000
    assert content.startswith("Go.\n-# /recap")
    assert content.endswith("-# Line 498\n-# Line 499")


@pytest.fixture
async def buttons(room, monkeypatch):
    """A panel with the same three buttons, whatever happens."""
    offers = [
        Offer("Hurt", Damage("Serena", 1)),
        Offer("Gold", RewardGold(10)),
        Offer("Undo", Undo()),
    ]
    monkeypatch.setattr(messages, "offers", lambda *_, **__: [Group(offers)])
    await room.slash("status")


async def test_only_the_latest_move_is_in_full_even_after_a_restart(server, room, buttons):
    await room.slash("damage", figure="serena", amount=2)
    await room.click("Hurt")
    await server.restart()
    await room.click("Hurt")
    kept, latest = room.panel.content.split("\n")
    assert kept == "-# Serena suffers 2, 8/10, suffers 1, 7/10"
    assert latest.startswith("Serena suffers 1")


async def test_a_move_that_is_taken_back_leaves_the_summary(room, buttons):
    for label in ("Hurt", "Hurt", "Undo"):
        await room.click(label)
    assert room.panel.content.startswith("-# Serena suffers 1, 9/10\nAnn takes back")
    await room.click("Gold")
    assert "8/10" not in room.panel.content


async def test_a_turn_too_long_for_one_message_goes_on_in_another(room, buttons):
    first = room.panel.id
    for _ in range(70):
        await room.click("Gold")
    assert room.panel.id != first
    assert len(re.findall(r"gains 10 gold|gold: \d+ \(was", channel_text(room))) == 70


async def test_a_live_table_keeps_only_a_few_lines(room, buttons):
    await room.slash("settings", dice="table")
    for _ in range(12):
        await room.click("Gold")
    assert len(room.panel.content.split("\n")) == narration.LIVE_LINES + 1


async def play_a_round(server, room):
    await room.slash("damage", figure="ashrian", amount=1)
    await room.slash("ally skip")
    await room.slash("turn end", who="heroes")
    handed_to_overlord = room.panel.content
    await room.slash("damage", figure="serena", amount=3, by=server.olga)
    await room.slash("damage", figure="grisban", amount=2, by=server.olga)
    await room.slash("undo", by=server.olga)
    await room.slash("turn end", who="overlord", by=server.olga)
    return handed_to_overlord, room.panel.content


async def test_a_hand_over_carries_what_that_player_missed(server, room):
    to_overlord, to_heroes = await play_a_round(server, room)
    assert "Ashrian suffers 1" in to_overlord
    assert "Serena suffers 3" in to_heroes
    assert "Ashrian suffers" not in to_heroes
    assert "Thirsty suffers" not in to_heroes


async def test_a_live_hand_over_carries_no_recap(server, room):
    await room.slash("settings", dice="table")
    assert "suffers" not in "".join(await play_a_round(server, room))


async def test_a_recap_reaches_back_past_the_turn_under_way(server, room):
    await play_a_round(server, room)
    await room.slash("damage", figure="grisban", amount=1)
    recap = await room.slash("recap")
    assert recap.private
    assert "Serena suffers 3" in recap
    assert "Ashrian suffers" not in recap
    assert "Ashrian suffers" in await room.slash("recap", by=server.sam)


async def test_the_log_turns_its_pages_by_button(room):
    for _ in range(12):
        await room.slash("reward gold", amount=1)
    latest = await room.slash("log")
    assert labels_of(latest.message) == ["Earlier"]
    earliest = await room.click("Earlier", on=latest.message)
    assert "`1` " in earliest
    assert "`18` " in await room.click("Later", on=earliest.message)


async def test_damage_on_a_map_redraws_the_picture_and_the_pin_has_it(room):
    await room.slash("map load", name="chapel")
    await room.slash("map place", figure="serena", at="B2")
    assert (await room.slash("damage", figure="serena", amount=1)).message.attachments
    assert not (await room.slash("reward gold", amount=1)).message.attachments
    [pin] = room.channel.pinned_messages()
    assert pin.attachments


def test_a_result_without_buttons_comes_after_the_recap_that_it_shares_a_message_with():
    message = MoveMessage("The heroes win.", 1, left_behind="A zombie fell.")
    assert message.without_buttons() == ("", None, "A zombie fell.\nThe heroes win.")
