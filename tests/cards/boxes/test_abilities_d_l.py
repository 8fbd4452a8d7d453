"""The abilities of the other boxes' monsters, from D to L."""

import pytest

from rules.cards.schema.power_types import Modifier
from rules.cards.schema.sheet import reach_of
from rules.cards.values import Attribute, Condition
from rules.cards.vocabulary import Stat
from rules.figures import conditions
from rules.legal import figure_moves
from rules.movement import walking
from rules.moves.campaign.quest import NextEncounter
from rules.moves.manual.damage import AttributeTest, Damage, Heal
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from rules.odds.attribute_odds import chance_to_pass
from tests.support.game import OLGA
from tests.support.scene import Scene

FAIL = ("gray 3", "black 4")
LAVA = "\n".join([". L L . . . . . . . . ."] + [". . . . . . . . . . . ."] * 7)
hero_and_ally = pytest.mark.parametrize("who", ["Syndrael", "Raythen"])


def against(monsters, second="Grisban", **more):
    """Syndrael, a second hero and Raythen, out of the way unless placed."""
    places = {"Syndrael": "L1", second: "L3", "Raythen": "L5"}
    if more.get("map", "") is None:
        places = {}
    scene = Scene({"Syndrael": "", second: ""}, "Raythen", monsters=monsters, **places | more)
    scene.equip("Syndrael", "Iron Longsword")
    return scene


def strain(scene, who):
    """The fatigue that a hero has taken, which for the ally is damage."""
    return scene[who].damage if who == "Raythen" else scene[who].fatigue


def monsters_of(scene):
    return [figure.id for figure in scene.game.figures if figure.is_monster]


def targets_of(scene, who):
    return {attack.target for attack in figure_moves.attacks(scene.table, scene[who])}


def knock_out(scene, who):
    scene.play(Damage(who, 30))


@pytest.mark.card("Dark Prayer", ally=True)
@hero_and_ally
@pytest.mark.parametrize(("roll", "taken"), [(FAIL, 1), ((), 0)])
def test_dark_prayer_tires_one_hero_within_5_who_fails(who, roll, taken):
    scene = against({"Dark Priest": "A1"}, Grisban="G1", **{who: "F1"})
    scene.start("Dark Priest")
    scene.dice.load(*roll)
    assert "Willpower" in scene.use("Dark Priest", "Dark Prayer")
    assert (strain(scene, who), scene["Grisban"].fatigue) == (taken, 0)


@pytest.mark.card("Death Cry", ally=True)
@hero_and_ally
@pytest.mark.parametrize(("choice", "result"), [("Doomed", (0, ["doomed"])), ("1", (1, []))])
def test_death_cry_dooms_or_wounds_once_a_round(who, choice, result):
    scene = against({"Wraith": "A1"}, Grisban="E1", **{who: "D1"})
    scene.start("Wraith")
    scene.dice.load(*FAIL)
    scene.use("Wraith", "Death Cry", choice)
    assert (scene[who].damage, scene[who].conditions) == result
    assert not scene.can_use("Death Cry")


@pytest.mark.card("Death Omen", ally=True)
@hero_and_ally
@pytest.mark.parametrize(
    ("answers", "result"), [(["Suffer"], (2, [])), (["Take", "Stunned"], (0, ["stunned"]))]
)
def test_death_omen_deals_2_damage_or_a_condition(who, answers, result):
    scene = against({"Crow Hag master": "A1"}, **{who: "A8"})
    scene.start("Crow Hag")
    scene.use("Crow Hag", "Death Omen", who, *answers)
    assert (scene[who].damage, scene[who].conditions) == result


@pytest.mark.card("Death Wish")
def test_death_wish_gives_up_a_minion_of_the_group_and_heals_the_master_fully():
    scene = against({"Sorcerer master": "A1", "Sorcerer": "H8", "Zombie": "B1"})
    master, _, zombie = monsters_of(scene)
    scene.play(Damage(master, 20))
    scene.use(master, "Death Wish")
    assert (scene[master].standing, scene[master].damage) == (True, 0)
    assert {figure.id for figure in scene.game.standing if figure.is_monster} == {master, zombie}


