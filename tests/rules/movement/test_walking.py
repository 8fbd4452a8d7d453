"""The rules that speak of spaces, played on a map."""

import pytest

from rules.board.model import as_space
from rules.errors import Question
from rules.movement import walking
from rules.moves.campaign.quest import NextEncounter
from rules.moves.manual.damage import Damage
from rules.moves.manual.maps import LoadMap, Place, PlaceAlly, PlaceParty, SetDoor
from rules.moves.play.actions import Revive, UseDoor
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve, SetDistance
from rules.moves.play.rounds import EndTurn, StandUp
from rules.moves.play.walk import Walk
from tests.support.game import ALLY, OLGA, Play, draw
from tests.support.scene import Scene

ROOM = ". . . . . . .\n" * 4


def go(to, who=ALLY, **more):
    return Walk(who, to=to, **more)


def on(drawing, ally="Serena", heroes=2, **spaces):
    play = Play(ally, heroes=heroes, map=drawing.replace(" / ", "\n"))
    play.place(**spaces)
    return play


def test_ally_starts_adjacent_to_a_hero():
    play = on(ROOM, Ashrian="A1", Grisban="A2")
    assert play.refused(PlaceAlly("C1"), "adjacent to a hero").rule == "ALLY-3"
    play.refused(PlaceAlly("A2"), "Grisban the Thirsty is there", anyway=True)
    play.do(PlaceAlly("b3"))
    assert play.at(ALLY) == "B3"


def test_when_four_heroes_fill_the_entrance_the_ally_goes_beside_it():
    play = on("E E . . / E E # .", heroes=4)
    play.do(PlaceParty())
    assert [play.at(f.id) for f in play.game.figures] == ["A1", "A2", "B1", "B2", "C1"]


def test_with_no_room_beside_a_hero_the_ally_takes_the_nearest_space():
    play = on(". . . . . / figure Zombie C1", Ashrian="A1", Grisban="B1")
    play.refused(PlaceAlly("E1"), "such as at D1")
    play.do(PlaceAlly())
    assert play.at(ALLY) == "D1"


def test_water_costs_two_and_leftover_points_join_a_second_move():
    play = on(". . ~ ~ . . .", Serena="A1")
    play.refused(go("D1"), "takes 5 movement points")
    play.do(go("B1"))
    play.do(go("E1"))
    assert (play.at(ALLY), play.ally.acted) == ("E1", True)


def test_ally_passes_heroes_blocks_monsters_and_stops_only_in_empty_spaces():
    play = on(". . . . . / figure Zombie E1", Serena="A1", Ashrian="B1")
    play.refused(go("B1"), "empty space")
    play.do(go("D1"))
    play.to_overlord()
    play.refused(go("C1", "Zo1"), "no way", OLGA)


@pytest.mark.parametrize("monster", ["Goblin Archer", "Carrion Drake master"])
def test_scamper_and_fly_pass_the_ally(monster):
    play = on(f". . . / figure {monster} C1", Serena="B1")
    play.do(go("A1", play.game.monsters[0].id), OLGA)
    assert play.game.monsters[0].spaces == ((0, 0),)


def test_the_safe_way_is_taken_unless_waypoints_say_otherwise():
    play = on(". L . / . L . / . . .", "Raythen", Raythen="A1")
    assert "via A2, B3, C2" in play.do(go("C1"))
    assert "1 damage" in play.asked(go("B1 A1")).prompt
    play.answer(go("B1 A1"), "Go")
    assert (play.at(ALLY), play.ally.damage) == ("A1", 1)


def test_ending_in_lava_defeats_the_ally_and_its_token_leaves():
    play = on(". L .", Serena="A1")
    play.answer(go("B1"), "Go")
    play.do(EndTurn(ALLY))
    assert (play.ally.defeated, play.at(ALLY)) == (True, None)


def test_a_hero_lost_in_lava_leaves_a_token_beside_it():
    play = on("L L .", Ashrian="A1")
    play.do(EndTurn("Ashrian"))
    assert (play["Ashrian"].defeated, play.at("Ashrian")) == (True, "C1")


def test_a_pit_hurts_ends_the_move_and_takes_an_action_to_leave():
    play = on(". P . .", Serena="A1")
    play.refused(go("C1"), "no way")
    play.answer(go("B1"), "Go")
    play.refused(go("D1"), "only climb")
    play.do(go("C1"))
    assert (play.ally.damage, play.ally.acted) == (2, True)


