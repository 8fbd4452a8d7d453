from pathlib import Path

import pytest

from rules.cards.library import Build, built_in
from rules.cards.read import validate_references
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema.power_types import Say
from rules.cards.values import Kind
from rules.errors import Refusal
from tests.support.card_files import read_cards

ROOT = Path(__file__).parents[3]
CARDS = built_in().cards
MIRA = (ROOT / "tests" / "fixtures" / "mira.toml").read_text("utf-8")


def read(text, encoding="utf-8"):
    return read_cards(text.encode(encoding), CARDS)


def test_the_shipped_cards_are_all_there_and_refer_only_to_each_other():
    validate_references.check_references(CARDS)
    kinds = (CARDS.ally, CARDS.skill, CARDS.hero, CARDS.monster, CARDS.lieutenant)
    assert [len(cards) for cards in kinds] == [2, 6, 72, 56, 10]


@pytest.mark.parametrize(
    ("build", "figures"),
    [
        (Build(Kind.MINION, "Barghest", 1, 2), (4, 4, "gray", "blue red")),
        (Build(Kind.MASTER, "Barghest", 2, 2), (4, 8, "black", "blue red yellow")),
        (Build(Kind.LIEUTENANT, "Belthir", 1, 4), (4, 15, "gray brown", "blue red")),
        (Build(Kind.LIEUTENANT, "Raythen", 2, 3), (5, 10, "gray", "blue red green")),
    ],
)
def test_a_sheet_follows_rank_act_and_hero_count(build, figures):
    sheet = built_in().sheet(build)
    assert (sheet.speed, sheet.health, sheet.defense, sheet.attack.dice) == figures


def left_to_the_players(card):
    says = any(isinstance(verb, Say) for verb in verbs_in(card))
    return says or getattr(card, "kind", "") == "reminder"


def test_the_manual_names_every_card_that_is_not_applied_in_full():
    pages = [(ROOT / "docs" / page).read_text("utf-8") for page in ("cards.md", "boxes.md")]
    tables = (page.split("| Card | Left to you |")[1].split("\n\n")[0] for page in pages)
    manual = "".join(tables)
    cards = (card for kind in CARDS.by_kind().values() for card in kind.values())
    assert [c.name for c in cards if left_to_the_players(c) and c.name not in manual] == []


def test_a_correction_gives_only_what_differs():
    cards = read("[ally.serena]\nhealth = { 3 = 9 }\nspeed.4 = 4")
    serena = cards.ally["Serena"]
    assert (serena.health.two, serena.health.three, serena.speed.two, serena.speed.four) == (
        10,
        9,
        3,
        4,
    )
    assert serena.attack == CARDS.ally["Serena"].attack


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((MIRA, encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        (MIRA.replace("\n", "\r\n"), "utf-8"),
        (MIRA.replace('"gray"', "“gray”"), "utf-8"),
        (MIRA.replace("defense", "Defence").replace('"ranged"', '"Ranged"'), "utf-8"),
        (MIRA.replace('"blue yellow"', '["blue", "yellow"]').replace("= 4\n", '= "4"\n'), "utf-8"),
        (MIRA.replace('["Café Cure"]', '["cafe cure"]'), "utf-8"),
    ],
    ids=range(8),
)
def test_how_a_card_file_is_typed_or_saved_makes_no_difference(text, encoding):
    assert read(text, encoding) == read(MIRA)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("speed = 4", 'speed = "fast"', "ally “Mira”, field “speed”: expected a whole number"),
        ("speed = 4", "sped = 4", "ally “Mira”: there is no field “sped”"),
        ("speed = 4", "", "ally “Mira”: it needs the field “speed”"),
        ("3 = 9", "3 = 0", "ally “Mira”, field “health.3”"),
        ("blue yellow", "blue purple", "“Mira”, field “attack”: “dice”: There is no die"),
        ("cost = 2", "cost = 9", "field “attack.surges no. 2.cost”"),
        ('ally = "Mira"', 'ally = "Myra"', "skill “Volley”: “ally”: .* Did you mean Mira"),
        ('"strike"', '"smite"', "ability “Volley”, field “kind”"),
        ("[ally.Mira]", "[friend.Mira]", "not a kind of card"),
        ("[ally.Mira]", "[[ally]]", "Start each ally with"),
        ("speed = 4", "speed 4", "not valid TOML: .*line 4"),
        ("# A", "a." * 600, "Line 1 is too long"),
        ("# A", "".join(f"[ability.a{n}]\n" for n in range(99)) + "#", "at most 100 homebrew"),
        ("# A", "#" * 70_000, "at most 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_card_and_field(old, new, error):
    with pytest.raises(Refusal, match=error):
        read(MIRA.replace(old, new))