def test_a_sorcerer_with_no_minion_falls():
    scene = against({"Sorcerer master": "A1", "Zombie": "B1"})
    master, zombie = monsters_of(scene)
    scene.play(Damage(master, 20))
    assert [figure.id for figure in scene.game.standing if figure.is_monster] == [zombie]


@pytest.mark.card("Entomb", ally=True)
@pytest.mark.parametrize("reviver", ["Grisban", "Raythen"])
@pytest.mark.parametrize(("at", "rises"), [("C1", False), ("D1", True)])
def test_entomb_stops_a_revival_within_1_space(reviver, at, rises):
    scene = against({"Ice Wyrm": "A1"}, Syndrael=at, **{reviver: "D2"})
    knock_out(scene, "Syndrael")
    scene.play(actions.Revive(reviver, hero="Syndrael"))
    assert scene["Syndrael"].standing is rises


def test_entomb_allows_standing_up():
    scene = against({"Ice Wyrm": "A1"}, Syndrael="C1")
    knock_out(scene, "Syndrael")
    scene.play(rounds.StandUp("Syndrael"))
    assert scene["Syndrael"].standing


def test_entomb_allows_a_heroic_feat():
    scene = against({"Ice Wyrm": "A1"}, "Avric", Syndrael="C1", Avric="E1")
    knock_out(scene, "Syndrael")
    scene.use("Avric", "Heroic feat", ["Syndrael"])
    assert scene["Syndrael"].standing


def brand(scene, monster, who):
    scene.start(monster)
    scene.use(monster, "Fearbrand", who)
    scene.play(rounds.EndTurn())


@pytest.mark.card("Fearbrand", "Ethereal Hold", ally=True)
@hero_and_ally
def test_a_brand_takes_its_own_monster_to_within_3_of_the_hero_once(who):
    scene = against({"The Dispossessed": "A1 A8"}, **{who: "J4"})
    first, second = monsters_of(scene)
    brand(scene, first, who)
    brand(scene, second, "Grisban")
    scene.next_round()
    scene.to_overlord()
    scene.use(first, "Ethereal Hold", "G4")
    assert (scene.at(first), scene[who].tokens) == ("G4", {})
    scene.use(second, "Ethereal Hold", "L6")
    assert (scene.at(second), scene["Grisban"].tokens) == ("L6", {})
    scene.next_round()
    scene.to_overlord()
    assert not scene.can_use("Ethereal Hold")


def test_a_defeated_monster_takes_only_its_own_brands_with_it():
    scene = against({"The Dispossessed": "A1 A8"})
    first, second = monsters_of(scene)
    brand(scene, first, "Syndrael")
    brand(scene, second, "Syndrael")
    scene.play(Damage(first, 20))
    assert scene["Syndrael"].tokens == {"brand 2": 1}


@pytest.mark.card("Extend")
@hero_and_ally
def test_extend_strikes_3_spaces_away_with_no_range_but_not_4(who):
    scene = against({"Bone Horror": "A1"}, Grisban="A5", **{who: "D1"})
    scene.start("Bone Horror")
    assert targets_of(scene, "Bone Horror") == {scene[who].id}
    scene.refused(DeclareAttack("Bone Horror", target="Grisban"), "within 3 spaces", by=OLGA)
    scene.dice.load("blue 2r2h1s")
    scene.attack("Bone Horror", who)
    scene.resolve()
    assert scene[who].damage >= 2


@pytest.mark.parametrize(("amount", "spaces"), [(1, 2), (2, 2), (3, 3)])
def test_the_amount_of_a_reach_is_its_whole_distance_and_at_least_2(amount, spaces):
    assert reach_of(Modifier(stat=Stat.REACH, amount=amount)) == spaces


