"""/overlord and My hand, by clicks."""

import pytest

HALL = ("hall.txt", b". . . . . .\n" * 6)


@pytest.fixture
async def seated(server):
    room = server.room
    await room.slash("settings", cards="bot")
    await room.slash("campaign start")
    for hero in ("Ashrian", "Grisban"):
        await room.slash("party add", hero=hero)
    await room.slash("party overlord", player=server.olga)
    await room.slash("reward ally", name="Serena")
    return room


@pytest.fixture
async def dealt(server, seated):
    """Olga holds the whole deck, so its order does not matter."""
    await seated.slash("quest start", name="Reclamation", map=HALL)
    await seated.slash("map place", figure="Serena", at="A1")
    await seated.slash("overlord draw", by=server.olga, amount=13)
    server.dice.load("gray 3", "black 4")
    return seated


async def test_the_table_sees_a_count_and_only_the_overlord_the_cards(server, dealt):
    assert "15 in hand" in dealt.text
    refused = await dealt.click("My hand")
    assert refused.private
    assert "Pit Trap" not in refused
    mine = await dealt.click("My hand", by=server.olga)
    assert mine.private
    assert "tests Awareness" in mine


async def test_a_pit_trap_cuts_the_last_move_in_two_clicks(server, dealt):
    await dealt.slash("ally move", to="A2 A3 A4")
    mine = await dealt.click("My hand", by=server.olga)
    played = await dealt.click("Pit Trap at A2", by=server.olga, on=mine.message)
    assert not played.private
    assert "plays Pit Trap" in played
    assert (await dealt.game()).ally.damage == 1
    assert "discarded Pit Trap" in dealt.text


async def test_a_pit_trap_is_armed_unseen_in_three_clicks_and_fires_by_itself(server, dealt):
    before = (len(dealt.history), dealt.text)
    mine = await dealt.click("My hand", by=server.olga)
    when = await dealt.click("Arm Pit Trap", by=server.olga, on=mine.message)
    armed = await dealt.click("As Serena enters", by=server.olga, on=when.message)
    assert armed.private
    assert (len(dealt.history), dealt.text) == before
    assert "plays Pit Trap" in await dealt.slash("ally move", to="A2")


async def test_a_card_is_armed_at_a_space_and_disarmed(server, dealt):
    when = await dealt.slash("overlord arm", by=server.olga, card="tripwire")
    await dealt.fill("At one space", by=server.olga, on=when.message, space="a3")
    mine = await dealt.slash("overlord hand", by=server.olga)
    assert "Armed: plays" in mine
    assert "A3" in mine
    await dealt.click("Disarm Tripwire", by=server.olga, on=mine.message)
    assert "Tripwire" not in await dealt.slash("ally move", to="A2 A3")


async def test_a_card_not_held_is_refused_privately(server, dealt):
    await dealt.slash("overlord discard", by=server.olga, card="Pit Trap")
    refused = await dealt.slash("overlord play", by=server.olga, card="Pit Trap")
    assert refused.private
    assert "not in your hand" in refused


async def test_the_deck_is_built_by_clicks(server, seated):
    await seated.slash("reward xp", amount=1, who="overlord")
    await seated.slash("overlord learn", by=server.olga, card="Plan Ahead")
    deck = await seated.slash("overlord hand", by=server.olga)
    built = await seated.fill("Leave cards", by=server.olga, on=deck.message, out0=["1 Dash"])
    assert "has 15 cards" in built
    assert "Dash" not in built
    deck = await seated.slash("overlord deck", by=server.olga)
    assert "Left out\nDash" in deck
    assert "built on Basic II" in await seated.click(
        "Use Basic II", by=server.olga, on=deck.message
    )


async def test_the_log_never_shows_the_heroes_a_card_that_is_left_out(server, seated):
    await seated.slash("reward xp", amount=1, who="overlord")
    await seated.slash("overlord learn", by=server.olga, card="Plan Ahead")
    deck = await seated.slash("overlord deck", by=server.olga)
    await seated.fill("Leave cards", by=server.olga, on=deck.message, out0=["1 Dash"])
    await seated.slash("quest start", name='"One"')
    await seated.slash("quest end", winner="heroes")
    log = await seated.slash("log")
    assert "The overlord drew" in log
    assert "left out" not in log
    assert "left out Dash" in await seated.slash("log", by=server.olga)
