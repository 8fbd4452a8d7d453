"""The order in which cards that answer the same moment resolve."""

import pytest

from rules.cards.vocabulary import Moment
from rules.moves.table.homebrew import AddHomebrew
from rules.powers import triggers
from rules.state.quest import Phase
from rules.state.steps import Scope, Window
from tests.support.scene import Scene

POWER = """
[[{card}.powers]]
name = "{name}"
when = "suffers"
subject = {{ side = "hero" }}
compulsory = {compulsory}
effects = [{{ do = "say", text = "Nothing happens." }}]
"""
HEROS_CARD, MONSTERS_CARD = "item.Charm", "ability.Spite"
CARDS = "\n".join(
    [
        '[item.Charm]\nslot = "other"',
        POWER.format(card=HEROS_CARD, name="Hero may", compulsory="false"),
        POWER.format(card=HEROS_CARD, name="Hero must", compulsory="true"),
        '[monster.Zombie.act1.minion]\nabilities = ["Spite"]',
        POWER.format(card=MONSTERS_CARD, name="Monster may", compulsory="false"),
        POWER.format(card=MONSTERS_CARD, name="Monster must", compulsory="true"),
    ]
)


@pytest.mark.parametrize(
    ("phase", "order"),
    [
        (Phase.HEROES, ["Hero must", "Monster must", "Hero may", "Monster may"]),
        (Phase.OVERLORD, ["Monster must", "Hero must", "Monster may", "Hero may"]),
    ],
)
def test_compulsory_powers_come_first_and_the_active_side_goes_before_the_other(phase, order):
    scene = Scene({"Grisban": ""}, Grisban="A1")
    scene.do(AddHomebrew(CARDS.encode()))
    scene.equip("Grisban", "Charm")
    scene.add("Zombie", "B1")
    scene.game.quest.phase = phase
    window = Window(Moment.SUFFERS, Scope(roles={"subject": [scene["Grisban"].id]}), 0)
    assert [match.source.power.name for match in triggers.usable(scene.table, window)] == order
