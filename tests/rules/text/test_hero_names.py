"""Heroes whose names are more than Latin letters."""

from rules.moves.manual.figures import AddMonsters
from rules.moves.table.party import Assign
from tests.support.game import ANN, OLGA, Play


def test_heroes_who_differ_by_an_emoji_have_a_seat_each():
    play = Play(heroes=("🔴 Knight", "🔵 Knight"), start=False)
    play.do(Assign("🔵 Knight", OLGA))
    seats = list(play.table.seat_names())
    assert [play.table.players([seat]) for seat in seats[:2]] == [[ANN.id], [OLGA.id]]


def test_a_figure_is_found_by_its_label():
    assert Play(heroes=("Пётр", "王小明")).game.find("her2").name == "王小明"


def test_a_monster_is_named_as_players_say_it_and_found_as_it_was_typed_before():
    play = Play(heroes=4)
    play.do(AddMonsters("Zombie"))
    for typed in ("Zombie 2", "zo2", "Zo2 Zombie", "zombie2"):
        assert play[typed].name == "Zombie 2"
    for typed in ("zom", "ZoM Zombie master", "master"):
        assert play[typed].name == "Zombie master"
