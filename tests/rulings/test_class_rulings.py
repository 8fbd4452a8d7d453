"""Rulings on class skills, by their page in the Community Rules Reference Guide 1.15."""

import pytest

from rules.errors import Question, Refusal
from rules.moves.campaign import quest
from rules.moves.manual.damage import Damage
from rules.moves.play.walk import Walk
from rules.state import Owned
from rules.state.decks import KeptCard
from tests.support.rulings import (
    FAIL,
    SURGE,
    finish,
    monster_damage,
    sturdy,
)
from tests.support.scene import HALL, Scene


def test_a_tonic_is_lost_as_the_quest_ends():
    """Page 50."""
    scene = sturdy({"Ulma": "Apothecary: Protective Tonic"}, Ulma="A1")
    scene["Ulma"].tokens = {"tonic": 1}
    scene.play(quest.EndQuest("heroes"))
    assert scene["Ulma"].tokens == {}


def test_potent_remedies_adds_its_green_die_while_exhausted():
    """Page 50."""
    scene = sturdy({"Ulma": "Apothecary: Potent Remedies"}, Ulma="A1")
    scene.start("Ulma")
    ulma = scene["Ulma"]
    ulma.damage, ulma.tokens, ulma.exhausted = 5, {"elixir": 1}, ["Potent Remedies"]
    scene.use("Ulma", "Elixir")
    assert scene["Ulma"].damage == 5 - 2 - 1


def breath_through(hero, build):
    """A dragon attacks Raythen, and its breath spreads to the hero beside them both."""
    monsters = {"Shadow Dragon master": "A1"}
    scene = Scene({hero: build}, "Raythen", monsters=monsters, Raythen="C1", **{hero: "C2"})
    scene.dice.load(SURGE)
    scene.attack("Shadow Dragon", "Raythen")
    return scene


def test_counter_attack_answers_an_attack_that_only_affects_the_berserker():
    """Page 50."""
    scene = breath_through("Grisban", "Berserker: Counter Attack")
    scene.surge("Fire Breath", "Grisban")
    scene.resolve()
    assert (scene["Grisban"].damage, scene.can_use("Counter Attack")) == (4, True)


def test_stoneskin_is_not_for_a_hero_whom_a_surge_draws_into_the_attack():
    """Page 53."""
    scene = breath_through("Avric", "Spiritspeaker")
    assert scene.can_use("Stoneskin")
    scene.go_on()
    scene.surge("Fire Breath", "Avric")
    assert not scene.can_use("Stoneskin")


def test_stoneskin_gives_one_die_to_one_target_of_one_attack():
    """Page 53."""
    monsters = {"Merriod master": "B1"}
    scene = Scene(
        {"Avric": "Spiritspeaker"}, "Raythen", monsters=monsters, Avric="A1", Raythen="A2"
    )
    scene.attack("Merriod", "Avric", also="Raythen")
    scene.go_on()
    scene.use("Avric", "Stoneskin", about=scene["Raythen"].id)
    assert [len(target.faces) for target in scene.game.quest.attack.targets] == [1, 2]
    scene.resolve()
    scene.add("Zombie", "A3")
    scene.attack("Zombie", "Raythen")
    assert len(scene.game.quest.attack.targets[0].faces) == 1


def test_ancestor_spirits_poisons_every_monster_that_a_skills_attack_damages():
    """Page 53."""
    heroes = {"Avric": "Spiritspeaker: Drain Spirit, Ancestor Spirits"}
    scene = sturdy(heroes, zombies="C1 D1", Avric="A1")
    scene.equip("Avric", "Lightning Strike")
    scene.dice.load(SURGE)
    scene.use("Avric", "Drain Spirit")
    scene.surge("Blast")
    scene.resolve()
    scene.use("Avric", "Ancestor Spirits")
    assert [zombie.conditions for zombie in scene.game.monsters] == [["poisoned"]] * 2


def two_slain(skill):
    """The Necromancer has raised the dead for 1 fatigue, and slain two zombies with a Blast."""
    scene = Scene({"Leoric": f"Necromancer: {skill}"}, monsters={"Zombie": "C1 D1"}, Leoric="A1")
    scene.equip("Leoric", "Lightning Strike")
    scene["Leoric"].fatigue = 3
    scene.dice.load(SURGE)
    scene.attack("Leoric", "Zo1", using="Lightning Strike")
    scene.surge("Blast")
    scene.resolve()
    return scene


def test_dying_command_takes_one_of_several_monsters_slain_at_once():
    """Page 55."""
    scene = two_slain("Dying Command")
    scene.use("Leoric", "Dying Command", "Zombie 2")
    assert len([monster for monster in scene.game.monsters if monster.standing]) == 1


