"""Tokens, counters and reinforcements with no rules at all, counted in clicks."""

import pytest

from tests.support.server import labels_of

CELLAR = b"""
. . . . . . . .
. . . . . . . .
. . . . . . . .
area exit H1-H3
area well D3-E3
objective face down D1
objective face down F3
"""


async def in_the_cellar(room):
    await room.slash("map load", file=("cellar.txt", CELLAR))
    for figure, at in (("Ashrian", "A1"), ("Grisban", "B1"), ("Serena", "A2")):
        await room.slash("map place", figure=figure, at=at)
    return room


@pytest.fixture
async def room(server):
    return await in_the_cellar(await server.room.start())


async def with_goblins(server, room):
    await room.slash("monster add", name="Goblin Archer", minions=2, by=server.olga)
    for number in (1, 2):
        await room.slash("map place", figure=f"Goblin Archer {number}", at=f"G{number}")
    await room.click("All done")
    await room.click("Skip Serena")


async def test_a_hero_walks_to_a_token_and_scores_it_in_four_clicks(room):
    await room.fill("Give the tokens faces", faces="red x2")
    await room.slash("quest counter", name="Saved")
    for label in (
        "Grisban the Thirsty goes",
        "Flip and take D1",
        "Remove the red token",
        "Saved +1",
    ):
        await room.click(label)
    game = await room.game()
    assert [str(token.at) for token in game.board.tokens] == ["F3"]
    assert game.quest.counters == {"Saved": 1}


async def test_a_goblin_carries_a_token_off_in_four_clicks_and_no_command(server, room):
    await with_goblins(server, room)
    for label in ("Activate Goblin Archer", "Take F3", "Toward the exit", "Leave the map"):
        await room.click(label, by=server.olga)
    game = await room.game()
    assert [str(token.at) for token in game.board.tokens] == ["D1"]
    assert [monster.name for monster in game.monsters] == ["Goblin Archer 2"]
    assert "Activate Goblin Archer" in labels_of(room.panel)


async def test_reinforcing_starts_with_the_groups_in_play_and_the_named_places(server, room):
    await with_goblins(server, room)
    asked = await room.click("Reinforce", by=server.olga)
    assert labels_of(asked.message)[:2] == ["Goblin Archer", "Another group…"]
    asked = await room.click("Goblin Archer", by=server.olga, on=asked.message)
    assert labels_of(asked.message)[:2] == ["Exit", "Well"]
    await room.click("Well", by=server.olga, on=asked.message)
    assert str((await room.game()).monsters[-1].spaces[0]) == "D3"


async def test_a_maps_face_down_tokens_ask_for_their_faces_once(room):
    assert "give 2, not 1" in await room.fill("Give the tokens faces", faces="red")
    await room.fill("Give the tokens faces", faces="red key, blue")
    assert sorted((await room.table()).secrets.objectives.values()) == ["blue", "red key"]
    assert "Give the tokens faces…" not in labels_of(room.panel)


async def test_faces_can_be_skipped_by_playing_on_and_given_later(room):
    await room.click("Grisban the Thirsty goes")
    assert "Give the tokens faces…" not in labels_of(room.panel)
    page = (await room.click("Counters and tokens")).message
    assert "shuffled from: blue, red" in await room.fill("Give the", on=page, faces="red, blue")


async def test_against_the_bot_whoever_types_the_faces_cannot_see_where_they_lie(server, room):
    await room.slash("party leave", by=server.olga)
    await room.slash("party bot", seat="overlord")
    told = await room.fill("Give the tokens faces", faces="red key, blue")
    assert "Face down at D1 and F3, shuffled from: blue, red key." in told
    assert "red key" not in await room.slash("quest peek")


async def test_a_counter_takes_a_typed_sum_of_gold(room):
    await room.slash("quest counter", name="Gold", to=250)
    assert "Gold: now 375" in await room.fill("Add an amount", amount="125")
    assert "cannot be 1075" in await room.fill("Add an amount", amount="700")
    await room.slash("quest counter", name="Alarm")
    assert "Gold: now 350" in await room.fill("Add an amount", name=["Gold"], amount="−25")
