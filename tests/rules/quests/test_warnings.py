"""A rule that cannot work as written is warned of, and a sound quest is not."""

import pytest

from rules.quests.shipped_quests import shipped
from rules.quests.warnings import quest_warnings
from tests.rules.quests.blocks import test_compiler as examples
from tests.support.goal_quests import FOLDER, text_of
from tests.support.quests import EXAMPLE, read

NO_WAY = "The overlord’s side cannot win: no rule says how it wins."
ONE_SIDED = ("jailers-key", "locked-vault", "three-chimes")
FOUND, FLIP = '{ number = "found" }', '{ do = "flip", for = "Idol" },'
ALLY_FALLS = 'when = "falls"\nsubject = { kinds = ["ally"] }'
MASTER = 'subject = { kinds = ["master"] }'
SNUFF = '{ do = "clear", token = "Candle" }'
ROUND_12 = '{ fact = "round", at_least = 12 }'
WIN = 'effects = [{ do = "win" }]'


def warnings(name, *edits):
    text = text_of(name)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return quest_warnings(read(text))


def test_the_shipped_quests_and_the_example_have_no_warning():
    assert not any(map(quest_warnings, [*shipped().values(), read(EXAMPLE)]))


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.toml")))
def test_a_sound_quest_is_warned_only_of_a_side_that_has_no_rule_to_win_by(name):
    assert warnings(name) == ([NO_WAY] if name in ONE_SIDED else [])


SLIPS = {
    "“rests” comes only for a hero": ("lost-miller", 'when = "falls"', 'when = "rests"'),
    "fits no “subject”": ("lost-miller", 'when = "falls"', 'when = "round ends"'),
    "has no “other” figure": ("lost-miller", ALLY_FALLS, 'when = "acted"\nother = "owner"'),
    "fits no “after”": ("lost-miller", ALLY_FALLS, 'when = "acted"\nafter = ["Dig"]'),
    "the map has no search token": ("lost-miller", ALLY_FALLS, 'when = "searched"'),
    "the map has no door": ("lost-miller", ALLY_FALLS, 'when = "opens door"'),
    "never any ally": ("lost-miller", 'ally = "Serena"', ""),
    "never any villager": ("lost-miller", "figure Villager C1", ""),
    "never any lieutenant": ("warded-master", MASTER, 'subject = { kinds = ["lieutenant"] }'),
    "named “Zombies”": ("warded-master", MASTER, 'subject = { named = ["Zombies"] }'),
    "never any monster": ("harvest", 'groups = [{ card = "Goblin Archer", at = "I1-J3" }]', ""),
    "“casks” at 3, and no rule takes it above 2": ("two-casks", "at_least = 2", "at_least = 3"),
    "“Held” at 3, and no rule takes it above 0": (
        "high-ground",
        '"count", name = "Held"',
        '"count", name = "Held", amount = -1',
    ),
    "“Held” at 3, and no rule takes it above 1": (
        "high-ground",
        'when = "round ends"',
        'when = "round ends"\nonce = "encounter"',
    ),
    "“Stolen” at 4, and no rule takes it above 3": ("harvest", "at_least = 2", "at_least = 4"),
    "at least 12 and at most 3": ("warded-master", "at_least = 12", "at_least = 12, at_most = 3"),
    "at 0, and no rule takes it below 2": (
        "warded-master",
        *(SNUFF, '{ do = "tell", text = "Puff" }'),
        *(ROUND_12, '{ fact = "tokens left", name = "Candle", at_most = 0 }'),
    ),
    "never a token “red”": ("warded-master", 'token = "Candle"', 'token = "red"'),
    "never a token “Key”": ("jailers-key", MASTER, 'subject = { kinds = ["ally"] }'),
    "never a token “blue”": ("high-ground", 'name = "Hill"', 'name = "blue"'),
    "no token lies face down": ("warded-master", SNUFF, '{ do = "flip" }'),
    "has the face “red”": ("buried-idol", FOUND, '{ fact = "face", name = "red" }'),
    "shows no “Idol”": ("buried-idol", FLIP, '{ do = "flip", token = "Idol", for = "Idol" },'),
    "“Idol” lies face down": ("buried-idol", *[FLIP, '{ do = "take", token = "Idol" },'] * 2),
    "“found” needs a “flip”": ("buried-idol", FLIP, '{ do = "flip" },'),
    "“face” needs an effect": ("warded-master", ROUND_12, '{ fact = "face", name = "Candle" }'),
    "the token “it” needs": ("warded-master", 'token = "Candle"', 'token = "it"'),
    "the figure “it” is known only": ("lost-miller", 'fact = "at"', 'of = "it", fact = "at"'),
    "lets anyone “take” it": ("two-casks", 'do = "take"', 'do = "clear"'),
    "lets that figure “take” it": ("buried-idol", 'side = "monster"', 'side = "hero"'),
    "drops its tokens before “falls”": ("buried-idol", 'when = "turn ends"', 'when = "falls"'),
    'needs of = "it"': ("high-ground", 'of = "it", ', ""),
    "a check there needs an “of”": ("high-ground", ', of = { side = "hero" }', ""),
    "“summon” needs its own “area”": (
        "two-casks",
        WIN,
        'effects = [{ do = "summon", card = "Zombie" }, { do = "win" }]',
    ),
    "“whenever” is about no figure": ("locked-vault", '"enters space"', '"whenever"'),
    "it has no owner": ("warded-master", '"tokens left"', '"carrying"'),
    "The closest is “Snuff the candle”": (
        "warded-master",
        'when = "falls"',
        'when = "uses card"\nafter = ["snuff the Candle"]',
    ),
}