def test_vampiric_blood_recovers_a_fatigue_for_each_monster_slain_by_one_attack():
    """Page 55."""
    assert two_slain("Vampiric Blood")["Leoric"].fatigue == 3 - 2


def test_a_surrounded_necromancer_raises_the_dead_in_the_nearest_empty_space():
    """Page 55."""
    scene = sturdy({"Leoric": "Necromancer"}, zombies="B1", map=". " * 5, Leoric="A1")
    scene.use("Leoric", "Raise Dead")
    assert scene.at("Reanimate") == "C1"


def test_defend_takes_the_place_of_one_of_several_targets():
    """Page 57."""
    heroes, at = {"Grisban": "Knight: Defend", "Avric": ""}, {"Grisban": "A2", "Avric": "B1"}
    scene = Scene(heroes, "Raythen", monsters={"Merriod master": "C1"}, Raythen="B2", **at)
    scene.attack("Merriod", "Avric", also="Raythen")
    scene.go_on()
    scene.use("Grisban", "Defend", about=scene["Raythen"].id)
    scene.resolve()
    assert [scene[name].damage for name in ("Grisban", "Avric", "Raythen")] == [4, 4, 0]


def advancing():
    """The Knight has paused a move action, with 2 points left, and slain a zombie."""
    monsters = {"Zombie": "C1", "Zombie master": "B2"}
    scene = Scene({"Grisban": "Knight: Advance"}, monsters=monsters, Grisban="A1")
    scene.play(Walk("Grisban", to="B1"))
    scene.attack("Grisban", "Zombie 1")
    scene.resolve()
    return scene


def test_advance_may_go_without_its_move_and_its_attack_and_the_paused_move_goes_on():
    """Page 57."""
    scene = advancing()
    scene.use("Grisban", "Advance", "Stay", "No")
    assert (scene["Grisban"].exhausted, scene["Zombie master"].damage) == (["Advance"], 0)
    scene.play(Walk("Grisban", to="D1"))
    assert scene.at("Grisban") == "D1"


def test_advance_goes_from_its_move_straight_to_its_attack():
    """Page 57."""
    scene = Scene({"Grisban": "Knight: Advance"}, monsters={"Zombie": "B1 E1"}, Grisban="A1")
    scene.attack("Grisban", "Zombie 1")
    scene.resolve()
    with pytest.raises(Question, match="whom does Grisban the Thirsty attack"):
        scene.use("Grisban", "Advance", "D1")


def test_challenge_is_for_the_knights_own_turn():
    """Page 57."""
    scene = sturdy({"Grisban": "Knight: Challenge"}, zombies="C1", Grisban="A1")
    scene.start("Zo1")
    with pytest.raises(Refusal):
        scene.use("Grisban", "Challenge")


def test_runic_sorcery_gives_its_condition_to_the_target_alone():
    """Page 58."""
    scene = sturdy({"Tarha": "Runemaster: Runic Sorcery"}, zombies="C1 D1", Tarha="A1")
    scene.equip("Tarha", "Lightning Strike")
    scene.dice.load(SURGE)
    scene.use("Tarha", "Runic Sorcery")
    scene.surge("Blast")
    scene.resolve("Stunned")
    assert monster_damage(scene) == [6, 6]
    assert [zombie.conditions for zombie in scene.game.monsters] == [["stunned"], []]


def test_quick_casting_gives_a_plain_attack_and_not_the_skill_again():
    """Page 58."""
    heroes = {"Tarha": "Runemaster: Exploding Rune, Quick Casting"}
    scene = sturdy(heroes, zombies="C1 D1", Tarha="A1")
    scene.use("Tarha", "Exploding Rune")
    scene.resolve()
    scene.use("Tarha", "Quick Casting")
    scene.resolve()
    assert monster_damage(scene) == [8, 4]


def test_trail_of_riches_is_a_search_that_a_trap_can_answer():
    """Page 59."""
    heroes = {"Jain": "Treasure Hunter: Trail of Riches"}
    scene = sturdy(heroes, map=f"{HALL}\nsearch A2\nsearch B2\nsearch D1", Jain="A1", Extra="L8")
    scene.deal("Poison Dart", search=["Health Potion", "Stamina Potion"])
    scene.game.campaign.decks.found += [
        KeptCard("search", name, scene["Jain"].id) for name in ("Fire Flask", "Curse Doll")
    ]
    scene.arm("Poison Dart")
    scene.dice.load(*FAIL)
    scene.use("Jain", "Trail of Riches", "D1", "Might")
    assert scene["Jain"].conditions == ["poisoned"]


