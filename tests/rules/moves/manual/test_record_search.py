"""Searching, and what becomes of the cards."""

import msgspec
import pytest

from rules import decks
from rules.board.files import mapfile
from rules.board.model import TokenKind
from rules.figures import search_cards
from rules.moves.campaign.equipment import Give, wares
from rules.moves.campaign.quest import NextEncounter
from rules.moves.manual.damage import Damage
from rules.moves.manual.maps import SetToken
from rules.moves.manual.record_search import RecordFind
from rules.moves.play.actions import Search, UseAbility
from rules.moves.play.use_power import UsePower
from rules.moves.play.walk import Walk
from rules.moves.table.homebrew import AddHomebrew
from rules.state.decks import KeptCard
from rules.tokens import map_tokens
from tests.support.movers import scene_with
from tests.support.scene import HALL, Scene


def hall(*top, tokens="search B1 B2", ally="", dealt=True, **more):
    places = {"Grisban": "A1", "Syndrael": "A2"} | more
    scene = Scene({"Grisban": "", "Syndrael": ""}, ally, map=f"{HALL}\n{tokens}", **places)
    if dealt:
        scene.deal(search=list(top))
    return scene


def cards(scene, hero="Grisban"):
    return [search_cards.label(card) for card in search_cards.kept(scene.game, scene[hero])]


def give(scene, *names, used=False):
    scene.game.campaign.decks.found += [
        KeptCard("search", n, scene["Grisban"].id, used) for n in names
    ]


def left(scene):
    return [str(token.at) for token in scene.game.board.tokens]


def test_one_move_spends_the_action_takes_the_token_and_draws():
    scene = hall("Fire Flask")
    assert "draws Fire Flask" in scene.play(Search("Grisban", "B1"))
    assert (scene.game.turn.actions, left(scene), cards(scene)) == (1, ["B2"], ["Fire Flask"])
    assert decks.size(scene.game, "search") == len(decks.pile(scene.table, "search")) == 11


def test_an_empty_search_deck_stays_empty():
    scene = hall()
    scene.game.campaign.decks.discards["search"] = list(decks.pile(scene.table, "search"))
    assert "deck is empty" in scene.play(Search("Grisban", "B1"))
    assert (left(scene), cards(scene), decks.pile(scene.table, "search")) == (["B2"], [], [])


def test_a_trap_answers_before_the_draw_and_a_hero_whom_it_fells_still_gets_the_card():
    trap = '{ when = "searches", effects = [{ do = "defeat" }] }'
    scene = scene_with(trap, map=f"{HALL}\nsearch B1 B2", Grisban="A1")
    scene.deal(search=["Curse Doll"])
    scene.play(Search("Grisban", "B1"))
    assert (cards(scene), left(scene)) == ([], ["B1", "B2"])
    scene.use("Grisban", "Trick")
    assert (scene["Grisban"].defeated, cards(scene), left(scene)) == (True, ["Curse Doll"], ["B2"])


@pytest.mark.parametrize(("ally", "at"), [("Raythen", "F1"), ("Raythen: Sharp Eyes", "D1")])
def test_raythen_draws_for_the_closest_hero(ally, at):
    scene = hall("Power Potion", tokens="search G1", ally=ally, Raythen=at, Syndrael="C3")
    scene.play(UseAbility(scene["Raythen"].id, "Investigate"))
    assert (cards(scene, "Syndrael"), cards(scene), left(scene)) == (["Power Potion"], [], [])


def test_with_no_map_a_bot_that_deals_asks_who_is_closest_to_raythen():
    scene = Scene({"Grisban": "", "Syndrael": ""}, "Raythen", map=None)
    scene.deal(search=["Power Potion"])
    scene.play(UseAbility(scene["Raythen"].id, "Investigate"), "Syndrael")
    assert cards(scene, "Syndrael") == ["Power Potion"]


def test_each_copy_is_used_once_and_then_kept_face_down():
    scene = hall()
    give(scene, "Stamina Potion", "Stamina Potion")
    scene.use("Grisban", "Stamina Potion", "Grisban")
    assert cards(scene) == ["Stamina Potion (used)", "Stamina Potion"]
    scene.use("Grisban", "Stamina Potion", "Grisban")
    scene.next_round()
    scene.start("Grisban")
    assert not scene.can_use("Stamina Potion")
    assert search_cards.count(scene.game, scene["Grisban"]) == 2


@pytest.mark.parametrize("card", ["Health Potion", "Health Potion (used)"])
def test_a_search_card_is_traded_after_a_move_action_and_stays_as_it_lay(card):
    scene = hall()
    give(scene, "Health Potion")
    give(scene, "Health Potion", used=True)
    assert scene.refused(Give(card, "Syndrael"), "move action").rule == "GEAR-3"
    scene.play(Walk(scene["Grisban"].id, to="B1"))
    scene.play(Give(card, "Syndrael"))
    assert (cards(scene, "Syndrael"), len(cards(scene))) == ([card], 1)


def test_the_ally_cannot_be_given_a_search_card():
    scene = hall(ally="Serena", Serena="B1")
    give(scene, "Health Potion")
    scene.refused(Give("Health Potion", "Serena"), "Only heroes hold")


