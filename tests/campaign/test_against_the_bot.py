"""The scripted players meet the bot, and each keeps to its own side."""

import pytest

from rules.api import OVERLORD
from rules.quests.shipped_quests import shipped
from tests.campaign import against_the_bot


@pytest.mark.parametrize("bots_side", ["heroes", "overlord"])
def test_both_sides_play_the_first_round_and_the_script_only_its_own(monkeypatch, bots_side):
    def first_round(match, *_):
        by_script, referee = [], match.channel.referee

        def noted(table, command, user):
            by_script.append(command)
            return referee(table, command, user)

        match.channel.referee, sides = noted, set()
        for played in match.moves():
            side = "overlord" if played.seat == OVERLORD else "heroes"
            sides.add((side, any(played.move is command for command in by_script)))
            if match.table.game.quest.round > 1:
                return sides, match.faults
        raise AssertionError(match.faults)

    monkeypatch.setattr(against_the_bot, "play_out", first_round)
    played = against_the_bot.play_game(shipped()["The Marsh Beacon"], bots_side, "easy", False, 0)
    assert played == ({(side, side != bots_side) for side in ("heroes", "overlord")}, [])
