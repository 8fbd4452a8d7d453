"""Ending the overlord's turn early, and carrying the decks into another channel."""

import pytest

from cogs.panel.panel import offers
from rules.moves.campaign.quest import EndQuest, StartQuest
from rules.moves.campaign.start_and_end import ImportGame
from rules.moves.manual.figures import AddMonsters
from rules.moves.play import rounds
from tests.support.game import OLGA, Play


def end_button(play):
    shown = (offer for group in offers(play.table) for offer in group.offers)
    return next(offer.move for offer in shown if offer.label == "End the overlord’s turn")


def with_a_zombie(**how):
    play = Play(**how)
    play.do(AddMonsters("Zombie", 1))
    play.to_overlord()
    return play


def test_the_overlord_is_asked_before_ending_the_turn_with_monsters_to_go():
    play = with_a_zombie()
    assert "1 monster (Zombie) did not activate" in play.asked(end_button(play), OLGA).prompt
    play.do(rounds.StartTurn("Zombie"), OLGA)
    play.do(end_button(play), OLGA)
    assert play.game.quest.round == 2


def test_a_live_overlord_ends_the_turn_with_one_click():
    play = with_a_zombie(own_dice=True)
    play.do(end_button(play), OLGA)
    assert play.game.quest.round == 2


def imported(cards, between_quests=False):
    source, play = Play(start=False), Play(start=False)
    source.table.settings.cards = cards
    source.do(StartQuest("Test Quest"))
    if between_quests:
        source.do(EndQuest("nobody"), OLGA)
    play.do(ImportGame(source.game), ok=1)
    return play


def test_the_overlord_misses_no_draw_after_an_import():
    play = imported("bot")
    held = len(play.table.secrets.hand)
    play.to_overlord()
    assert len(play.table.secrets.hand) == held + 1


@pytest.mark.parametrize("between_quests", [True, False])
@pytest.mark.parametrize("cards", ["bot", "table"])
def test_an_imported_game_keeps_its_decks_with_whoever_held_them(cards, between_quests):
    assert imported(cards, between_quests).table.settings.cards == cards
