"""General rulings of the Community Rules Reference Guide 1.15, applied to single cards."""

import contextlib

import pytest

from rules.errors import Refusal
from rules.moves.manual.damage import Damage
from rules.moves.play import actions
from rules.moves.play.walk import Walk
from tests.support.rulings import FAIL, FEAT, SURGE, finish, monster_damage, sturdy
from tests.support.scene import Scene


def corridor(monster, row, hero="Grisban", build="", act=1, at="B1"):
    """The monster is at A1, and the other hero at the far end."""
    places = {hero: at, "Extra": "L1"}
    row = " ".join(row.ljust(12, "."))
    return Scene({hero: build}, monsters={monster: "A1"}, map=row, act=act, **places)


def test_knockback_into_lava_burns():
    """Pages 10 and 38."""
    scene = corridor("Splig", "..L", act=2)
    scene.dice.load(SURGE)
    scene.attack("Splig", "Grisban")
    scene.surge("Knockback")
    scene.resolve("C1")
    assert scene["Grisban"].damage == 6 + 1


def test_the_teleportation_rune_drops_its_wielder_into_a_pit():
    """Pages 10 and 38."""
    scene = corridor("Zombie master", "..P")
    scene.equip("Grisban", "Teleportation Rune")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Zombie")
    scene.surge("Teleport")
    scene.resolve("C1")
    assert scene["Grisban"].damage == 2


def test_tomble_does_not_enter_the_space_that_he_returns_to():
    """Page 10."""
    scene = corridor("Zombie", "..P", "Tomble")
    scene.use("Tomble", FEAT)
    scene.next_round()
    scene.start("Tomble", "C1")
    assert (scene.at("Tomble"), scene["Tomble"].damage) == ("C1", 0)


def test_a_familiar_does_not_enter_the_space_that_it_is_summoned_to():
    """Page 10."""
    scene = corridor("Zombie", "..P", "Dezra", "Necromancer")
    scene.use("Dezra", "Raise Dead")
    assert (scene.at("Reanimate"), scene["Reanimate"].damage) == ("C1", 0)


def test_web_does_not_catch_a_knight_who_is_placed_elsewhere():
    """Pages 10 and 77."""
    monsters = {"Cave Spider master": "A2", "Zombie master": "E1"}
    scene = Scene({"Grisban": "Knight"}, "Raythen", monsters=monsters, Grisban="A1", Raythen="D2")
    scene.use("Grisban", "Oath of Honor")
    assert (scene.at("Grisban"), scene["Grisban"].fatigue) == ("D1", 1)


def test_logans_feat_counts_water_as_one_space():
    """Page 11."""
    scene = corridor("Zombie master", "..~~~~", "Logan", "Thief")
    scene.attack("Logan", "Zombie")
    scene.resolve()
    scene.use("Logan", FEAT, "F1", "No")
    assert scene.at("Logan") == "F1"


def test_tripwire_does_not_answer_jains_feat():
    """Pages 11 and 69. It is no move action."""
    scene = corridor("Zombie", "", "Jain", "Wildlander")
    scene.deal("Tripwire")
    scene.arm("Tripwire")
    scene.dice.load(*FAIL)
    scene.use("Jain", FEAT, "K1", "No", "Stay")
    assert (scene.at("Jain"), scene.table.secrets.hand) == ("K1", ["Tripwire"])


def test_elven_boots_give_an_immobilized_hero_their_movement_point():
    """Page 45."""
    scene = corridor("Zombie", "")
    scene.equip("Grisban", "Elven Boots")
    scene.give("Grisban", "immobilized")
    scene.start("Grisban")
    scene.play(Walk("Grisban", to="C1", no_action=True))
    assert scene.at("Grisban") == "C1"


def test_blinding_speed_moves_an_immobilized_monster():
    """Page 45."""
    scene = corridor("Zombie", "", at="F1")
    scene.deal("Blinding Speed")
    scene.start("Zombie")
    scene.give("Zombie", "immobilized")
    scene.dice.load(*FAIL)
    scene.play_card("Blinding Speed", "Grisban")
    scene.play(Walk("Zombie", to="C1", no_action=True))
    assert scene.at("Zombie") == "C1"


@pytest.mark.parametrize("condition", ["immobilized", "stunned"])
def test_dash_is_a_move_action_which_a_condition_can_bar(condition):
    """Pages 45 and 68."""
    scene = corridor("Zombie", "", at="F1")
    scene.deal("Dash")
    scene.start("Zombie")
    scene.play(actions.Special("Zombie", what="wait"))
    scene.play(actions.Special("Zombie", what="wait"))
    scene.give("Zombie", condition)
    with contextlib.suppress(Refusal):
        scene.play_card("Dash")
        scene.play(Walk("Zombie", to="B1", no_action=True))
    assert scene.at("Zombie") == "A1"


def test_an_immobilized_berserker_can_charge():
    """Page 45."""
    scene = corridor("Zombie master", "", build="Berserker: Charge", at="D1")
    scene.give("Grisban", "immobilized")
    scene.use("Grisban", "Charge", "B1")
    scene.resolve()
    assert monster_damage(scene) == [4]


