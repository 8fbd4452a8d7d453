"""One figure's turn, played by what is offered."""

import copy
import random

import pytest

from cogs.panel.attack_targets import MOST_TARGETS
from cogs.panel.availability import available
from cogs.panel.figure_turn import turn_offers
from cogs.ui import recap
from rules import api
from rules.board.model import Space, TokenKind
from rules.cards.schema.power_types import Modifier
from rules.cards.vocabulary import Stat, Who
from rules.engine import referee
from rules.engine.referee import Command
from rules.errors import Question
from rules.legal import move_and_act
from rules.movement import walking
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddMonsters, SetFigure
from rules.moves.manual.maps import SetToken
from rules.moves.play.actions import Rest, Search, UseDoor
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.move_and_act import Approach
from rules.moves.play.walk import Walk
from rules.state.steps import LastingEffect, Scope
from tests.support.game import ALLY, ANN, OLGA, Play
from tests.support.scene import Scene

HALL = ". . . . . . . . . . . ."


def on(drawing, ally="Serena", *skills, **spaces):
    play = Play(ally, *skills, map=drawing.replace(" / ", "\n"))
    play.do(SetFigure("Grisban", weapon="Iron Longsword"))
    play.place(**spaces)
    return play


def groups(play, who):
    return available(play.table, turn_offers(play.table, play[who]))


def buttons(play, who):
    return [o.label for group in groups(play, who) if not group.menu for o in group.offers]


def menu(play, who):
    return [offer for group in groups(play, who) if group.menu for offer in group.offers]


def choose(play, who, start, by=ANN):
    move = next(offer.move for offer in menu(play, who) if offer.label.startswith(start))
    command = move if isinstance(move, Command) else Command(move)
    return play.do(command.move, by, **command.answers)


def test_one_choice_walks_to_the_cheapest_space_and_rolls():
    play = on(f"{HALL} / figure Zombie E1", Serena="A1")
    (offer,) = menu(play, ALLY)
    assert offer.label == "Zombie 1, from D1"
    assert offer.detail.endswith("% to wound · 3 moves · distance 1")
    play.do(offer.move)
    assert (play.at(ALLY), play.game.turn.actions) == ("D1", 2)
    assert play.game.quest.attack.targets[0].figure == play["Zo1"].id


@pytest.mark.parametrize("row", [". . . . . .", ". L . . . ."])
def test_a_target_out_of_safe_reach_is_not_offered(row):
    play = on(f"{row} / figure Zombie {'E1' if 'L' in row else 'F1'}", Serena="A1")
    assert all(isinstance(offer.move, Walk) for offer in menu(play, ALLY))


def test_a_flier_is_offered_a_target_that_nobody_could_walk_to():
    play = on(". . X . . / . . X . . / figure Carrion Drake E1", Grisban="A1")
    play.to_overlord()
    assert [o.label for o in menu(play, "Carrion Drake")] == ["Grisban the Thirsty, from B1"]


def test_a_ranged_attack_is_offered_from_here_and_from_the_best_space():
    play = on(f"{HALL} / figure Zombie G1", "Raythen", Raythen="A1")
    better, here = menu(play, ALLY)
    assert here.label.endswith("from here")
    assert "distance 6" in here.detail
    assert int(better.detail.split("%")[0]) > int(here.detail.split("%")[0])
    # Blue shows at least 2 range on a hit, so walking any nearer would gain nothing.
    assert better.label.endswith("from E1")


def test_a_hero_is_shown_the_price_of_an_approach_by_fatigue():
    play = on(f"{HALL} / figure Zombie D1", Grisban="A1")
    by_action, by_fatigue = menu(play, "Grisban")
    assert "fatigue" not in by_action.detail
    assert "2 fatigue, no action" in by_fatigue.detail
    play.do(by_fatigue.move)
    assert (play["Grisban"].fatigue, play.game.turn.actions) == (2, 1)


