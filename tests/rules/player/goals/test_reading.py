"""The next steps that are read from a quest's powers."""

import pytest
from msgspec import structs

from rules import api
from rules.board.model import BarrierKind, as_space
from rules.player.goals import Goals, read_goals
from rules.player.goals.reading import WINNING
from tests.support import quests
from tests.support.goal_quests import PARTY, dice, start

SYNDRAEL, JAIN = 1, 2
HEROES = "[[encounter.heroes.powers]]"
WIN = '{ do = "win" }'


def ready(table, side="heroes"):
    return [errand for errand in read_goals(table, side).errands if errand.ready]


def powers(table, side="heroes"):
    return sorted(errand.power for errand in ready(table, side))


def change_board(table, **fields):
    table.game.quest.board = structs.replace(table.game.board, **fields)


def give(table, name, carrier):
    tokens = list(table.game.board.tokens)
    first = next(n for n, token in enumerate(tokens) if token.name == name)
    tokens[first] = structs.replace(tokens[first], carrier=carrier)
    change_board(table, tokens=tuple(tokens))


def unlock_first_door(table):
    barriers = list(table.game.board.barriers)
    first = min((d for d in barriers if d.kind is BarrierKind.LOCKED), key=lambda d: d.edges)
    barriers[barriers.index(first)] = structs.replace(first, kind=BarrierKind.OPEN)
    change_board(table, barriers=tuple(barriers))


def put(table, figure, space):
    table.game.find(figure).spaces = (as_space(space),)


def master(table):
    return next(figure.id for figure in table.game.monsters if figure.kind == "master")


def with_powers(*rules, counters="A = 0"):
    """A bare field with zombies, a Bell and a door, on which the heroes have these powers."""
    listed = ",\n".join(f"{{ {rule} }}" for rule in rules)
    text = f"""
        name = "Field"
        [[encounter]]
        counters = {{ {counters} }}
        groups = [{{ card = "Zombie", at = "G1-H2" }}]
        map = "E E . . . . . .\\nE E . . . . . .\\nobjective \\"Bell\\" E1\\ndoor F1-G1\\nsearch D2"
        heroes.powers = [{listed}]
    """
    return api.new_table(quests.read(text), PARTY, dice(1))


def action(name, effects, needs=""):
    return f'name = "{name}", when = "action", if = [{needs}], effects = [{effects}]'


def counter(name, bound="at_least = 1"):
    return f'{{ fact = "counter", name = "{name}", {bound} }}'


def count(name, amount=1):
    return f'{{ do = "count", name = "{name}", amount = {amount} }}'


def test_the_marsh_beacon_starts_with_each_cache_against_a_clock_of_eight_rounds():
    table = api.new_table("The Marsh Beacon", PARTY, dice(1))
    assert powers(table) == ["Open the cache"] * 3
    waiting = {e.power: e.doers for e in read_goals(table, "heroes").errands if not e.ready}
    assert waiting == {"Tend the flame": {table.game.ally.id}, "Fan the flame": {SYNDRAEL, JAIN}}
    overlord = read_goals(table, "overlord")
    assert overlord.rounds_to_win == 8
    assert not overlord.bounties


def test_only_the_step_that_reaches_the_number_is_worth_the_win():
    table = api.new_table("The Marsh Beacon", PARTY, dice(1))
    table.game.quest.counters["Flame"] = 2
    worth = {errand.power: errand.worth for errand in ready(table)}
    assert worth["Tend the flame"] == WINNING > 2 * worth["Fan the flame"]


def test_a_power_that_is_spent_for_the_round_is_waited_for():
    table = api.new_table("The Marsh Beacon", PARTY, dice(1))
    table.game.quest.counters["Flame"] = 2
    table.game.quest.used["quest heroes Tend the flame"] = "round"
    errands = {errand.power: errand.ready for errand in read_goals(table, "heroes").errands}
    assert (errands["Tend the flame"], errands["Fan the flame"]) == (False, True)


def test_each_step_of_a_fetch_follows_the_last_and_is_worth_more_and_none_drops_the_token():
    table = start("locked-vault")
    [lever] = ready(table)
    unlock_first_door(table)
    [crown] = ready(table)
    give(table, "Crown", JAIN)
    put(table, JAIN, "H1")
    [home] = ready(table)
    assert (lever.power, crown.power, home.power) == ("Pull the lever", "Lift the crown", None)
    assert lever.worth < crown.worth < home.worth == WINNING
    assert home.doers == {JAIN}
    assert as_space("A1") in home.spaces


