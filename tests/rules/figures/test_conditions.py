import pytest

from rules.cards.values import Condition
from rules.moves.manual.damage import AddCondition, Damage, RemoveCondition
from rules.moves.manual.figures import AddMonsters
from rules.moves.play.actions import Rest, ShakeOff, UseAbility, UseDoor
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve, SpendSurge
from rules.moves.play.rounds import EndOverlord, EndTurn, SkipAlly, StartTurn
from rules.moves.play.use_power import Respond
from rules.moves.play.walk import Walk
from tests.support.game import ALLY, OLGA, Play

FAIL = ("gray 3", "black 4")
ATTACK = DeclareAttack(ALLY, target="imp", defense="gray")


@pytest.mark.parametrize(
    ("condition", "attribute", "cost"),
    [("poisoned", "Might", 1), ("diseased", "Willpower", 1), ("cursed", "Knowledge", 0)],
)
def test_ally_tests_as_it_activates_even_when_skipped(condition, attribute, cost):
    play = Play()
    play.give(ALLY, condition)
    play.dice.load(*FAIL)
    assert f"fails the {attribute} test" in play.do(SkipAlly())
    assert (play.ally.damage, play.ally.conditions) == (cost, [condition])
    play.next_round()
    play.do(Walk(ALLY))
    assert (play.ally.damage, play.ally.conditions) == (cost, [])


def test_poison_can_defeat_the_ally_before_its_first_action():
    play = Play()
    play.do(Damage(ALLY, 9))
    play.give(ALLY, "poisoned")
    play.dice.load(*FAIL)
    assert "attacks" not in play.do(ATTACK)
    assert (play.ally.defeated, play.game.turn) == (True, None)


def test_disease_costs_a_hero_fatigue_even_if_only_done_is_pressed():
    play = Play()
    play.give("Ashrian", "diseased")
    play.dice.load(*FAIL)
    play.do(EndTurn("Ashrian"))
    assert (play["Ashrian"].fatigue, play["Ashrian"].damage) == (1, 0)


def test_stunned_costs_the_ally_its_first_action():
    play = Play()
    play.give(ALLY, "stunned", "stunned", "bleeding")
    play.refused(Walk(ALLY), "Stunned")
    play.refused(ShakeOff(ALLY, Condition.BLEEDING), "Stunned")
    play.do(ShakeOff(ALLY, Condition.STUNNED))
    play.do(Walk(ALLY))
    assert (play.ally.acted, play.ally.conditions) == (True, ["bleeding"])


def test_stunned_costs_a_monster_one_action_and_a_cured_hero_none():
    play = Play()
    play.do(AddMonsters("goblin archer"))
    play.give("Ga1", "stunned")
    play.give("Ashrian", "stunned")
    play.do(StartTurn("Ashrian"))
    play.do(RemoveCondition("Ashrian"))
    play.do(Rest("Ashrian"))
    assert play.game.turn.actions == 1
    play.to_overlord()
    play.do(Walk("Ga1"), OLGA)
    assert (play.game.turn.actions, play["Ga1"].conditions) == (2, [])


def test_immobilized_stops_moves_until_the_activation_ends():
    play = Play()
    play.do(Walk(ALLY, 1))
    play.give(ALLY, "immobilized")
    play.refused(Walk(ALLY, 1), "Immobilized")
    play.do(UseDoor(ALLY))
    assert play.ally.conditions == []


def test_immobilized_hero_cannot_take_fatigue_to_move():
    play = Play()
    play.give("Ashrian", "immobilized")
    play.refused(Walk("Ashrian", fatigue=1), "cannot take fatigue")


def test_cursed_stops_skills_but_not_the_allys_own_ability():
    play = Play("Serena", "Holy Hammer")
    play.give(ALLY, "cursed")
    assert "Activate Serena" in play.offered()
    play.dice.load(*FAIL)
    play.do(StartTurn(ALLY))
    play.refused(UseAbility(ALLY, "holy hammer"), "Cursed")
    play.do(UseAbility(ALLY, "soothing spirit"))


def test_burning_hurts_the_figure_and_adjacent_friends_as_its_turn_ends():
    play = Play()
    play.give("Ashrian", "burning")
    play.answer(EndTurn("Ashrian"), ["Serena"])
    assert [figure.damage for figure in play.game.figures] == [1, 0, 1]


