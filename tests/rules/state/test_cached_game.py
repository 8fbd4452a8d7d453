"""A still game answers every question as the game that it was made from."""

from rules.board.model import Space
from rules.cards.vocabulary import Stat
from rules.state import Game
from rules.state.cached_game import CachedGame
from tests.support.game import Play


def test_a_still_game_has_the_same_sheets_and_modifiers():
    game = Play("Serena", "Aura of Might", heroes=("Avric", "Leoric")).game
    still, stats = CachedGame.of(game), tuple(Stat)
    assert still.sheets() == game.sheets()
    assert still.modifiers(stats) == game.modifiers(stats) != []


def test_a_blank_game_is_blank_when_still():
    assert CachedGame.of(Game()).blank
    assert not CachedGame.of(Play().game).blank


def test_imagining_a_figure_elsewhere_moves_nobody():
    play = Play(map=". . . .")
    play.place(Ashrian="A1")
    there = CachedGame.of(play.game).with_figure_at(play["Ashrian"], (Space(3, 0),))
    assert there.find("Ashrian").spaces == (Space(3, 0),)
    assert play["Ashrian"].spaces == (Space(0, 0),)