def test_a_figure_that_must_enter_a_place_is_not_done_by_standing_in_it():
    table = start("locked-vault")
    give(table, "Crown", JAIN)
    [home] = ready(table)
    assert home.spaces
    assert home.spaces.isdisjoint(table.game.find(JAIN).spaces)


def test_a_locked_door_that_nothing_opens_leaves_no_way_to_win():
    table = start("locked-vault", ('to = "open"', 'to = "locked"'))
    assert read_goals(table, "heroes") == Goals()


def test_the_figure_that_drops_the_key_has_a_bounty():
    table = start("jailers-key")
    assert list(read_goals(table, "heroes").bounties) == [master(table)]


def test_a_key_is_taken_to_each_locked_door_in_turn():
    table = start("jailers-key", ("exit I1", 'objective "Key" C1\nexit I1'))
    give(table, "Key", JAIN)
    [first] = ready(table)
    unlock_first_door(table)
    [second] = ready(table)
    assert (first.power, first.doers) == ("Turn the key", {JAIN})
    assert as_space("E2") in first.spaces - second.spaces
    assert as_space("G2") in second.spaces - first.spaces


@pytest.mark.parametrize(("notes", "chime"), [(0, "low"), (1, "middle"), (2, "high")])
def test_of_actions_in_order_only_the_next_is_ready(notes, chime):
    table = start("three-chimes")
    table.game.quest.counters["Notes"] = notes
    assert powers(table) == [f"Strike the {chime} chime"]


def test_an_escorted_figure_runs_its_own_errand():
    table = start("lost-miller")
    [errand] = ready(table)
    assert errand.doers == {table.game.find("Villager").id}
    assert errand.spaces == {as_space("J1"), as_space("J2")}


def test_whoever_holds_a_place_stays_and_the_rounds_count_down():
    table = start("high-ground")
    put(table, JAIN, "F1")
    table.game.quest.counters["Held"] = 1
    [errand] = ready(table)
    assert (errand.doers, errand.power) == ({JAIN}, None)
    assert 2 <= read_goals(table, "heroes").rounds_to_win <= 3


def test_figures_who_must_all_get_somewhere_have_an_errand_each_and_the_last_wins():
    table = start("last-ferry")
    put(table, JAIN, "J1")
    worth = {errand.doers: errand.worth for errand in ready(table)}
    assert worth[frozenset([SYNDRAEL])] == WINNING > worth[frozenset([JAIN])]
    runners = [errand.doers for errand in ready(table, "overlord")]
    assert runners == [{monster.id} for monster in table.game.monsters]


@pytest.mark.parametrize("seed", range(3))
def test_heroes_try_every_face_down_token_and_the_overlord_only_the_right_one(seed):
    table = start("buried-idol", seed=seed)
    [idol] = [
        t for t in table.game.board.tokens if table.secrets.objectives[str(t.number)] == "Idol"
    ]
    heroes_view, overlords_view = api.view(table, "syndrael"), api.view(table, api.OVERLORD)
    assert len({errand.worth for errand in ready(heroes_view)}) == 1
    assert len(ready(heroes_view)) == len(ready(heroes_view, "overlord")) == 3
    [errand] = ready(overlords_view, "overlord")
    assert idol.at in errand.spaces


def test_others_fetch_more_while_one_carries_and_a_thief_of_the_last_has_a_bounty():
    table = start("harvest")
    give(table, "Sheaf", JAIN)
    errands = sorted((errand.power, *errand.doers) for errand in ready(table))
    assert errands == [("Gather", SYNDRAEL), ("Gather", SYNDRAEL), ("Store", JAIN)]
    change_board(table, tokens=table.game.board.tokens[:1])
    give(table, "Sheaf", master(table))
    assert list(read_goals(table, "heroes").bounties) == [master(table)]


def test_a_figure_that_cannot_be_hurt_has_no_bounty_until_its_wards_are_gone():
    table = start("warded-master")
    assert powers(table) == ["Snuff the candle"] * 2
    assert not read_goals(table, "heroes").bounties
    change_board(table, tokens=())
    assert read_goals(table, "heroes")[:2] == ((), {master(table): WINNING})


