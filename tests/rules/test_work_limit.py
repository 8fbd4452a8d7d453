"""Whatever a card's shape, a move, a panel and the odds do a bounded amount of work."""

import os
import random
import sys
from contextlib import contextmanager, suppress

import pytest

from rules import awaiting, work_limit
from rules.engine.referee import Command
from rules.errors import Refusal
from rules.events import Whispered
from rules.moves.campaign import quest
from rules.moves.play import rounds
from rules.moves.table import defenses, homebrew, party
from rules.odds.forecast import forecast
from rules.quests import quest_reader
from tests.support.game import ANN, OLGA, Play
from tests.support.greedy_cards import GreedyCards, nested, toml
from tests.support.random_table import RandomTable
from tests.support.scene import Scene

SEEDS = range(int(os.environ.get("SEEDS", "2")))
MAX_CALLS = 3_000_000
"""Python's own count of function calls, so that work which no meter sees fails too."""
MONSTERS = {"Zombie": "C1 D2 E3 F4", "Goblin Archer": "C5 D6 E7 F8", "Cave Spider": "H1 I2 J3 K4"}
SAY = {"do": "say", "text": "Again"}
CHOOSE = {"do": "choose", "options": [{"label": "Left"}, {"label": "Right"}]}


@contextmanager
def bounded():
    calls = 0

    def count(frame, event, arg):
        nonlocal calls
        calls += 1
        assert calls < MAX_CALLS, "too much work"

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def repeated(*effects):
    inner = {"do": "repeat", "times": 99, "effects": list(effects)}
    return {"do": "repeat", "times": 99, "effects": [inner]}


def grisban_with(**power):
    scene = Scene({"Grisban": ""}, monsters=MONSTERS, Grisban="A1")
    powers = toml([{"name": "Zap", "when": "own turn", "effects": [SAY]} | power])
    scene.do(homebrew.AddHomebrew(f'[hero."Grisban the Thirsty"]\npowers={powers}'.encode()))
    return scene


def looping_quest(when, *effects):
    rules = [{"when": when, "effects": [SAY]}, *[{"when": "uses card", "effects": [*effects]}] * 2]
    text = 'name="Q"\n[[encounter]]\nmap="E E . . ."\n[encounter.overlord]\ngoal="g"\n'
    return quest.StartQuest(file=quest_reader.read(f"{text}powers={toml(rules)}".encode()))


def test_a_card_with_deeply_nested_conditions_is_left_off_the_panel_and_refused_by_name():
    scene = grisban_with(**{"if": [{"of": nested(8)}]})
    scene.start("Grisban")
    with bounded(), work_limit.limit() as meter:
        labels = scene.offered()
    assert meter.cut_short == ["Grisban the Thirsty"]
    assert labels
    assert not any("Zap" in label for label in labels)
    with bounded(), pytest.raises(Refusal, match="I cut short Grisban the Thirsty"):
        scene.use("Grisban", "Zap")


def test_a_card_with_modest_nesting_plays_in_full():
    scene = grisban_with(**{"if": [{"of": nested(2)}]})
    told = scene.use("Grisban", "Zap")
    assert "Again" in told
    assert "cut short" not in told


@pytest.mark.parametrize("effect", [SAY, {"do": "pick", "who": nested(1) | {"in_sight": True}}])
def test_a_long_repeat_is_cut_short_by_name_and_the_turn_goes_on(effect):
    scene = grisban_with(effects=[repeated(effect)])
    with bounded():
        assert "I cut short Grisban the Thirsty" in scene.use("Grisban", "Zap")
    assert not scene.game.quest.steps
    assert scene.game.active is scene["Grisban"]


def test_a_card_that_never_stops_asking_is_cut_short():
    scene = grisban_with(effects=[repeated({"do": "roll", "dice": "red"}, CHOOSE)])
    assert "I cut short" in scene.use("Grisban", "Zap", *["Left"] * 31)
    assert not scene.game.quest.steps


def test_a_greedy_card_in_the_hand_is_named_only_to_the_overlord():
    scene = Scene({"Grisban": ""}, monsters=MONSTERS, Grisban="A1")
    powers = toml([{"when": "turn starts", "if": [{"of": nested(8)}], "effects": [SAY]}])
    card = f'[overlord.Zap]\ndeck="Basic"\ntrait="event"\npowers={powers}'
    scene.do(homebrew.AddHomebrew(card.encode()))
    scene.deal("Zap")
    with bounded():
        events = scene.submit(Command(rounds.StartTurn(scene["Grisban"].id)))
    assert [type(event) for event in events if "Zap" in repr(event)] == [Whispered]


