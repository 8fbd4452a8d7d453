"""The one message that tells the bot's turn, which is built from the moves that are stored."""

import pytest

from cogs.ui import narration, turn_report
from cogs.ui.text import CONTENT_LIMIT, has_dice, size
from db.records import UNTOLD, Change, LogLine, MoveSummaries, Post, PostKind, Summary
from rules import api
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.rounds import EndOverlord
from rules.moves.play.walk import Walk
from rules.state.table import OVERLORD
from tests.support.server import labels_of, text_of

ATTACK = Walk("Zombie", to="B1"), DeclareAttack("Zombie", target="Grisban"), Resolve()


@pytest.fixture
async def room(room):
    """The overlord's turn, with a Zombie three spaces from Grisban."""
    await room.slash("map load", file=("hall.txt", b"E . . . . . .\nE . . . . . ."))
    await room.slash("monster add", name="Zombie", minions=1, masters=0)
    await room.slash("map place", figure="zombie", at="D1")
    await room.slash("map place", figure="grisban", at="A1")
    await room.slash("ally skip")
    await room.slash("turn end", who="heroes")
    return room


async def bot_plays(room, *moves):
    """Store the overlord's moves with no reply, the last with a call to Ann.

    The bot is then restarted, so the message that this returns is made from the database alone.
    """
    server, channel = room.server, room.channel.id
    store = server.bot.get_cog("Dispatcher").store
    for move in moves:
        record = await store.load(channel)
        events = api.play(record.table, OVERLORD, move, server.dice)
        record.version += 1
        text = "\n".join(narration.narrate(events))
        entry = LogLine(record.history.line + 1, record.version, "The bot", text, False)
        call = Post(channel, record.version, PostKind.HAND_OVER, "Go.", (server.ann.id,))
        told = MoveSummaries(narration.gists(events, False), UNTOLD)
        posts = [call] if move is moves[-1] else []
        await store.commit_move(record, Change(0, 0, entry, posts, True, False, told))
    await server.restart()
    await server.env.settle()
    return room.panel


async def test_a_turn_is_one_message_with_its_lines_picture_ping_and_panel(server, room):
    before = len(room.history)
    message = await bot_plays(room, *ATTACK, EndOverlord(sure=True))
    assert len(room.history) == before + 1
    assert (
        "**Zombie 1** moves to B1, attacks Grisban the Thirsty, 4 damage, 10/14" in message.content
    )
    assert not has_dice(message.content)
    assert [user.id for user in message.mentions] == [server.ann.id]
    assert "came from D1" in message.attachments[0].description
    assert {"Dice", "Ashrian goes"} <= set(labels_of(message))


async def test_the_dice_button_answers_anyone_privately_with_that_turns_rolls(server, room):
    first = await bot_plays(room, *ATTACK)
    second = await bot_plays(room, EndOverlord(sure=True))
    shown = await room.click("Dice", by=server.sam, on=next(m for m in room.history if m == first))
    assert shown.private
    assert "🟦 ❤️❤️ r3" in shown
    assert "Grisban the Thirsty suffers 4" in shown
    assert first != second


async def test_the_rest_of_a_turn_repeats_neither_its_lines_nor_its_trail_nor_its_dice(room):
    await bot_plays(room, *ATTACK)
    rest = await bot_plays(room, Walk("Zombie", to="C1"))
    assert "**Zombie 1** moves to C1" in rest.content
    assert "attacks" not in rest.content
    assert "came from B1" in rest.attachments[0].description
    assert "Dice" not in labels_of(rest)


async def test_playing_on_leaves_the_turn_with_its_picture_and_only_its_dice_button(room):
    told = await bot_plays(room, *ATTACK, EndOverlord(sure=True))
    answer = await room.click("Ashrian goes")
    assert "Zombie" not in answer.message.content
    [kept] = (message for message in room.history if message == told)
    assert room.panel.id > kept.id
    assert text_of(kept) == told.content
    assert kept.attachments
    assert labels_of(kept) == ["Dice"]
    assert "🟦" in await room.click("Dice", on=kept)


def test_a_turn_too_long_for_one_message_loses_no_line():
    told = [Summary(f"Zombie {n}", "moves to C4") for n in range(400)]
    *earlier, last = pages = turn_report.pages("**Go.**", [Summary("Jain", "rests")], told)
    assert earlier
    assert all(size(page) <= CONTENT_LIMIT for page in pages)
    assert last.startswith(turn_report.HEADING)
    assert last.endswith("**Go.**")
    lines = [line for line in "\n".join(pages).split("\n") if "moves" in line or "rests" in line]
    assert lines == ["-# Jain rests", *(f"**Zombie {n}** moves to C4" for n in range(400))]


def test_a_turn_too_long_for_ten_messages_points_to_the_recap():
    told = [Summary(f"Zombie {n}", "moves to C4") for n in range(2000)]
    pages = turn_report.pages("**Go.**", (), told)
    assert len(pages) == turn_report.MAX_MESSAGES
    assert "/recap" in pages[0]
