"""Rulings on monsters' abilities, by their page in the Community Rules Reference Guide 1.15."""

import contextlib
import re

import pytest

from rules.errors import Question, Refusal
from rules.moves.play import rounds
from rules.moves.play.walk import Walk
from tests.support.rulings import (
    SURGE,
    finish,
    monster_damage,
    sturdy,
)
from tests.support.scene import Scene


def acting(monster, at="A1", build="", others=(), **more):
    """The monster's activation has begun. Grisban is at L1 unless placed."""
    places = more if "map" in more else {"Grisban": "L1"} | more
    scene = Scene({"Grisban": build}, monsters={monster: at} | dict(others), **places)
    scene.start(scene.game.monsters[0].id)
    return scene


def test_a_blast_from_afar_does_not_touch_an_elemental_in_the_air():
    """Pages 75 and 77."""
    scene = acting("Elemental", others={"Zombie master": "C1"}, Grisban="E1")
    scene.equip("Grisban", "Dwarven Firebomb")
    scene.use("Elemental", "Air")
    scene.play(rounds.EndOverlord(sure=True))
    scene.dice.load(SURGE, "red 1h")
    scene.attack("Grisban", "Zombie")
    scene.surge("Blast")
    scene.resolve()
    assert monster_damage(scene) == [0, 5]


def test_ravage_allows_two_monster_actions_that_attack():
    """Page 75."""
    scene = acting("Volucrix Reaver master", Grisban="B1")
    for _ in range(2):
        scene.use("Volucrix", "Skirmish", "Stay")
        scene.resolve()
    assert scene["Grisban"].damage == 8


def test_a_promoted_master_has_none_of_the_minions_damage_conditions_or_tokens():
    """Page 75."""
    scene = acting("Splig", others={"Zombie": "B1"}, act=2)
    scene.give("Zombie", "poisoned")
    scene["Zombie"].damage, scene["Zombie"].tokens = 2, {"hex": 1}
    scene.use("Splig", "Promotion")
    master = scene["Zombie master"]
    assert (master.damage, master.conditions, master.tokens) == (0, [], {})


@pytest.mark.parametrize(("shields", "dealt"), [(0, 4), (2, 4)])
def test_pierce_adds_up_and_what_is_left_over_does_nothing(shields, dealt):
    """Page 76. The axe has Pierce 1, and its surge 1 more."""
    scene = sturdy({"Grisban": ""}, zombies="B1", Grisban="A1")
    scene.equip("Grisban", "Iron Battleaxe")
    scene.dice.load(SURGE, f"brown {shields}")
    scene.attack("Grisban", "Zo1")
    scene.surge("Pierce")
    scene.resolve()
    assert monster_damage(scene) == [dealt]


def test_fire_breath_can_bend_and_double_back_and_hits_nobody_twice():
    """Page 76. The path is C1, D2, C1 and C2."""
    at = {"Grisban": "C1", "Avric": "D2", "Raythen": "C2"}
    monsters = {"Shadow Dragon master": "A1"}
    scene = Scene({"Grisban": "", "Avric": ""}, "Raythen", monsters=monsters, **at)
    scene.dice.load(SURGE)
    scene.attack("Shadow Dragon", "Grisban")
    scene.surge("Fire Breath", "Avric")
    scene.resolve()
    assert [scene[name].damage for name in at] == [4, 4, 4]


def test_guard_interrupts_a_flying_monster():
    """Page 76."""
    scene = acting("Carrion Drake", build="Knight: Guard", map=". " * 6, Grisban="C1")
    scene.play(Walk("Carrion Drake", to="E1"))
    assert (scene.at("Carrion Drake"), scene.can_use("Guard")) == ("B1", True)


def test_a_flyer_crosses_water_lava_pits_and_obstacles_at_no_cost():
    """Page 76."""
    scene = acting("Carrion Drake", map=". ~ L P X . .")
    scene.play(Walk("Carrion Drake", to="F1"))
    drake = scene["Carrion Drake"]
    assert (drake.damage, scene.game.turn.movement) == (0, scene.game.sheet(drake).speed - 5)


def test_a_flyer_that_ends_its_activation_in_lava_is_defeated():
    """Page 76."""
    scene = acting("Carrion Drake", map=". L .")
    scene.put("Carrion Drake", "B1")
    scene.play(rounds.EndTurn())
    assert not [monster for monster in scene.game.monsters if monster.standing]


def test_belthir_keeps_his_other_movement_points_for_after_cry_havoc():
    """Page 76."""
    scene = acting("Belthir", act=2, map=". " * 12, Grisban="C1")
    scene.play(Walk("Belthir", to="B1"))
    left = scene.game.turn.movement
    scene.use("Belthir", "Cry Havoc", "D1")
    with pytest.raises(Refusal):
        scene.play(Walk("Belthir", to="E1"))
    scene.resolve()
    assert (scene["Grisban"].damage, scene.game.turn.movement) == (6, left)


