"""An ability's `kind` is only a short way to write powers and modifiers."""

import pytest

from db.saves import upgrades
from rules.cards.library import built_in, compiled
from rules.cards.values import Condition
from rules.figures import conditions
from rules.moves.manual.corrections import FixAlly
from rules.moves.manual.damage import Damage
from rules.moves.manual.figures import AddMonsters
from rules.moves.play.actions import UseAbility
from rules.moves.play.use_power import UsePower
from rules.moves.table.homebrew import AddHomebrew
from tests.support.game import ALLY, Play

SOOTHE = UsePower(ALLY, "Soothing Spirit", targets="Ashrian")
WRITTEN_OUT = """
[ability."Soothing Spirit"]
kind = "powers"
[[ability."Soothing Spirit".powers]]
when = "action"
once = "turn"
effects = [
  { do = "nearby", who = { kinds = ["hero"], fallen = "too" }, to_heal = true },
  { do = "recover", who = "chosen", damage = 1, fatigue = 1 },
]
"""


def test_every_built_in_ability_compiles_to_something_that_the_engine_applies():
    cards = [compiled(ability) for ability in built_in().cards.ability.values()]
    assert [card.name for card in cards if not (card.powers or card.modifiers)] == []


def test_a_shorthand_compiles_to_the_power_that_a_card_file_could_write_out():
    play = Play(start=False)
    play.do(AddHomebrew(WRITTEN_OUT.encode()))
    written = play.game.cards.ability["Soothing Spirit"]
    assert written.kind == "powers"
    assert written.powers == compiled(built_in().cards.ability["Soothing Spirit"]).powers


def test_the_allys_ability_is_one_power_whichever_move_uses_it():
    play = Play()
    play.do(Damage("Ashrian", 2))
    play.do(SOOTHE)
    assert play["Ashrian"].damage == 1
    play.refused(UseAbility(ALLY, "soothing"), "only once")


def test_turning_the_allys_card_face_up_again_renews_its_ability():
    play = Play()
    play.do(Damage("Ashrian", 2))
    play.do(SOOTHE)
    play.do(FixAlly("face up"))
    play.do(SOOTHE)
    assert play["Ashrian"].damage == 0


def test_an_ability_that_an_old_save_had_used_this_turn_stays_used():
    play = Play()
    play.do(Damage("Ashrian", 2))
    play.do(SOOTHE)
    turns = [{"figure": play.ally.id, "used": ["Soothing Spirit"]}]
    upgraded = upgrades.from_format_2({"quest": {"used": {}, "turns": turns}})
    assert upgraded["quest"]["used"] == play.game.quest.used != {}


@pytest.mark.parametrize(
    "written",
    [
        'kind = "passive"\nimmune = ["stunned"]',
        'modifiers = [{ stat = "immune", name = "Stunned" }]',
    ],
)
def test_an_immunity_works_as_a_shorthand_and_as_a_modifier(written):
    play = Play()
    cards = f'[monster.Zombie.act1.master]\nabilities = ["Skull"]\n[ability.Skull]\n{written}'
    play.do(AddHomebrew(cards.encode()))
    play.do(AddMonsters("zombie"))
    assert [
        conditions.immune(play.game, play[name], Condition.STUNNED) for name in ("ZoM", "Zo1")
    ] == [
        True,
        False,
    ]


def test_using_a_strike_as_a_card_says_to_attack_with_it():
    Play("Serena", "Holy Hammer").refused(UsePower(ALLY, "Holy Hammer"), "is an attack")
