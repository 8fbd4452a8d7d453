"""Monsters that come in during a round, or with a map that is loaded again."""

import pytest

from rules.board.model import MapFile, Start, parse_spaces
from rules.moves.manual.figures import AddFigure, AddMonsters
from rules.moves.manual.maps import LoadMap
from rules.moves.manual.reinforcements import AddOpenGroup, ChooseOpenGroup, Reinforce
from rules.moves.play import rounds
from rules.state import MAX_FIGURES
from rules.turns import monster_groups
from tests.support.game import OLGA, Play, draw
from tests.support.scene import HALL, Scene


def overlords_turn(zombies):
    scene = Scene({"Jain": ""}, monsters={"Zombie": zombies}, Jain="A1")
    scene.to_overlord()
    return scene


@pytest.mark.parametrize("attacks", [True, False])
def test_a_monster_that_joins_a_finished_group_waits_for_the_next_round(attacks):
    scene = overlords_turn("B1")
    if attacks:
        scene.attack("Zombie 1", "Jain")
        scene.resolve()
    else:
        scene.play(rounds.EndTurn("Zombie 1"))
    assert "wait for next round" in scene.play(Reinforce(), "Zombie", "1 minion", "F5")
    assert monster_groups.yet_to_start(scene.game) == []
    scene.do(rounds.EndOverlord(), OLGA)
    assert not scene["Zombie 2"].acted


@pytest.mark.parametrize("begun", [True, False])
def test_a_monster_that_joins_an_unfinished_group_activates_with_it(begun):
    scene = overlords_turn("B1 C1")
    if begun:
        scene.play(rounds.EndTurn("Zombie 1"))
    scene.play(AddMonsters("Zombie", masters=1))
    assert scene["Zombie master"] in monster_groups.yet_to_start(scene.game)


def test_reinforcements_are_offered_only_as_far_as_the_table_has_room():
    scene = overlords_turn("B1")
    while (room := MAX_FIGURES - 1 - len(scene.game.figures)) > 0:
        scene.do(AddFigure("Rat", count=min(12, room)))
    question = scene.asked(Reinforce(), m="Zombie")
    assert [choice.label for choice in question.choices] == ["1 minion", "1 master"]
    scene.do(AddFigure("Rat"))
    assert not {"Reinforce…", "Add monsters…"} & set(scene.offered())
    scene.refused(AddOpenGroup(), "at most 50 figures", OLGA)


def test_loading_a_map_again_adds_no_monsters():
    drawing = f"{HALL}\nfigure Bog Troll D1 E1\nfigure Bog Troll master F1\nfigure Zombie G1"
    play = Play(map=drawing)
    before = [(monster.name, monster.spaces) for monster in play.game.monsters]
    play.do(LoadMap(draw(drawing)))
    assert [(monster.name, monster.spaces) for monster in play.game.monsters] == before


def test_loading_a_map_again_brings_back_the_open_group_that_was_chosen():
    start = Start("Open Group", tuple(parse_spaces("E4")), "", around=True, whole_group=True)
    play, file = Play(), MapFile(draw(HALL).board, (start,))
    play.do(LoadMap(file))
    play.do(ChooseOpenGroup("Zombie"), OLGA)
    play.do(LoadMap(file))
    assert play.game.quest.unchosen == []
    assert [bool(monster.spaces) for monster in play.game.monsters] == [True] * 3
