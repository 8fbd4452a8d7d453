"""The bot follows a branch on a token's face."""

import pytest

from tests.support.goal_quests import play_unopposed, start

FLIP, FOUND = '{ do = "flip", for = "Idol" }', '{ number = "found" }'
BY_FACE = (FLIP, '{ do = "flip" }'), (FOUND, '{ fact = "face", name = "Idol" }')


@pytest.mark.parametrize("side", ["heroes", "overlord"])
def test_the_bot_turns_tokens_until_it_finds_the_face_that_wins(side):
    assert play_unopposed(start("buried-idol", *BY_FACE, *BY_FACE), side, 8) == side


def test_a_face_is_known_to_a_power_that_answers_the_one_that_turned_it():
    answer = """]
[[encounter.heroes.powers]]
when = "uses card"
after = ["Dig"]
if = [{ fact = "face", name = "Idol" }]
effects = [{ do = "win" },"""
    branch = '{ do = "if", if = [{ number = "found" }], then = [{ do = "win" }] },'
    assert play_unopposed(start("buried-idol", (branch, answer)), "heroes", 8) == "heroes"


def test_a_lot_can_have_more_than_six_places_and_faces():
    places = ", ".join(f'"{column}{row}"' for column in "DEFGH" for row in (1, 3))
    more = ('"E1", "G5", "I1"', places), ('"Mud", "Mud"', ", ".join(['"Mud"'] * 9))
    table = start("buried-idol", *more, *BY_FACE)
    assert sum(token.face_down for token in table.game.board.tokens) == 10
    assert play_unopposed(table, "heroes", 12) == "heroes"