def test_a_cursed_hero_can_use_a_feat_that_takes_an_action():
    """Page 45."""
    scene = corridor("Zombie", "", "Ashrian")
    scene.start("Ashrian")
    scene.give("Ashrian", "cursed")
    scene.use("Ashrian", FEAT)
    assert scene["Zombie"].conditions == ["stunned"]


def test_shield_slam_stuns_nobody_if_shadow_makes_the_attack_miss():
    """Pages 17 and 77."""
    heroes = {"Grisban": "Knight: Shield Slam"}
    scene = Scene(heroes, monsters={"Shadow Dragon": "B1"}, Grisban="A1")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Shadow Dragon")
    with contextlib.suppress(Refusal):
        scene.surge("Shield Slam")
    finish(scene)
    assert scene["Shadow Dragon"].conditions == []


def test_the_fatigue_that_a_surge_recovers_pays_for_quick_casting():
    """Page 14."""
    scene = sturdy({"Dezra": "Runemaster: Quick Casting"}, zombies="C1", Dezra="A1")
    scene["Dezra"].fatigue = 3
    scene.dice.load(SURGE)
    scene.attack("Dezra", "Zo1")
    scene.surge("recover")
    scene.resolve()
    assert scene.can_use("Quick Casting")


def test_a_surges_condition_reaches_everyone_that_blast_affects():
    """Page 45."""
    scene = sturdy({"Grisban": ""}, zombies="C1 D1", Grisban="A1")
    scene.equip("Grisban", "Dwarven Firebomb")
    scene.dice.load(SURGE, "red 3h1s")
    scene.attack("Grisban", "Zo1")
    scene.surge("Blast")
    scene.surge("Stun")
    scene.resolve()
    assert [zombie.conditions for zombie in scene.game.monsters] == [["stunned"]] * 2


def test_splig_cannot_pass_on_a_blast_that_only_catches_him():
    """Pages 10 and 44."""
    scene = sturdy({"Dezra": "Runemaster: Exploding Rune"}, zombies="C1", Dezra="A1")
    scene.add("Splig", "D1")
    scene.use("Dezra", "Exploding Rune")
    scene.resolve()
    assert monster_damage(scene) == [4, 4]


def test_the_dawnblades_second_monster_cannot_have_its_hexes_cashed():
    """Pages 19 and 44."""
    heroes = {"Grisban": "", "Tarha": "Hexer"}
    scene = sturdy(heroes, zombies="B1 A2", Grisban="A1", Tarha="H8")
    scene.equip("Grisban", "Dawnblade")
    scene["Zo2"].tokens = {"hex": 2}
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Zo1")
    scene.surge("Hit another")
    assert not scene.can_use("Cash hexes")


def test_a_hero_that_fire_breath_draws_in_can_use_a_shield():
    """Page 6."""
    monsters = {"Shadow Dragon master": "A1"}
    scene = Scene({"Grisban": "Knight"}, "Raythen", monsters=monsters, Raythen="C1", Grisban="D1")
    scene.dice.load(SURGE)
    scene.attack("Shadow Dragon", "Raythen")
    scene.surge("Fire Breath", "Grisban")
    scene.use("Grisban", "Wooden Shield")
    scene.resolve()
    assert scene["Grisban"].damage == 4 - 1


def test_an_item_rerolls_none_of_a_familiars_dice():
    """Page 26."""
    scene = sturdy({"Dezra": "Necromancer"}, zombies="C1", Dezra="A1")
    scene.equip("Dezra", "Fortuna's Dice", "Mana Weave")
    scene.use("Dezra", "Raise Dead", "B1")
    scene.next_round()
    scene.attack("Reanimate", "Zo1")
    assert (scene.can_use("Fortuna"), scene.can_use("Mana Weave")) == (False, False)


def test_a_knocked_out_leoric_weakens_no_monster():
    """Page 9."""
    scene = sturdy({"Leoric": ""}, "Raythen", "B1", Leoric="A1", Raythen="C1")
    scene.play(Damage("Leoric", 8))
    scene.attack("Zo1", "Raythen")
    scene.resolve()
    assert scene["Raythen"].damage == 4


def test_brute_adds_nothing_when_a_prayer_stands_the_berserker_up():
    """Page 8. A hero who is healed is not revived."""
    scene = Scene({"Avric": "Disciple", "Grisban": "Berserker: Brute"}, Avric="A1", Grisban="A2")
    scene.play(Damage("Grisban", 18))
    scene.use("Avric", "Prayer of Healing", "Grisban")
    assert scene.health("Grisban") == 2


def test_ignite_cannot_target_raythen_under_night_prowler():
    """Page 61."""
    monsters = {"Lord Merick Farrow": "B1"}
    heroes = {"Grisban": ""}
    scene = Scene(heroes, "Raythen: Night Prowler", monsters=monsters, Grisban="A1", Raythen="C1")
    scene.play(actions.UseAbility("Raythen", "Night Prowler"))
    scene.start("Merick")
    scene.use("Merick", "Ignite")
    scene.resolve()
    assert (scene["Grisban"].damage > 0, scene["Raythen"].damage) == (True, 0)
