"""What a click must not erase from the channel, and what the log says of a move."""

from cogs.ui import narration
from cogs.ui.text import CONTENT_LIMIT, size
from db import move_summaries
from db.records import Summary
from rules.cards.vocabulary import Moment
from rules.state.steps import Scope, Window
from tests.support.game import Play


def channel_text(room):
    return "\n".join(message.content for message in room.history)


async def test_a_quest_result_is_a_message_with_no_buttons(room):
    for dice in ("bot", "table"):
        await room.slash("settings", dice=dice)
        await room.slash("quest end", winner="heroes")
        result = [m for m in room.history if m.content.startswith("The heroes win")][-1]
        assert "gain 1 XP" in result.content
        assert not result.components
        assert room.panel.id > result.id
        await room.slash("quest start", name="Second Quest")


async def test_a_click_on_a_call_leaves_its_recap_for_the_others(server, room):
    await room.slash("damage", figure="ashrian", amount=1)
    await room.slash("ally skip")
    await room.slash("turn end", who="heroes")
    call = room.panel
    await room.click("End", by=server.olga)
    assert "Ashrian suffers 1" in call.content
    assert call.content in [message.content for message in room.history]


def test_a_long_recap_goes_on_in_earlier_messages_and_loses_nothing():
    missed = [Summary("", f"Line {n}") for n in range(400)]
    *earlier, call = pages = narration.ping_with_recap("Go.", missed, narration.MAX_PING_MESSAGES)
    assert earlier
    assert call.startswith("Go.\n")
    assert all(size(page) <= CONTENT_LIMIT for page in pages)
    lines = "\n".join(pages).replace("Go.\n", "").split("\n")
    assert lines == [f"-# Line {n}" for n in range(400)]


async def test_a_call_with_a_long_recap_reaches_the_channel_whole(server, room, monkeypatch):
    async def missed(*_):
        return [Summary("", f"Line {n}.") for n in range(400)]

    monkeypatch.setattr(move_summaries, "missed", missed)
    await room.slash("ally skip")
    await room.slash("turn end", who="heroes")
    assert all(f"Line {n}." in channel_text(room) for n in range(400))
    assert "Line 399." in room.panel.content


def test_two_moves_in_a_row_are_told_as_one():
    told = [Summary("Zombie", "moves to C4"), Summary("Zombie", "moves to D5")]
    assert narration.summary(told) == ["Zombie moves to D5"]


async def test_an_undo_tells_where_it_leaves_things(server, room):
    await room.slash("damage", figure="serena", amount=3)
    await room.slash("undo")
    assert "Serena is back to 10/10" in await room.slash("recap", by=server.sam)


async def test_an_agreed_undo_is_logged_under_whoever_asked(server, room):
    await room.slash("quest end", winner="heroes")
    await room.slash("settings", cards="bot")
    await room.slash("quest start", name="Second Quest")
    asked = await room.slash("undo", by=server.olga)
    await room.click("Agree", by=server.ann, on=asked.message)
    store = server.bot.get_cog("Dispatcher").store
    [line] = await store.log(room.channel.id, 10**6, 1)
    assert (line.player, line.text[:15]) == ("Olga", "Olga takes back")


async def test_attack_dice_are_shown_once_and_stay_after_the_next_click(server, room):
    await room.slash("monster add", name="Zombie")
    server.dice.load("blue 3r2h", "green 1r1h", "green 1r1h", "brown 0")
    opened = await room.slash("ally attack", target="Zombie 1")
    assert opened.text.count("❤️❤️ r3") == 1
    assert "❤️❤️ r3" in (await room.click("Best")).message.content
    assert "❤️❤️ r3" in await room.slash("recap", by=server.sam)


async def test_a_live_table_keeps_the_allys_dice_after_the_next_click(room):
    await room.slash("settings", dice="table")
    await room.click("Serena: Attack")
    await room.click("Serena: Move")
    assert "-# Serena attacks with melee, blue green green" in channel_text(room)


async def test_heroes_who_are_ticked_together_are_all_told(server):
    room, party = server.channel("another"), ("Ashrian", "Jain", "Syndrael")
    await room.slash("setup")
    await room.click("Play by post")
    await room.click(*party)
    await room.click("Play the overlord")
    assert all(hero in room.panel.content for hero in party)


def test_a_move_that_waits_for_a_reaction_does_not_say_that_nothing_changes():
    game = Play().game
    assert narration.fallback_line(game) == "Nothing changes."
    game.quest.steps.append(Window(Moment.TARGETED, Scope()))
    assert narration.fallback_line(game) == "Play pauses for a card or a choice."
