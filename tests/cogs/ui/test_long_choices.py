"""A choice whose text does not fit in a menu is spelled out above it."""

import pytest

from cogs.ui import messages
from cogs.ui.components.ids import Screen
from db.records import History, Record
from rules import api
from rules.errors import Choice, Question
from rules.moves.play.rounds import EndTurn


@pytest.mark.parametrize(("length", "spelled_out"), [(100, False), (101, True)])
async def test_only_text_that_a_menu_would_cut_is_spelled_out(length, spelled_out):
    table = api.new_table("The Marsh Beacon", {"Syndrael": "Knight", "Jain": "Thief"}, lambda _: 0)
    detail = "x" * length
    asked = Question("s", "Which?", [Choice("Advance", 0, detail), Choice("Defend", 1, "Short.")])
    command = api.Command(EndTurn(table.game.heroes[0].id))
    message = await messages.question(
        Record(1, table, History(), 1), command, asked, "", Screen.PLAY
    )
    expected = f"Which?\n**Advance**: {detail}" if spelled_out else "Which?"
    assert message.embed.description == expected