def test_ally_puts_out_a_neighbour_before_anyone_burns():
    play = Play()
    play.give("Ashrian", "burning")
    play.do(ShakeOff(ALLY, Condition.BURNING))
    play.next_round()
    assert [figure.damage for figure in play.game.figures] == [0, 0, 0]


def test_bleeding_costs_each_other_action_once_it_is_resolved():
    play = Play()
    play.give(ALLY, "bleeding")
    play.do(ATTACK)
    assert play.ally.damage == 0
    play.do(Resolve())
    play.do(ShakeOff(ALLY, Condition.BLEEDING))
    assert (play.ally.damage, play.ally.conditions) == (1, [])


def test_weakened_takes_a_heart_and_a_shield_until_a_rest():
    play = Play()
    play.do(AddMonsters("ettin"))
    play.give(ALLY, "weakened")
    play.give("Ashrian", "weakened")
    play.do(ATTACK)
    assert "dealt 3 damage" in play.do(Resolve())
    play.dice.load("gray 2")
    play.do(DeclareAttack("Et1", target="Serena"), OLGA)
    play.do(Resolve(), OLGA)
    assert play.ally.damage == 3
    play.do(EndTurn(ALLY))
    play.do(Rest("Ashrian"))
    assert (play["Ashrian"].conditions, play.ally.conditions) == ([], ["weakened"])


def test_doomed_adds_a_damage_each_time_until_a_surge_discards_it():
    play = Play()
    play.give(ALLY, "doomed")
    play.do(Damage(ALLY, 2))
    assert play.ally.damage == 3
    play.dice.load("green 1s")
    play.do(ATTACK)
    play.do(SpendSurge("doomed"))
    play.do(Resolve())
    assert play.ally.conditions == []


def test_terrified_spends_no_surges_and_ends_with_no_enemy_in_sight():
    play = Play()
    play.give(ALLY, "terrified")
    play.dice.load("green 1s")
    play.do(ATTACK)
    play.refused(SpendSurge(0), "Terrified")
    assert "dealt 3 damage" in play.do(Resolve(best=True))
    play.answer(EndTurn(ALLY), "Yes")
    play.next_round()
    assert play.ally.conditions == ["terrified"]
    play.answer(SkipAlly(), "No")
    assert play.ally.conditions == []


@pytest.mark.parametrize("activated", [True, False])
def test_a_minion_fails_its_test_once_a_round_and_a_lieutenant_rolls(activated):
    play = Play()
    play.do(AddMonsters("zombie"))
    play.do(AddMonsters("splig"))
    play.give("Zo1", "poisoned")
    play.give("Splig", "poisoned")
    play.to_overlord()
    if activated:
        play.do(StartTurn("Zo1"), OLGA)
        assert (play["Zo1"].damage, play.dice.rolled) == (1, [])
    play.do(EndOverlord(), OLGA)
    assert (play["Zo1"].damage, play["Zo1"].conditions) == (1, ["poisoned"])
    assert (play["Splig"].conditions, play.dice.rolled) == ([], ["gray", "black"])


def test_immunity_comes_from_the_card():
    play = Play(heroes=("Logan", "Jain"))
    play.refused(AddCondition("Logan", Condition.IMMOBILIZED), "cannot be Immobilized")


def test_a_figure_that_is_immune_to_every_condition_is_not_offered_one():
    play = Play()
    play.do(AddMonsters("Golem"))
    play.do(AddMonsters("Zombie"))
    offered = " ".join(choice.label for choice in play.asked(AddCondition()).choices)
    assert ("Zombie" in offered, "Golem" in offered) == (True, False)
    golem = next(monster for monster in play.game.monsters if monster.group == "Golem")
    play.refused(AddCondition(golem.id), "cannot have any condition")


@pytest.mark.parametrize(("move", "answer"), [(SkipAlly(), []), (DeclareAttack(ALLY), "gray")])
def test_a_question_after_a_roll_never_throws_the_roll_away(move, answer):
    play = Play()
    play.give(ALLY, "poisoned", "burning")
    play.dice.load(*FAIL)
    play.do(move)
    assert play.asking
    play.answer(Respond(), answer)
    assert play.dice.rolled[:3] in (["gray", "black"], ["gray", "black", "blue"])
