"""Every shipped card has a scenario, and one that can touch a hero has one with the ally."""

import ast
from pathlib import Path

import msgspec
import pytest

from rules.cards.library import built_in

SCENARIOS = Path(__file__).parents[1]


def played():
    """By each card that a test is marked with, whether any of them is marked for the ally."""
    found = {}
    for path in SCENARIOS.rglob("test_*.py"):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source if "mark.card" in source else "")):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.card":
                on_the_ally = any(keyword.arg == "ally" for keyword in node.keywords)
                for name in (arg.value for arg in node.args if isinstance(arg, ast.Constant)):
                    found[name] = found.get(name, False) or on_the_ally
    return found


PLAYED = played()


@pytest.mark.parametrize("kind", list(built_in().cards.by_kind()))
def test_every_shipped_card_has_a_scenario(kind):
    unplayed = set(built_in().cards.by_kind()[kind]) - set(PLAYED)
    assert not unplayed, 'Play each in a test marked @pytest.mark.card("Its Name").'


@pytest.mark.parametrize("kind", list(built_in().cards.by_kind()))
def test_every_card_that_can_touch_a_hero_is_tried_on_the_ally(kind):
    cards = built_in().cards.by_kind()[kind].values()
    touching = {c.name for c in cards if b'"side":"hero"' in msgspec.json.encode(c)}
    untried = {name for name in touching if not PLAYED.get(name)}
    assert not untried, 'Try each on the ally, marked @pytest.mark.card("Its Name", ally=True).'
