"""The words that docs/quests.md lists exist, and its examples of them play as it says."""

import re
from pathlib import Path
from typing import get_args

import pytest

from rules.cards.schema.power_types import Effect
from rules.cards.vocabulary import Moment
from rules.quests.warnings import quest_warnings
from tests.support.goal_quests import play_unopposed, start, text_of
from tests.support.quests import read

PAGE = (Path(__file__).parents[3] / "docs" / "quests.md").read_text("utf-8")
DIG = next(text for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL) if '"face"' in text)
HEROES = "[[encounter.heroes.powers]]"


def rows(heading):
    table = PAGE.split(f"\n| {heading} |")[1].split("\n\n")[0]
    cells = (line.strip("|").split("|") for line in table.splitlines()[2:])
    return [[re.findall(r"`(.+?)`", cell) for cell in row] for row in cells]


def test_each_listed_moment_verb_and_field_exists():
    assert {word for row in rows("Moment") for word in row[0]} < set(Moment)
    fields = {v.__struct_config__.tag: set(v.__struct_encode_fields__) for v in get_args(Effect)}
    for [verb], _, listed in rows("Verb"):
        assert set(listed) <= fields[verb]


@pytest.mark.parametrize("check", [row[0][0] for row in rows("Check")])
def test_each_listed_check_can_be_pasted_into_a_quest_with_no_warning(check):
    text = text_of("buried-idol").replace("groups", "counters = { horn = 0 }\ngroups")
    effects = '{ do = "flip" }, { do = "count", name = "horn" }, { do = "take" }, '
    effects += f'{{ do = "if", if = [{check}], then = [{{ do = "win" }}] }}'
    text += f'{HEROES}\nname = "Try"\nwhen = "action"\neffects = [{effects}]'
    assert quest_warnings(read(text.replace("Goblin Archer", "Zombie"))) == []


def test_the_example_of_faces_digs_up_the_idol_for_the_heroes_to_carry():
    own = re.search(rf"{re.escape(HEROES)}.*?\n]\n", text_of("buried-idol"), re.DOTALL)[0]
    wins = 'when = "turn ends"\nif = [{ fact = "carrying", name = "Idol" }]'
    rules = f'{DIG}{HEROES}\n{wins}\neffects = [{{ do = "win" }}]\n'
    table = start("buried-idol", (own, rules), ('"Mud", "Mud"', '"blue Purse", "red Snare"'))
    assert quest_warnings(table.game.quest_file) == []
    assert play_unopposed(table, "heroes", 8) == "heroes"