@pytest.mark.card("Extract", ally=True)
@hero_and_ally
@pytest.mark.parametrize(("roll", "result"), [(FAIL, (2, 1)), ((), (0, 3))])
def test_extract_feeds_on_an_adjacent_hero_who_fails_might(who, roll, result):
    scene = against({"Ferrox master": "A1"}, **{who: "B1"})
    scene["Ferrox"].damage = 3
    scene.start("Ferrox")
    scene.dice.load(*roll)
    assert "Might" in scene.use("Ferrox", "Extract")
    assert (strain(scene, who), scene["Ferrox"].damage) == result


@pytest.mark.card("Filthy Murk", ally=True)
def test_filthy_murk_diseases_all_within_3_as_the_activation_ends():
    scene = against({"Dark Minotaur": "A1"}, Syndrael="D1", Grisban="E1", Raythen="B2")
    scene.start("Dark Minotaur")
    assert not scene["Syndrael"].conditions
    scene.play(rounds.EndTurn())
    found = [scene[name].conditions for name in ("Syndrael", "Grisban", "Raythen")]
    assert found == [["diseased"], [], ["diseased"]]


@pytest.mark.card("Flame Fiend")
@pytest.mark.parametrize(("to", "damage"), [("B1 C1", 1), ("B1 C1 D1", 2)])
def test_a_flame_fiend_crosses_lava_unhurt_and_heals_by_stopping_in_it(to, damage):
    scene = against({"Fire Imps master": "A1"}, map=LAVA)
    scene["Fire Imps"].damage = 2
    scene.start("Fire Imps")
    scene.play(Walk("Fire Imps", to=to))
    scene.play(rounds.EndTurn())
    assert (scene["Fire Imps"].standing, scene["Fire Imps"].damage) == (True, damage)


def test_a_burning_flame_fiend_hurts_only_its_neighbor_and_still_takes_other_damage():
    scene = against({"Fire Imps master": "A1", "Zombie": "B1"})
    scene.give("Fire Imps", Condition.BURNING)
    scene.start("Fire Imps")
    scene.play(rounds.EndTurn())
    assert (scene["Fire Imps"].damage, scene["Zombie"].damage) == (0, 1)
    scene.play(Damage("Fire Imps", 1))
    assert scene["Fire Imps"].damage == 1


def maul(scene, who):
    scene.attack("Ogre", who)
    scene.resolve()
    scene.next_round()
    return scene.game.sheet(scene["Ogre"]).health


@pytest.mark.card("Fleshmonger", ally=True)
def test_fleshmonger_adds_2_health_for_each_different_hero_hurt_or_knocked_out():
    scene = against({"Ogre master": "A1"}, Syndrael="C1", Grisban="C2", Raythen="A3")
    scene["Grisban"].damage = 13
    healths = [maul(scene, who) for who in ("Syndrael", "Syndrael", "Raythen")]
    scene.attack("Ogre", "Grisban")
    scene.resolve()
    assert (healths, scene.game.sheet(scene["Ogre"]).health) == ([11, 11, 13], 15)
    scene.play(Damage("Ogre", 14))
    assert scene["Ogre"].standing
    scene.play(Damage("Ogre", 1))
    assert not any(figure.tokens for figure in scene.game.figures)


def test_a_token_from_an_earlier_ogre_does_not_protect_a_hero():
    scene = against({"Ogre master": "A1"}, Syndrael="C1")
    scene["Syndrael"].tokens["flesh taken"] = 1
    assert maul(scene, "Syndrael") == 11


@pytest.mark.card("Flicker", ally=True)
@hero_and_ally
def test_flicker_jumps_beside_a_hero_and_makes_the_one_attack_if_they_fail(who):
    scene = against({"Shade": "A1"}, **{who: "D1"})
    scene.start("Shade")
    scene.dice.load(*FAIL)
    assert "Awareness" in scene.use("Shade", "Flicker", "E1")
    scene.resolve()
    assert (scene.at("Shade"), scene[who].damage > 0) == ("E1", True)
    assert not targets_of(scene, "Shade")


def test_a_shade_whose_flicker_was_dodged_can_still_attack():
    scene = against({"Shade": "A1"}, Syndrael="D1")
    scene.start("Shade")
    scene.use("Shade", "Flicker", "E1")
    assert targets_of(scene, "Shade") == {scene["Syndrael"].id}


