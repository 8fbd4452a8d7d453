"""What is settled as a card is armed, and what keeps the hand's hidden cards in place."""

import pytest

from rules import decks
from rules.errors import Question
from rules.moves.play import actions, overlord_hand
from rules.moves.play.walk import Walk
from rules.moves.table import homebrew
from tests.support.game import OLGA
from tests.support.overlord import FAIL, HOARD, PASS, holding

SNARE = b"""[overlord.Snare]
deck = "Basic"
trait = "trap"
copies = 3
powers = [{ when = "rests", effects = [{ do = "suffer", who = "subject", damage = 1 }] }]
"""


@pytest.mark.parametrize(
    ("answer", "hero", "tested"),
    [
        ("Might", "Grisban", "Might"),
        ("Whichever is lowest", "Grisban", "Awareness"),
        ("Whichever is lowest", "Avric", "Might"),
    ],
)
def test_an_armed_poison_dart_tests_what_was_chosen_as_it_was_armed(answer, hero, tested):
    scene = holding("Poison Dart", map=HOARD, Avric="A2")
    scene["Avric"].changes = type(scene["Avric"].changes)(might=1)
    scene.arm("Poison Dart", answers=[answer])
    scene.dice.load(*PASS)
    assert f"passes the {tested} test" in scene.play(actions.Search(scene[hero].id))


def test_an_armed_grease_trap_does_the_harm_that_was_chosen_as_it_was_armed():
    scene = holding("Grease Trap", Grisban="K1")
    scene.arm("Grease Trap", answers=["1 fatigue"])
    scene.dice.load(*FAIL)
    scene.play(Walk(scene["Grisban"].id, to="L1"))
    assert (scene["Grisban"].fatigue, scene.asking) == (3, None)


@pytest.mark.parametrize("card", ["Tripwire", "Poison Dart", "Dark Charm"])
def test_a_card_for_heroes_cannot_be_armed_on_a_monster(card):
    scene = holding(card, {"Zombie": "F5"})
    scene.refused(overlord_hand.ArmCard(card, "Zombie"), "cannot be played on Zombie", by=OLGA)
    scene.arm(card, "Raythen")


def test_a_card_for_an_attack_can_be_armed_on_its_target():
    scene = holding("Dark Might", {"Zombie": "F5"})
    scene.arm("Dark Might", "Grisban")
    assert [armed.figure for armed in scene.table.secrets.armed] == [scene["Grisban"].id]


def test_a_double_tap_arms_one_copy_and_asks_about_the_other():
    scene = holding("Tripwire")
    scene.deal("Tripwire")
    scene.arm("Tripwire", answers=[])
    with pytest.raises(Question, match="Arm another copy"):
        scene.arm("Tripwire", answers=[])
    assert len(scene.table.secrets.armed) == 1
    scene.arm("Tripwire", answers=["Arm another copy"])
    assert len(scene.table.secrets.armed) == 2


@pytest.mark.parametrize("held", ["Snare", "Dash"])
@pytest.mark.parametrize(
    "move", [homebrew.RemoveHomebrew("Snare"), homebrew.AddHomebrew(SNARE.replace(b"3", b"1"))]
)
def test_no_card_leaves_the_overlord_deck_while_there_is_a_hand_whatever_it_holds(held, move):
    scene = holding("Frenzy")
    scene.do(homebrew.AddHomebrew(SNARE))
    scene.deal(held)
    scene.refused(move, "may be holding Snare")
    assert decks.hand(scene.table) == ["Frenzy", held]
