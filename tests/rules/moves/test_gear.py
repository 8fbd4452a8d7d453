"""Classes, equipment and trading."""

import pytest

from rules import invariants
from rules.errors import Refusal
from rules.figures import gear
from rules.moves import campaign, quest, rewards, rounds
from rules.moves.classes import Learn, SetClasses
from rules.moves.equipment import Equip, Give
from tests.support.game import Play


@pytest.fixture
def play():
    play = Play(start=False)
    play.do(SetClasses((("Grisban", "knight"),)))
    return play


def worn(play):
    return gear.equipped(play.game, play["Grisban"])


def test_a_class_fits_the_archetype_and_brings_gear_that_is_never_traded(play):
    assert worn(play) == ["Iron Longsword", "Wooden Shield"]
    play.refused(SetClasses((("Ashrian", "Berserker"),)), "archetype")
    play.refused(Give("Wooden Shield", "Ashrian"), "starting gear")


def test_a_skill_costs_xp_and_is_lost_with_the_campaign(play):
    play.refused(Learn("Grisban", "Advance"), "costs 1 XP")
    play.do(rewards.RewardXp(1))
    play.do(Learn("Grisban", "Advance"))
    assert (play["Grisban"].xp, play["Grisban"].skills[-1]) == (0, "Advance")
    play.answer(campaign.StartCampaign(), "Start")
    assert play["Grisban"].skills == ["Oath of Honor"]
    assert worn(play) == ["Iron Longsword", "Wooden Shield"]


@pytest.mark.parametrize("loss", [Give("Elm", "Ashrian"), rewards.RemoveReward("Elm")])
def test_a_bow_takes_both_hands_and_works_only_while_it_is_held(play, loss):
    play.do(rewards.RewardItem("Elm Greatbow", "Grisban"))
    play.do(Equip("Grisban", "Elm"))
    assert worn(play) == ["Elm Greatbow"]
    play.do(loss)
    assert worn(play) == []


def test_in_a_quest_gear_changes_only_at_its_moment(play):
    play.do(rewards.RewardItem("Chainmail", "Grisban"))
    play.do(quest.StartQuest("Test Quest"))
    play.refused(Give("Chainmail", "Ashrian"), "move action")
    play.refused(Give("Chainmail", "Serena"), "Only heroes")
    play.do(rounds.EndTurn("Grisban"))
    play.refused(Equip("Grisban", "Chainmail"), "turn starts")


@pytest.mark.parametrize(
    ("field", "value"), [("hero_class", "Bard"), ("skills", ["Song"]), ("keeper", 99)]
)
def test_a_save_that_names_what_is_not_there_is_refused(play, field, value):
    setattr(play["Grisban"], field, value)
    with pytest.raises(Refusal, match="Grisban"):
        invariants.check(play.game)