def test_a_ward_that_only_adds_shields_is_an_errand_beside_the_bounty():
    table = start("warded-master", ('"unaffected"', '"shields"'))
    assert powers(table) == ["Snuff the candle"] * 2
    assert read_goals(table, "heroes").bounties == {master(table): WINNING}


def test_a_round_to_reach_is_a_clock():
    table = start("warded-master")
    table.game.quest.round = 10
    assert read_goals(table, "overlord").rounds_to_win == 3


def test_a_group_to_wipe_out_has_a_bounty_each_and_the_last_wins():
    none_left = '{ of = { side = "monster" }, at_most = 0 }'
    table = with_powers(f'when = "falls", if = [{none_left}], effects = [{WIN}]')
    last, *others = table.game.monsters
    bounties = read_goals(table, "heroes").bounties
    assert len(bounties) == 1 + len(others)
    assert max(bounties.values()) < WINNING
    for other in others:
        other.defeated = True
    assert read_goals(table, "heroes").bounties == {last.id: WINNING}


def test_damage_to_deal_is_a_bounty():
    hurt = '{ fact = "damage", of = { kinds = ["master"] }, at_least = 4 }'
    table = with_powers(f'when = "round ends", if = [{hurt}], effects = [{WIN}]')
    assert list(read_goals(table, "heroes").bounties) == [master(table)]


def test_an_action_beside_a_figure_is_an_errand_to_that_figure():
    table = with_powers(action("Bind", WIN, '{ of = { kinds = ["master"], adjacent = true } }'))
    put(table, master(table), "D1")
    [errand] = ready(table)
    assert {str(space) for space in errand.spaces} == {"C1", "C2", "D1", "D2", "E1", "E2"}


def test_a_test_makes_a_step_worth_less():
    table = with_powers(
        action("Try", f'{{ do = "test", attributes = ["might"], passed = [{WIN}] }}')
    )
    [errand] = ready(table)
    assert WINNING / 4 < errand.worth < WINNING


def test_a_rule_that_answers_a_power_asks_for_that_power():
    answer = (
        f'when = "uses card", after = ["Ring"], subject = {{ side = "hero" }}, effects = [{WIN}]'
    )
    assert powers(with_powers(action("Ring", count("A")), answer)) == ["Ring"]


@pytest.mark.parametrize(("moment", "deed"), [("searched", "search"), ("opens door", "open door")])
def test_an_ordinary_action_that_wins_is_an_errand(moment, deed):
    [errand] = ready(with_powers(f'when = "{moment}", effects = [{WIN}]'))
    assert (errand.action, errand.worth) == (deed, WINNING)


def test_no_errand_moves_a_counter_the_wrong_way():
    table = with_powers(
        action("First", count("A"), counter("A", "at_most = 0")),
        action("Second", count("A"), counter("A")),
        action("Undo", count("A", -1)),
        action("Finish", WIN, counter("A", "at_least = 3")),
        counters="A = 1",
    )
    assert powers(table) == ["Second"]


def test_no_errand_wins_for_the_other_side():
    lose = '{ do = "win", side = "overlord" }'
    alarm = f'{{ do = "if", if = [{counter("B", "at_least = 2")}], then = [{lose}] }}'
    table = with_powers(
        action("Smash", f"{count('A')}, {count('B')}, {alarm}"),
        action("Pick", count("A")),
        action("Finish", WIN, counter("A", "at_least = 3")),
        counters="A = 0, B = 0",
    )
    assert powers(table) == ["Pick", "Smash"]
    table.game.quest.counters["B"] = 1
    assert powers(table) == ["Pick"]


@pytest.mark.parametrize("way_in", [[], ["Begin"]])
def test_powers_that_need_each_other_are_no_way_to_win_unless_one_needs_nothing(way_in):
    names = "ABCDEFGHIJ"
    everything = ", ".join(map(count, names))
    tangle = [action(f"Rite {n}", everything, counter(names[n % 10])) for n in range(18)]
    tangle += [action(name, count("J")) for name in way_in]
    counters = ", ".join(f"{name} = 0" for name in names)
    table = with_powers(*tangle, action("Finish", WIN, counter("A")), counters=counters)
    assert powers(table) == way_in
    assert (read_goals(table, "heroes").rounds_to_win is not None) == bool(way_in)
