"""What one game kept secret does not come out through the next game, or through its seats."""

import pytest


@pytest.fixture
async def room(server):
    await server.room.slash("settings", cards="bot")
    return await server.room.start()


async def deal(room):
    """The order of the whole Overlord deck in a quest that is started and ended."""
    await room.slash("quest start", name="Test Quest")
    secrets = (await room.table()).secrets
    await end_quest(room, room.server.olga)
    return (*secrets.hand, *secrets.piles["overlord"])


async def end_quest(room, by):
    await room.slash("quest end", by=by, winner="overlord")
    assert (await room.game()).quest is None


@pytest.mark.parametrize("how", ["start", "import"])
async def test_a_game_that_replaces_another_is_dealt_other_cards(server, room, how):
    await end_quest(room, server.olga)
    save = await (await room.slash("campaign export")).message.attachments[0].read()
    options = {"file": ("save.json", save)} if how == "import" else {}
    button = {"start": "Start a new campaign", "import": "Replace"}[how]
    deals = [await deal(room)]
    for _ in range(2):
        asked = await room.slash(f"campaign {how}", **options)
        await room.click(button, on=asked.message)
        deals.append(await deal(room))
    assert len(set(deals)) == 3


async def test_taking_the_seat_between_quests_does_not_reach_the_hand_by_undo(server, room):
    hand = (await room.table()).secrets.hand
    await end_quest(room, server.ann)
    await room.slash("party overlord", player=server.ann)
    assert "give them their seat back" in await room.slash("undo")
    assert (await room.game()).quest is None

    await room.slash("party overlord", player=server.olga)
    asked = await room.slash("undo", by=server.olga)
    await room.click("Agree", by=server.ann, on=asked.message)
    assert (await room.table()).secrets.hand == hand != []


async def test_taking_the_seat_after_an_undo_does_not_reach_the_hand_by_redo(server, room):
    await end_quest(room, server.olga)
    await room.slash("quest start", name="Test Quest")
    asked = await room.slash("undo")
    await room.click("Agree", by=server.olga, on=asked.message)
    await room.slash("party overlord", player=server.ann)
    assert "give them their seat back" in await room.slash("redo")
    assert (await room.game()).quest is None


async def test_an_overlord_who_hands_over_the_seat_hands_over_its_past(server, room):
    await end_quest(room, server.olga)
    await room.slash("party overlord", by=server.olga, player=server.ann)
    await room.slash("undo")
    assert (await room.table()).secrets.hand


async def test_a_player_who_took_the_seat_can_undo_in_their_own_quest(server, room):
    await end_quest(room, server.olga)
    await room.slash("party overlord", player=server.ann)
    await room.slash("quest start", name="Test Quest")
    await room.slash("overlord draw")
    assert "takes back 1 move" in await room.slash("undo")
