"""The cards of heroes, lieutenants and relics that work on a deck, when the bot holds it."""

import pytest

from db.saves import envelope
from rules import decks
from rules.figures import gear
from rules.moves.play import rounds, use_power
from rules.moves.play.actions import Search
from tests.support.game import ANN, OLGA
from tests.support.whispers import Overheard

VAULT = "\n".join([". ? . . . . . ."] + [". . . . . . . ."] * 3)
TOP = ["Fire Flask", "Curse Doll", "Power Potion"]


def jain(build="", *hand, party=(), search=TOP, **more):
    scene = Overheard({"Jain": build, **dict(party)}, map=VAULT, Jain="A1", **more)
    scene.deal(*hand, search=search)
    return scene


def pile(scene, deck="search"):
    return decks.pile(scene.table, deck)


def held(scene, hero="Jain"):
    found = scene.game.campaign.decks.found
    return [card.name for card in found if card.hero == scene[hero].id]


def search(scene, *labels, hero="Jain"):
    return scene.play(Search(scene[hero].id), *labels)


def discards(scene, deck):
    return scene.game.campaign.decks.discards.get(deck, [])


@pytest.mark.card("Appraisal")
@pytest.mark.parametrize(
    ("answer", "kept", "lost"),
    [("Leave it", "Fire Flask", []), ("Discard it", "Curse Doll", ["Fire Flask"])],
)
def test_appraisal_swaps_a_search_card_once_at_most(answer, kept, lost):
    scene = jain("Thief: Appraisal")
    search(scene, answer)
    assert (held(scene), discards(scene, "search"), scene.asking) == ([kept], lost, None)


@pytest.mark.card("Appraisal")
def test_appraisal_can_swap_a_card_that_is_never_kept():
    scene = jain("Thief: Appraisal", search=["Nothing", "Fire Flask"])
    search(scene, "Discard it")
    assert held(scene) == ["Fire Flask"]


@pytest.mark.card("Delver")
@pytest.mark.parametrize(("answer", "place"), [("Leave it", 0), ("Put it under", -1)])
def test_delver_keeps_one_of_two_and_puts_the_other_on_top_or_under(answer, place):
    scene = jain("Treasure Hunter")
    search(scene, "Curse Doll", answer)
    assert (held(scene), pile(scene)[place]) == (["Curse Doll"], "Fire Flask")
    assert "Fire Flask" not in scene.whispers_for("overlord")


@pytest.mark.card("Survey")
def test_survey_reorders_three_cards_that_only_the_heroes_see():
    scene = jain("Treasure Hunter: Survey")
    rest = pile(scene)[3:]
    scene.use("Jain", "Survey", "Power Potion", "Fire Flask")
    assert pile(scene) == ["Power Potion", "Fire Flask", "Curse Doll", *rest]
    assert all(card in scene.whispers_for("heroes") for card in TOP)
    assert not any(card in scene.whispers_for("overlord") for card in TOP)


@pytest.mark.card("Survey")
def test_a_survey_that_waits_is_the_same_public_game_whatever_was_seen():
    games = []
    for top in (TOP, ["Health Potion"] * 3):
        scene = jain("Treasure Hunter: Survey", search=top)
        scene.use("Jain", "Survey")
        assert scene.asking
        games.append((envelope.encode(scene.game), scene.told, scene.offered()))
    assert games[0] == games[1]


@pytest.mark.card("Survey")
def test_the_overlord_is_not_shown_the_heroes_question():
    scene = jain("Treasure Hunter: Survey")
    scene.use("Jain", "Survey")
    assert "Fire Flask" not in scene.refused(use_power.Respond(), "hero player’s", OLGA).text
    assert [choice.label for choice in scene.asked(use_power.Respond(), ANN).choices] == TOP


@pytest.mark.card("Lure of Fortune")
def test_lure_of_fortune_may_bury_a_card_that_nobody_sees():
    scene = jain("Treasure Hunter: Lure of Fortune", monsters={"Zombie": "A2"})
    scene.put("Extra One", "H1")
    scene.attack("Jain", "Zombie")
    scene.resolve()
    assert pile(scene)[0] == "Fire Flask"
    scene.use("Jain", "Lure of Fortune")
    assert (pile(scene)[0], pile(scene)[-1]) == ("Curse Doll", "Fire Flask")
    assert "Fire Flask" not in scene.whispers_for("heroes") + scene.whispers_for("overlord")


@pytest.mark.card("Sleight of Hand")
@pytest.mark.parametrize(("top", "taken"), [("Fire Flask", True), ("Nothing", False)])
def test_sleight_of_hand_takes_only_the_card_just_drawn(top, taken):
    party = {"Tarha": ""}
    scene = jain("Treasure Hunter: Sleight of Hand", party=party, search=[top], Tarha="C1")
    search(scene, hero="Tarha")
    assert scene.can_use("Sleight of Hand") == taken
    if taken:
        scene.use("Jain", "Sleight of Hand")
        assert (held(scene), held(scene, "Tarha")) == ([top], [])


