"""The database and the export that the first release wrote open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from db.saves import envelope

FIXTURES = Path(__file__).with_name("release-1")
EXPORT = (FIXTURES / "format-1.json").read_bytes()


async def plays_on(room):
    game = await room.game()
    assert (game.campaign.gold, game.campaign.items[0].name) == (125, "Sun Stone")
    assert (game.board.name, game.quest.notes) == (
        "The Cinder Vault",
        ["Spiders return each round"],
    )
    assert game.cards.skill["Volley"].ally == "Mira"
    answer = await room.slash("dice done")
    assert answer.text.count("and is defeated") == 2
    for fact in (
        "Cs1 Cave Spider suffers",
        "Cs2 Cave Spider suffers",
        "Serena 9/12",
        "Élodie 9/9",
    ):
        assert fact in answer


async def test_a_format_1_export_opens_whole(server):
    await server.room.slash("campaign import", file=("old.json", EXPORT))
    await plays_on(server.room)


async def test_a_format_1_database_opens_whole_with_its_seats_log_and_undo(server):
    server.path = Path(shutil.copy(FIXTURES / "format-1.sqlite", server.path.with_name("old.db")))
    room = server.room
    with closing(sqlite3.connect(server.path)) as old, old:
        # Only the ids are brought to this simulated server.
        for table in ("tables", "snapshots", "log", "outbox", "pins"):
            old.execute(f"UPDATE {table} SET channel = ?", (room.channel.id,))
        [(details,)] = old.execute("SELECT details FROM tables")
        ann = str(json.loads(details)["seats"]["taken"]["ashrian"]["id"])
        old.execute(
            "UPDATE tables SET details = ?", (details.replace(ann.encode(), b"%d" % server.ann.id),)
        )
    await server.env.advance_time(60)
    await server.restart()
    assert await room.game() == envelope.read_file(EXPORT)
    assert "Overlord: Olga" in await room.slash("status")
    assert "after 24 idle hours" in await room.slash("settings")
    assert "Surge: +1 heart" in await room.slash("log")
    assert "takes back a dice roll" in await room.slash("undo", steps=2)
    await room.slash("redo")
    await plays_on(room)
