"""What the bot does with a figure's activation, in small scenes."""

import pytest

from rules import api
from rules.board.model import BarrierKind, parse_spaces, span
from rules.cards.values import Condition, Kind
from rules.events import Attacked
from rules.figures import roster
from rules.player import bot_player, thinking
from rules.player.goals import Errand, Goals
from rules.state import Phase
from tests.support.front import seat
from tests.support.scene import Scene

PAIR = {"Grisban": "Berserker", "Syndrael": "Knight"}
CORRIDOR = ". . . . . . . . . . . ."
NECK = """
. . . . # # . . . . . .
. . . . . . . . . . . .
. . . . # # . . . . . .
"""
LEVELS = ("easy", "normal", "hard")


@pytest.fixture
def goals(monkeypatch):
    """Each side's goals, for a test to fill in."""
    by_side = {}
    monkeypatch.setattr(thinking, "read_goals", lambda table, side: by_side.get(side, Goals()))
    return by_side


def stand_at(scene, spaces, *doers, worth=10):
    ids = frozenset(scene[doer].id for doer in doers)
    return Errand(ids, frozenset(parse_spaces(spaces)), None, worth)


def take_turn(scene, who, level="hard"):
    """Let the bot play a seat until play passes on. Returns who attacked whom."""
    if who == "overlord":
        scene.to_overlord()
    playing, events, quest = seat(scene, who), [], scene.game.quest
    start = quest.round
    for number in range(80):
        seats = api.awaited(scene.table).seats
        quest = scene.game.quest
        if not quest.steps and (playing not in seats or quest.round != start):
            return [(e.figure, e.target) for e in events if isinstance(e, Attacked)]
        for asked in dict.fromkeys((playing, *seats)):
            if move := bot_player.choose_move(api.view(scene.table, asked), asked, level, number):
                events += api.play(scene.table, asked, move, scene.dice)
                break
    raise AssertionError("The turn never ended.")


def at(scene, who):
    return span(scene[who].spaces)


@pytest.mark.parametrize("level", LEVELS)
def test_a_monster_walks_up_and_attacks(level):
    scene = Scene(PAIR, monsters={"Zombie": "D1"}, Grisban="A1", Syndrael="L8")
    assert take_turn(scene, "overlord", level) == [("Zombie 1", "Grisban the Thirsty")]


def test_a_monster_with_nobody_in_reach_moves_twice_toward_the_heroes():
    scene = Scene(PAIR, monsters={"Cave Spider": "L1"}, map=CORRIDOR, Grisban="A1", Syndrael="B1")
    take_turn(scene, "overlord", "easy")
    assert scene["Cave Spider"].spaces[0].x <= 5


def test_in_a_corridor_the_front_monster_attacks_and_makes_room_for_the_next():
    scene = Scene(PAIR, monsters={"Zombie": "C1 D1"}, map=CORRIDOR, Grisban="B1", Syndrael="A1")
    assert [attacker for attacker, _ in take_turn(scene, "overlord")] == ["Zombie 1", "Zombie 2"]


def test_the_finishing_blow_comes_before_a_fresh_target():
    scene = Scene(PAIR, monsters={"Zombie": "B2"}, Grisban="A1", Syndrael="C3")
    scene["Syndrael"].damage = 11
    assert take_turn(scene, "overlord") == [("Zombie 1", "Syndrael")]


def test_a_bounty_draws_the_attack(goals):
    scene = Scene(PAIR, monsters={"Zombie": "B2"}, Grisban="A1", Syndrael="E2")
    goals["overlord"] = Goals(bounties={scene["Syndrael"].id: 30})
    assert take_turn(scene, "overlord") == [("Zombie 1", "Syndrael")]


def test_a_hero_next_to_a_sturdy_monster_attacks_twice():
    scene = Scene(PAIR, monsters={"Ettin": "B1"}, Grisban="L8", Syndrael="A1")
    assert len(take_turn(scene, "Syndrael")) == 2


def test_the_goal_comes_before_an_attack(goals):
    scene = Scene(PAIR, monsters={"Zombie": "A2"}, Grisban="L8", Syndrael="A1")
    goals["heroes"] = Goals((stand_at(scene, "K1", "Syndrael", worth=100),))
    take_turn(scene, "Syndrael")
    assert at(scene, "Syndrael") == "K1"


def test_two_heroes_split_up_for_two_errands(goals):
    scene = Scene(PAIR, map=CORRIDOR, Grisban="F1", Syndrael="G1")
    goals["heroes"] = Goals(tuple(stand_at(scene, space, *PAIR) for space in ("A1", "L1")))
    take_turn(scene, "Grisban")
    take_turn(scene, "Syndrael")
    assert (at(scene, "Grisban"), at(scene, "Syndrael")) == ("A1", "L1")


@pytest.mark.parametrize("level", LEVELS)
def test_a_door_on_the_way_is_opened_and_the_walk_goes_on(goals, level):
    scene = Scene(PAIR, map=f"{CORRIDOR}\ndoor C1-D1", Grisban="A1", Syndrael="B1")
    goals["heroes"] = Goals((stand_at(scene, "L1", "Syndrael"),))
    take_turn(scene, "Syndrael", level)
    assert scene.game.board.barriers[0].kind is BarrierKind.OPEN
    assert scene["Syndrael"].spaces[0].x >= 4


def test_a_monster_stands_in_the_neck_that_a_runner_must_pass(goals):
    scene = Scene(PAIR, monsters={"Zombie": "H1"}, map=NECK, Grisban="A1", Syndrael="A2")
    goals["heroes"] = Goals((stand_at(scene, "L2", "Syndrael"),))
    take_turn(scene, "overlord")
    assert at(scene, "Zombie") in ("E2", "F2")


