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
        (["marsh", "--after", "-1"], 2, "--after: give a whole number from 0 to 20"),
        (["marsh", "--ally-skills", "4"], 2, "--ally-skills: give a whole number from 0 to 3"),
        (["marsh", "--heroes", "expert"], 2, "invalid choice: 'expert'"),
    ],
)
def test_bad_input_is_refused_by_its_cause(arena, words, code, told):
    assert told in arena(*words, code=code)


def test_the_options_of_a_later_quest_reach_its_games(arena, duel):
    duel.write_text(DUEL.replace("[[encounter]]", '[[encounter]]\nally = "Raythen"'))
    printed = arena(duel, "--after", 2, "--ally-skills", 1, "--idle-ally", "--log")
    assert "overlord, after 2 quests, 1 ally skill, idle ally, 1 game from seed 0." in printed
    assert "Ally: Raythen (party owns Serena)." in printed
    assert "Rounds in encounter 1: median 1," in printed


def test_gold_is_for_earlier_quests(arena, duel):
    assert "after 1 quest, 5 gold a hero" in arena(duel, "--after", 1, "--gold", 5, "--log")
    assert "needs --after" in arena(duel, "--gold", 5, code=1)
    assert "needs --after" in arena(duel, "--gold", 40, code=1)


def test_the_report_has_each_size_with_each_ally_and_the_rounds_of_each_encounter():
    def game(size, ally, winner, *rounds):
        party = dict.fromkeys("ABCD"[:size], "Thief")
        return Result(0, Lineup(party, ally), winner, [winner] * len(rounds), [], [], rounds)

    results = [
        game(2, "Serena", "heroes", 4, 9),
        game(2, "Serena", "overlord", 5, 9),
        game(2, "Raythen", "overlord", 8, 6),
        game(3, "Serena", None, 9),
    ]
    lines = [" ".join(line.split()) for line in report.lines(results)]
    assert [line.partition("%")[0] for line in lines if " heroes, " in line] == [
        "2 heroes, Raythen 1 0 0",
        "2 heroes, Serena 2 1 50",
        "3 heroes, Serena 1 0 0",
    ]
    assert lines[-4:-2] == [
        "Rounds in encounter 1: median 6.5, least 4, most 9; 50% took 5 to 8.",
        "Rounds in encounter 2: median 9, least 6, most 9; 33% took 5 to 8.",
    ]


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


def test_a_given_hero_and_open_group_of_any_box_play_in_every_game(arena, tmp_path):
    path = tmp_path / "open.toml"
    groups = '[[encounter]]\ngroups = [{ traits = ["dark"], at = "C1-D2" }]'
    path.write_text(DUEL.replace("[[encounter]]", groups))
    log = arena(path, "--hero", "corbin", "--group", "harpy", "--boxes", "kit", "--log")
    assert "Conversion Kit, with Corbin, with Harpy" in log
    game = log.partition("\n")[2]
    assert "Corbin" in game
    assert "Harpy" in game
    path.write_text(DUEL)
    assert "no open group" in arena(path, "--group", "harpy", code=1)
