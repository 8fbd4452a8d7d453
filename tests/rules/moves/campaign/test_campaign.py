"""Seats, rewards, quests and what carries over."""

import pytest

from cogs.ui.status import panel_text
from rules.cards.values import Kind
from rules.hints import Hint
from rules.moves.campaign import rewards, start_and_end
from rules.moves.campaign.quest import EndQuest, NextEncounter, StartQuest, suggested
from rules.moves.campaign.start_and_end import ImportGame
from rules.moves.manual.damage import Damage, SufferFatigue
from rules.moves.manual.figures import AddFigure, AddMonsters
from rules.moves.play.walk import Walk
from rules.moves.table import party
from rules.quests import campaign_tree
from tests.support.game import ALLY, ANN, OLGA, STRANGER, Play


def test_a_party_has_two_to_four_heroes_fixed_for_the_quest():
    Play(heroes=1, start=False).refused(StartQuest("x"), "2 or more heroes")
    Play(heroes=4, start=False).refused(party.AddHero("Logan", ANN), "at most 4")
    Play().refused(party.AddHero("Logan", ANN), "fixed for the length of a quest")
    Play(heroes=3).refused(party.RemoveHero("Jain"), "fixed for the length of a quest")


def test_any_hero_can_play_and_a_missing_number_is_asked_once():
    play = Play(heroes=("Élodie the Bold", "tarha"))
    assert play.game.show(play["elodie"]) == "Élodie the Bold"
    play.answer(Damage("elodie", 2), "9")
    assert "now 6/9" in play.do(Damage("bold", 1))


def test_a_misspelt_hero_is_queried_and_quotes_keep_a_name():
    play = Play(heroes=0, start=False)
    assert [c.label for c in play.asked(party.AddHero("Syndreal", ANN)).choices] == [
        "Syndrael",
        "“Syndreal”, as typed",
    ]
    play.do(party.AddHero('"Ash"', ANN))
    assert (play.game.heroes[0].name, play.game.heroes[0].card) == ("Ash", "")


def test_another_player_takes_over_a_seat_with_nothing_lost():
    play = Play()
    play.do(Damage("Ashrian", 3))
    before = play.game
    play.refused(party.Claim("ashrian"), "taken", STRANGER)
    play.do(party.Leave())
    play.refused(Walk(ALLY), "Only seated")
    play.do(party.Claim("ashrian"), STRANGER)
    assert play.game == before
    play.do(Walk(ALLY), STRANGER)


def test_only_the_current_allys_skills_can_be_earned_and_a_swap_carries_none():
    play = Play(None, start=False)
    play.refused(rewards.RewardSkill("holy"), "has no ally")
    play.do(rewards.RewardAlly("serena"))
    play.refused(rewards.RewardSkill("Sharp Eyes"), "Raythen’s skill")
    play.refused(rewards.RewardSkill("aura"), "could be Aura of Might or Healing Aura")
    play.do(rewards.RewardSkill("healing"))
    play.refused(rewards.RewardSkill("healing"), "already has")
    play.do(rewards.RewardAlly("raythen"))
    assert play.game.skills("Raythen") == play.game.skills("Serena") == ()
    play.do(rewards.RewardAlly("serena"))
    assert play.game.skills("Serena") == ("Healing Aura",)


def test_a_skill_earned_mid_quest_works_at_once():
    play = Play()
    play.do(Damage(ALLY, 3))
    play.do(rewards.RewardSkill("Healing Aura"))
    assert play.game.show(play.ally) == "Serena 11/14"


@pytest.mark.parametrize(
    ("setup", "shown"),
    [("ours", "Serena 14/14"), ("", "Serena 14/14"), ("Raythen", "Raythen 12/12"), ("none", None)],
)
def test_a_quests_setup_gives_our_ally_a_named_one_or_none(setup, shown):
    play = Play("Serena", "Healing Aura", start=False)
    said = play.do(StartQuest("Reclamation", setup))
    assert (play.ally and play.game.show(play.ally)) == shown
    assert ("adjacent to one of them" in said) == bool(shown)
    assert play.game.campaign.ally == "Serena"


def test_in_a_one_off_game_the_heroes_pick_the_ally():
    play = Play(None, start=False)
    play.refused(StartQuest("Pilgrimage", "ours"), "no ally yet")
    play.do(start_and_end.SetCampaign(running=False))
    play.answer(StartQuest("Pilgrimage", "ours"), "Raythen")
    assert play.ally.name == "Raythen"


def test_gold_and_xp_are_earned_and_spent_but_never_overdrawn():
    play = Play(start=False)
    play.do(rewards.RewardGold(100))
    play.do(rewards.RewardGold(-75))
    play.refused(rewards.RewardGold(-50), "only 25 gold")
    play.do(rewards.RewardXp(2, "ash"))
    play.refused(rewards.RewardXp(-1), "Grisban the Thirsty has only 0 XP")
    play.do(rewards.RewardXp(3, "overlord"), OLGA)
    state = play.game.campaign
    assert (state.gold, state.overlord_xp, [h.xp for h in play.game.heroes]) == (25, 3, [2, 0])


def test_the_ally_cannot_carry_the_sun_stone():
    play = Play()
    assert play.refused(rewards.RewardItem("Sun Stone", "Serena"), "cannot hold").rule == "ALLY-15"
    play.do(rewards.RewardItem("sun stone", "Ashrian"))
    play.do(rewards.RemoveReward("sun"))
    assert play.game.campaign.items == []