def test_flicker_after_an_attack_only_moves():
    scene = against({"Shade": "C1"}, Syndrael="D1")
    scene.attack("Shade", "Syndrael")
    scene.resolve()
    assert "Awareness" not in scene.use("Shade", "Flicker", "E1")
    assert scene.at("Shade") == "E1"


@pytest.mark.card("Flock")
def test_flock_moves_each_minion_of_the_group_within_5():
    scene = against({"Harpy master": "A1", "Harpy": "F1 A3 G5", "Zombie": "B1"})
    master, *others = monsters_of(scene)
    scene.start(master)
    scene.use(master, "Flock", "H1", "A5")
    assert [scene.at(other) for other in others] == ["H1", "A5", "G5", "B1"]
    assert not scene.asking


@pytest.mark.card("Freezing", ally=True)
@hero_and_ally
def test_freezing_costs_a_fatigue_for_each_adjacent_space_entered(who):
    scene = against({"Wendigo master": "A1"}, **{who: "D1"})
    scene.play(Walk(who, to="C1 C2 D2"))
    assert strain(scene, who) == 2


@pytest.mark.parametrize(("friend", "taken"), [("C1", 2), ("D2", 2)])
def test_freezing_counts_a_friends_space_by_where_that_lies(friend, taken):
    scene = against({"Wendigo master": "A1"}, Syndrael="D1", Grisban=friend)
    scene.play(Walk("Syndrael", to="C1 C2 D2 E2"))
    assert scene["Syndrael"].fatigue == taken


@pytest.mark.card("Harrowing", ally=True)
@pytest.mark.parametrize(
    ("who", "at", "found"),
    [("Syndrael", "B1", ["terrified"]), ("Raythen", "D1", ["terrified"]), ("Raythen", "E1", [])],
)
def test_harrowing_terrifies_an_attacker_within_3_who_fails(who, at, found):
    scene = against({"Shambling Colossus master": "A1"}, **{who: at})
    scene.dice.load(*FAIL)
    scene.attack(who, "Shambling Colossus")
    assert scene[who].conditions == found


def passes(scene, who, attribute, shields):
    return "passes" in scene.play(AttributeTest(who, attribute=attribute, shields=shields))


@pytest.mark.card("Hideous Laughter", ally=True)
@hero_and_ally
@pytest.mark.parametrize("attribute", list(Attribute))
def test_hideous_laughter_lowers_each_attribute_within_3_but_not_below_1(who, attribute):
    scene = against({"Changeling master": "A1"}, **{who: "E1"})
    printed = scene.game.sheet(scene[who]).score(attribute)
    assert passes(scene, who, attribute, printed)
    scene.put(who, "D1")
    lowered = max(1, printed - 1)
    assert passes(scene, who, attribute, lowered)
    assert not passes(scene, who, attribute, lowered + 1)


@pytest.mark.card("Horrifying", ally=True)
def test_two_horrifying_monsters_lower_an_adjacent_willpower_by_only_1():
    scene = against({"Dark Priest master": "A1 C1"}, "Avric", act=2, Avric="B1", Raythen="B2")
    assert passes(scene, "Avric", Attribute.WILLPOWER, 3)
    assert not passes(scene, "Avric", Attribute.WILLPOWER, 4)
    assert passes(scene, "Raythen", Attribute.WILLPOWER, 1)
    near = chance_to_pass(scene.game, scene["Avric"], Attribute.WILLPOWER)
    scene.put("Avric", "B3")
    assert near == chance_to_pass(scene.game, scene["Avric"], Attribute.WILLPOWER, shields=1)


def test_with_no_map_horrifying_asks_whether_the_hero_is_adjacent():
    scene = against({"Dark Priest master": ""}, "Avric", act=2, map=None)
    told = scene.play(AttributeTest("Avric", attribute=Attribute.WILLPOWER, shields=4), "Yes")
    assert "fails" in told


