"""The rules name a next step as a `Hint`. Only cogs/ knows its command and its button."""

import re
from pathlib import Path

import pytest

from cogs.panel.offer_types import PANEL, Page
from cogs.ui import hints
from rules.hints import Hint
from rules.state.table import Table

ROOT = Path(__file__).parents[3]
COMMAND = re.compile(r"(?<![\w/.:<)\]}])/([a-z]+)(?: ([a-z-]+))?")


def sources(*packages):
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    return {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in paths}


async def test_the_rules_name_no_slash_command_page_or_row(server):
    commands = {command.name for command in server.bot.tree.get_commands()}
    interface = re.compile(r"\bPage\(|\brows? of buttons|\bbuttons in a row", re.IGNORECASE)
    found = [
        f"{path}: {line.strip()}"
        for path, text in sources("rules").items()
        for line in text.splitlines()
        if interface.search(line) or commands & {word for word, _ in COMMAND.findall(line)}
    ]
    assert found == []


def test_every_hint_is_given_somewhere_and_has_words():
    text = " ".join(
        text for path, text in sources("rules", "db", "cogs").items() if path != "cogs/ui/hints.py"
    )
    assert set(re.findall(r"\bHint\.([A-Z_]+)", text)) == set(Hint.__members__)
    assert set(hints.ADVICE) == set(Hint)


async def test_every_hint_names_a_real_command_and_page(server):
    tree = server.bot.tree
    commands = {c.qualified_name for c in tree.walk_commands() if not hasattr(c, "commands")}
    pages = {PANEL.name, *server.bot.get_cog("Clicks").pages}
    for hint, advice in hints.ADVICE.items():
        mentions = COMMAND.findall(advice.sentence)
        assert mentions, hint
        assert all({first, f"{first} {second}"} & commands for first, second in mentions), hint
        leads = (button.leads_to for button in advice.buttons)
        assert {page.name for page in leads if isinstance(page, Page)} <= pages


@pytest.mark.parametrize(
    ("hint", "labels"),
    [
        (Hint.END_QUEST, []),
        (Hint.PLACE_FIGURE, []),
        (Hint.ADD_HEROES, ["Show the panel", "Add a hero…"]),
    ],
)
def test_a_hint_has_a_button_only_if_it_can_be_followed(hint, labels):
    assert [offer.label for offer in hints.offers(Table(), hint)] == labels
