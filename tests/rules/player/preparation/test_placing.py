from rules import api
from rules.api import OVERLORD
from rules.board.model import Terrain, parse_spaces
from rules.figures import positions
from rules.setup import arrivals
from tests.support.front import seeded_table
from tests.support.preparing import KNIGHT, prepare, seat_a_person
from tests.support.scene import Scene


def test_a_hero_places_only_itself_and_at_the_entrance():
    table, _, _ = seeded_table("The Marsh Beacon", 0)
    game = table.game
    seat_a_person(table, api.seat_of(game.find("Jain")))
    for name in ("Syndrael", "Jain", "Serena"):
        game.find(name).spaces = ()
    prepare(table, KNIGHT)
    assert game.find("Syndrael").spaces[0] in positions.grid(game).spaces(Terrain.ENTRANCE)
    assert [figure.name for figure in arrivals.unplaced(game)] == ["Jain Fairwood", "Serena"]


def test_the_ally_is_placed_beside_a_hero():
    table, _, _ = seeded_table("The Marsh Beacon", 0)
    table.game.ally.spaces = ()
    prepare(table, KNIGHT)
    game = table.game
    assert any(positions.near(game, game.ally, hero) for hero in game.heroes)


def test_a_reinforcement_enters_where_its_group_did():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "D1"}, Grisban="A1")
    scene["Zombie"].spaces = ()
    scene.game.quest.arrivals["Zombie"] = parse_spaces("F5")[0]
    seat_a_person(scene.table, api.seat_of(scene["Grisban"]))
    prepare(scene.table, OVERLORD)
    assert list(map(str, scene["Zombie"].spaces)) == ["F5"]


def test_a_group_with_no_known_way_in_is_not_dropped_beside_the_heroes():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "D1"}, Grisban="A1")
    scene["Zombie"].spaces = ()
    seat_a_person(scene.table, api.seat_of(scene["Grisban"]))
    prepare(scene.table, OVERLORD)
    assert min(positions.distance(scene.game, scene["Zombie"], h) for h in scene.game.heroes) > 5


def test_a_monster_that_fits_nowhere_is_not_tried_again_and_again():
    heroes = {"Grisban": "", "Syndrael": ""}
    scene = Scene(heroes, monsters={"Ettin": ""}, map=". . . . .", Grisban="A1", Syndrael="B1")
    seat_a_person(scene.table, api.seat_of(scene["Grisban"]))
    assert prepare(scene.table, OVERLORD) == []
