"""Each command that a refusal mentions has a button."""

import ast
import re
from pathlib import Path

from cogs.panel.offer_types import PANEL, Page
from cogs.ui import refusal_buttons
from rules.state.table import Table

ROOT = Path(__file__).parents[3]
NO_BUTTON = {
    "/card": "an example of a name to look up, which could be any of hundreds",
    "/homebrew": "it takes a file, which no button can upload",
}


def refusal_texts():
    """The strings of each `Refusal` and `forbid`, and of the local names that they use."""
    for path in (*ROOT.glob("rules/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                yield from texts_in(list(ast.walk(function)))


def texts_in(nodes):
    calls = [n for n in nodes if isinstance(n, ast.Call)]
    refusals = [call for call in calls if ast.unparse(call.func).endswith(("Refusal", "forbid"))]
    parts = [part for call in refusals for part in ast.walk(call)]
    used = {part.id for part in parts if isinstance(part, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in used:
            parts += ast.walk(node.value)
    return [p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str)]


def test_every_command_in_a_refusal_has_a_button():
    texts = list(refusal_texts())
    assert "/party remove" in texts
    rest = " ".join(refusal_buttons.MENTION.sub("", text) for text in texts)
    assert set(re.findall(r"(?<![\w/])/[a-z]+", rest)) == set(NO_BUTTON)


async def test_every_hint_names_a_real_command_and_page(server):
    commands = {f"/{command.qualified_name}" for command in server.bot.tree.walk_commands()}
    pages = {PANEL.name, *server.bot.get_cog("Clicks").pages}
    for command, hint in refusal_buttons.HINTS.items():
        assert command.removesuffix(" heroes") in commands
        assert not isinstance(hint.leads_to, Page) or hint.leads_to.name in pages


def test_a_hint_is_offered_only_if_it_can_be_followed():
    offers = refusal_buttons.offers(Table(), "Use /quest end, /map place or /party add.")
    assert [offer.label for offer in offers] == ["Add a hero…"]
