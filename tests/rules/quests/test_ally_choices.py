"""Quest files with both allies, or with the ally that the party does not own."""

import pytest

from rules.cards.library import built_in
from rules.errors import Refusal
from rules.moves.campaign.quest import EndQuest, StartQuest
from rules.quests import quest_reader
from tests.support.game import Play

JOIN = """
[[encounter.heroes.powers]]
when = "encounter starts"
effects = [{ do = "join", ally = "Other ally" }]
"""
SUMMON = JOIN.replace('"join", ally', '"summon", card')
GROUP = 'groups = [{ card = "the other ally", at = "B1" }]'


def started(own, ally, more=""):
    text = f'name = "Two"\n[[encounter]]\nally = "{ally}"\n{more}'
    play = Play(own, start=False)
    play.do(StartQuest(file=quest_reader.read(text.encode(), built_in().cards)))
    return play


def cards(figures):
    return [figure.card for figure in figures]


@pytest.mark.parametrize("words", ["both", "Both allies", "Serena and Raythen", "serena & raythen"])
def test_a_file_can_give_both_allies(words):
    play = started("Raythen", words)
    assert (cards(play.game.allies), play.game.campaign.ally) == (["Serena", "Raythen"], "Raythen")


def test_three_allies_are_refused():
    with pytest.raises(Refusal, match="at most two"):
        started("Serena", "Serena and Raythen and Serena")


@pytest.mark.parametrize(("own", "other"), [("Serena", "Raythen"), ("Raythen", "Serena")])
def test_the_other_ally_is_the_one_that_the_party_does_not_own(own, other):
    assert cards(started(own, "the other ally").game.allies) == [other]
    assert cards(started(own, "theirs", JOIN).game.allies) == [own, other]
    for lieutenant in (GROUP, SUMMON):
        assert cards(started(own, "theirs", lieutenant).game.monsters) == [other]


def test_a_named_ally_joins_beside_another_only_if_the_rule_says_second():
    plain, second = (JOIN.replace('"Other ally"', a) for a in ('"ray"', '"ray", second = true'))
    assert cards(started("Serena", "theirs", plain).game.allies) == ["Serena"]
    assert cards(started("Serena", "theirs", second).game.allies) == ["Serena", "Raythen"]
    assert cards(started("Raythen", "theirs", second).game.allies) == ["Raythen"]


def test_a_party_with_no_ally_of_its_own_faces_the_one_that_is_not_with_it():
    assert cards(started(None, "Serena", GROUP).game.monsters) == ["Raythen"]


def test_the_heroes_choose_which_of_two_allies_is_their_reward():
    play = started(None, "both", '[rewards.heroes]\nally = "same"')
    play.answer(EndQuest("heroes"), "Raythen")
    assert play.game.campaign.ally == "Raythen"
