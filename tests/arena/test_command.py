"""`allybot arena`, as it is typed."""

import re

import pytest

import bot
from arena import report
from arena.games import Result
from rules.player.arena.lineups import Lineup
from rules.player.arena.match import Fault

DUEL = '''name = "Duel"
[[encounter]]
map = """
E E . .
E E . .
figure Zombie D1
"""
[encounter.heroes]
goal = "Defeat the Zombie."
powers = [{ when = "falls", subject = { side = "monster" }, effects = [{ do = "win" }] }]
[encounter.overlord]
goal = "Last one round."
powers = [{ when = "round ends", effects = [{ do = "win" }] }]
'''


@pytest.fixture
def arena(capsys, monkeypatch):
    monkeypatch.setattr(bot, "collect_garbage_seldom", lambda: None)

    def run(*words, code=0):
        try:
            ended = bot.main(["arena", *map(str, words)])
        except SystemExit as stop:
            ended = stop.code
        printed = capsys.readouterr()
        assert ended == code, printed.err
        return printed.err if code else printed.out

    return run


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL, "utf-16")
    return path


def test_it_counts_the_games_that_the_log_says_the_heroes_won(arena, duel):
    printed = arena(duel, "--games", 6, "--heroes", "random", "--log", "--jobs", 1)
    won = len(re.findall("The heroes win", printed))
    assert 0 < won < 6
    assert printed.endswith(f"\nHeroes won {won} of 6.\n")
    assert all(re.search(rf"^{size} heroes +2 ", printed, re.M) for size in (2, 3, 4))


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_seed_gives_the_same_games_whatever_the_jobs(arena, duel):
    alone, together = (arena(duel, "--games", 3, "--log", "--jobs", jobs) for jobs in (1, 2))
    assert alone == together
    second = alone[alone.index("Seed 1:") : alone.index("Seed 2:")]
    assert second in arena(duel, "--seed", 1, "--log")


@pytest.mark.parametrize(
    ("words", "code", "told"),
    [
        (["The Marsh Bacon"], 1, "Did you mean The Marsh Beacon?"),
        (["missing.toml"], 1, "There is no quest file at missing.toml."),
        (["marsh", "--games", "0"], 2, "--games: give a whole number from 1 to 100,000"),
        (["marsh", "--jobs", "many"], 2, "--jobs: give a whole number from 1"),
        (["marsh", "--heroes", "expert"], 2, "invalid choice: 'expert'"),
    ],
)
def test_bad_input_is_refused_by_its_cause(arena, words, code, told):
    assert told in arena(*words, code=code)


def test_a_quest_without_a_map_is_refused(arena, tmp_path):
    path = tmp_path / "bare.toml"
    path.write_text('name = "Bare"\n[[encounter]]\n')
    assert "Encounter 1 has no map" in arena(path, code=1)


def test_faults_and_unfinished_games_are_counted_and_shown():
    lineup, fault = Lineup({"Jain": "Thief"}, "Serena"), Fault("Illegal Rest.", "round 2")
    results = [
        Result(4, lineup, "heroes", ["heroes"], [], []),
        Result(5, lineup, None, [], [fault, fault], []),
    ]
    lines = list(report.lines(results))
    assert lines[:2] == [
        "Errors, illegal moves and stalls: 2, in 1 game.",
        "  2 × Illegal Rest. First: seed 5, round 2.",
    ]
    assert lines[-2:] == ["Unfinished, and so won by neither side: 1.", "Heroes won 1 of 2."]


@pytest.mark.parametrize(
    ("wins", "games", "published"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_margin_is_wilsons_interval_as_newcombe_worked_it_out(wins, games, published):
    assert report.margin(wins, games) == pytest.approx(published, abs=0.0001)
