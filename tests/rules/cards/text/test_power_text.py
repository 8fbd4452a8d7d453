"""A card with no text is described in plain statements."""

import pytest
from msgspec import toml

from rules.cards.library import built_in
from rules.cards.schema.power_types import Modifier, Power
from rules.cards.text import power_text


def read(kind, fields):
    return toml.decode(f"it = {{ {fields} }}", type=dict[str, kind])["it"]


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ('number = "missed"', "the attack missed"),
        ('number = "missed", at_most = 0', "the attack did not miss"),
        ('fact = "condition", name = "cursed", at_least = 1', "its owner is cursed"),
        ('fact = "fatigue", of = { side = "hero" }', "a hero has fatigue"),
        ('fact = "fatigue", of = { side = "hero" }, at_most = 0', "no hero has fatigue"),
        ('of = { role = "other", side = "hero" }, at_most = 0', "the other figure is not a hero"),
        ('of = { kinds = ["ally"] }', "there is an ally"),
        ('of = { side = "hero" }, at_least = 2', "the number of heroes is at least 2"),
        ('fact = "round", at_least = 3, at_most = 3', "the round is 3"),
        ('fact = "damage", per = 2', "(the damage of its owner ÷ 2) is at least 1"),
    ],
)
def test_a_check_reads_as_a_statement(check, words):
    power = read(Power, f'when = "action", if = [{{ {check} }}], effects = []')
    assert power_text.power(power) == f"Action, if {words}."


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('do = "recover", damage = 2, fatigue = 1', "its owner recovers 2 damage and 1 fatigue"),
        ('do = "token", name = "hex", amount = -1', "its owner loses 1 token (hex)"),
        ('do = "gain", movement = -2', "its owner loses 2 movement points"),
        ('do = "afflict", conditions = ["cursed"]', "its owner becomes cursed"),
        ('do = "boost", stat = "shields"', "+1 shield"),
        ('do = "attack", optional = true', "its owner may attack"),
    ],
)
def test_an_effect_reads_as_a_sentence(effect, words):
    power = read(Power, f'when = "action", effects = [{{ {effect} }}]')
    assert power_text.power(power) == f"Action: {words}."


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ('stat = "no attacks"', "Its owner cannot attack."),
        (
            'stat = "barred trait", name = "rune", amount = -1',
            "Its owner ignores every ban on rune items.",
        ),
        ('stat = "fixed speed", amount = 5', "Its owner has a Speed of 5."),
        ('stat = "reach", amount = 3', "Its owner has Reach (amount: 3)."),
        ('stat = "defense dice", dice = "gray"', "Its owner gets +1 gray to the defense dice."),
    ],
)
def test_a_modifier_reads_as_a_sentence(fields, words):
    assert power_text.modifier(read(Modifier, fields)) == words


def test_an_effect_after_a_loop_is_told_outside_it():
    words = power_text.power(built_in().cards.overlord["Grease Trap"].powers[0])
    assert "if the space was empty and the figure stepped there:" in words
    assert words.endswith("1 fatigue)), then that figure (if it is a mage) becomes stunned.")
