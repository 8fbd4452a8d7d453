"""The largest table holds up no other. Work is counted, since time depends on the machine."""

from collections import Counter

import pytest

from rules.board import bitboards, sight
from rules.board.model import Space
from rules.figures import positions
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.rounds import StartTurn
from tests.support.game import ALLY, Play
from tests.support.halls import largest_hall

MOST_LINES = 3 * 6
"""The corners of a small figure that face a 2 by 3, and those that face it back."""


@pytest.fixture
def work(monkeypatch):
    done = Counter()
    on_line, blocker, rings = bitboards.Stops.on_line, sight._blocker, bitboards.Lattice.rings

    def test_line(*line):
        done["lines tested"] += 1
        return on_line(*line)

    def walk_line(*line):
        done["lines walked"] += 1
        return blocker(*line)

    def visit(*search):
        for ring in rings(*search):
            done["spaces visited"] += ring.bit_count()
            yield ring

    monkeypatch.setattr(bitboards.Stops, "on_line", test_line)
    monkeypatch.setattr(sight, "_blocker", walk_line)
    monkeypatch.setattr(bitboards.Lattice, "rings", visit)
    return done


def test_a_panel_that_asks_who_goes_does_no_geometry(work):
    assert "Activate Raythen" in largest_hall().offered()
    assert not work


def test_a_panel_tests_each_facing_line_once_and_explains_none(work):
    play = largest_hall()
    play.do(StartTurn(ALLY))
    assert not [label for label in play.offered() if "ttack" in label]
    assert work["lines tested"] <= 5 * 45 * MOST_LINES
    assert work["lines walked"] == 0
    # One search as far as a walk and a shot, one for the nearest enemy, and one back from it.
    assert 0 < work["spaces visited"] <= 30 * 30 + 2 * 60 * 60


def test_a_refusal_explains_only_the_target_that_was_named(work):
    largest_hall().refused(DeclareAttack(ALLY, target="Or1"), "cannot see Orc 1 past the wall")
    assert 0 < work["lines walked"] <= 6 * 16


def test_distances_from_one_figure_visit_each_space_once(work):
    game = largest_hall().game
    assert len(positions.distances(game, game.ally.spaces)) == work["spaces visited"] == 3541


def test_a_search_for_one_figure_stops_when_it_is_found(work):
    game = largest_hall().game
    assert positions.distance(game, game.heroes[0], game.heroes[1]) == 10
    assert work["spaces visited"] == 11 * 11


def test_sight_from_another_space_ignores_the_figure_that_would_have_left():
    play = Play(map=". . . . .")
    play.place(Ashrian="C1", Grisban="E1")
    there, target = (Space(0, 0),), play["Grisban"].spaces
    assert not positions.sees_from(play.game, there, target)
    assert positions.sightlines(play.game, ignoring=[play["Ashrian"]]).sees_from(there, target)