def test_finding_whom_to_call_is_bounded_and_names_no_card_that_was_cut_short():
    scene = Scene({"Syndrael": "Knight"}, monsters=MONSTERS, Syndrael="B1")
    scene.table.settings.reactions = True
    scene.do(defenses.SetDefenses("ask"))
    greedy = {"when": "defense rolled", "if": [{"of": nested(8), "at_least": 0}]}
    powers = toml([greedy | {"name": f"Zap {n}", "effects": [SAY]} for n in range(4)])
    scene.do(homebrew.AddHomebrew(f"[hero.Syndrael]\npowers={powers}".encode()))
    scene.dice.load("blue 3r2h", "yellow 2h", "gray 0")
    scene.attack("Zombie 1", "Syndrael")
    with bounded():
        assert awaiting.awaited(scene.table).cards == ("Wooden Shield",)


def test_a_round_ends_although_quest_rules_loop_as_it_does():
    play = Play(start=False)
    play.do(looping_quest("round ends", SAY))
    play.to_overlord()
    assert "I cut short Quest rule 2 and Quest rule 3" in play.do(rounds.EndOverlord(), OLGA)
    assert (play.game.quest.round, play.game.quest.phase) == (2, "heroes")


@pytest.mark.parametrize("first", [SAY, {"do": "roll", "dice": "red"}])
def test_quest_rules_that_loop_through_a_choice_stop_within_a_few_clicks(first):
    play = Play(start=False)
    told = play.answer(looping_quest("encounter starts", first, CHOOSE), *["Left"] * 7, by=OLGA)
    assert "I cut short Quest rule" in told
    assert not play.game.quest.steps


def test_the_odds_count_only_the_twelve_surge_abilities_that_an_attack_keeps():
    def mean(*damages):
        options = [{"stat": "option", "surge": {"damage": damage}} for damage in damages]
        cards = f"[ability.A]\nmodifiers={toml(options[:8])}\n"
        cards += f'[ability.B]\nmodifiers={toml(options[8:])}\n[ally.Serena]\nabilities=["A","B"]\n'
        play = Play()
        cards += 'attack={type="melee",dice="blue",surges=[]}'
        play.do(homebrew.AddHomebrew(cards.encode()))
        return forecast(play.game, "Serena", "gray").odds.mean

    assert mean(*[1] * 12, 9) == mean(*[1] * 12) < mean(*[1] * 11, 9)


def test_odds_that_take_too_much_work_are_refused_by_name_and_the_panel_does_without():
    greedy, scene = GreedyCards(0), Scene({"Grisban": ""}, "Serena", monsters=MONSTERS, Serena="A8")
    options = [{"stat": "option", "surge": greedy.surge()} for _ in range(12)]
    extra = [{"stat": "unblocked damage"}]
    cards = f"[ability.A]\nmodifiers={toml(options[:8])}\n"
    cards += f"[ability.B]\nmodifiers={toml(options[8:] + extra)}\n"
    cards += '[ally.Serena]\nabilities=["A","B"]\nattack={type="ranged",dice="blue 19 yellow"}'
    scene.do(homebrew.AddHomebrew(cards.encode()))
    with bounded(), pytest.raises(Refusal, match=r"Serena against .* too many dice"):
        forecast(scene.game, "Serena", "10 black", 40)
    scene.start("Serena")
    with bounded():
        assert any("Zombie" in label for label in scene.offered())


class GreedyTable(RandomTable):
    """Generated cards at one table, or generated rules in its quest. Ann plays both sides."""

    _shown = None

    def __init__(self, seed, kind):
        self.random, self.thrown, greedy = random.Random(seed), 0, GreedyCards(seed)
        if kind == "cards":
            Scene.__init__(self, {"Grisban": ""}, "Serena", monsters=MONSTERS, Grisban="B1")
            self.put("Serena", "B2")
        else:
            Play.__init__(self, start=False)
        self.do(party.Assign("overlord", ANN), OLGA)
        self.dice = self._roll
        for _ in range(200):
            with suppress(Refusal):  # Many are too large or too deep to upload.
                if kind == "cards":
                    self.press(Command(homebrew.AddHomebrew(greedy.card_file())))
                else:
                    self.press(
                        Command(quest.StartQuest(file=quest_reader.read(greedy.quest_file())))
                    )
                return
        raise AssertionError("No generated file was accepted")

    def submit(self, command, by=ANN):
        with bounded():
            return super().submit(command, by)

    def buttons(self):
        """Worked out once for each state of the table, since greedy cards make it slow."""
        if self._shown is not self.table:
            with bounded():
                self._shown, self._buttons = self.table, super().buttons()
        return self._buttons


@pytest.mark.parametrize("kind", ["cards", "quest"])
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_cards_do_bounded_work_and_the_round_still_ends(seed, kind):
    table = GreedyTable(seed, kind)
    for _ in range(8):
        with suppress(Refusal):
            table.press_any()
    with bounded(), suppress(Refusal):
        forecast(table.game, "Serena", "Zombie 1", 12)
    table.finish_round()
