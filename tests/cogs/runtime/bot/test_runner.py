"""When the bot plays at a table, when it stops, and whom it calls."""

from unittest.mock import AsyncMock

import pytest

from cogs.runtime.bot import commit
from cogs.runtime.bot.chooser import Chooser
from rules.player import duties
from rules.state.decks import ArmedCard
from rules.state.table import ALLY, OVERLORD
from tests.support.bot_table import (
    JAIN,
    SYNDRAEL,
    Pause,
    bot_lines,
    end_the_heroes_turn,
    log_of,
    pinged,
    put,
    round_of,
    seat,
    store_of,
    table_with,
)


async def test_the_bots_whole_turn_is_one_message_that_calls_the_heroes(server):
    room = await seat(server.room)
    await end_the_heroes_turn(room)
    _, answer, turn = room.history
    assert await round_of(room) == (2, "heroes")
    assert len(await bot_lines(room)) > 6
    assert (answer.components, pinged(answer)) == ([], [])
    assert "Goblin Archer" in turn.content
    assert "Round 2" in turn.content
    assert pinged(turn) == [str(server.ann.id)]
    assert turn.components
    assert commit.NO_RULES not in turn.content


async def test_beside_people_the_bot_takes_its_heros_turn_first_and_leaves_the_ally(server):
    room = await seat(server.room, [JAIN])
    await room.slash("turn end", who="Syndrael")
    await room.slash("ally skip")
    told = len(room.history)
    await room.slash("turn end", who="overlord", by=server.olga)
    game = await room.game()
    assert [figure.acted for figure in (*game.heroes, game.ally)] == [False, True, False]
    assert [pinged(message) for message in room.history[told:]] == [[], [str(server.ann.id)]]


async def test_a_new_round_is_marked_between_the_bots_monsters_and_its_hero(server):
    room = await seat(server.room, [JAIN, OVERLORD])
    await room.slash("ally skip")
    await room.slash("turn end", who="Syndrael")
    monsters, hero = room.panel.content.split("Round 2 begins.")
    assert "**Goblin Archer" in monsters
    assert "**Jain" in hero


async def test_the_bot_can_hold_the_ally_alone(server):
    room = await seat(server.room, [ALLY])
    await room.slash("turn end", who="Syndrael")
    assert not await bot_lines(room)
    await room.slash("turn end", who="Jain")
    assert "**Serena** waits" in room.panel.content  # She keeps near the heroes, who stood still.
    assert await round_of(room) == (1, "overlord")
    assert pinged(room.panel) == [str(server.olga.id)]


async def test_the_bot_goes_on_at_start_up(server):
    room = await seat(server.room, [SYNDRAEL, JAIN])
    await server.restart()
    assert await round_of(room) == (1, "overlord")
    assert pinged(room.panel) == [str(server.olga.id)]


async def test_a_turn_that_was_played_but_not_handed_back_is_told_at_start_up(server, monkeypatch):
    room = await seat(server.room)
    # With a duty always left, no move can know that it is the last.
    at, idle = duties.at, duties.Duty(OVERLORD, "normal")
    with monkeypatch.context() as patch:
        patch.setattr(duties, "at", lambda table: at(table) or [idle])
        patch.setattr(commit, "hand_back", AsyncMock(return_value=[]))
        await end_the_heroes_turn(room)
    assert await round_of(room) == (2, "heroes")
    assert "Round 2" not in room.history[-1].content
    for _ in range(2):
        await server.restart()
    [turn] = (message for message in room.history if "Round 2" in message.content)
    assert "Goblin Archer" in turn.content
    assert pinged(turn) == [str(server.ann.id)]


async def test_the_bot_stops_for_a_person_who_asked_to_be_asked(server):
    room = server.room
    await seat(room)
    table = await room.table()
    table.seats.defenses = {SYNDRAEL: "ask", JAIN: "ask"}
    await store_of(room).forget(room.channel.id)
    await put(room, table)
    await room.slash("move", figure="Syndrael", to="G10", anyway=True)
    await end_the_heroes_turn(room)
    for _ in range(4):
        if (await room.game()).quest.awaits:
            break
        await end_the_heroes_turn(room)
    assert (await room.game()).quest.awaits == "heroes"
    assert "The table waits for you" in room.panel.content
    assert "activate monsters" not in room.panel.content
    moves = len(await bot_lines(room))
    await room.click("Pass")
    assert len(await bot_lines(room)) > moves


async def test_a_hold_stops_the_bot_until_play_is_resumed(server, monkeypatch):
    room = await seat(server.room, [SYNDRAEL, JAIN])
    pause = Pause(room, monkeypatch, at=6)
    await room.slash("reward gold", amount=1, by=server.olga)
    made = await bot_lines(room)
    await room.slash("turn hold", by=server.olga)
    await pause.go_on()
    assert made
    assert await bot_lines(room) == made
    assert "The bot’s turn" in room.panel.content
    await room.slash("turn resume", by=server.olga)
    assert await round_of(room) == (1, "overlord")


