"""The manual's examples work, what it names exists, and it defines what the code cites."""

import re
import shlex
from pathlib import Path

import pytest

import bot
from cogs.ui.screens.help import TOPICS
from db import filecheck
from db.saves.file_kinds import FileKind, kind_of
from rules.cards.library import built_in
from rules.cards.read import card_reader
from rules.cards.schema.card_types import Cards
from rules.moves.manual.maps import LoadMap
from rules.moves.table.homebrew import AddHomebrew
from tests.support import manual, reference
from tests.support.game import Play, draw
from tests.support.manual import PAGES, ROOT

MENTIONS = [
    (page, span) for page, text in (PAGES | TOPICS).items() for span in manual.code(text) if span
]


def whole_files(examples):
    """Add each example of a block to the file before it. tests/rules/quests plays the powers."""
    files = []
    for example in examples:
        if example.startswith("[[encounter.blocks]]"):
            files[-1] += f"\n{example}"
        elif not example.startswith("[[encounter."):
            files.append(example)
    return files


EXAMPLES = {
    f"{Path(page).stem}-{number}.{ending}": example
    for page, text in PAGES.items()
    for language, ending in (("toml", "toml"), ("map", "txt"))
    for number, example in enumerate(whole_files(manual.blocks(text, language)), 1)
}
COMMANDS = {
    command.qualified_name: [option.display_name for option in command.parameters]
    for command in reference.commands()
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_map_card_and_quest_reads_without_a_warning(name, tmp_path):
    (tmp_path / name).write_text(EXAMPLES[name], "utf-8")
    assert "Warning" not in filecheck.summarize(tmp_path / name)
    if kind_of(EXAMPLES[name]) is FileKind.CARDS:
        _, warnings = card_reader.read_upload(EXAMPLES[name].encode(), built_in().cards, Cards())
        assert not warnings


def test_the_example_cards_and_map_work_together():
    play = Play()
    play.do(AddHomebrew(EXAMPLES["file-formats-1.toml"].encode()))
    play.do(LoadMap(draw(EXAMPLES["file-formats-1.txt"])))
    assert [play.health(monster.id) for monster in play.game.monsters] == [4, 4, 6]


@pytest.mark.parametrize(
    ("group", "round_reached"),
    [("Against the bot", 2), ("Live", 2), ("By post", 2), ("A one-off quest", 1)],
)
async def test_a_first_game_plays_by_the_labels_that_it_names(server, group, round_reached):
    await manual.Reader(server).follow(manual.section(PAGES["docs/playing.md"], group))
    game = await server.room.game()
    assert game.quest.round == round_reached
    assert game.ally
    assert not game.quest.steps
    assert bool(server.dice.rolled) == (group in ("A one-off quest", "Against the bot"))


def is_typed_rightly(mention):
    """A command with options that it has, or just the first word of several."""
    typed = mention.removeprefix("/")
    for name, options in COMMANDS.items():
        if f"{typed} ".startswith(f"{name} "):
            return set(re.findall(r"([\w-]+):", typed)) <= set(options)
    return any(name.startswith(f"{typed} ") for name in COMMANDS)


def test_every_slash_command_and_option_exists():
    typed = [(page, span) for page, span in MENTIONS if re.match(r"/[\w-]+( |$)", span)]
    assert typed
    assert [(page, span) for page, span in typed if not is_typed_rightly(span)] == []


def test_every_make_target_exists():
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    named = {span.split()[1] for _, span in MENTIONS if span.startswith("make ")}
    assert named
    assert named <= set(targets)


def test_every_allybot_command_line_is_accepted():
    program = r'(?:^|run |bin/)allybot( .*)?$|^make (demo) ARGS="(.*)"'
    found = [match for _, span in MENTIONS if (match := re.search(program, span))]
    assert found
    for match in found:
        line = " ".join(match.groups("")).replace("NAME", "Serena").replace(" N]", " 1")
        bot.parser().parse_args(shlex.split(re.sub(r"[\[\]]|\$\(.*?\)", "", line)))


def test_the_command_reference_is_as_make_docs_writes_it():
    page = PAGES["docs/commands.md"]
    assert "| `/ally attack` ⚑ | [target] " in page
    assert page == reference.current_page()


def test_every_rule_id_in_the_code_is_defined():
    defined = set(re.findall(r"^\| ([A-Z]+-\d+) ", PAGES["docs/rules.md"], re.MULTILINE))
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("rules/**/*.py"))
    cited = set(re.findall(r"\b(?!UTF)[A-Z]{2,}-\d+\b", source))
    assert cited
    assert cited <= defined


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_picture_and_anchor_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', manual.prose(PAGES[page])):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in manual.anchors(target.read_text("utf-8")), link
