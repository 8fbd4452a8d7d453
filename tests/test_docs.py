"""The manual's examples work, and it defines what the code cites."""

import re
from pathlib import Path

from rules.moves.homebrew import AddHomebrew
from rules.moves.maps import LoadMap
from tests.support import reference
from tests.support.game import Play, draw

ROOT = Path(__file__).parents[1]


def example(language):
    page = (ROOT / "docs" / "file-formats.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)[0]


def test_the_example_cards_and_map_load():
    play = Play()
    play.do(AddHomebrew(example("toml").encode()))
    play.do(LoadMap(draw(example("text"))))
    assert [play.health(monster.id) for monster in play.game.monsters] == [4, 4, 6]


def test_the_command_reference_is_as_make_docs_writes_it():
    page = reference.PAGE.read_text("utf-8")
    assert "| `/ally attack` ⚑ | [target] " in page
    assert page == reference.current_page()


def test_every_rule_id_in_the_code_is_defined():
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    defined = set(re.findall(r"^\| ([A-Z]+-\d+) ", page, re.MULTILINE))
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("rules/**/*.py"))
    cited = set(re.findall(r"\b(?!UTF)[A-Z]{2,}-\d+\b", source))
    assert cited
    assert cited <= defined


def test_every_relative_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
