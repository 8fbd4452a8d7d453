"""Classes, equipment and trading."""

import pytest

from rules import invariants
from rules.errors import Refusal
from rules.figures import gear
from rules.moves.campaign import quest, rewards, start_and_end
from rules.moves.campaign.classes import Learn, SetClasses
from rules.moves.campaign.equipment import Equip, Give
from rules.moves.campaign.relics import RewardRelic, WieldRelic
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddMonsters
from rules.moves.play import rounds
from rules.moves.play.walk import Walk
from tests.support.game import OLGA, Play
from tests.support.scene import Scene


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
    play.answer(start_and_end.StartCampaign(), "Start")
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


def test_neighbours_trade_after_a_move_action_and_exhausted_stays_exhausted():
    scene = Scene({"Grisban": "Knight", "Jain": ""}, Grisban="A1", Jain="D1")
    scene.equip("Grisban", "Iron Shield")
    scene["Grisban"].tokens["elixir"] = 1
    scene.play(Walk("Grisban", to="B1"))
    scene.refused(Give("Iron Shield", "Jain"), "adjacent")
    scene.put("Jain", "C1")
    scene["Grisban"].exhausted.append("Iron Shield")
    scene.play(Give("Iron Shield", "Jain"))
    scene.play(Give("elixir", "Jain"))
    assert (scene["Jain"].exhausted, scene["Jain"].tokens) == (["Iron Shield"], {"elixir": 1})
    assert "Iron Shield" not in worn(scene)


def test_an_item_that_works_once_an_encounter_stays_spent_when_it_is_traded():
    scene = Scene({"Grisban": "Knight", "Jain": "Thief"}, Grisban="A1", Jain="C1")
    scene.equip("Grisban", "Living Heart")
    scene.play(Damage("Jain", 20))
    scene.use("Grisban", "Living Heart")
    scene.play(Walk("Grisban", to="B1"))
    scene.play(Give("Living Heart", "Jain"))
    scene.next_round()
    scene.play(Damage("Grisban", 20))
    scene.play(Equip("Jain", "Living Heart"))
    with pytest.raises(Refusal, match="once each encounter"):
        scene.use("Jain", "Living Heart")


def test_a_relic_follows_its_lieutenant_through_the_quest_until_a_defeat():
    play = Play()
    relic = next(card.name for card in play.game.cards.relic.values() if not card.wielder)
    play.do(AddMonsters("Splig"))
    play.refused(WieldRelic(relic, "Splig"), "does not own", by=OLGA)
    play.do(RewardRelic(relic))
    play.do(WieldRelic(relic, "Splig"), OLGA)
    for wielded in ([relic], []):
        play.do(quest.NextEncounter())
        play.do(AddMonsters("Splig"))
        assert play["Splig"].relics == wielded
        play["Splig"].defeated = True