def test_a_hero_adds_fatigue_to_a_move_that_falls_short():
    play = on(f"{HALL} / figure Zombie H1", Grisban="A1")
    (offer,) = menu(play, "Grisban")
    assert "6 moves: action and 3 fatigue" in offer.detail
    play.do(offer.move)
    assert (play.at("Grisban"), play["Grisban"].fatigue) == ("G1", 3)


def test_backstrike_is_offered_only_against_a_monster_beside_a_hero():
    drawing = f"{HALL} / {HALL} / figure Zombie C1 / figure Zombie C2"
    play = on(drawing, "Raythen", "Backstrike", Raythen="A1", Grisban="H1", Ashrian="H2")
    assert not any(offer.label.startswith("Backstrike") for offer in menu(play, ALLY))
    play.place(Grisban="D1")
    assert "with Backstrike" in choose(play, ALLY, "Backstrike")


def test_a_hero_walks_to_a_token_and_takes_it():
    play = on(HALL, Grisban="A1")
    play.do(SetToken("E1", TokenKind.SEARCH))
    assert play.refused(Search("Grisban"), "adjacent to the search token").rule == "ACT-5"
    assert "draws a search card" in choose(play, "Grisban", "Search E1, from D1")
    assert play.game.board.tokens == ()


def test_raythen_investigates_the_token_that_was_chosen():
    play = on(f"{HALL} / {HALL}", "Raythen", Raythen="A1", Grisban="A2", Ashrian="L2")
    play.do(SetToken("E1", TokenKind.SEARCH))
    play.do(SetToken("E2", TokenKind.SEARCH))
    choose(play, ALLY, "Investigate E2")
    assert [str(token.at) for token in play.game.board.tokens] == ["E1"]


def test_the_ally_walks_to_a_fallen_hero_and_both_deeds_are_recorded():
    play = on(HALL, Serena="A1", Ashrian="D1")
    play.do(Damage("Ashrian", 20))
    (offer,) = menu(play, ALLY)
    events = referee.play(play.table, Command(offer.move), ANN, play.dice)
    gists = [gist.text for gist in recap.gists(events)]
    assert gists[:2] == ["moves to C1", "revives Ashrian"]
    assert play["Ashrian"].standing


def test_a_monster_walks_to_a_door_and_spends_an_action_on_it():
    play = on(". . . . / door C1-D1 / figure Zombie A1")
    play.to_overlord()
    assert "opens the door" in choose(play, "Zo1", "Open the door", OLGA)
    assert play.game.turn.actions == 2
    assert "Door" not in buttons(play, "Zo1")


def test_an_approach_whose_second_half_is_illegal_is_refused():
    play = Play(heroes=("Grisban", "Syndrael"), map=f"{HALL}\nfigure Zombie H1")
    play.place(Serena="A1")
    play.refused(Approach(ALLY, "attack", "B1", about="Zo1"), "not adjacent")


def test_a_move_lists_useful_spaces_first_and_prices_those_past_speed():
    play = on(f"{HALL} / figure Zombie D1", Grisban="G1")
    labels = [choice.label for choice in play.asked(Walk("Grisban")).choices]
    assert labels == ["E1", "F1", "H1", "I1", "J1", "K1 (1 fatigue)", "L1 (2 fatigue)"]
    play.do(Walk("Grisban"), to="L1")
    assert (play["Grisban"].fatigue, play.game.turn.actions) == (2, 1)


def test_after_two_actions_a_hero_is_offered_only_fatigue_and_done():
    play = on(f"{HALL} / figure Zombie A1", Grisban="B1")
    play.do(Rest("Grisban"))
    play.do(Walk("Grisban", to="E1"))
    assert buttons(play, "Grisban") == ["Move by fatigue", "Grisban the Thirsty done"]
    assert menu(play, "Grisban") == []
    ways = walking.legal_moves(play.game, play["Grisban"])
    assert {str(space): way.fatigue for space, way in ways.items() if space.x > 4} == {
        "F1": 1,
        "G1": 2,
        "H1": 3,
        "I1": 4,
    }
    play.do(Walk("Grisban", no_action=True), to="G1")
    assert (play["Grisban"].fatigue, play.game.turn.actions) == (2, 2)


