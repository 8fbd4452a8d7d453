"""What /card says of a card's powers."""

import re
from typing import get_args

import pytest

from rules.cards.library import Build, Library, built_in
from rules.cards.schema import power_types
from rules.cards.schema.card_types import Powered
from rules.cards.text import card_text, power_text, stats_text
from rules.cards.values import Kind
from rules.cards.verbs import figure_verbs
from tests.support.card_files import read_cards

CARDS = built_in().cards
HERO = """
[hero.Odo]
speed = 4
health = 10
stamina = 4
defense = "gray"
attributes = { might = 3, knowledge = 3, willpower = 3, awareness = 2 }
ability = "He is quick."
feat = "He is whole again."
"""
FEAT = (
    'powers = [{when = "action", once = "encounter", effects = [{do = "recover", damage = 9}]}]\n'
)
QUICK = 'modifiers = [{ stat = "speed" }]\n'
RING = """
[item.Ring]
slot = "other"
text = "It hums."
[[item.Ring.powers]]
when = "defense rolled"
subject = { side = "hero", adjacent = true }
fatigue = 2
exhaust = true
effects = [{ do = "say", text = "Hum." }]
"""


def library_with(text):
    return Library(CARDS | read_cards(text, CARDS))


def shown(text, title):
    library = library_with(text)
    return dict(card_text.card(library, card_text.index(library)[title]))


@pytest.mark.parametrize(
    ("more", "headings"),
    [
        ("", ["Ability (a reminder)", "Heroic feat (a reminder)"]),
        (FEAT, ["Ability (a reminder)", "Heroic feat"]),
        (QUICK, ["Ability", "Heroic feat (a reminder)"]),
    ],
)
def test_only_what_is_not_applied_is_a_reminder(more, headings):
    assert list(shown(HERO + more, "Odo"))[1:] == headings
    in_play = library_with(HERO + more).sheet(Build(Kind.HERO, "Odo", 1, 2))
    assert card_text.abilities(in_play)[0][0] == headings[0].replace("Ability", "Odo")


def test_a_card_shows_its_text_with_each_moment_and_price():
    assert shown(RING, "Ring")["Item"] == [
        "It hums.",
        "After a hero adjacent to its owner rolls defense, 2 fatigue, exhaust.",
        "Part of this is left for you to apply.",
    ]


def test_a_class_shows_its_gear_and_its_skills_by_price():
    skill = '[class_skill.Yell]\nclass = "berserker"\nxp = 9\ntext = "Be loud."'
    page = shown(skill, "Berserker")
    assert page["Warrior class"] == ["Starts with Chipped Greataxe."]
    assert page["Skills, 9 XP"] == ["Yell: Be loud."]


def test_a_familiar_shows_its_numbers():
    lines = shown(RING, "Reanimate (familiar)")["Familiar"]
    assert lines[0].startswith("Speed 3 · Health 4")
    assert lines[-1] == "It cannot recover damage."


def test_a_monsters_heal_is_worded_for_monsters():
    text = '[ability.Mutter]\nkind = "heal"\ndamage = 1\n'
    text += '[monster.Zombie.act1.master]\nabilities = ["Mutter"]'
    assert shown(text, "Zombie")["Mutter"] == [
        "Action: each adjacent monster may recover 1 damage."
    ]


def test_a_field_that_no_pattern_names_is_still_said():
    suffer = figure_verbs.Suffer(who="target", damage=2, defended=True)
    assert power_text.effects([suffer]) == "the target suffers 2 damage (defended)"


def test_every_verb_has_words():
    wordless = set(get_args(power_types.Effect)) - set(power_text.PATTERNS)
    assert wordless == {power_types.Bind}, (
        "Add each to PATTERNS, in rules/cards/text/power_text.py."
    )


def test_every_shipped_power_can_be_put_in_words():
    cards = (card for kind in CARDS.by_kind().values() for card in kind.values())
    for card in (card for card in cards if isinstance(card, Powered)):
        lines = stats_text.rules_of(card, "")
        assert len(lines) == len(card.powers) + len(card.modifiers)
        assert not set("{}[]<>=") & set("".join(lines)), card.name
        assert not re.search(r"Count\(|Who\(|  |among that figure", " ".join(lines)), card.name


@pytest.mark.parametrize(
    ("extra", "words"), [(1, "and a second target"), (2, "and up to 2 more targets")]
)
def test_a_strike_tells_how_many_more_targets_it_has(extra, words):
    cards = read_cards(f'[ability.Flurry]\nkind = "strike"\nextra_targets = {extra}', CARDS)
    assert stats_text.ability(cards.ability["Flurry"]) == f"Action: attack, {words}."
