import pytest

from cogs.ui.screens import cards_and_odds
from rules.cards.library import built_in
from rules.cards.schema.card_types import Ally, Hero, Item, Lieutenant, Monster
from rules.cards.text import card_text
from rules.cards.values import Kind
from rules.errors import Refusal
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddMonsters
from rules.odds import arguments
from rules.odds.by_space import OddsBySpace
from rules.odds.forecast import forecast
from rules.state import Game
from tests.support.game import OLGA, Play

CARDS = built_in().cards


def with_monsters(*groups, **more):
    play = Play(**more)
    for group in groups:
        play.do(AddMonsters(group), OLGA)
    return play


@pytest.mark.parametrize("group", [*CARDS.monster, *CARDS.lieutenant])
def test_every_figure_is_found_by_every_name_printed_for_it(group):
    game = with_monsters(group, ally="Raythen" if group == "Serena" else "Serena", heroes=4).game
    for figure in game.figures:
        for printed in (figure.name, figure.label, game.show(figure), figure.name.upper()):
            assert arguments.named(game, printed, "attack").figure is figure
            assert forecast(game, "blue", printed).title == f"blue against {game.show(figure)}"


@pytest.mark.parametrize("groups", [None, ("Zombie", "Goblin Archer", "Queen Ariad")])
def test_every_card_with_dice_gives_odds_and_the_rest_say_why_not(groups):
    game = with_monsters(*groups, heroes=4).game if groups else Game()
    for title, card in card_text.index(built_in()).items():
        fights = isinstance(card, Ally | Hero | Lieutenant | Monster)
        if fights or (isinstance(card, Item) and card.attack):
            assert forecast(game, title, "gray").title.startswith(card.name)
        if fights or (isinstance(card, Item) and card.defense):
            assert forecast(game, "blue", title).title.startswith(f"blue against {card.name}")
    with pytest.raises(Refusal, match="Sharp Eyes has no attack dice"):
        forecast(game, "Sharp Eyes", "gray")


def test_every_suggestion_is_understood():
    game = with_monsters("Zombie").game
    for name in arguments.suggestions(game, "attack"):
        assert forecast(game, name, "none").odds.hit > 0
    for name in arguments.suggestions(game, "defense"):
        assert forecast(game, "blue", name).odds.hit > 0


def test_the_name_of_a_group_means_an_unhurt_minion():
    play = with_monsters("Zombie", heroes=4)
    play.do(Damage("Zo1", 1))
    for typed in ("Zombie", "zomb", "zombie minion"):
        side = arguments.named(play.game, typed, "defense")
        assert (side.name, side.kind, side.figure) == ("Zombie", Kind.MINION, None)


def test_a_hero_without_a_weapon_is_said_to_be_bare_handed():
    unarmed = forecast(Game(), "Leoric", "gray")
    assert unarmed.title == "Leoric of the Book with Bare Hands against gray"
    assert "do not know Leoric of the Book’s weapon" in unarmed.warning
    armed = forecast(Game(), "Leoric", "gray", using="Crossbow")
    assert (armed.odds, armed.warning) == (forecast(Game(), "Crossbow", "gray").odds, "")


def test_a_skill_can_be_tried_before_it_is_earned():
    earned = forecast(Play("Raythen", "Backstrike").game, "ally", "gray", using="Backstrike").odds
    assert earned != forecast(Game(), "Raythen", "gray").odds
    for game in (Game(), Play("Serena").game, Play("Raythen").game):
        assert forecast(game, "Raythen", "gray", using="Backstrike").odds == earned
        assert forecast(game, "Backstrike", "gray").odds == earned


def test_range_is_not_assumed_through_a_closed_door():
    play = Play("Raythen", map=". . . .\ndoor B1-C1\nfigure Zombie master D1")
    play.place(Raythen="A1")
    with pytest.raises(Refusal, match="closed door"):
        forecast(play.game, "ally", "ZoM")
    assert "At a distance of 3." in forecast(play.game, "ally", "ZoM", 3).notes
    bow = CARDS.ally["Raythen"].attack
    assert OddsBySpace(play.game, play.ally).to_wound(bow, play["ZoM"], play.ally.spaces) == 0


def test_an_attack_that_cannot_be_made_now_says_so():
    play = Play("Raythen", map=". . . .\nfigure Zombie master D1")
    play.place(Raythen="A1", Ashrian="B1")
    assert "cannot see" in cards_and_odds.odds(forecast(play.game, "ally", "ZoM")).embed.description
    assert "not adjacent" in forecast(play.game, "ZoM", "ally").warning


@pytest.mark.parametrize(("attack", "defense"), [("blue", "10 black"), ("20 red", "none")])
def test_the_table_fits_a_phone(attack, defense):
    table = cards_and_odds.odds(forecast(Game(), attack, defense)).embed.description.split("```")[1]
    assert 0 < max(map(len, table.splitlines())) <= 28


def test_the_odds_name_the_abilities_that_they_leave_out():
    assert "Not counted: Jain Fairwood’s card." in forecast(Game(), "blue red", "Jain").notes
    assert "Not counted" not in " ".join(forecast(Game(), "blue red", "Zombie").notes)
