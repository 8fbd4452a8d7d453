"""An attack between its roll and its result."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.board.model import Space
from rules.cards.powers import Modifier, Surge, Weapon
from rules.cards.values import Condition, Conditions, Name
from rules.cards.vocabulary import Moment
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Face, Pool
from rules.state.limits import MAX_FIGURES, MAX_TARGETS, Bonus, Count, Id, Saved
from rules.state.steps import Scope, Step, Window
from rules.text import names


class Bonuses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What cards do to an attack's roll. Each field is the `Stat` of that name."""

    range: int = 0
    surges: int = 0
    hearts: int = 0
    toll: int = 0
    breath: int = 0
    blast: bool = False
    no_surges: bool = False
    dice: Pool = ()
    options: tuple[Surge, ...] = ()


class Against(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What cards do to an attack on one figure, for either side."""

    damage: int = 0
    pierce: int = 0
    least_damage: int = 0
    unblocked_damage: int = 0
    dice: Pool = ()
    no_defense: bool = False
    shields: int = 0
    blank_shields: int = 0
    unaffected: bool = False


NO_BONUSES, NOTHING_AGAINST = Bonuses(), Against()


class Granted(Saved):
    """A modifier that a power gave to one attack."""

    modifier: Modifier
    scope: Scope


class Target(Saved):
    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    figure: Id | None = None
    faces: Annotated[list[Face], Meta(max_length=MAX_DEFENSE_DICE + 1)] = []
    shields: Bonus = 0
    """Beyond those on `faces`."""
    surge: Count | None = None
    """Affected only while this surge of the attack is spent."""
    against: Against = NOTHING_AGAINST
    instead: Count | None = None
    """Counts in place of the shields rolled."""


class Attack(Step):
    """Declared and not yet finished."""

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
    stage: Literal["declared", "open", "resolved"] = "open"
    made_with: list[Name] = []
    """The weapon's card, its traits, and `melee` or `ranged`."""
    done: list[str] = []
    """The powers that have been used or passed over since the roll."""
    bonuses: Bonuses = NO_BONUSES

    def scope(self, subject: int, other: int | None) -> Scope:
        """For a moment of this attack."""
        targets = [target.figure for target in self.targets if target.figure]
        roles = {"subject": [subject], "other": [other] if other else []}
        roles |= {"attacker": [self.attacker], "target": targets[:1], "targets": targets}
        in_melee = self.weapon.type == "melee" and not self.weapon.reach
        return Scope(roles=roles, numbers={"in melee": int(in_melee)}, about=list(self.made_with))

    def after_the_roll(self) -> list[Window]:
        affected = [t.figure for t in self.targets if t.surge is None or t.surge in self.spent]
        windows = [Window(Moment.ATTACK_ROLLED, self.scope(self.attacker, self.targets[0].figure))]
        for figure in dict.fromkeys(filter(None, affected)):
            windows.append(Window(Moment.DEFENSE_ROLLED, self.scope(figure, self.attacker)))
        return windows


class Unentered(Saved):
    """An attack rolled with the table's own dice, until its damage is entered or play goes on."""

    attacker: Id
    targets: Annotated[list[Id], Meta(max_length=MAX_FIGURES)]
    """Those it may have struck, if the attack named none."""
    named: bool
    conditions: Conditions = ()
    """Those that its surges could inflict."""