def test_typed_actions_past_the_second_play_and_are_counted():
    play = Play()
    said = [play.do(UseDoor("Grisban")) for _ in range(4)]
    assert "third action" in said[2]
    assert "fourth action" in said[3]


def test_a_monster_is_offered_one_attack():
    play = on(f"{HALL} / figure Zombie A1", Grisban="B1")
    play.to_overlord()
    choose(play, "Zo1", "Grisban", OLGA)
    play.do(Resolve(True), OLGA)
    assert menu(play, "Zo1") == []


@pytest.mark.parametrize("own_dice", [False, True])
def test_with_no_map_tracked_targets_are_a_menu_except_at_a_live_table(own_dice):
    play = Play(own_dice=own_dice)
    play.do(AddMonsters("Zombie"), OLGA)
    assert len(menu(play, ALLY)) == (0 if own_dice else len(play.game.monsters))
    assert "Serena: Attack" in buttons(play, ALLY)


@pytest.mark.parametrize("seed", range(12))
def test_every_offered_approach_plays_unharmed_and_within_two_actions(seed):
    rng = random.Random(seed)
    rows = [[rng.choice(".......~LPX") for _ in range(9)] for _ in range(6)]
    for x, y in [(0, 0), (0, 2), (0, 4), (5, 0), (5, 3), (6, 3), (5, 4), (6, 4)]:
        rows[y][x] = "."
    drawing = " / ".join(" ".join(row) for row in rows)
    drawing += " / figure Goblin Archer F1 / figure Ettin F4"
    play = on(drawing, "Serena", "Holy Hammer", Serena="A1", Grisban="A3", Ashrian="A5")
    played = 0
    for figure in play.game.figures:
        if figure.is_monster and not play["Grisban"].acted:
            play.to_overlord()
        for offer in menu(play, figure.id):
            table, command = copy.deepcopy(play.table), Command(offer.move)
            while True:
                try:
                    player = OLGA if figure.is_monster else ANN
                    referee.play(table, command, player, lambda die: 3)
                    break
                except Question as question:
                    table = copy.deepcopy(play.table)
                    command = command.answered(question.key, question.choices[-1].value)
            assert table.game.quest.attack
            assert not table.game.find(figure.id).damage
            assert table.game.turn.actions <= 2
            played += 1
    assert played


def test_with_no_map_a_move_can_be_finished_without_a_second_action():
    play = Play()
    assert "Finish the move" not in buttons(play, ALLY)
    play.do(Walk(play.ally.id, spaces=1))
    offered = {o.label: o.move for group in groups(play, ALLY) for o in group.offers}
    play.do(offered["Finish the move"])
    assert play.game.turn.actions == 1


def test_move_lets_a_large_monster_shift_on_the_spot_at_no_cost():
    play = on(f"{HALL} / {HALL} / figure Merriod C1", Grisban="L1")
    play.to_overlord()
    merriod = play["Merriod 1"]
    play.do(Walk(merriod.id), OLGA, to="D1–E2")
    assert play.at(merriod.id) == "D1–E2"
    assert play.game.turn.movement == play.game.sheet(merriod).speed


def test_an_attack_after_shifting_on_the_spot_is_judged_from_the_new_spaces():
    play = on(f"{HALL} / {HALL} / figure Merriod C1", Grisban="G1", Ashrian="A1")
    play.to_overlord()
    merriod = play["Merriod 1"].id

    def attack(hero):
        return Approach(merriod, "attack", "D1–E2", about=play[hero].id)

    assert api.is_legal(play.table, None, attack("Grisban"))
    assert not api.is_legal(play.table, None, attack("Ashrian"))


@pytest.mark.parametrize(("at", "cost"), [("G1", "shifts on the spot"), ("H1", "1 move")])
def test_a_shift_on_the_spot_is_not_labelled_as_a_move(at, cost):
    play = on(f"{HALL} / {HALL} / figure Merriod C1", Grisban=at)
    play.to_overlord()
    [offer] = [offer for offer in menu(play, "Merriod 1") if offer.label.startswith("Grisban")]
    assert cost in offer.detail.split(" · ")


