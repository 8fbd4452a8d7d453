"""The bot's hand is as secret as a person's."""

from rules.player import bot_player
from tests.support.bot_table import JAIN, SYNDRAEL, end_the_heroes_turn, log_of, seat
from tests.support.server import text_of


async def test_nothing_that_a_hero_can_read_names_a_card_in_the_bots_hand(server):
    room = await seat(server.room)
    await end_the_heroes_turn(room)
    table = await room.table()
    unseen = set(table.secrets.hand) - set(table.game.campaign.decks.discards.get("overlord", ()))
    read = [line.text for line in await log_of(room)]
    for command in ("log", "overlord hand", "overlord deck", "status", "recap"):
        read.append((await room.slash(command)).text)
    export = await room.slash("campaign export")
    read.append((await export.message.attachments[0].read()).decode())
    read += map(text_of, room.channel.history(viewer=server.ann))
    assert unseen
    assert not [card for card in unseen if card in "\n".join(read)]
    assert "secret" in await room.slash("campaign export", hand=True)


async def test_the_bots_heroes_think_without_the_overlords_hand(server, monkeypatch):
    room, real, seen = await seat(server.room, [SYNDRAEL, JAIN]), bot_player.choose_move, []
    monkeypatch.setattr(bot_player, "choose_move", lambda v, *a: seen.append(v) or real(v, *a))
    await room.slash("reward gold", amount=1, by=server.olga)
    assert {(view.seats.key, *view.secrets.hand, *view.secrets.piles) for view in seen} == {("",)}
    drawn = (await room.table()).secrets.hand[-1]
    assert drawn in await room.slash("log", by=server.olga)


async def test_a_heros_player_cannot_take_the_bots_seat_while_it_holds_cards(server):
    room = await seat(server.room)
    assert "Ann plays a hero" in await room.slash("party overlord")
    assert "(hard)" in await room.slash("party bot", seat="overlord", level="hard")


async def test_giving_up_a_hero_lets_a_player_hand_on_the_bots_seat_but_not_take_it(server):
    room = await seat(server.room)
    await room.slash("party leave")
    assert "cannot take its seat yourself" in await room.slash("party overlord")
    assert "Olga plays the overlord" in await room.slash("party overlord", player=server.olga)


async def test_taking_the_bots_seat_between_quests_and_undoing_shows_no_hand(server):
    room = await seat(server.room)
    await room.slash("quest end", winner="nobody")
    assert "Ann plays the overlord" in await room.slash("party overlord")
    assert "would bring back the secret cards" in await room.slash("undo")


async def test_an_imported_hand_is_dealt_afresh_for_the_bot(server):
    theirs = await seat(server.channel("other"), [])
    export = await theirs.slash("campaign export", hand=True, by=server.olga)
    file = "save.json", await export.message.attachments[0].read()
    room = await seat(server.room)
    asked = await room.slash("campaign import", file=file)
    assert "dealt afresh, the hand included" in await room.click("Replace", on=asked.message)
