"""What holds for every quest that comes with the bot.

`tests/rules/player/test_whole_games.py` has the bot play each one to its end.
"""

import pytest

from rules.cards.read.card_parts import verbs_in
from rules.cards.verbs.quest_verbs import Win
from rules.quests.shipped_quests import shipped
from rules.quests.warnings import quest_warnings

THREE_LINES_OF_A_PHONE = 110

every_quest = pytest.mark.parametrize("quest", shipped().values(), ids=shipped())


def sides(quest):
    return [part for encounter in quest.encounters for part in encounter.parts.values()]


@every_quest
def test_each_side_has_a_goal_that_fits_three_lines_of_a_phone(quest):
    goals = [side.goal for side in sides(quest)]
    assert [goal for goal in goals if not 0 < len(goal) <= THREE_LINES_OF_A_PHONE] == []


@every_quest
def test_neither_its_rules_nor_its_maps_have_a_warning(quest):
    assert quest_warnings(quest) == []
    assert [warning for each in quest.encounters for warning in each.map.warnings] == []


@every_quest
def test_every_win_says_why(quest):
    verbs = [verb for side in sides(quest) for power in side.powers for verb in verbs_in(power)]
    reasons = [verb.because for verb in verbs if isinstance(verb, Win)]
    assert reasons
    assert all(reasons)