def test_cry_havoc_does_not_strike_those_crossed_by_an_earlier_move():
    """Page 76."""
    scene = acting("Belthir", act=2, map=". " * 12, Grisban="B1", Extra="D1")
    scene.play(Walk("Belthir", to="C1"))
    scene.use("Belthir", "Cry Havoc", "E1", "Extra One")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Extra"].damage) == (0, 6)


def test_web_costs_a_tired_hero_damage_even_when_another_moves_him():
    """Page 77."""
    scene = acting("Goblin Witcher master", others={"Cave Spider master": "A2"}, Grisban="B1")
    scene.give("Grisban", "cursed")
    scene["Grisban"].fatigue = 4
    scene.use("Goblin Witcher", "Bewitch", "D1")
    assert (scene.at("Grisban"), scene["Grisban"].damage) == ("D1", 1)


def test_eliza_can_sacrifice_a_monster_while_she_is_unhurt():
    """Page 77."""
    scene = acting("Lady Eliza Farrow", others={"Zombie master": "B1"})
    scene.use("Eliza", "Sacrifice", "3")
    assert monster_damage(scene) == [0, 3]


def test_no_surge_is_spent_on_anything_else_before_shadow_has_had_its_own():
    """Page 77."""
    scene = Scene({"Jain": "Wildlander"}, monsters={"Shadow Dragon": "B1"}, Jain="A1")
    scene["Jain"].fatigue = 2
    scene.dice.load(SURGE)
    scene.attack("Jain", "Shadow Dragon")
    with contextlib.suppress(Refusal):
        scene.surge("recover")
    finish(scene)
    assert scene["Jain"].fatigue == 2


def test_two_dragons_shadows_cost_one_surge():
    """Page 77."""
    scene = Scene({"Jain": "Wildlander"}, monsters={"Shadow Dragon": "A1 D1"}, Jain="C1")
    scene.dice.load(SURGE)
    scene.attack("Jain", scene.game.monsters[0].id)
    scene.best()
    assert monster_damage(scene) == [4, 0]


def test_shadow_spares_an_attack_from_the_wolfs_space_if_the_hero_is_not_adjacent():
    """Page 77."""
    heroes = {"Grisban": "Beastmaster: Changing Skins"}
    scene = Scene(heroes, monsters={"Shadow Dragon": "F1"}, Grisban="A1")
    scene.use("Grisban", "Bound by the Hunt", "A2")
    scene.put("Wolf", "E1")
    scene.use("Grisban", "Changing Skins", "Hunting Spear", "Shadow Dragon")
    finish(scene)
    assert monster_damage(scene) == [4]


def test_alric_can_pause_overpower_for_an_attack_and_walk_on():
    """Page 78."""
    scene = acting("Sir Alric Farrow", map=". " * 6, Grisban="C1", at="A1")
    scene.use("Alric", "Overpower", "B1")
    scene.go_on()
    scene.attack("Alric", "Grisban")
    scene.resolve()
    scene.play(Walk("Alric", to="A1"))
    assert (scene.at("Alric"), scene["Grisban"].damage > 0) == ("A1", True)


def test_overpower_can_drop_a_hero_into_the_pit_that_alric_has_entered():
    """Page 78."""
    scene = acting("Sir Alric Farrow", map=". P . . . .", Grisban="C1", Extra="F1")
    scene.use("Alric", "Overpower", "B1")
    scene.use("Alric", "Overpower")
    grisban = scene["Grisban"]
    assert (scene.at("Grisban"), grisban.damage, grisban.fatigue) == ("B1", 2, 1)
    assert (scene.at("Alric"), scene["Alric"].damage) == ("C1", 2)


def test_bewitch_can_turn_a_corner():
    """Page 78."""
    scene = acting(
        "Goblin Witcher master", map=". . . .\n# . . #\n# # . #", Grisban="B1", Extra="D1"
    )
    scene.give("Grisban", "cursed")
    scene.use("Goblin Witcher", "Bewitch", "C3")
    assert scene.at("Grisban") == "C3"


def test_the_attack_can_be_resolved_with_the_best_surges_once_fire_breath_is_spent():
    scene = acting("Shadow Dragon master", Grisban="C1", **{"Extra One": "D1"})
    scene.dice.load(SURGE, "red 3h1s")
    scene.attack("Shadow Dragon", "Grisban")
    scene.surge("Fire Breath", "Extra One")
    scene.best()
    assert (scene["Grisban"].damage, scene["Extra One"].damage) == (7, 7)


