"""What a figure's own cards do to its sheet."""

import pytest

from rules.cards.schema.power_types import Modifier
from rules.cards.schema.sheet import CardInPlay, Sheet, with_cards
from rules.cards.vocabulary import Stat


@pytest.mark.parametrize(
    ("amount", "defense"),
    [
        (-3, "black"),
        (-2, "black"),
        (-1, "black gray"),
        (1, "black gray gray gray"),
        (2, "black gray gray gray gray"),
        (99, "black" + " gray" * 9),
    ],
)
def test_a_modifier_adds_or_removes_its_defense_dice_as_often_as_its_amount(amount, defense):
    modifier = Modifier(stat=Stat.DEFENSE_DICE, dice="gray", amount=amount)
    card = CardInPlay("Charm", "item", modifiers=(modifier,))
    assert with_cards(Sheet(defense="black gray gray"), [card]).defense == defense