def test_a_table_with_its_own_cards_may_name_what_it_drew_and_then_use_it():
    scene = hall(dealt=False)
    scene.refused(RecordFind("Grisban", "health"), "Search first")
    assert "draws a search card" in scene.play(Search("Grisban", "B1"))
    assert (cards(scene), search_cards.count(scene.game, scene["Grisban"])) == ([], 1)
    scene.play(RecordFind("Grisban", "health"))
    assert search_cards.count(scene.game, scene["Grisban"]) == 1
    scene["Grisban"].damage = 5
    scene.play(UsePower("Grisban", "Health Potion"), "Grisban")
    assert scene["Grisban"].damage == 0


def test_more_copies_cannot_be_named_than_the_deck_has():
    scene = hall(dealt=False)
    give(scene, "Fire Flask")
    scene.play(Search("Grisban", "B1"))
    assert scene.refused(RecordFind("Grisban", "Fire Flask"), "drawn already").rule == "GEAR-5"


def test_a_map_keeps_no_trace_of_which_token_its_file_called_unique():
    files = (
        "unique B1\nsearch B2 C1",
        "search B1 C1\nUnique search: b2",
        "unique C1\nsearch C1 B2 B1",
    )
    [board] = {mapfile.read(f"{HALL}\n{lists}".encode()).board for lists in files}
    assert (board.unique, [token.kind for token in board.tokens]) == (1, [TokenKind.SEARCH] * 3)


def with_a_unique_token(key):
    scene = hall("Curse Doll", tokens="unique B1\nsearch B2")
    scene.table.seats.key = key
    return scene


def test_the_tables_key_decides_where_the_unique_token_lies_and_nothing_public_does():
    scenes = [with_a_unique_token(f"key {number}") for number in range(12)]
    assert {space for scene in scenes for space in map_tokens.faces(scene.table)} == {"B1", "B2"}
    assert len({msgspec.json.encode(scene.game) for scene in scenes}) == 1
    assert len({tuple(scene.offered()) for scene in scenes}) == 1


@pytest.mark.parametrize("key", "abcd")
def test_the_unique_token_is_found_once_and_gives_no_card(key):
    scene = with_a_unique_token(key)
    [unique] = map_tokens.faces(scene.table)
    told = {space: scene.play(Search("Grisban", space)) for space in ("B1", "B2")}
    assert [space for space in told if "unique token" in told[space]] == [unique]
    assert (cards(scene), left(scene), scene.game.board.unique) == (["Curse Doll"], [], 0)


def test_a_token_put_down_later_does_not_move_the_unique_one():
    scene = with_a_unique_token("a")
    before = dict(map_tokens.faces(scene.table))
    for column in "CDEFGHIJ":
        scene.play(SetToken(f"{column}4", TokenKind.SEARCH))
    assert map_tokens.faces(scene.table) == before


AWAKEN = """{ when = "searches", compulsory = true, once = "encounter", effects = [
    { do = "awaken", card = "Zombie" },
    { do = "lasting", powers = [{ when = "falls", subject = "summoned",
      compulsory = true, effects = [
        { do = "search", of = "summoned", closest_hero = true },
    ] }] },
] }""".replace("\n", " ")


@pytest.mark.parametrize("unique", ["B1", "B2"])
def test_a_token_that_becomes_a_monster_keeps_its_face_until_that_falls(unique):
    scene = scene_with(AWAKEN, map=f"{HALL}\nunique B1\nsearch B2", Grisban="A1", Extra="L8")
    scene.deal(search=["Curse Doll"])
    scene.table.secrets.faces = {unique: map_tokens.UNIQUE}
    assert "unique" not in scene.play(Search("Grisban", "B1"))
    assert (scene.at("Zombie"), left(scene), cards(scene)) == ("B1", ["B2"], [])
    assert ("unique token" in scene.play(Search("Grisban", "B2"))) == (unique == "B2")
    assert ("unique token" in scene.play(Damage("Zombie", 3))) == (unique == "B1")
    assert (cards(scene), scene.game.board.carried) == (["Curse Doll"], ())


def test_a_token_is_traded_only_if_a_card_says_so():
    coins = '{ do = "token", name = "Coin", traded = true }, { do = "token", name = "Scar" }'
    scene = scene_with(f'{{ when = "own turn", effects = [{coins}] }}')
    scene.use("Grisban", "Trick")
    assert [ware.name for ware in wares(scene.game)] == ["Coin"]


def test_a_kept_travel_card_gives_its_powers_to_its_keeper_and_is_no_search_card():
    scene = hall()
    card = '[travel.Charm]\nmodifiers = [{ stat = "speed" }]'
    scene.do(AddHomebrew(card.encode()))
    scene.game.campaign.decks.found.append(KeptCard("travel", "Charm", scene["Grisban"].id))
    speeds = [scene.game.sheet(scene[hero]).speed for hero in ("Grisban", "Syndrael")]
    assert (speeds, cards(scene)) == ([4, 4], [])


def test_a_used_card_stays_face_down_in_the_next_encounter():
    scene = hall()
    give(scene, "Health Potion", "Stamina Potion")
    scene.use("Grisban", "Health Potion", "Grisban")
    scene.play(NextEncounter())
    scene["Grisban"].damage = scene["Grisban"].fatigue = 1
    scene.start("Grisban")
    assert (scene.can_use("Health Potion"), scene.can_use("Stamina Potion")) == (False, True)
