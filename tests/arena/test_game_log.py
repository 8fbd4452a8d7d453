"""A game as lines to read."""

from arena.game_log import GameLog
from arena.games import set_up
from tests.support import quests
from tests.support.goal_quests import text_of


def test_it_shows_where_everyone_starts_before_the_first_move():
    _, match = set_up(quests.read(text_of("three-chimes")), "normal", "normal", 0)
    assert "Encounter 1, round 1: the heroes" in "".join(GameLog(match).lines)