def test_starting_in_sludge_makes_speed_one():
    play = on("S . . .", "Raythen", Raythen="A1")
    play.refused(go("C1"), "Speed 1")
    play.do(go("B1"))
    play.refused(go("D1"), "Speed 1")


def test_a_hero_takes_fatigue_for_movement_points():
    play = on(". . . . . .", Grisban="A1")
    play.refused(go("F1", "Grisban"), "Speed 3")
    play.do(go("F1", "Grisban", fatigue=2))
    assert (play["Grisban"].fatigue, play.game.turn.actions) == (2, 1)


def test_doors_open_only_from_beside_them_and_as_a_whole():
    play = on(ROOM + "door C1-D1 C2-D2\nwall C3-D3 C4-D4", Serena="A1")
    play.refused(UseDoor(ALLY), "not adjacent")
    play.refused(go("D1"), "no way")
    play.do(go("C1"))
    play.do(UseDoor(ALLY))
    play.do(go("D2"))
    assert play.at(ALLY) == "D2"


def test_a_locked_door_waits_for_the_quest_and_a_straddled_one_cannot_close():
    play = on(ROOM + "locked C1-D1 C2-D2", Serena="C3")
    play.refused(UseDoor(ALLY), "locked")
    play.do(SetDoor("C1", "open"))
    play.do(LoadMap(draw(ROOM + "open C1-D1 C2-D2\nfigure Ettin C1-D2")))
    play.refused(SetDoor("C1"), "stands in the doorway")


def test_overgrowth_stops_melee_but_not_walking_and_is_cleared_for_good():
    play = on(". . . / overgrowth A1-B1 / figure Zombie B1", Serena="A1")
    play.refused(DeclareAttack(ALLY, target="Zo1"), "past the overgrowth")
    play.do(UseDoor(ALLY))
    assert play.game.board.barriers == ()
    play.do(DeclareAttack(ALLY, target="B1"))


def test_elevation_stops_walking_and_gives_the_defender_a_black_die():
    play = on(". . . / elevation A1-B1 / figure Zombie B1", Serena="A1")
    play.do(DeclareAttack(ALLY))
    assert play.dice.rolled[-2:] == ["brown", "black"]
    play.do(Resolve())
    play.refused(go("C1"), "no way")


@pytest.mark.parametrize("line", ["elevation", "open"])
@pytest.mark.parametrize(
    ("hero_class", "cards", "black_die"),
    [
        ("", "table", "defends with brown black"),
        ("Knight", "table", "defends with brown black"),
        ("Knight", "bot", "adds a black die"),
    ],
)
def test_players_with_their_own_dice_are_told_of_the_black_die(line, hero_class, cards, black_die):
    hall = f". . .\n{line} A1-B1"
    scene = Scene({"Syndrael": hero_class}, monsters={"Zombie": "B1"}, map=hall, own_dice=True)
    scene.put("Syndrael", "A1")
    scene.table.settings.cards = cards
    attack = DeclareAttack("Syndrael", target="Zombie", using="Iron Longsword")
    try:
        told = scene.do(attack) + (scene.asking.prompt if scene.asking else "")
    except Question as question:
        told = question.prompt
    assert (black_die in told) == (line == "elevation")


def test_melee_needs_adjacency_and_reach_gives_two_spaces():
    play = on(ROOM + "figure Ettin C1-D2", Serena="A1")
    play.refused(DeclareAttack(ALLY, target="Ettin"), "not adjacent")
    assert "Serena: Attack" not in play.offered()
    play.do(DeclareAttack("Et1", target="Serena"), OLGA)


def test_a_figure_off_the_map_is_taken_on_trust():
    play = on(ROOM + "figure Zombie G4")
    play.do(DeclareAttack(ALLY, target="Zo1"))
    assert play.game.quest.attack


@pytest.mark.parametrize(("ally", "damage"), [("Serena", 4), ("Raythen", 0)])
def test_a_target_that_steps_away_escapes_only_a_ranged_attack(ally, damage):
    play = on(ROOM + "figure Zombie master B1", ally, **{ally: "A1"})
    play.do(DeclareAttack(ALLY))
    play.do(Place("ZoM", "F1"))
    play.do(Resolve())
    assert play["ZoM"].damage == damage


