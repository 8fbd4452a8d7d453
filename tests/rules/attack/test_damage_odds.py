import random
from fractions import Fraction

import pytest

from cogs.ui.screens.cards_and_odds import percent
from rules.attack import damage_odds
from rules.board.model import as_space
from rules.cards.library import built_in
from rules.cards.schema.power_types import Surge
from rules.dice import parse_pool
from rules.errors import Refusal
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddFigure
from rules.odds.by_space import OddsBySpace
from rules.odds.forecast import forecast
from rules.state.attack import Bonuses, TargetBonuses
from tests.support import oracle
from tests.support.game import OLGA, Play

CARDS = built_in().cards
WEAPONS = {
    card.name: card.attack for card in (*CARDS.item.values(), *CARDS.ally.values()) if card.attack
}


@pytest.mark.parametrize("name", WEAPONS)
def test_odds_agree_exactly_with_icepool(name):
    for defense, distance in (("none", 0), ("gray", 4), ("black brown", 7)):
        pool = parse_pool(defense, "defense")
        ours, theirs = (
            damage_odds.exact(WEAPONS[name], pool, distance),
            oracle.damage(WEAPONS[name], pool, distance),
        )
        assert ours.hit == theirs.probability(">=", 0)
        assert ours.dealt == {n: theirs.clip(0).probability(n) for n in theirs.clip(0).outcomes()}


@pytest.mark.parametrize("name", WEAPONS)
def test_odds_with_modifiers_agree_exactly_with_icepool(name):
    rng = random.Random(name)

    def maybe(*values, usual=0):
        return rng.choice(values) if rng.random() < 0.35 else usual

    for _ in range(3):
        cards = Bonuses(
            range=maybe(-1, 2),
            surges=maybe(-1, 1),
            hearts=maybe(-1, -2),
            toll=maybe(1, 2),
            no_surges=rng.random() < 0.1,
            dice=maybe(parse_pool("green"), usual=()),
            options=maybe((Surge(pierce=2),), (Surge(damage=1, range=1),), usual=()),
        )
        against = TargetBonuses(
            damage=maybe(-1, 2),
            pierce=maybe(1),
            least_damage=maybe(1),
            unblocked_damage=maybe(2),
            dice=maybe(parse_pool("brown"), usual=()),
            no_defense=rng.random() < 0.1,
            shields=maybe(-1, 1),
            blank_shields=maybe(1),
            unaffected=rng.random() < 0.05,
        )
        question = WEAPONS[name], parse_pool("black"), rng.randrange(7)
        ours = damage_odds.exact(*question, bonuses=cards, against=against)
        theirs = oracle.damage(*question, cards, against)
        assert ours.hit == theirs.probability(">=", 0)
        assert ours.dealt == {n: theirs.clip(0).probability(n) for n in theirs.clip(0).outcomes()}


def test_named_figures_bring_their_health_conditions_and_distance():
    play = Play("Raythen", "Backstrike", map=". . . . . .\nfigure Zombie master F1")
    play.place(Raythen="A1")
    play.do(Damage("ZoM", 2))
    play.give("ZoM", "doomed")
    expected = oracle.damage(WEAPONS["Raythen"], parse_pool("brown"), 5)
    assert forecast(play.game, "ally", "zom").defeat == expected.probability(">=", 3)
    assert forecast(play.game, "ally", "zom", using="back").odds.mean > expected.clip(0).mean()


def test_an_unknown_weapon_and_a_slip_in_a_pool_are_named():
    play = Play()
    play.do(AddFigure("Brigand"), OLGA)
    with pytest.raises(Refusal, match=r"Brigand.*’s weapon"):
        forecast(play.game, "brigand", "gray")
    with pytest.raises(Refusal, match="Did you mean yellow"):
        forecast(Play().game, "blue yelow", "gray")


def test_a_chance_is_never_rounded_to_nothing_or_to_certainty():
    chances = (0, Fraction(1, 10**6), Fraction(1, 3), 1 - Fraction(1, 10**6), 1)
    assert list(map(percent, chances)) == ["0.0%", "<0.1%", "33.3%", ">99.9%", "100.0%"]


def test_the_chance_to_wound_is_measured_from_where_the_attacker_would_stand():
    play = Play("Raythen", map=". . . . . .\nfigure Zombie master F1")
    play.place(Raythen="A1")
    game, bow = play.game, WEAPONS["Raythen"]
    for spaces, distance in (((as_space("A1"),), 5), ((as_space("C1"),), 3), ((), 0)):
        expected = oracle.damage(bow, parse_pool("brown"), distance).probability(">=", 1)
        assert OddsBySpace(game, game.ally).to_wound(bow, game.named("ZoM"), spaces) == expected
