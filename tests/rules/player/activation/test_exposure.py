"""When a figure keeps out of harm, and when it takes the risk."""

import pytest

from rules import api
from rules.player import bot_player
from rules.player.goals import Goals, read_goals
from rules.state import Phase
from tests.rules.player.activation.test_activation import PAIR, goals, stand_at, take_turn
from tests.support.goal_quests import dice, play_unopposed, start
from tests.support.scene import Scene

__all__ = ["goals"]


def villager_of(table):
    return next(figure for figure in table.game.figures if figure.kind == "villager")


def heroes_round(table):
    """Play the heroes' part of a round. Returns how many had gone when the villager set off."""
    start_at, roller, gone = villager_of(table).spaces, dice(1), None
    for number in range(200):
        if table.game.quest.winner or table.game.quest.phase is Phase.OVERLORD:
            return gone
        for seat in api.awaited(table).seats:
            if move := bot_player.choose_move(api.view(table, seat), seat, "normal", number):
                api.play(table, seat, move, roller)
                break
        if gone is None and villager_of(table).spaces != start_at:
            gone = sum(hero.acted for hero in table.game.heroes)
    raise AssertionError("The round never ended.")


PAST_SPLIG = ('at = "L2"', 'at = "H2"'), ('at = "M1-N3"', 'at = "Q1-R3"')


def test_the_enemys_time_limit_is_told_apart_from_its_hunt():
    enemy = read_goals(start("toll-road"), "overlord")
    assert enemy.rounds_to_win < enemy.rounds_without_a_fight == 8


def test_a_hunted_villager_lets_a_hero_go_first():
    assert heroes_round(start("toll-road")) == 1


def test_a_hunted_villager_with_time_in_hand_does_not_pass_a_lieutenant():
    table = start("toll-road", *PAST_SPLIG)
    table.game.heroes[0].acted = True
    heroes_round(table)
    assert villager_of(table).spaces[0].x < 5


def test_a_hunted_villager_dashes_when_time_is_short():
    table = start("toll-road", *PAST_SPLIG, ("round = 8", "round = 2"))
    table.game.heroes[0].acted = True
    heroes_round(table)
    assert villager_of(table).spaces[0].x >= 9


def test_a_hunted_villager_goes_at_once_to_a_win_that_is_beside_monsters():
    table = start("toll-road", ("Villager C2", "Villager O2"))
    assert heroes_round(table) == 0
    assert table.game.quest.winner == "heroes"


def test_with_no_time_limit_a_hunted_villager_still_arrives():
    table = start(
        "toll-road",
        (
            '"win by round"\nside = "overlord"\nround = 8',
            '"win by defeat"\nside = "overlord"\nwho = "heroes"',
        ),
    )
    assert play_unopposed(table, "heroes", rounds=12) == "heroes"


@pytest.mark.parametrize(("rounds_left", "goes"), [(8, False), (2, True)])
def test_a_wounded_ally_hides_only_while_there_is_time(goals, rounds_left, goes):
    scene = Scene(
        PAIR, "Serena", monsters={"Goblin Archer": "L5 L6 L7"}, Grisban="A7", Syndrael="A8"
    )
    scene.put("Serena", "A1")
    scene.ally.damage = scene.game.sheet(scene.ally).health - 2
    goals["heroes"] = Goals((stand_at(scene, "L1", "Serena", worth=100),))
    goals["overlord"] = Goals(bounties={scene.ally.id: 15}, rounds_without_a_fight=rounds_left)
    scene["Grisban"].acted = scene["Syndrael"].acted = True
    scene.game.quest.phase = Phase.LAST_CHANCE
    take_turn(scene, "Grisban")
    assert (scene.ally.spaces[0].x >= 6) == goes


@pytest.mark.parametrize(("needed_later", "goes"), [(False, True), (True, False)])
def test_an_ally_that_is_needed_later_leaves_a_guarded_errand_to_others(goals, needed_later, goes):
    scene = Scene(PAIR, "Serena", monsters={"Cave Spider": "L1 L2 L3"}, Grisban="A7", Syndrael="A8")
    scene.put("Serena", "C1")
    shared = stand_at(scene, "J1", "Serena", "Grisban", worth=8)
    own = stand_at(scene, "L8", "Serena", worth=1)._replace(ready=False)
    goals["heroes"] = Goals((shared, own) if needed_later else (shared,))
    goals["overlord"] = Goals(bounties={scene.ally.id: 8}, rounds_without_a_fight=8)
    scene["Grisban"].acted = scene["Syndrael"].acted = True
    scene.game.quest.phase = Phase.LAST_CHANCE
    take_turn(scene, "Grisban")
    assert (scene.ally.spaces[0].x >= 7) == goes


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_an_unhurt_hero_does_not_pass_her_turn_before_six_monsters(level):
    monsters = {"Goblin Archer": "L1 L2 L3", "Zombie": "K1 K2 K3"}
    scene = Scene(PAIR, monsters=monsters, Grisban="A1", Syndrael="C2")
    assert take_turn(scene, "Syndrael", level)
