"""docs/powers.md lists the whole vocabulary, and its examples play as it says."""

import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import structs

from rules.cards import vocabulary
from rules.cards.read import validate_powers
from rules.cards.schema import power_types
from rules.cards.text import card_text
from rules.cards.verbs import special_verbs
from rules.moves.table.homebrew import AddHomebrew
from tests.support.scene import Scene

PAGE = (Path(__file__).parents[3] / "docs" / "powers.md").read_text("utf-8")
FALCONER, BOG_HAG = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def section(heading):
    return re.split(r"\n#+ ", PAGE.split(f"# {heading}\n")[1])[0]


def quoted(text):
    return set(re.findall(r"`(.+?)`", text))


def first_column(heading):
    return quoted(" ".join(re.findall(r"^\|(.*?)\|", section(heading), re.MULTILINE)))


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("Moments", vocabulary.Moment),
        ("Stats", vocabulary.Stat),
        ("Facts", vocabulary.Fact),
        ("Powers", power_types.Power.__struct_encode_fields__),
        ("Modifiers", power_types.Modifier.__struct_encode_fields__),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_lists_exactly_what_there_is(heading, words):
    assert first_column(heading) == set(words)


def test_every_verb_is_listed_with_its_fields_and_the_optional_ones_in_brackets():
    tables = section("Verbs") + section("Special verbs")
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", tables, re.MULTILINE)
    assert {
        verb: {name: name in quoted(fields.partition("[")[0]) for name in quoted(fields)}
        for verb, fields in rows
    } == {
        verb.__struct_config__.tag: {f.encode_name: f.required for f in structs.fields(verb)}
        for verb in get_args(power_types.Effect)
        if verb is not power_types.Bind
    }


def test_the_special_verbs_have_their_own_table():
    special = {verb.__struct_config__.tag for verb in get_args(special_verbs.SpecialEffect)}
    assert first_column("Special verbs") == special


def test_every_role_and_number_is_listed():
    fields = vocabulary.Who.__struct_encode_fields__
    assert {*validate_powers.ROLES, *fields} <= quoted(section("Who is meant"))
    assert set(validate_powers.NUMBERS) <= quoted(section("Amounts and checks"))


def falconer():
    scene = Scene({"Jain": ""}, monsters={"Zombie": "C1"}, Jain="A1")
    scene.do(AddHomebrew(FALCONER.encode()))
    scene["Jain"].hero_class, scene["Jain"].skills = "Falconer", ["Call the Falcon", "Stoop"]
    return scene


def bog_hag():
    scene = Scene({"Jain": ""}, "Raythen", Jain="H1", Raythen="A1")
    scene.do(AddHomebrew(BOG_HAG.encode()))
    scene.add("Bog Hag master", "C1")
    return scene


def test_the_falcon_is_called_and_stoops():
    scene = falconer()
    scene.use("Jain", "Call the Falcon", "B1")
    scene.use("Jain", "Stoop")
    assert (scene["Jain"].fatigue, scene.health("Falcon"), scene["Zombie"].damage) == (1, 3, 2)
    assert not scene.can_use("Stoop")


def test_the_ally_takes_the_dirges_fatigue_as_damage():
    scene = bog_hag()
    scene.start("Bog Hag")
    scene.dice.load("gray 3")
    scene.use("Bog Hag", "Dirge")
    assert (scene.ally.damage, scene["Jain"].fatigue) == (1, 0)


def test_a_skill_with_no_text_is_put_in_words():
    library = falconer().game.library
    assert card_text.card(library, library.cards.class_skill["Stoop"]) == [
        (
            "Falconer skill, 1 XP",
            [
                "The familiar gets +1 health.",
                "In its own turn, exhaust: choose 1 monster adjacent to the familiar. Roll red. "
                "Whoever was chosen suffers as much damage as the hearts rolled.",
            ],
        )
    ]


def test_the_ally_fights_in_the_fog():
    scene = bog_hag()
    scene.attack("Raythen", "Bog Hag")
    scene.resolve()
    assert scene["Bog Hag"].damage == 3, "4 hearts, less 1"