async def test_a_secret_move_that_is_stored_while_the_bot_thinks_is_kept(server, monkeypatch):
    room = await seat(server.room, [SYNDRAEL, JAIN])
    pause = Pause(room, monkeypatch, at=6)
    await room.slash("reward gold", amount=1, by=server.olga)
    made, record = await bot_lines(room), await store_of(room).load(room.channel.id)
    record.table.secrets.armed.append(armed := ArmedCard("Dark Charm"))
    await store_of(room).commit_secret(record, None, [])
    monkeypatch.setattr(Chooser, "choice", AsyncMock(return_value=None))
    await pause.go_on()
    assert len(await bot_lines(room)) == len(made) + 1
    assert armed in (await room.table()).secrets.armed


@pytest.mark.parametrize("midway", [False, True])
async def test_undo_goes_back_to_before_a_persons_move(server, monkeypatch, midway):
    room = await seat(server.room)
    pause = Pause(room, monkeypatch, at=4 if midway else 0)
    await room.slash("ally skip")
    before = await room.table()
    await room.slash("turn end", who="heroes")
    answer = await room.slash("undo")
    await pause.go_on()
    assert "The bot agrees." in answer
    assert await room.game() == before.game
    assert {line.undone for line in await bot_lines(room)} == {True}
    assert "The bot’s turn" not in room.panel.content
    await room.slash("redo")
    assert await round_of(room) == (2, "heroes")


async def test_undo_counts_only_peoples_moves_and_never_stops_within_the_bots_turn(server):
    room = await seat(server.room)
    start = await room.game()
    await end_the_heroes_turn(room)
    await room.slash("undo", to=(await bot_lines(room))[3].line)
    assert await round_of(room) == (1, "heroes")
    await room.slash("redo")
    await room.slash("undo", steps=2)
    assert await room.game() == start


async def test_forget_stops_the_bot_and_leaves_nothing(server, monkeypatch):
    room = await seat(server.room)
    pause = Pause(room, monkeypatch, at=4)
    await end_the_heroes_turn(room)
    await room.click("Erase", on=(await room.slash("forget")).message)
    told = len(room.history)
    await pause.go_on()
    assert not (await store_of(room).load(room.channel.id)).version
    assert not await log_of(room)
    assert len(room.history) == told


async def test_a_person_who_takes_the_seat_stops_the_bot_and_is_called(server, monkeypatch):
    room = await seat(server.room)
    pause = Pause(room, monkeypatch, at=4)
    await end_the_heroes_turn(room)
    made = await bot_lines(room)
    await room.slash("party overlord", player=server.olga)
    await pause.go_on()
    assert await bot_lines(room) == made
    assert await round_of(room) == (1, "overlord")
    assert "The bot’s turn" in room.panel.content
    assert pinged(room.panel) == [str(server.olga.id)]


async def test_a_table_where_every_seat_is_the_bots_does_not_play(server):
    table = table_with([SYNDRAEL, JAIN, OVERLORD], {})
    table.seats.host = server.ann.id
    await put(server.room, table)
    await server.restart()
    assert not await bot_lines(server.room)


async def test_with_no_rules_to_read_the_bot_fights_and_says_so_once(server):
    room = server.room
    for hero in ("Grisban", "Ashrian"):
        await room.slash("party add", hero=hero)
    await room.slash("party bot", seat="overlord")
    await room.slash("quest start", name="Reclamation", ally="Serena", map=("m.txt", b"E E . . ."))
    await room.slash("map place", figure="Grisban", at="B1")
    await room.slash("monster add", name="Zombie")
    for _ in range(2):
        await end_the_heroes_turn(room)
    assert await round_of(room) == (3, "heroes")
    assert (await room.game()).heroes[0].damage
    assert sum(message.content.count(commit.NO_RULES) for message in room.history) == 1


async def test_between_quests_the_bot_spends_its_xp_and_leaves_the_next_quest_to_people(server):
    room = server.room
    await room.slash("campaign start")
    for hero in ("Grisban", "Ashrian"):
        await room.slash("party add", hero=hero)
    await room.slash("party bot", seat="overlord")
    await room.slash("quest start", name="The Marsh Beacon", ally="Serena")
    await room.slash("quest end", winner="overlord")
    campaign = (await room.game()).campaign
    assert OVERLORD in campaign.phase.ready
    assert campaign.decks.earned
    assert room.panel.id == room.history[-1].id
    assert (await room.game()).quest is None


async def test_the_story_stays_on_the_panel_until_a_person_has_acted(server):
    def shows_the_story():
        return any("📖" in (embed.description or "") for embed in room.panel.embeds)

    room = await seat(server.room, [JAIN, OVERLORD])
    await room.slash("reward gold", amount=1)  # It wakes the bot, and is nobody's turn.
    assert "**Jain" in room.panel.content
    assert shows_the_story()
    await room.slash("turn end", who="Syndrael")
    assert not shows_the_story()
