import random

import pytest

from cogs.panel.availability import available
from cogs.panel.travel import travel_offers
from rules import decks
from rules.errors import Question
from rules.moves.campaign import quest
from rules.moves.campaign.travel import ICONS, SkipTravel, Travel
from rules.moves.play import rounds
from rules.moves.play.use_power import Pass, Respond
from tests.support.game import ANN, OLGA
from tests.support.scene import Scene

QUIET = ["Travel 1", "Travel 7", "Travel 8"]
"""They have no event for road, plain and forest, in that order."""


def setting_out(name="Honor Among Thieves"):
    scene = Scene({"Ashrian": "", "Grisban": ""}, "Serena", map=None)
    scene.game.quest.name = name
    scene.deal(travel=QUIET)
    return scene


def offered(scene):
    groups = available(scene.table, travel_offers(scene.table))
    return [offer.label for group in groups for offer in group.offers]


def test_one_card_is_drawn_for_each_icon_and_all_are_shuffled_back():
    scene = setting_out()
    assert offered(scene) == ["Travel: road, plain, forest", "Skip travel"]
    told = scene.do(Travel())
    assert all(f"({card}): Nothing happens." in told for card in QUIET)
    assert len(decks.pile(scene.table, "travel")) == 18
    assert decks.pile(scene.table, "travel")[:3] != QUIET
    assert offered(scene) == []
    scene.refused(Travel(), "already arrived")


def test_an_unknown_route_is_picked_icon_by_icon():
    scene = setting_out("A Fat Goblin")
    assert offered(scene)[0] == "Travel…"
    assert "sets out: road, plain." in scene.play(Travel(), "Road", "Plain", "Set out")


@pytest.mark.parametrize("typed", ["road plain", " Road,PLAINS ", "road, then plain", "ro > pl"])
def test_typed_icons_replace_the_route(typed):
    assert "sets out: road, plain." in setting_out().do(Travel(typed))


@pytest.mark.parametrize(
    ("typed", "why"), [("road, swamp", "swamp"), (",", "1 to 8"), ("road " * 9, "1 to 8")]
)
def test_a_bad_route_is_refused_with_its_cause(typed, why):
    setting_out().refused(Travel(typed), why)


@pytest.mark.parametrize("move", [SkipTravel(), rounds.StartTurn("Ashrian"), quest.NextEncounter()])
def test_travel_is_over_once_skipped_or_play_has_begun(move):
    scene = setting_out()
    scene.do(move)
    assert offered(scene) == []


def test_there_is_no_travel_to_an_introduction_or_with_the_tables_own_cards():
    assert offered(setting_out("Ruinous Whispers")) == []
    scene = setting_out()
    scene.table.settings.cards = "table"
    assert offered(scene) == []
    scene.refused(Travel(), "its own travel cards")


@pytest.mark.parametrize("seed", range(12))
def test_any_journey_arrives_with_every_travel_card_in_one_place(seed):
    chance, scene = random.Random(seed), setting_out()
    scene.table.seats.key, scene.dice = str(seed), lambda die: chance.randrange(6)
    decks.shuffle(scene.table, "travel")
    told, answers = scene.do(Travel(" ".join(chance.choices(ICONS, k=8)))), {}
    while scene.game.quest.steps:
        by = OLGA if scene.game.quest.awaits == "overlord" else ANN
        try:
            told += scene.do(Respond() if scene.asking else Pass(), by, **answers)
            answers = {}
        except Question as question:
            value = chance.choice(question.choices).value
            answers[question.key] = [value] if question.most else value
    kept = [found.name for found in scene.game.campaign.decks.found if found.deck == "travel"]
    assert "The party arrives." in told
    assert sorted([*kept, *decks.pile(scene.table, "travel")]) == sorted(scene.game.cards.travel)


def test_a_turn_that_is_held_while_a_choice_waits_can_be_resumed_from_the_panel():
    scene = setting_out()
    scene.deal(travel=["Travel 7"])
    scene.do(Travel("road"))
    assert scene.asking
    assert "Resume (overlord)" not in scene.offered()
    scene.do(rounds.Hold(), OLGA)
    assert scene.offered()[0] == "Resume (overlord)"