def test_sleight_of_hand_pierces_with_the_other_weapon_too():
    """Page 59."""
    scene = sturdy({"Jain": "Treasure Hunter: Sleight of Hand"}, zombies="B1", Jain="A1")
    scene.game.campaign.items.append(Owned("Light Hammer", scene["Jain"].id, equipped=True))
    scene.dice.load("brown 2")
    scene.attack("Jain", "Zo1", using="Light Hammer")
    scene.resolve()
    assert monster_damage(scene) == [4 + 1]


def hexes(scene):
    return [monster.tokens.get("hex", 0) for monster in scene.game.monsters]


def test_a_hex_needs_no_damage():
    """Page 60."""
    scene = sturdy({"Tarha": "Hexer"}, zombies="C1", Tarha="A1")
    scene.dice.load("blue 6r1h1s", "brown 2")
    scene.attack("Tarha", "Zo1")
    scene.surge("Hex")
    scene.resolve()
    assert (monster_damage(scene), hexes(scene)) == ([0], [1])


def test_a_hex_goes_on_one_monster_near_any_one_of_several_targets():
    """Page 60."""
    scene = sturdy({"Tarha": "Hexer"}, zombies="C1 A5 A8", Tarha="A1")
    scene.dice.load("blue 6r1h1s")
    scene.use("Tarha", "Heroic feat", ["Zo1", "Zo2"])
    scene.surge("Hex")
    scene.resolve("Zo3")
    assert hexes(scene) == [0, 0, 1]


def test_running_shot_moves_at_once_with_first_strike():
    """Page 62."""
    scene = sturdy({"Jain": "Wildlander: First Strike, Running Shot"}, zombies="D1", Jain="A1")
    scene.start("Zo1")
    scene.use("Jain", "First Strike")
    scene.go_on()
    scene.resolve()
    scene.use("Jain", "Running Shot", "A3")
    assert (scene.at("Jain"), monster_damage(scene), scene.game.active) == ("A3", [4], scene["Zo1"])


def test_nimble_does_not_answer_a_monster_that_crosses_anothers_space():
    """Page 62."""
    passage = ". . . . .\n# # . # #"
    scene = sturdy({"Jain": "Wildlander"}, zombies="B1 C1 D1", map=passage, Jain="C2")
    scene.start("Zo1")
    scene.play(Walk("Zo1", to="E1"))
    assert (scene.at("Zo1"), scene.can_use("Nimble")) == ("E1", False)


def test_nimble_works_once_for_each_space_entered():
    """Page 62. Jain's step leaves her next to the zombie."""
    scene = sturdy({"Jain": "Wildlander"}, zombies="C1", Jain="A1")
    scene.start("Zo1")
    scene.play(Walk("Zo1", to="B1"))
    scene.use("Jain", "Nimble", "A2")
    assert not scene.can_use("Nimble")


def test_nimble_does_not_answer_a_large_monster_with_no_room_to_expand():
    """Page 62."""
    neck = ". . . . . . .\n. . # . # . ."
    scene = Scene({"Jain": "Wildlander"}, monsters={"Ettin": "A1"}, map=neck, Jain="D2")
    scene.start("Ettin")
    scene["Ettin"].changes = type(scene["Ettin"].changes)(speed=5)
    scene.play(Walk("Ettin", to="F1"))
    assert (scene.at("Ettin"), scene.can_use("Nimble")) == ("F1–G2", False)


def test_a_large_monster_expands_before_nimbles_step():
    """Page 62."""
    scene = Scene(
        {"Jain": "Wildlander"}, monsters={"Ettin": "D1"}, map=". . . . .\n" * 2, Jain="A1"
    )
    scene.start("Ettin")
    scene.play(Walk("Ettin", to="B1"))
    assert (scene.at("Ettin"), scene.can_use("Nimble")) == ("B1–C2", True)


def test_black_arrows_three_damage_is_judged_after_surges_and_defense():
    """Page 62. The surge's heart makes 2 get through, and is not added to the 3."""
    scene = sturdy({"Jain": "Wildlander: Black Arrow"}, zombies="C1", Jain="A1")
    scene.dice.load("blue 6r1h1s", "brown 2")
    scene.use("Jain", "Black Arrow")
    scene.surge("+1 heart")
    scene.resolve()
    assert monster_damage(scene) == [3]


def test_sneaky_opens_a_door_in_the_middle_of_a_move_action():
    """Page 52."""
    scene = sturdy({"Tomble": "Thief: Sneaky"}, map=". . . . .\ndoor B1-C1", Tomble="A1")
    scene.play(Walk("Tomble", to="B1"))
    scene.use("Tomble", "Sneaky")
    scene.play(Walk("Tomble", to="E1"))
    assert (scene.at("Tomble"), scene.game.turn.actions) == ("E1", 1)