@pytest.mark.card("Hive Defense", ally=True)
@hero_and_ally
@pytest.mark.parametrize(("to", "standing"), [("B1 B2 C2", True), ("B1 B2", False)])
def test_hive_defense_wounds_on_each_step_beside_it_and_defeats_whoever_stays(who, to, standing):
    scene = against({"Broodwalker master": "A1"}, **{who: "C1"})
    scene.play(Walk(who, to=to))
    assert scene[who].damage == 2
    scene.play(rounds.EndTurn())
    assert scene[who].standing is standing


@pytest.mark.card("Ironskin")
@pytest.mark.parametrize(("monster", "dealt"), [("Golem", 2), ("Ettin", 3)])
def test_ironskin_ignores_pierce(monster, dealt):
    scene = against({monster: "A1"}, Syndrael="C1")
    scene.equip("Syndrael", "Iron Battleaxe")
    scene.dice.load("black 2" if monster == "Golem" else "gray 2")
    scene.attack("Syndrael", monster)
    scene.resolve()
    assert scene[monster].damage == dealt


def test_ironskin_bars_every_condition():
    scene = against({"Ironbound": "A1"})
    assert all(conditions.immune(scene.game, scene["Ironbound"], each) for each in Condition)


@pytest.mark.card("Leap Attack", ally=True)
def test_leap_attack_hits_all_that_it_passes_through_and_then_enemies_block_again():
    scene = against({"Blood Ape master": "A1"}, Syndrael="B1", Raythen="C1", Grisban="B3")
    scene.start("Blood Ape")
    scene.use("Blood Ape", "Leap Attack", "E1", "D1")
    scene.resolve()
    hurt = [scene[name].damage > 0 for name in ("Syndrael", "Raythen", "Grisban")]
    assert hurt == [True, True, False]
    assert scene["Syndrael"].spaces[0] in walking.mover(scene.game, scene["Blood Ape"]).blocked


@pytest.mark.card("Lifethirst 1", "Lifethirst 2", ally=True)
@pytest.mark.parametrize(
    ("monsters", "act", "healed"),
    [
        ({"Crow Hag": "A1"}, 1, 3),
        ({"Crow Hag master": "A1"}, 2, 2),
        ({"Crow Hag": "A1 A2"}, 1, 2),
        ({"Crow Hag": "A8"}, 1, 4),
    ],
)
def test_lifethirst_lessens_what_a_hero_or_the_ally_recovers_within_5(monsters, act, healed):
    scene = against(monsters, "Avric", act=act, Syndrael="F1", Raythen="F2", Avric="H1")
    scene["Syndrael"].damage = scene.ally.damage = 5
    scene.use("Avric", "Heroic feat")
    assert (scene["Syndrael"].damage, scene.ally.damage) == (5 - healed, 5 - healed)


def test_a_hero_whose_whole_roll_lifethirst_takes_stays_down():
    scene = against({"Crow Hag master": "A1"}, act=2, Syndrael="B1")
    knock_out(scene, "Syndrael")
    assert "stays knocked out" in scene.play(rounds.StandUp("Syndrael", rolled="2"))
    assert scene["Syndrael"].defeated


def test_lifethirst_does_not_follow_a_hero_into_the_next_encounter():
    scene = against({"Crow Hag": "A1"}, Syndrael="B1")
    knock_out(scene, "Syndrael")
    scene.play(NextEncounter())
    assert scene.game.health_left(scene["Syndrael"]) == 4


def test_healing_by_hand_is_exact_whatever_is_near():
    scene = against({"Crow Hag": "A1"}, Syndrael="B1")
    scene["Syndrael"].damage = 5
    scene.play(Heal("Syndrael", 2))
    assert scene["Syndrael"].damage == 3


@pytest.mark.card("Lithesome")
def test_a_lithesome_monster_sees_past_monsters_but_not_heroes():
    row = {"map": ". . . . . .", "Syndrael": "C1", "Grisban": "D1", "Raythen": "F1"}
    scene = against({"Bone Horror": "A1", "Zombie": "B1"}, **row)
    scene.start("Bone Horror")
    assert targets_of(scene, "Bone Horror") == {scene["Syndrael"].id}