@pytest.mark.card("Danger Sense")
def test_danger_sense_discards_a_card_face_up_and_shows_no_other():
    scene = jain("Wildlander: Danger Sense", "Dash", "Frenzy")
    scene.use("Jain", "Danger Sense")
    [lost], [left] = discards(scene, "overlord"), decks.hand(scene.table)
    assert {lost, left} == {"Dash", "Frenzy"}
    assert lost in scene.told
    assert left not in scene.whispers_for("heroes")


@pytest.mark.card("Danger Sense")
def test_the_card_lost_at_random_follows_from_the_key_so_an_undo_loses_it_again():
    def lost(key):
        scene = jain("Wildlander: Danger Sense", "Dash", "Frenzy", "Pit Trap")
        scene.table.seats.key = key
        scene.use("Jain", "Danger Sense")
        return discards(scene, "overlord")[0]

    losses = [lost(key) for key in "abcdefgh"]
    assert losses == [lost(key) for key in "abcdefgh"]
    assert set(losses) == {"Dash", "Frenzy", "Pit Trap"}


@pytest.mark.card("Pilfer")
@pytest.mark.parametrize(("answer", "place"), [("Leave it", 0), ("Put it under", -1)])
def test_pilfer_shows_the_top_search_card_to_the_overlord_alone(answer, place):
    scene = jain(monsters={"Raythen": "C1"})
    scene.start("Raythen")
    scene.use("Raythen", "Pilfer", answer)
    assert pile(scene)[place] == "Fire Flask"
    assert "Fire Flask" in scene.whispers_for("overlord")
    assert "Fire Flask" not in scene.whispers_for("heroes")


@pytest.mark.card("Ulma Grimstone")
def test_ulma_digs_for_the_first_potion():
    scene = jain(party={"Ulma Grimstone": ""}, Ulma="A2")
    search(scene)
    scene.use("Ulma", "Hero ability")
    assert (held(scene), len(pile(scene)), discards(scene, "search")) == (["Power Potion"], 11, [])


@pytest.mark.card("Ulma Grimstone")
@pytest.mark.parametrize(
    ("card", "at", "used"),
    [("Power Potion", "A2", False), ("Power Potion", "A3", True), ("Fire Flask", "A2", True)],
)
def test_ulmas_feat_readies_a_potion_of_an_adjacent_hero(card, at, used):
    scene = jain(party={"Ulma Grimstone": ""}, search=[card], Ulma=at)
    search(scene)
    scene.go_on()
    scene.game.campaign.decks.found[0].used = True
    scene.play(rounds.EndTurn())
    scene.start("Ulma")
    scene.use("Ulma", "Heroic feat")
    assert scene.game.campaign.decks.found[0].used == used


def lamp(item, *beside):
    scene = jain(act=2)
    scene.equip("Jain", "Jinn's Lamp", *beside)
    scene.deal(act_1_shop=[item])
    return scene


@pytest.mark.card("Jinn's Lamp")
def test_the_lamp_is_boxed_for_an_act_1_item_even_in_act_2():
    scene = lamp("Chainmail", "Leather Armor")
    scene.use("Jain", "Jinn's Lamp", "Equip it")
    assert gear.equipped(scene.game, scene["Jain"]) == ["Chainmail"]
    assert [item.name for item in gear.spare(scene.game, scene["Jain"])] == ["Leather Armor"]
    assert not {"Jinn's Lamp", "Chainmail"} & set(pile(scene, "act 1 shop"))


@pytest.mark.card("Jinn's Lamp")
def test_the_lamp_stays_if_its_item_is_shuffled_back():
    scene = lamp("Chainmail")
    scene.use("Jain", "Jinn's Lamp", "Shuffle")
    assert gear.equipped(scene.game, scene["Jain"]) == ["Jinn's Lamp"]
    assert "Chainmail" in pile(scene, "act 1 shop")


def staff(*hand):
    scene = jain("", *hand, monsters={"Baron Zachareth": "D4"})
    scene["Zachareth"].relics = ["Staff of Shadows"]
    scene.start("Zachareth")
    return scene


@pytest.mark.card("Staff of Shadows")
def test_the_staff_of_shadows_trades_a_chosen_card_for_the_top_one():
    scene = staff("Pit Trap", "Dark Charm")
    before, top = list(decks.hand(scene.table)), pile(scene, "overlord")[0]
    scene.use("Zachareth", "Staff: draw", "Dark Charm")
    before.remove("Dark Charm")
    assert (decks.hand(scene.table), discards(scene, "overlord")) == (
        [*before, top],
        ["Dark Charm"],
    )
    assert "Pit Trap" not in scene.whispers_for("heroes")


@pytest.mark.card("Staff of Shadows")
def test_the_staff_of_shadows_needs_a_card_to_pay_with():
    scene = staff()
    assert scene.can_use("Staff: draw")
    decks.from_hand(scene.table, decks.hand(scene.table)[0])
    assert not scene.can_use("Staff: draw")