@pytest.mark.parametrize(
    ("build", "card"), [("Wildlander", "Nimble"), ("Thief: Caltrops", "Caltrops")]
)
def test_a_scouts_skill_interrupts_a_flying_monster(build, card):
    """Page 76."""
    scene = acting("Carrion Drake", build=build, map=". " * 6, Grisban="C1")
    scene.play(Walk("Carrion Drake", to="E1"))
    assert (scene.at("Carrion Drake"), scene.can_use(card)) == ("B1", True)


def test_a_flyer_that_ends_its_move_in_a_pit_is_in_the_pit():
    """Page 76."""
    scene = acting("Carrion Drake", map=". P . .")
    scene.play(Walk("Carrion Drake", to="B1"))
    scene.play(rounds.EndTurn())
    scene.next_round()
    scene.start("Carrion Drake")
    with pytest.raises(Refusal, match="pit"):
        scene.play(Walk("Carrion Drake", to="D1"))


def test_shadow_spoils_an_attack_on_another_monster():
    """Page 77."""
    scene = sturdy({"Jain": "Wildlander"}, zombies="C1", Jain="A1")
    scene.add("Shadow Dragon", "A2")
    scene.attack("Jain", "Zo1")
    finish(scene)
    assert monster_damage(scene) == [0, 0]


def test_eliza_recovers_no_more_than_the_monster_has_health():
    """Page 77."""
    scene = acting("Lady Eliza Farrow", others={"Zombie": "B1"})
    scene["Eliza"].damage = 5
    with pytest.raises(Question) as asked:
        scene.use("Eliza", "Sacrifice")
    assert [choice.label for choice in asked.value.choices] == ["1", "2", "3"]


def test_only_overpowers_own_movement_points_let_alric_swap():
    """Page 78. His Speed is 3, so the fourth step is paid by the earlier move action."""
    scene = acting("Sir Alric Farrow", map=". " * 12, Grisban="G1", Extra="L1")
    assert scene.game.sheet(scene["Alric"]).speed == 3
    scene.play(Walk("Alric", to="B1"))
    scene.use("Alric", "Overpower", "E1")
    scene.play(Walk("Alric", to="F1"))
    assert (scene.at("Alric"), scene.can_use("Overpower")) == ("F1", False)


def test_overpowers_points_still_let_alric_swap_after_he_pauses_to_attack():
    """Page 78."""
    scene = acting("Sir Alric Farrow", map=". . . . .\n. . . . .", Grisban="C1", Extra="E2")
    scene.use("Alric", "Overpower", "B1")
    scene.go_on()
    scene.attack("Alric", "Grisban")
    scene.resolve()
    scene.play(Walk("Alric", to="B2"))
    assert scene.can_use("Overpower")


def test_overpowers_points_are_spent_before_those_of_an_earlier_move():
    """Page 78. He has 2 from a move and 2 from Overpower, so only his next two steps can swap."""
    scene = acting("Sir Alric Farrow", map=". . . . . . . .\n" * 2, Grisban="F2", Extra="H2")
    scene.play(Walk("Alric", to="B1"))
    scene.use("Alric", "Overpower", "C1")
    scene.play(Walk("Alric", to="E1"))
    assert scene.can_use("Overpower")
    scene.go_on()
    scene.play(Walk("Alric", to="F1"))
    assert not scene.can_use("Overpower")


def test_a_move_action_after_overpower_lets_alric_swap_with_nobody():
    """Page 78."""
    scene = acting("Sir Alric Farrow", map=". " * 12, Grisban="G1", Extra="L1")
    scene.use("Alric", "Overpower", "D1")
    scene.play(Walk("Alric", to="F1"))
    assert (scene.at("Alric"), scene.can_use("Overpower")) == ("F1", False)


def test_withers_fatigue_comes_before_the_attacks_damage():
    """Page 78. So Jain has one less to take the damage with."""
    scene = Scene({"Jain": ""}, monsters={"Lord Merick Farrow": "C1"}, act=2, Jain="A1")
    scene["Jain"].fatigue = 3
    scene.dice.load(SURGE)
    scene.attack("Merick", "Jain")
    scene.surge("Wither")
    scene.resolve()
    assert scene["Jain"].fatigue == 4


def test_wither_hurts_a_tired_hero_before_the_attacks_damage():
    """Page 78. Jain has no Stamina left, and Wither's 1 damage is not the attack's."""
    scene = Scene({"Jain": ""}, monsters={"Lord Merick Farrow": "C1"}, act=2, Jain="A1")
    scene["Jain"].fatigue = 5
    scene.dice.load(SURGE)
    scene.attack("Merick", "Jain")
    scene.surge("Wither")
    assert re.findall(r"suffers (\d) damage", scene.resolve()) == ["1", "6"]