@pytest.mark.parametrize("said", SLIPS)
def test_a_planted_slip_is_named(said):
    assert said in "\n".join(warnings(*SLIPS[said]))


def test_a_slip_is_followed_to_the_side_that_it_keeps_from_winning():
    assert warnings("harvest", 'do = "take"', 'do = "clear"') == [
        "The heroes’ rule “Store” can never fire: “Sheaf” must be carried, "
        "and no rule that can fire lets that figure “take” it.",
        "The heroes’ side cannot win: none of its ways to win can happen.",
    ]


@pytest.mark.parametrize(
    "edits",
    [
        ("jailers-key", 'of = "it", ', ""),
        ("warded-master", MASTER, 'subject = { named = ["zombie 2"] }'),
        ("lost-miller", '"Serena"', '"both"', 'kinds = ["ally"]', 'named = ["Raythen"]'),
        ("lost-miller", "Goblin Archer", "the other ally", '["ally"]', '["lieutenant"]'),
        ("warded-master", 'card = "Zombie"', 'traits = ["cursed"]'),
        ("buried-idol", FLIP, '{ do = "flip" },', FOUND, '{ fact = "face", name = "Idol" }'),
        ("buried-idol", '"take", token = "it"', '"take", token = "face down"'),
        (
            "two-casks",
            WIN,
            f'effects = [{{ do = "lasting", powers = [{{ when = "acted", {WIN} }}] }}]',
        ),
    ],
)
def test_another_sound_way_to_write_a_rule_adds_no_warning(edits):
    assert warnings(*edits) == warnings(edits[0])


def test_a_warning_names_its_encounter_if_there_are_several():
    assert quest_warnings(read(EXAMPLE + "[[encounter]]\n")) == [
        "Encounter 2: No rule wins the encounter, so the players must say who has won."
    ]


def mill_warnings(*blocks):
    no_alarm = examples.FACE_DOWN.replace("Alarm", "Noise")
    rest = examples.ALLY + no_alarm + examples.REINFORCE + examples.CHANGES
    return quest_warnings(read(examples.MILL + rest + examples.NOTE + "".join(blocks)))


ALARM = examples.ACTION.replace("Spilled", "Alarm")


def test_the_examples_of_blocks_have_no_warning_once_something_raises_their_counter():
    assert mill_warnings(examples.WINS.replace("reaches = 3", "reaches = 2"), ALARM) == []


def test_blocks_that_use_up_tokens_cannot_count_more_than_there_are():
    assert mill_warnings(examples.WINS.replace("how_many = 2", "how_many = 3"), ALARM) == [
        f"The overlord’s winning rule ({rule}) can never fire: it needs the counter “{counter}” "
        "at 3, and no rule takes it above 2."
        for rule, counter in (
            ("the monsters bring 3 Sack tokens to Loft", "Sack (overlord)"),
            ("the counter “Alarm” reaches 3", "Alarm"),
        )
    ]