def test_vampiric_blood_counts_each_monster_that_the_reanimate_slays_at_once():
    """Page 55."""
    heroes = {"Leoric": "Necromancer: Vampiric Blood, Army of Death"}
    scene = Scene(heroes, monsters={"Zombie": "D1 D4"}, Leoric="A1")
    scene.use("Leoric", "Raise Dead", "A2")
    scene.put("Reanimate", "A8")
    scene.use("Leoric", "Army of Death")
    scene.resolve()
    assert scene["Leoric"].fatigue == 1 + 2 - 2


def test_internal_rot_gives_plague_cloud_its_pierce():
    """Page 60."""
    scene = sturdy({"Tarha": "Hexer: Plague Cloud, Internal Rot"}, zombies="D1 D2", Tarha="A1")
    scene["Zo1"].tokens = {"hex": 1}
    scene.dice.load("brown 2", "brown 2")
    scene.use("Tarha", "Plague Cloud")
    scene.resolve()
    assert monster_damage(scene) == [3, 3]


def test_a_tonic_is_kept_for_the_next_encounter():
    """Page 50."""
    scene = sturdy({"Ulma": "Apothecary: Protective Tonic"}, Ulma="A1")
    scene["Ulma"].tokens = {"tonic": 1}
    scene.play(quest.NextEncounter())
    assert scene["Ulma"].tokens == {"tonic": 1}


def test_ancestor_spirits_helps_every_hero_that_the_skill_healed():
    """Page 53."""
    heroes = {"Avric": "Spiritspeaker: Healing Rain, Ancestor Spirits", "Jain": "", "Grisban": ""}
    scene = Scene(heroes, Avric="A1", Jain="A2", Grisban="A3")
    for name in ("Jain", "Grisban"):
        scene[name].damage, scene[name].fatigue = 5, 2
    scene.use("Avric", "Healing Rain")
    scene.use("Avric", "Ancestor Spirits")
    assert [(scene[name].damage, scene[name].fatigue) for name in ("Jain", "Grisban")] == [
        (2, 1)
    ] * 2


def test_the_reanimate_keeps_vampiric_bloods_die_while_the_necromancer_is_knocked_out():
    """Page 55."""
    scene = sturdy({"Dezra": "Necromancer: Vampiric Blood"}, zombies="C1", Dezra="A1")
    scene.use("Dezra", "Raise Dead", "B1")
    scene.next_round()
    scene.play(Damage("Dezra", 8))
    scene.attack("Reanimate", "Zo1")
    finish(scene)
    assert monster_damage(scene) == [4 + 2]


def test_a_knight_who_is_a_target_and_defends_another_is_struck_twice():
    """Page 57. He rolls his defense for each."""
    monsters = {"Merriod master": "B1"}
    heroes = {"Grisban": "Knight: Defend"}
    scene = Scene(heroes, "Raythen", monsters=monsters, Grisban="A1", Raythen="A2")
    scene.dice.load("gray 1", "gray 3")
    scene.attack("Merriod", "Grisban", also="Raythen")
    scene.use("Grisban", "Defend")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Raythen"].damage) == (3 + 1, 0)


def test_a_new_challenge_takes_the_place_of_the_old():
    """Page 57."""
    scene = sturdy({"Grisban": "Knight: Challenge"}, zombies="B1 A2", Grisban="A1")
    scene.use("Grisban", "Challenge", "Zo1")
    scene.next_round()
    scene.start("Grisban")
    scene.use("Grisban", "Challenge", "Zo2")
    for zombie in ("Zo1", "Zo2"):
        scene.attack("Grisban", zombie)
        scene.resolve()
    assert monster_damage(scene) == [4, 5]


def test_hexes_can_be_cashed_in_plague_cloud():
    """Page 60."""
    scene = sturdy({"Tarha": "Hexer: Plague Cloud"}, zombies="D1 D2", Tarha="A1")
    scene["Zo1"].tokens = {"hex": 1}
    scene.use("Tarha", "Plague Cloud")
    scene.use("Tarha", "Cash hexes", "Zo2")
    scene.resolve()
    assert monster_damage(scene) == [3 + 1, 3 + 1]


def test_blast_in_plague_cloud_bursts_around_every_target():
    """Page 60. In a corridor, the zombie behind each target is out of sight."""
    heroes = {"Tarha": "Hexer: Plague Cloud"}
    scene = sturdy(heroes, zombies="B1 F1 A1 G1", map=". " * 9, Tarha="D1", Extra="I1")
    scene.equip("Tarha", "Lightning Strike")
    scene["Zo1"].tokens, scene["Zo2"].tokens = {"hex": 1}, {"hex": 1}
    scene.dice.load(SURGE)
    scene.use("Tarha", "Plague Cloud")
    scene.surge("Blast")
    scene.resolve()
    assert monster_damage(scene) == [6] * 4
