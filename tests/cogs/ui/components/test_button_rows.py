"""No control or choice is dropped, however many there are."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.panel.offer_types import MORE, PANEL, Group, Offer, Page
from cogs.ui.components import ids
from cogs.ui.components.button_rows import Layout
from rules.engine.referee import Command
from rules.errors import Choice, Question
from rules.moves.manual.damage import Damage
from tests.support.controls import clicks


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 60), st.booleans()), max_size=9), st.integers(0, 30))
def test_every_offer_is_on_some_page(sizes, in_more):
    numbers = iter(range(1000))

    def offers(count):
        return [Offer("x", Damage(next(numbers))) for _ in range(count)]

    groups = [Group(offers(n), f"Menu {i}" if menu else "") for i, (n, menu) in enumerate(sizes)]
    groups.append(Group(offers(in_more), MORE))
    seen, pages = set(), [PANEL]
    for home in pages:
        found = clicks(Layout.of(1, groups, home=home))
        seen |= {command.move for command in found.get("x", ())}
        turns = found.get("More choices…", ())
        pages += [page for page in turns if page not in pages and page.turned_to < 26]
    assert seen == {offer.move for group in groups for offer in group.offers}
    assert all(isinstance(page, Page) for page in pages)


@pytest.mark.parametrize("count", [11, 25, 26, 100, 101, 250])
def test_every_choice_of_a_long_question_is_on_some_page(count):
    question = Question("q", "Which?", [Choice("x", n) for n in range(count)])
    command, seen = Command(Damage()), set()
    for _ in range(3):
        found = clicks(Layout.asking(1, command, question, ids.Screen.PLAY))
        seen |= {answered.answers["q"] for answered in found["x"]}
        command = next((c[0] for label, c in found.items() if label.startswith("More")), command)
    assert seen == set(range(count))


@pytest.mark.parametrize(
    ("columns", "titles"),
    [("ABC", ["A1 … C5", "C6 … C10"]), ("CAB", ["Choose one", "Or one of these"])],
)
def test_a_menu_is_titled_with_a_range_only_if_its_choices_are_in_order(columns, titles):
    spaces = [f"{column}{row}" for column in columns for row in range(1, 11)]
    question = Question("q", "Where?", [Choice(space, space) for space in spaces])
    *menus, _ = Layout.asking(1, Command(Damage()), question, ids.Screen.PLAY).rows
    assert [menu["placeholder"] for [menu] in menus] == titles


def test_menus_of_rising_numbers_are_titled_with_their_ranges():
    question = Question("q", "How many?", [Choice(str(n), n) for n in range(1, 31)])
    *menus, _ = Layout.asking(1, Command(Damage()), question, ids.Screen.PLAY).rows
    assert [menu["placeholder"] for [menu] in menus] == ["1 … 25", "26 … 30"]


def test_choices_from_several_pages_add_up():
    question = Question("q", "Who?", [Choice(str(n), n) for n in range(60)], most=60)
    command = Command(Damage())
    for label in ("3", "None of these", "55"):
        assert "q" not in command.answers
        [command] = clicks(Layout.asking(1, command, question, ids.Screen.PLAY))[label]
    assert command.answers["q"] == [3, 55]


def test_choosing_nothing_is_worded_for_things_as_well_as_people():
    question = Question("q", "Which traits?", [Choice("Cave", 0), Choice("Dark", 1)], most=2)
    [command] = clicks(Layout.asking(1, Command(Damage()), question, ids.Screen.PLAY))["None"]
    assert command.answers["q"] == []


async def test_discord_py_keeps_no_layout_in_memory_whichever_thread_made_it():
    assert Layout.of(1, []).is_finished()
    assert (await asyncio.to_thread(Layout.of, 1, [])).is_finished()
