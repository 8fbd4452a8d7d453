"""Giving the bot a seat or a turn, and starting a first game against it."""

import pytest

from rules import bot_seats
from rules.state.table import ALLY, OVERLORD
from tests.support.server import labels_of


async def gather(server, *heroes):
    room = server.room
    await room.slash("setup")
    await room.click("Against the bot")
    for player, hero in zip((server.ann, server.olga, server.sam), heroes, strict=False):
        await room.click(hero, by=player)
    return room


async def start(server, *heroes):
    room = await gather(server, *heroes)
    await room.click("Start The Marsh Beacon")
    await room.click("Serena")
    return room


async def party_of_two(server):
    room = server.room
    await room.slash("party add", hero="Syndrael")
    await room.slash("party add", hero="Ashrian", player=server.olga)
    return room


@pytest.mark.parametrize(
    ("hero", "partner"), [("Syndrael", "Ashrian"), ("Avric Albright", "Grisban the Thirsty")]
)
async def test_a_lone_newcomer_is_playing_after_four_clicks(server, hero, partner):
    table = await (await start(server, hero)).table()
    assert [each.name for each in table.game.heroes] == [hero, partner]
    assert all(each.hero_class for each in table.game.heroes)
    assert [table.seat_names()[seat] for seat in table.bot_seats] == [partner, "Overlord"]
    assert f"{hero} goes" in labels_of(server.room.panel)


async def test_the_bot_brings_no_hero_when_a_friend_joins(server):
    table = await (await start(server, "Syndrael", "Grisban")).table()
    assert table.players() == [server.ann.id, server.olga.id]
    assert table.bot_seats == {OVERLORD: "normal"}
    assert len({hero.hero_class for hero in table.game.heroes}) == 2


async def test_picking_again_swaps_your_hero_and_a_button_sets_the_level(server):
    room = await gather(server, "Syndrael")
    await room.click("Jain")
    await room.click("Hard overlord")
    table = await room.table()
    assert [hero.name for hero in table.game.heroes] == ["Jain Fairwood"]
    assert table.bot_seats == {OVERLORD: "hard"}
    assert "the bot (hard)" in room.text


async def test_another_kind_of_group_takes_back_the_seats_of_the_bot(server):
    room = await gather(server, "Syndrael")
    await room.click("Kind of group")
    await room.click("Live")
    assert not (await room.table()).seats.bots


async def test_the_seats_of_the_bot_survive_a_restart_and_are_not_free(server):
    room = await start(server, "Syndrael")
    await server.restart()
    await room.slash("status")
    offered = labels_of(room.panel)
    assert "Syndrael goes" in offered
    assert not {"Ashrian goes", "Play Ashrian", "Play the overlord", "My hand"} & {*offered}
    assert "Face-down tokens (overlord)" not in offered
    assert "secret" in await room.slash("overlord hand")
    assert "the bot’s move" in await room.slash("hero rest", hero="Ashrian")
    assert "the bot’s move" in await room.slash("monster activate", figure="Goblin Archer 1")
    assert (await room.table()).to_ping([OVERLORD]) == ()


@pytest.mark.parametrize("seat", ["overlord", "Ashrian", "ally"])
async def test_assign_takes_back_any_seat_that_the_bot_was_given(server, seat):
    room = await party_of_two(server)
    assert seat in await room.suggest("party bot", "seat")
    assert "(easy)" in await room.slash("party bot", seat=seat, level="easy")
    assert [*(await room.table()).bot_seats.values()] == ["easy"]
    assert seat in await room.suggest("party assign", "hero")
    await room.slash("party assign", hero=seat)
    assert not (await room.table()).bot_seats


async def test_the_bot_never_takes_the_last_seat(server):
    room = await gather(server, "Syndrael")
    assert "needs one person" in await room.slash("party bot", seat="Syndrael")


async def test_the_bot_says_what_it_needs(server):
    room = await server.room.start()
    await room.slash("settings", dice="table")
    refused = await room.slash("party bot", seat="Grisban")
    assert "needs a map and to roll the dice itself" in refused
    assert not {"Let the bot play", "Play this turn for me"} & {*labels_of(room.panel)}


async def test_people_play_its_figures_while_the_bot_lacks_its_dice(server):
    room = await start(server, "Syndrael")
    await room.slash("settings", dice="table")
    assert "The bot needs to roll the dice itself" in room.text
    assert not bot_seats.levels(await room.table())
    await room.slash("settings", dice="bot")
    assert OVERLORD in bot_seats.levels(await room.table())


async def test_a_free_overlords_seat_offers_the_bot(server):
    room = await party_of_two(server)
    await room.click("Let the bot play")
    table = await room.table()
    assert table.bot_seats == {OVERLORD: "normal"}
    assert table.bot_holds_decks
    assert "Let the bot play" not in labels_of(room.panel)


async def test_a_player_lends_only_their_own_hero_or_the_ally(server):
    room = await start(server, "Syndrael", "Grisban")
    asked = await room.click("Play this turn for me", by=server.olga)
    assert labels_of(asked.message) == ["Grisban the Thirsty", "Serena", "Back"]
    lent = await room.click("Serena", by=server.olga, on=asked.message)
    assert "lets the bot play this turn for the ally" in lent
    assert ALLY not in (await room.table()).bot_seats


async def test_standing_in_is_off_until_the_command_or_the_form_sets_it(server):
    room = await party_of_two(server)
    assert (await room.table()).settings.stand_in == 0
    assert "after 48 idle hours" in await room.slash("settings", stand_in=48)
    shown = await room.slash("settings")
    await room.fill("Standing in", on=shown.message, hours="12")
    assert (await room.table()).settings.stand_in == 12


async def test_a_form_gives_the_bot_a_seat(server):
    room = await party_of_two(server)
    await room.fill("Give the bot a seat", seat=["Ashrian"], level=["hard"])
    assert (await room.table()).bot_seats == {"ashrian": "hard"}


async def test_the_settings_of_a_live_table_say_nothing_of_the_bot_in_a_seat(server):
    await server.room.slash("settings", dice="table")
    shown = await server.room.slash("settings")
    assert "idle player" not in shown
    assert labels_of(shown.message) == ["Change settings…", "Kind of group…"]


async def test_the_settings_of_a_live_table_name_its_boxes_only_once_it_has_added_one(server):
    await server.room.slash("settings", dice="table")
    assert "Your boxes" not in await server.room.slash("settings")
    await server.room.slash("settings", boxes="Trollfens")
    shown = await server.room.slash("settings")
    assert "The Trollfens" in shown
    assert "Boxes you own…" in labels_of(shown.message)


async def test_people_can_end_a_hold_that_the_bot_inherits(server):
    room = await start(server, "Syndrael")
    await room.slash("party overlord", player=server.olga)
    await room.click("Hold the turn", by=server.olga)
    await room.slash("party bot", seat="overlord", by=server.olga)
    await room.click("Resume")
    assert (await room.game()).quest.hold is None


async def test_a_hero_cannot_get_at_a_persons_hand_by_seating_the_bot(server):
    room = await start(server, "Syndrael")
    await room.slash("party overlord", player=server.olga)
    assert "secret cards" in await room.slash("party bot", seat="overlord")
    await room.slash("party bot", seat="overlord", by=server.olga)
    assert "secret cards" in await room.slash("party overlord")


async def test_a_class_with_a_familiar_is_suggested_last(server):
    room = await gather(server, "Widow Tarha", "Leoric of the Book")
    assert [hero.hero_class for hero in (await room.game()).heroes] == ["Runemaster", "Hexer"]
