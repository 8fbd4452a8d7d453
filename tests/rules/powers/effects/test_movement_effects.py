"""The verbs that move figures, search and draw."""

from rules.moves.play import actions
from rules.moves.play.walk import Walk
from tests.support.movers import power, scene_with

MONSTER = '{ side = "monster" }'


def tricked(effects, *labels, **more):
    scene = scene_with(power(effects), **more)
    scene.use("Grisban", "Trick", *labels)
    return scene


def test_a_move_by_spaces_ignores_water_but_not_lava():
    scene = tricked('{ do = "move", spaces = 3 }', "D1", map=". ~ L .", Grisban="A1")
    assert (scene.at("Grisban"), scene["Grisban"].damage) == ("D1", 1)
    assert (scene.game.turn.moved, scene.game.turn.move_actions) == (True, 0)


def test_a_move_remembers_the_spaces_left():
    effects = '{ do = "move", spaces = 3 }, { do = "suffer", damage = "left" }'
    assert tricked(effects, "B1", Grisban="A1")["Grisban"].damage == 2
    assert tricked(effects, "Stay", Grisban="A1")["Grisban"].damage == 3
    assert tricked(effects, "2", map=None)["Grisban"].damage == 1


def test_with_no_map_a_plain_move_asks_nothing():
    assert "moves up to 3 spaces" in tricked('{ do = "move", spaces = 3 }', map=None).told


def test_a_move_can_go_out_of_its_way_to_cross_an_enemy():
    scene = scene_with(
        power('{ do = "move", spaces = 3 }, { do = "suffer", who = "crossed", damage = 1 }'),
        modifiers='{ stat = "passes enemies" }',
        monsters={"Zombie": "B2 H8"},
        Grisban="A1",
    )
    scene.use("Grisban", "Trick", "C1", "Zombie 1")
    assert (scene["Zombie 1"].damage, scene["Zombie 2"].damage) == (1, 0)


def test_an_unmovable_figure_is_not_forced():
    scene = scene_with(
        power(f'{{ do = "move", who = {MONSTER}, spaces = 1 }}'),
        modifiers=f'{{ stat = "unmovable", who = {MONSTER} }}',
        monsters={"Zombie": "C1"},
        Grisban="A1",
    )
    assert "is not moved" in scene.use("Grisban", "Trick")


def test_a_slide_goes_straight_on_as_far_as_it_can():
    slide = '{ do = "halt" }, { do = "move", spaces = 3, straight = true }'
    more = 'compulsory = true, if = [{ number = "walking" }],'
    scene = scene_with(power(slide, "enters space", more), map=". . . . # .", Grisban="A1")
    scene.play(Walk("Grisban", to="B1"))
    assert scene.at("Grisban") == "D1"


def test_a_removed_figure_comes_back_near_where_it_stood():
    scene = tricked('{ do = "remove" }, { do = "place", within = 2 }', "C3", Grisban="A1")
    assert (scene.at("Grisban"), scene["Grisban"].vanished) == ("C3", False)


def test_a_swap_finds_room_for_a_large_figure():
    swap = f'{{ do = "swap", with = {MONSTER} }}'
    scene = tricked(swap, monsters={"Ettin": "D1"}, Grisban="C1")
    assert (scene.at("Grisban"), scene.at("Ettin")) == ("D1", "B1–C2")


def test_a_summoned_group_stays_within_its_limit():
    scene = tricked('{ do = "summon", card = "Zombie", count = 9 }', map=None)
    assert len(scene.game.monsters) == 2
    assert not scene.can_use("Trick")


def test_a_search_gives_a_card_that_others_can_answer():
    scene = scene_with(power('{ do = "gain", movement = "search cards" }', "searched"), map=None)
    scene.play(actions.Search("Grisban"))
    scene.use("Grisban", "Trick")
    assert scene.game.turn.movement == 1


def test_only_opening_a_door_sets_cards_off():
    trap = power('{ do = "suffer", damage = 1 }', "opens door", "compulsory = true,")
    scene = scene_with(power('{ do = "door" }'), trap, map=None)
    scene.play(actions.UseDoor("Grisban"), "Close")
    scene.play(actions.UseDoor("Grisban"), "Open")
    assert scene["Grisban"].damage == 1


def test_a_draw_says_who_draws_what():
    scene = tricked('{ do = "draw", deck = "search", count = 2 }', map=None)
    assert scene.told.count("draws a search card") == 2
    assert scene["Grisban"].tokens == {"search card": 2}


def test_a_move_of_ones_speed_counts_what_cards_do_to_it():
    slowed = '{ do = "lasting", modifiers = [{ stat = "speed", amount = -1 }] }'
    scene = tricked(f'{slowed}, {{ do = "move", spaces = "speed" }}', map=None)
    assert "moves up to 2 spaces" in scene.told


def test_a_monster_can_be_summoned_where_its_namesake_fell():
    fell = f'{{ do = "pick", who = {MONSTER} }}, {{ do = "defeat", who = "chosen" }}'
    back = '{ do = "summon", like = "chosen", of = "chosen", within = 0 }'
    scene = tricked(f"{fell}, {back}", monsters={"Zombie": "D4"}, Grisban="A1")
    assert scene.at("Zombie") == "D4"