def test_reviving_needs_adjacency_and_the_tokens_own_space_is_not_adjacent():
    play = on(ROOM, Ashrian="C1", Serena="A1")
    play.do(Damage("Ashrian", 10))
    play.refused(Revive(ALLY, "Ashrian"), "must be adjacent")
    play.do(go("C1"))
    play.refused(Revive(ALLY, "Ashrian"), "must be adjacent")
    play.do(EndTurn(ALLY))
    play.answer(StandUp("Ashrian"), "D2")
    assert play.at("Ashrian") == "D2"


def test_a_large_monster_shrinks_through_a_gap_and_expands_where_it_fits():
    play = on(". . # . . . / . . . . . . / figure Ettin A1-B2")
    play.to_overlord()
    assert [c.label for c in play.asked(go("E2", "Et1"), OLGA).choices] == ["E1–F2", "D1–E2"]
    play.refused(go("C2", "Et1"), "no room", OLGA)
    play.do(go("D2", "Et1"), OLGA)
    assert play.at("Et1") == "D1–E2"


def test_a_large_monster_cannot_pause_for_an_attack_that_needs_its_full_size():
    play = on(". . . . . . .\n" * 2 + "figure Shadow Dragon A1-C2", Serena="G1")
    play.to_overlord()
    play.answer(go("D1", "Sd1"), "D1–F2", by=OLGA)
    assert play.game.turn.movement == 2
    assert "only at its full size" in play.do(DeclareAttack("Sd1", target="Serena"), OLGA)
    assert play.game.turn.movement == 0


def test_a_map_fills_groups_only_to_their_size_and_goes_with_its_encounter():
    play = on(ROOM + "figure Zombie A1 A2 A3 A4")
    assert len(play.game.monsters) == 2
    play.do(NextEncounter())
    assert play.game.board is None


def test_a_bad_starting_figure_names_its_line_and_changes_nothing():
    play = Play()
    play.refused(LoadMap(draw(". . .\nfigure Ettin A1")), "Line 2, column 14: .* does not fit")
    play.refused(LoadMap(draw(". . .\nfigure Zombi3 A1")), "Line 2.*Did you mean Zombie")
    assert (play.game.board, play.game.monsters) == (None, [])


def test_a_weapon_that_turns_out_too_short_is_still_remembered():
    play = on(ROOM + "figure Zombie G1", Grisban="A1")
    assert "no enemy in reach" in play.answer(DeclareAttack("Grisban"), "Iron Mace")
    assert (play["Grisban"].weapon, play.game.turn.actions) == ("Iron Mace", 0)


def test_a_minion_stands_in_for_a_master_that_the_party_is_too_small_to_meet():
    assert on(ROOM + "figure Ettin master A1-B2").at("Et1") == "A1–B2"


def test_the_maps_distance_is_overruled_only_anyway():
    play = on(ROOM + "figure Zombie G1", "Raythen", Raythen="A1")
    play.refused(DeclareAttack(ALLY, target="Zo1", distance=1), "farther away")
    play.answer(DeclareAttack(ALLY, target="Zo1", rolled="3 hearts 0 shields"), "5")
    play.refused(SetDistance(1), "map gives the distance")
    assert "range 5 falls short of 6" in play.do(Resolve())


def test_the_ally_cannot_be_placed_again_once_play_has_begun():
    play = on(ROOM, Ashrian="A1", Grisban="G4", Serena="A2")
    play.do(EndTurn("Grisban"))
    play.refused(PlaceAlly("F4"), "already in play")


def test_two_corners_say_where_a_large_monster_ends_up():
    play = on(". . .\n" * 7 + "figure Shadow Dragon A1-C2")
    play.to_overlord()
    play.do(go("A4-B6", "Sd1"), OLGA)
    assert (play.at("Sd1"), play.game.turn.movement) == ("A4–B6", 1)


def test_villagers_on_a_map_are_friends():
    play = on(ROOM + "figure Villager A1 B1")
    assert ([f.kind for f in play.game.figures if f.spaces], play.game.monsters) == (
        ["villager"] * 2,
        [],
    )


@pytest.mark.parametrize(("between", "damage", "fatigue"), [("L", 1, 0), ("#", 0, 1), (".", 0, 0)])
def test_a_hero_is_offered_fatigue_only_where_their_speed_finds_no_way(between, damage, fatigue):
    play = on(f". {between} . / . # . / . # . / . . .", Ashrian="A1")
    way = walking.legal_moves(play.game, play["Ashrian"])[as_space("C1")]
    assert (way.route.damage, way.fatigue) == (damage, fatigue)
