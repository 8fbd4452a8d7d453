"""The deck verbs, on a homebrew item."""

import pytest

from rules import decks
from rules.errors import Refusal
from rules.moves.table.homebrew import AddHomebrew
from tests.support.whispers import Overheard

HAND = ["Dash", "Frenzy", "Pit Trap"]


def using(effects, *labels, hand=HAND, **tops):
    """With no `hand`, the table has its own cards."""
    scene = Overheard({"Jain": ""}, "Serena", map=None)
    card = f'[item.Probe]\nslot = "other"\npowers = [{{ when = "action", effects = [{effects}] }}]'
    scene.do(AddHomebrew(card.encode()))
    scene.equip("Jain", "Probe")
    if hand is not None:
        scene.deal(*hand, **tops)
    scene.use("Jain", "Probe", *labels)
    return scene


def hand_and_discards(scene):
    return decks.hand(scene.table), scene.game.campaign.decks.discards.get("overlord", [])


def test_the_overlord_keeps_some_of_the_cards_just_drawn_and_the_heroes_see_only_the_others():
    top = ["Dark Charm", "Tripwire", "Poison Dart"]
    scene = using('{ do = "draw", count = 3, keep = 2 }', "Tripwire", overlord=top)
    assert hand_and_discards(scene) == ([*HAND, "Dark Charm", "Poison Dart"], ["Tripwire"])
    assert "Dark Charm" not in scene.whispers_for("heroes")


def test_drawing_until_a_trait_discards_the_cards_before_it():
    top = ["Dark Charm", "Tripwire", "Poison Dart"]
    scene = using('{ do = "draw", until = "Trap" }', overlord=top)
    assert hand_and_discards(scene) == ([*HAND, "Tripwire"], ["Dark Charm"])


@pytest.mark.parametrize(("answer", "lost"), [("Frenzy", ["Frenzy"]), ("None", [])])
def test_heroes_who_choose_the_discard_see_the_hand(answer, lost):
    scene = using('{ do = "discard", by = "heroes", optional = true }', answer)
    assert hand_and_discards(scene)[1] == lost
    assert "Pit Trap" in scene.whispers_for("heroes")


def test_a_hand_of_one_kind_is_asked_about_like_any_other():
    scene = using('{ do = "discard" }', hand=["Dash", "Dash"])
    assert (scene.asking.side, scene.asking.choices) == ("overlord", [])


def test_a_fetched_card_is_shown_and_its_trait_is_remembered():
    effects = '{ do = "fetch" }, { do = "suffer", damage = "trap", fatigue = "magic" }'
    scene = using(effects, "Poison Dart")
    assert decks.hand(scene.table) == [*HAND, "Poison Dart"]
    assert "Poison Dart" in scene.told
    assert (scene["Jain"].damage, scene["Jain"].fatigue) == (1, 0)


def test_a_shown_hand_is_public():
    assert "Dash, Frenzy and Pit Trap" in using('{ do = "show" }').told


def test_the_ally_draws_no_search_card():
    scene = using('{ do = "draw", deck = "search", who = { kinds = ["ally"] } }')
    assert not scene.game.campaign.decks.found


def test_the_purse_never_goes_below_nothing():
    scene = using('{ do = "gold", amount = 25 }, { do = "gold", amount = -50 }')
    assert "pays 25 gold" in scene.told
    assert scene.game.campaign.gold == 0


@pytest.mark.parametrize(
    "effect",
    [
        '{ do = "draw", until = "trap" }',
        '{ do = "draw", deck = "shop" }',
        '{ do = "discard", by = "heroes" }',
        '{ do = "show" }',
        '{ do = "look", count = 5 }',
        '{ do = "bury" }',
        '{ do = "dig", for = "potion" }',
        '{ do = "return", to = "hand" }',
        '{ do = "restore" }',
    ],
)
def test_a_table_with_its_own_cards_is_told_what_to_do_and_nothing_is_dealt(effect):
    scene = using(effect, hand=None)
    assert "Probe, for you to apply" in scene.told
    assert not scene.table.secrets.piles


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ('{ do = "draw", deck = "search", keep = 1 }', "for the overlord deck"),
        ('{ do = "draw", instead = true }', "for one shop item"),
    ],
)
def test_a_field_that_means_nothing_for_its_deck_is_refused(effect, cause):
    with pytest.raises(Refusal, match=cause):
        using(effect)
