from pathlib import Path

import pytest

from rules.board.model import BarrierKind, Terrain
from rules.cards import glossary
from rules.cards.values import Attribute, Condition
from rules.errors import Refusal
from rules.lookup import card_lookup
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddFigure, AddMonsters
from rules.state import Game
from tests.support.game import OLGA, Play


@pytest.fixture
def play():
    play = Play(heroes=4)
    for group in ("Zombie", "Goblin Archer", "Splig", "Raythen"):
        play.do(AddMonsters(group), OLGA)
    play.do(AddFigure("Villager"), OLGA)
    return play


def shown(game, typed):
    sections = card_lookup.sections(game, card_lookup.find(game, typed)[0])
    return "\n".join(line for heading, lines in sections for line in (heading, *lines))


def test_every_entry_is_found_by_its_title_and_says_something(play):
    for entry in card_lookup.entries(play.game):
        assert card_lookup.find(play.game, entry.title)[0] == entry
        assert any(any(lines) for _, lines in card_lookup.sections(play.game, entry))


def test_every_figure_is_found_by_every_name_printed_for_it(play):
    game = play.game
    for figure in game.figures:
        for printed in (figure.name, figure.label, game.show(figure)):
            assert card_lookup.find(game, printed)[0].subject is figure


def test_every_condition_attribute_and_kind_of_terrain_is_explained():
    ground = [t.name for t in Terrain if t not in (Terrain.FLOOR, Terrain.ENTRANCE)]
    for word in (*Condition, *Attribute, *BarrierKind, *ground):
        assert any(
            isinstance(e.subject, glossary.GlossaryEntry) for e in card_lookup.find(Game(), word)
        ), word


def test_the_glossary_cites_only_rules_that_the_manual_defines():
    manual = (Path(__file__).parents[3] / "docs/rules.md").read_text("utf-8")
    cited = {rule for term in glossary.terms().values() for rule in term.rules}
    assert {rule for rule in cited if f"| {rule} |" in manual} == cited != set()


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Poisoned", "Poisoned"),
        ("stun", "Stunned"),
        ("pierce 2", "Pierce"),
        ("surges", "Surge"),
        ("overgr", "Overgrowth"),
        ("fire breath", "Fire Breath"),
        ("Zombie", "Zombie"),
        ("zomb", "Zombie"),
        ("Ettin master", "Ettin"),
        ("ettin mas", "Ettin"),
        ("Splig (card)", "Splig (card)"),
    ],
)
def test_a_word_is_found_as_players_type_it(play, typed, title):
    assert card_lookup.find(play.game, typed)[0].title == title


def test_a_figure_is_shown_as_it_is_now(play):
    play.do(Damage("Zo1", 1))
    play.give("Zo1", "stunned")
    assert "2 of 3 Health left" in shown(play.game, "zo1")
    assert "Stunned: " in shown(play.game, "zo1")
    assert "Stunned" not in shown(play.game, "zo2")


def test_a_misspelt_word_gets_a_suggestion():
    with pytest.raises(Refusal, match="Did you mean Pierce"):
        card_lookup.find(Game(), "peirce")