@pytest.mark.parametrize(("skill", "from_here"), [("Eagle Eyes", True), ("", False)])
def test_a_shot_past_a_friend_is_offered_only_with_a_card_that_sees_past(skill, from_here):
    heroes, monsters = {"Jain": f"Wildlander: {skill}"}, {"Zombie": "C1"}
    scene = Scene(heroes, "Serena", monsters=monsters, map=". . .", Jain="A1", Serena="B1")
    shots = [offer for offer in menu(scene, "Jain") if offer.target == scene["Zombie"].id]
    assert bool(shots) == from_here


def test_a_shot_past_a_friend_is_offered_after_a_walk_with_a_bow_that_sees_past_neighbors():
    scene = Scene({"Jain": "Wildlander"}, "Serena", monsters={"Zombie": "F1"}, map=". . . . . .")
    scene.put("Jain", "A1")
    scene.put("Serena", "E1")
    assert not [offer for offer in menu(scene, "Jain") if offer.target]
    scene.equip("Jain", "Elm Greatbow")
    assert menu(scene, "Jain")[0].label.endswith("Zombie 1, from D1")


def test_a_shot_past_a_hidden_ally_is_offered_with_an_overlord_card_that_names_his_role():
    monsters, ally = {"Goblin Archer": "A1"}, "Raythen: Night Prowler"
    scene = Scene({"Jain": ""}, ally, monsters=monsters, map=". . .", Raythen="B1", Jain="C1")
    scene.to_overlord()
    archer, raythen = scene["Goblin Archer"], scene["Raythen"]
    raythen.hidden = True
    scope = Scope("Dash", "overlord", {"owner": [archer.id], "subject": [raythen.id]})
    sees_past = Modifier(stat=Stat.SEES_PAST, against=Who(role="subject"))
    scene.game.quest.in_force.append(LastingEffect(1, scope, (sees_past,), (), [], []))
    assert f"{scene['Jain'].name}, from here" in [offer.label for offer in menu(scene, archer.id)]


def test_a_card_that_sees_past_friends_does_not_have_every_hidden_position_checked(monkeypatch):
    walled = f"{HALL}\n{HALL}\n# # # # # # # # # # # .\n. . . . . . . . . . . ."
    heroes, checked = {"Jain": "Wildlander: Eagle Eyes"}, []
    scene = Scene(heroes, monsters={"Zombie": "J4"}, map=walled, Jain="H1")
    can_act_from = move_and_act.can_act_from

    def note(*arguments):
        checked.append(can_act_from(*arguments))
        return checked[-1]

    monkeypatch.setattr(move_and_act, "can_act_from", note)
    assert [offer for offer in menu(scene, "Jain") if offer.target]
    assert all(checked)


@pytest.mark.parametrize(("crowd", "button"), [(MOST_TARGETS, False), (MOST_TARGETS + 1, True)])
def test_the_menu_has_the_nearest_of_a_crowd_and_a_button_offers_the_rest(crowd, button):
    ring = [Space(8 + x, 8 + y) for x in range(-6, 7, 2) for y in range(-6, 7, 2)]
    *near, far = [*(s for s in ring if max(abs(s.x - 8), abs(s.y - 8)) == 6)][:crowd]
    far = Space(far.x + 1, far.y)
    zombies = " ".join(map(str, (far, *near)))
    field = "\n".join([". " * 17] * 17)
    scene = Scene({"Jain": "Wildlander"}, monsters={"Zombie": zombies}, map=field, Jain="I9")
    targets = {offer.target for offer in menu(scene, "Jain") if offer.target}
    assert len(targets) == MOST_TARGETS
    assert (scene.game.monsters[0].id not in targets) == button
    assert ("Jain Fairwood: Attack" in buttons(scene, "Jain")) == button
