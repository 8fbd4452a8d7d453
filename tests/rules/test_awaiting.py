"""Whom the game waits for, and who is called when that changes."""

import pytest

from rules.awaiting import Reason, awaited
from rules.moves.campaign import rewards
from rules.moves.campaign.campaign_phase import Ready
from rules.moves.campaign.classes import Learn, SetClasses
from rules.moves.campaign.quest import EndQuest, NextEncounter, StartQuest
from rules.moves.play import rounds
from rules.moves.table import party
from rules.moves.table.settings import ChangeSettings
from rules.state import THE_ALLY
from rules.state.steps import PendingEffects, PendingQuestion, Scope
from rules.state.table import OVERLORD, Player
from tests.support.game import ANN, OLGA, Play

BEA, CAL = Player(4, "Bea"), Player(5, "Cal")


def three_people(**how):
    """Ann plays Ashrian, Bea plays Grisban, and Olga the overlord."""
    play = Play(**how)
    play.do(party.Assign("Grisban", BEA))
    return play


def called(play, move, by=ANN, **answers):
    """The names of those whom the move pings."""
    play.calls.clear()
    play.do(move, by, **answers)
    users = {user for call in play.calls for user in call.users}
    return [player.name for player in (ANN, BEA, CAL, OLGA) if player.id in users]


def between_quests(**how):
    play = three_people(**how)
    play.do(EndQuest("overlord"))
    return play


def test_a_hero_who_finishes_calls_those_yet_to_go():
    play = three_people()
    assert called(play, rounds.StartTurn("Ashrian")) == []
    assert called(play, rounds.EndTurn()) == ["Bea"]


def test_the_ally_calls_nobody_as_it_starts_and_the_heroes_yet_to_go_as_it_ends():
    play = three_people()
    play.do(rounds.EndTurn("Ashrian"))
    assert called(play, rounds.StartTurn(THE_ALLY), BEA) == []
    assert called(play, rounds.EndTurn(), ANN) == ["Bea"]


def test_a_seat_that_changes_hands_calls_its_new_player_only_if_it_is_awaited():
    play = three_people()
    assert called(play, party.Assign("Ashrian", CAL)) == ["Cal"]
    assert called(play, party.Assign("overlord", ANN), OLGA) == []


def test_an_empty_heros_seat_calls_a_hero_player_and_not_the_overlord():
    play = three_people()
    play.do(rounds.StartTurn("Grisban"), BEA)
    assert called(play, party.Leave(), BEA) == ["Ann"]
    assert "Nobody has that seat" in play.calls[-1].text


def test_with_no_overlord_nobody_is_sent_to_a_hand_that_they_cannot_see():
    play = three_people()
    play.do(ChangeSettings(cards="bot"))
    assert "My hand" in play.offered()
    play.do(party.Leave(), OLGA)
    play.to_overlord()
    assert "My hand" not in [*play.offered(), play.calls[-1].text]
    assert play.calls[-1].text.startswith("Overlord’s turn: activate monsters. Nobody has that")
    assert "Play the overlord" in play.offered()


@pytest.mark.parametrize(("about", "seats"), [("Grisban", 1), ("Serena", 2)])
def test_a_question_waits_for_the_seat_of_the_figure_that_it_concerns(about, seats):
    play = three_people()
    scope = Scope(side="heroes", roles={"subject": [play[about].id]})
    asking = PendingQuestion("k", "Which?", [], 0, "heroes", {}, [])
    play.game.quest.steps = [PendingEffects([], scope), asking]
    waiting = awaited(play.table)
    assert waiting.reason is Reason.QUESTION
    assert waiting.seats == ("ashrian", "grisbanthethirsty")[-seats:]


def test_a_live_table_is_called_only_as_a_round_or_a_sides_turn_begins():
    play = three_people(own_dice=True)
    play.calls.clear()
    for move in (rounds.StartTurn("Ashrian"), rounds.EndTurn(), rounds.SkipAlly()):
        play.do(move)
    play.do(party.Assign("overlord", OLGA))
    assert play.calls == []
    assert called(play, rounds.EndTurn("Grisban"), BEA) == ["Olga"]
    assert called(play, rounds.EndOverlord()) == ["Bea"]
    play.calls.clear()
    play.do(EndQuest("heroes"))
    assert "I’m ready" not in play.offered()
    assert play.calls == []
    assert called(play, StartQuest("Next", ask_first=True)) == ["Bea"]


@pytest.mark.parametrize("move", [rounds.EndTurn(), NextEncounter(), EndQuest("nobody")])
def test_ending_another_players_turn_or_game_pings_them_and_names_undo(move):
    play = three_people()
    play.to_overlord()
    assert "Olga" in called(play, move)
    assert "/undo takes that back" in play.calls[0].text


def test_the_campaign_phase_calls_every_seat_and_then_whoever_chooses_the_next_quest():
    play = three_people()
    assert called(play, EndQuest("overlord")) == ["Bea", "Olga"]
    assert called(play, Ready(), OLGA) == []
    assert called(play, Ready(), ANN) == ["Bea"]
    assert play.awaited == ["grisbanthethirsty"]
    assert called(play, Ready(), BEA) == ["Olga"]
    assert (play.awaited, play.game.campaign.phase.step) == ([OVERLORD], "quest")


def test_a_ready_seat_is_awaited_again_if_it_asks_or_gains_xp_but_not_if_it_spends():
    play = between_quests()
    play.do(SetClasses((("Grisban", "Berserker"),)))
    play.do(Ready(), BEA)
    play.do(Learn("Grisban", "Brute"), BEA)
    assert "grisbanthethirsty" not in play.awaited
    assert called(play, rewards.RewardXp(2)) == ["Bea"]
    play.do(Ready(), OLGA)
    play.do(Ready(False), OLGA)
    assert OVERLORD in play.awaited


def test_a_button_asks_before_a_quest_starts_over_unspent_xp_and_a_command_warns():
    play = between_quests()
    play.do(Ready(), BEA)
    question = play.asked(StartQuest("Next", ask_first=True))
    assert "XP unspent: the overlord (1 XP)." in question.prompt
    assert "Olga" in called(play, StartQuest("Next"))
    assert "the overlord (1 XP)" in play.calls[0].text
    assert "/undo" in play.calls[0].text


def test_a_quest_starts_unasked_once_the_other_seats_are_ready():
    play = between_quests()
    for player in (BEA, OLGA):
        play.do(Ready(), player)
    assert called(play, StartQuest("Next", ask_first=True)) == ["Bea"]
    assert len(play.calls) == 1
