"""Armed Overlord cards: two copies at once, and cards that would do nothing."""

import pytest

from rules.errors import Refusal
from rules.turns import action_limits
from tests.support.overlord import (
    END,
    armed,
    begin_overlords_turn,
    damage,
    discards,
    end_overlords_turn,
    holding,
    names,
)


def both_armed(card, monsters, **more):
    scene = holding(card, monsters, **more)
    scene.deal(card)
    scene.arm(card)
    scene.arm(card)
    return scene


def test_a_second_blood_rage_is_played_on_another_monster():
    scene = both_armed("Blood Rage", {"Zombie": "B4 A4"})
    scene["Raythen"].changes = type(scene["Raythen"].changes)(health=30)
    end_overlords_turn(scene, answers=("Zombie 1",))
    for _ in range(4):
        scene.resolve()
    assert (damage(scene), names(scene)) == ([0, 0, 16], [])


def test_a_second_unholy_ritual_takes_another_group():
    scene = both_armed("Unholy Ritual", {"Zombie": "F1", "Barghest": "H1"})
    begin_overlords_turn(scene, "Zombie 1")
    assert [action_limits.more_actions(scene.game, m) for m in scene.game.monsters] == [-1, -1]


def test_a_second_unholy_ritual_never_takes_the_same_group():
    scene = both_armed("Unholy Ritual", {"Zombie": "F1 F2"})
    begin_overlords_turn(scene, "Zombie 1")
    assert discards(scene) == ["Unholy Ritual"]


def test_two_copies_of_a_card_with_no_target_never_share_a_moment():
    scene = both_armed("Word of Pain", {})
    end_overlords_turn(scene)
    assert discards(scene) == ["Word of Pain"]


@pytest.mark.parametrize(
    ("card", "monsters"),
    [
        ("Reinforce", {"Zombie master": "F4", "Zombie": "K1 L1"}),
        ("Blood Rage", {"Zombie": "K1"}),
    ],
)
def test_an_armed_card_that_would_do_nothing_stays_armed(card, monsters):
    scene = armed(card, monsters)
    before = names(scene)
    end_overlords_turn(scene)
    assert (discards(scene), names(scene), scene.game.quest.round) == ([], before, 2)
    assert [waiting.card for waiting in scene.table.secrets.armed] == [card]


def test_blood_rage_aimed_at_a_monster_with_no_target_is_kept():
    scene = holding("Blood Rage", {"Zombie": "B4 K1"})
    scene.to_overlord()
    with pytest.raises(Refusal, match="would do nothing on Zombie 2"):
        scene.play_card("Blood Rage", figure="Zombie 2")
    scene.arm("Blood Rage", "Zombie 2")
    scene.play(END)
    assert (discards(scene), scene.game.quest.round) == ([], 2)
