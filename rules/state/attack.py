"""An attack between its roll and its result."""

from typing import Annotated

from msgspec import Meta

from rules.board.model import Space
from rules.cards.schema import Condition, Conditions, Surge, Weapon
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Face
from rules.state.limits import MAX_FIGURES, MAX_TARGETS, Bonus, Count, Id, Saved
from rules.text import names


class Target(Saved):
    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    figure: Id | None = None
    faces: Annotated[list[Face], Meta(max_length=MAX_DEFENSE_DICE + 1)] = []
    shields: Bonus = 0
    """Beyond those on `faces`."""
    surge: Count | None = None
    """Affected only while this surge of the attack is spent."""


class Attack(Saved):
    """Rolled and not yet resolved."""

    attacker: Id
    weapon: Weapon
    surges: Annotated[list[Surge], Meta(max_length=8)]
    targets: Annotated[list[Target], Meta(min_length=1, max_length=MAX_TARGETS)]
    faces: Annotated[list[Face], Meta(max_length=MAX_ATTACK_DICE)] = []
    hearts: Bonus = 0
    extra_surges: Bonus = 0
    range: Bonus = 0
    missed: bool = False
    distance: Annotated[int, Meta(ge=0, le=9999)] | None = None
    """None when only the players know it."""
    aim: Space | None = None
    condition: Condition | None = None
    spent: list[Count] = []
    ignores_x: bool = False


class Unentered(Saved):
    """An attack rolled with the table's own dice, until its damage is entered or play goes on."""

    attacker: Id
    targets: Annotated[list[Id], Meta(max_length=MAX_FIGURES)]
    """Those it may have struck, if the attack named none."""
    named: bool
    conditions: Conditions = ()
    """Those that its surges could inflict."""
