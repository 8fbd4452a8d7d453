"""Steps, windows and habits, on cards made up for the purpose."""

from itertools import product

import pytest

from rules.cards.schema.sheet import Stats
from rules.dice import Die
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import SetFigure
from rules.moves.play import rounds, use_power
from rules.moves.table import habits
from rules.moves.table.homebrew import AddHomebrew
from tests.support.game import OLGA
from tests.support.scene import Scene

CARDS = b"""
[class.Tinker]
archetype = "scout"

[class_skill.Patch]
class = "Tinker"
xp = 0
[[class_skill.Patch.powers]]
when = "own turn"
fatigue = 1
exhaust = true
effects = [
    { do = "roll", dice = "red" },
    { do = "recover", who = { side = "hero", within = 1, pick = 1 }, damage = "hearts" },
]

[class_skill.Polish]
class = "Tinker"
xp = 1
[[class_skill.Polish.powers]]
when = "uses card"
after = ["Patch"]
compulsory = true
effects = [{ do = "lasting", until = ["turn starts"], modifiers = [
    { stat = "shields", who = "chosen" },
] }]

[class_skill.Pad]
class = "Tinker"
xp = 1
modifiers = [{ stat = "health", amount = 2 }]
[[class_skill.Pad.powers]]
when = "would suffer"
subject = { side = "hero", within = 2 }
effects = [{ do = "divert", amount = 1 }]

[class_skill.Echo]
class = "Tinker"
xp = 1
[[class_skill.Echo.powers]]
when = "suffers"
compulsory = true
effects = [{ do = "suffer", damage = 1 }]
"""


def tinker(*skills, **more):
    scene = Scene({"Jain": "", "Syndrael": ""}, "Raythen", **more)
    scene.do(AddHomebrew(CARDS))
    scene["Jain"].hero_class, scene["Jain"].skills = "Tinker", list(skills)
    scene["Raythen"].damage = 5
    return scene


@pytest.fixture
def near():
    return {"Jain": "A1", "Raythen": "B1", "Syndrael": "H1"}


def test_a_power_pays_exhausts_and_refreshes(near):
    scene = tinker("Patch", **near)
    assert "Jain Fairwood uses Patch" in scene.use("Jain", "Patch", "Raythen")
    assert (scene["Raythen"].damage, scene["Jain"].fatigue) == (3, 1)
    scene.refused(use_power.UsePower("Jain", "Patch"), "exhausted until")
    scene.next_round()
    scene.start("Jain")
    assert scene.can_use("Patch")


def test_a_question_after_a_roll_waits_with_its_dice(near):
    scene = tinker("Patch", **near)
    scene.dice.load("red 3h")
    scene.use("Jain", "Patch")
    assert scene.offered()[:2] == ["Jain Fairwood 8/8", "Raythen 7/12"]
    scene.refused(rounds.EndTurn(), "waiting")
    scene.respond("Raythen")
    assert (scene["Raythen"].damage, scene.dice.rolled) == (2, [Die.RED])


def test_a_rider_lasts_until_its_owners_next_turn(near):
    scene = tinker("Patch", "Polish", **near)
    scene.use("Jain", "Patch", "Raythen")
    scene.next_round()
    scene.start("Syndrael")
    [lasting] = scene.game.quest.in_force
    assert lasting.scope.roles["chosen"] == [scene.ally.id]
    scene.play(rounds.EndTurn())
    scene.start("Jain")
    assert not scene.game.quest.in_force


def test_an_optional_power_is_a_button_that_anyone_can_go_past(near):
    scene = tinker("Pad", **near)
    assert scene.health("Jain") == 10
    scene.do(Damage("Raythen", 2), OLGA)
    assert scene.offered()[:2] == ["Go on", "Jain Fairwood: Pad"]
    scene.do(use_power.Pass(), OLGA)
    assert scene["Raythen"].damage == 7
    scene.do(Damage("Syndrael", 2), OLGA)
    assert scene["Syndrael"].damage == 2


def test_always_needs_no_click_and_wait_pings_and_cannot_be_gone_past(near):
    scene = tinker("Pad", **near)
    scene.do(habits.SetHabit("Jain", "Pad", "always"))
    scene.do(Damage("Raythen", 2), OLGA)
    assert scene["Raythen"].damage == 6
    scene.do(habits.SetHabit("Jain", "Pad", "wait"))
    scene.do(Damage("Raythen", 2), OLGA)
    assert (scene.awaited, scene.calls[-1].users) == (["jainfairwood"], (1,))
    scene.refused(use_power.Pass(), "hero player’s move", OLGA)
    scene.use("Jain", "Pad")
    assert scene["Raythen"].damage == 7


def test_with_no_map_a_position_is_asked_for():
    scene = tinker("Pad", map=None)
    scene.do(habits.SetHabit("Jain", "Pad", "always"))
    scene.play(Damage("Raythen", 2), "No")
    scene.play(Damage("Raythen", 2), "Yes")
    assert scene["Raythen"].damage == 8


def test_a_card_never_sets_itself_off(near):
    scene = tinker("Echo", **near)
    scene.do(Damage("Jain", 1))
    assert scene["Jain"].damage == 2


@pytest.mark.parametrize(("might", "willpower"), list(product(["black 0", "black 4"], repeat=2)))
def test_no_mix_of_dice_is_thrown_away_by_a_question(might, willpower):
    scene = Scene({"Odo": ""}, map=None)
    scene.do(SetFigure("Odo", Stats(health=2, might=2, willpower=2), health_left=2))
    scene.give("Odo", "poisoned", "diseased")
    scene.dice.load(might, willpower)
    scene.start("Odo", *(["3"] if willpower == "black 4" else []))
    assert scene.dice.rolled == [Die.GRAY, Die.BLACK] * 2
    assert (scene["Odo"].damage, scene["Odo"].fatigue) == (
        int(might == "black 4"),
        int(willpower == "black 4"),
    )


def test_the_next_move_goes_past_a_card_that_is_only_on_offer(near):
    scene = tinker("Pad", **near)
    scene.do(Damage("Raythen", 2), OLGA)
    assert "Activate Raythen" in scene.offered()
    scene.do(rounds.EndTurn("Syndrael"))
    assert (scene["Raythen"].damage, scene["Syndrael"].acted) == (7, True)


def test_no_move_goes_past_a_wait(near):
    scene = tinker("Pad", **near)
    scene.do(habits.SetHabit("Jain", "Pad", "wait"))
    scene.do(Damage("Raythen", 2), OLGA)
    scene.refused(rounds.EndTurn("Syndrael"), "waiting")
