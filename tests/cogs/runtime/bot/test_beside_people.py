"""What the bot decides, and what it leaves to the people at its table."""

from rules.state.table import OVERLORD, Player
from tests.support.bot_table import (
    JAIN,
    SYNDRAEL,
    end_the_heroes_turn,
    put,
    seat,
    store_of,
    table_with,
)


async def lose_a_quest(room):
    table = table_with([OVERLORD], {SYNDRAEL: Player(room.server.ann.id, "Ann")})
    table.game.campaign.running, table.game.quest.winner = True, "overlord"
    await put(room, table)
    await room.slash("status")
    await room.click("End the quest")
    return room


async def test_a_result_that_hands_the_table_to_the_bot_is_told_once(server):
    room = await lose_a_quest(server.room)
    assert sum("wins The Marsh Beacon" in message.content for message in room.history) == 1
    assert room.panel.id == room.history[-1].id


async def test_people_are_told_to_choose_the_next_quest_when_the_bot_has_won(server):
    room = await lose_a_quest(server.room)
    await room.click("Skip to Next quest")
    assert "The bot won the last quest, and leaves the choice to you." in room.text
    assert "The choice goes to" not in room.text


async def test_the_bot_chooses_where_its_own_hero_stands_up(server):
    room = await seat(server.room, [JAIN, OVERLORD])
    table = await room.table()
    jain, monster = table.game.heroes[1], next(f for f in table.game.figures if f.is_monster)
    jain.defeated, jain.damage, jain.spaces = True, 8, monster.spaces
    await store_of(room).forget(room.channel.id)
    await put(room, table)
    await server.restart()
    game = await room.game()
    assert game.heroes[1].standing
    assert not game.quest.steps


async def test_a_lent_overlords_turn_arms_no_card_for_later(server):
    room = await seat(server.room, [])
    table = await room.table()
    table.secrets.hand = ["Word of Misery", "Tripwire"]
    await store_of(room).forget(room.channel.id)
    await put(room, table)
    await end_the_heroes_turn(room)
    await room.click("Play this turn for me", by=server.olga)
    table = await room.table()
    assert table.game.quest.round == 2
    assert "Tripwire" in table.secrets.hand
    assert not table.secrets.armed


async def test_another_kind_of_group_does_not_free_the_bots_hand_during_a_quest(server):
    room = await seat(server.room)
    table = await room.table()
    table.settings.group = "against the bot"
    await store_of(room).forget(room.channel.id)
    await put(room, table)
    asked = await room.click("Kind of group", on=(await room.slash("settings")).message)
    await room.click("Play by post", on=asked.message)
    table = await room.table()
    assert (table.settings.group, table.bot_seats) == ("by post", {OVERLORD: "normal"})
    assert "secret" in await room.slash("party overlord", player=server.ann)


async def test_a_ping_for_the_bots_seat_says_what_the_bot_lacks(server):
    room = await lose_a_quest(server.room)
    await room.slash("quest start", name="Reclamation", ally="Serena")
    await end_the_heroes_turn(room)
    assert "The bot needs a map, so you may play for it." in room.panel.content
    assert "Nobody has that seat" not in room.panel.content