def test_between_encounters_heroes_keep_damage_and_the_ally_recovers():
    play = Play()
    play.do(AddMonsters("zombie"))
    play.do(AddFigure("Wolf", "familiar"))
    for name in ("Ashrian", "Serena"):
        play.do(Damage(name, 3))
        play.do(SufferFatigue(name, 2))
        play.give(name, "weakened")
    play.do(Damage("Grisban", 14))
    play.do(NextEncounter())
    assert [(f.name[:3], f.damage, f.fatigue, f.conditions) for f in play.game.figures] == [
        ("Ash", 3, 0, ["weakened"]),
        ("Gri", 10, 0, []),
        ("Ser", 0, 0, ["weakened"]),
    ]


def test_a_quests_end_clears_everything_gives_xp_and_offers_rewards():
    play = Play(None, start=False)
    play.do(StartQuest("gathering"))
    play.do(Damage("Ashrian", 10))
    play.do(EndQuest("overlord"))
    assert [(f.kind, f.damage, f.standing, f.xp) for f in play.game.figures] == [
        (Kind.HERO, 0, True, 1)
    ] * 2
    assert {"Gain Serena", "Gold…", "Reclamation"} <= set(play.offered())
    play.do(rewards.RewardAlly("Serena"))
    assert "Learn Holy Hammer" in play.offered()


@pytest.mark.parametrize(
    ("winner", "finale"), [("heroes", "A Glimmer of Hope"), ("overlord", "Endless Night")]
)
def test_a_campaign_follows_the_tree_through_nine_quests(winner, finale):
    play = Play(None, start=False)
    for name, choices in [
        ("Ruinous Whispers", 1),
        ("Honor Among Thieves", 2),
        ("Barrow of Barris", 2),
        ("Secrets in Stone", 2),
        ("Pilgrimage", 2),
        ("Web of Power", 6),
        ("Tipping the Scales", 5),
        ("Heart of the Wilds", 4),
    ]:
        assert name in suggested(play.game)
        assert len(suggested(play.game)) == choices
        play.do(StartQuest(name))
        assert play.game.act == (2 if choices > 2 else 1)
        play.do(EndQuest(winner))
    assert suggested(play.game)[0] == finale
    play.do(StartQuest(finale))
    assert "and the campaign" in play.do(EndQuest(winner))
    assert (suggested(play.game), len(campaign_tree.CAMPAIGNS[campaign_tree.USUAL].names)) == (
        (),
        19,
    )


def test_replacing_a_campaign_asks_first():
    play = Play()
    assert play.asked(start_and_end.StartCampaign()).hint is Hint.UNDO_TO_RESTORE
    play.answer(start_and_end.EndCampaign(), "End")
    assert (play.game.quest, play.game.campaign.ally, len(play.game.heroes)) == (None, "", 2)


def test_whoever_opened_the_table_is_a_stranger_once_others_hold_every_seat():
    play = Play()
    for hero in ("Ashrian", "Grisban"):
        play.do(party.Assign(hero, STRANGER), OLGA)
    play.refused(Damage(ALLY, 1), "Only seated")


def test_a_player_whose_hero_goes_with_an_import_keeps_a_place_at_the_table():
    play = Play()
    play.answer(ImportGame(Play(heroes=("Jain", "Logan")).game), "Replace")
    assert play.table.seated(ANN.id)


def after(quest):
    play = Play(None, start=False)
    play.do(StartQuest(quest))
    play.do(EndQuest("heroes"))
    return play


@pytest.mark.parametrize(
    ("quest", "offered"),
    [
        ("Ruinous Whispers", []),
        ("Gathering Foretold", ["Gain Serena"]),
        ("Honor Among Thieves", ["Gain Raythen"]),
    ],
)
def test_an_ally_is_offered_after_the_quest_that_gives_it(quest, offered):
    assert [label for label in after(quest).offered() if label.startswith("Gain")] == offered


def test_an_ally_gained_early_drops_no_quest_from_the_suggestions():
    play = after("Ruinous Whispers")
    play.do(rewards.RewardAlly("Serena"))
    assert suggested(play.game) == ("Gathering Foretold", "Honor Among Thieves")


@pytest.mark.parametrize(
    "typed", ["their ally", "Our ally", "the party’s ally", "the heroes' own ally", "theirs"]
)
def test_the_partys_ally_is_named_as_a_setup_words_it(typed):
    play = Play(start=False)
    play.do(StartQuest("Reclamation", typed))
    assert play.ally.name == "Serena"
    play.do(NextEncounter("no ally"))
    assert play.ally is None


def test_an_unknown_ally_is_refused_with_every_choice():
    Play(start=False).refused(StartQuest("Reclamation", "Gandalf"), "ours, none, .*Serena")


def test_a_one_off_game_shows_xp_once_there_is_some():
    play = Play(start=False)
    play.do(rewards.RewardXp(2, "Ashrian"))
    play.do(start_and_end.SetCampaign(running=False))
    assert panel_text.campaign(play.table).fields[0].value.splitlines() == [
        "Ashrian · Ann · 2 XP",
        "Grisban the Thirsty · Ann",
        "Overlord · Olga",
    ]