def test_a_hero_attacks_the_monster_that_bars_a_runners_way(goals):
    scene = Scene(PAIR, monsters={"Zombie": "C1 E2"}, map=NECK, Grisban="D2", Syndrael="A2")
    goals["heroes"] = Goals((stand_at(scene, "L2", "Syndrael"),))
    assert take_turn(scene, "Grisban")[0] == ("Grisban the Thirsty", "Zombie 2")


def test_a_hunted_figure_keeps_out_of_reach(goals):
    scene = Scene(PAIR, monsters={"Zombie master": "C1"}, Grisban="L8", Syndrael="B1")
    scene["Syndrael"].damage = 10
    goals["overlord"] = Goals(bounties={scene["Syndrael"].id: 100})
    take_turn(scene, "Syndrael")
    x, y = scene["Syndrael"].spaces[0]
    assert max(abs(x - 2), y) > 4


def test_a_large_monster_shifts_by_one_space_to_attack():
    two_wide = f"{CORRIDOR}\n{CORRIDOR}"
    scene = Scene(PAIR, monsters={"Barghest": "C1"}, map=two_wide, Grisban="A1", Syndrael="A2")
    assert len(take_turn(scene, "overlord")) == 1


def test_nobody_stops_in_lava_to_attack():
    lava = ". . L . . ."
    scene = Scene(PAIR, monsters={"Zombie": "E1"}, map=lava, Grisban="A1", Syndrael="B1")
    take_turn(scene, "overlord")
    assert scene["Zombie"].standing


def test_a_figure_climbs_out_of_a_pit():
    scene = Scene(PAIR, monsters={"Zombie": "F1"}, map=". . . . . P", Grisban="A1", Syndrael="B1")
    take_turn(scene, "overlord")
    assert at(scene, "Zombie") == "E1"


def test_a_stunned_monster_shakes_it_off_and_then_attacks():
    scene = Scene(PAIR, monsters={"Zombie": "B1"}, Grisban="A1", Syndrael="L8")
    scene["Zombie"].conditions = [Condition.STUNNED]
    assert len(take_turn(scene, "overlord")) == 1


def test_a_fallen_hero_goes_last_and_is_revived_first():
    scene = Scene(PAIR, Grisban="A1", Syndrael="D1")
    scene["Grisban"].damage, scene["Grisban"].defeated = 14, True
    seats = api.awaited(scene.table).seats
    assert bot_player.next_seat(scene.table, seats, "normal") == seat(scene, "Syndrael")
    take_turn(scene, "Syndrael")
    assert scene["Grisban"].standing
    assert not scene["Grisban"].acted


def test_a_fallen_hero_stands_up():
    scene = Scene(PAIR, Grisban="A1", Syndrael="L8")
    scene["Grisban"].damage, scene["Grisban"].defeated = 14, True
    take_turn(scene, "Grisban")
    assert scene["Grisban"].standing


def test_with_no_enemy_about_a_hero_rests_and_heads_for_a_search_token():
    scene = Scene(PAIR, map=f"{CORRIDOR}\nsearch L1", Grisban="A1", Syndrael="B1")
    scene["Syndrael"].fatigue = 4
    take_turn(scene, "Syndrael")
    assert scene["Syndrael"].fatigue == 0
    assert scene["Syndrael"].spaces[0].x >= 5


def test_a_familiar_fights_in_its_heros_turn():
    party = {"Tarha": "Necromancer", "Syndrael": "Knight"}
    scene = Scene(party, monsters={"Ettin": "D1"}, Tarha="A8", Syndrael="L8")
    familiar = roster.add(scene.game, Kind.FAMILIAR, "Reanimate", card="Reanimate")
    familiar.keeper, familiar.spaces = scene["Tarha"].id, tuple(parse_spaces("A1"))
    assert ("Reanimate", "Ettin 1") in take_turn(scene, "Tarha")


def test_a_villager_runs_its_errand_before_the_heroes_are_done(goals):
    scene = Scene(PAIR, map=f"{CORRIDOR}\nfigure Villager C1", Grisban="A1", Syndrael="B1")
    villager = scene["Villager"]
    villager.changes = type(villager.changes)(speed=3)
    goals["heroes"] = Goals((stand_at(scene, "H1", "Villager"),))
    take_turn(scene, "Syndrael")
    assert at(scene, "Villager") == "H1"


def test_a_seat_that_does_not_play_the_ally_leaves_it_alone():
    scene = Scene(PAIR, "Serena", monsters={"Zombie": "E1"}, Grisban="L7", Syndrael="L8")
    scene.put("Serena", "A1")
    scene["Grisban"].acted = scene["Syndrael"].acted = True
    scene.game.quest.phase, playing = Phase.LAST_CHANCE, seat(scene, "Grisban")
    view = api.view(scene.table, playing)
    assert bot_player.choose_move(view, playing, "normal", 0, plays_ally=False) is None
    assert bot_player.choose_move(view, playing, "normal", 0).move.actor == scene.ally.id


def test_a_monster_heads_for_a_far_bounty_and_not_for_nearer_prey(goals):
    scene = Scene(PAIR, monsters={"Zombie": "F1"}, map=CORRIDOR, Grisban="A1", Syndrael="L1")
    goals["overlord"] = Goals(bounties={scene["Syndrael"].id: 12})
    take_turn(scene, "overlord", "normal")
    assert at(scene, "Zombie") == "I1"
