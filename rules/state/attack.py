"""An attack, from when it is announced until its last effect."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import dice
from rules.board.model import Space
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Modifier, Surge, Weapon
from rules.cards.values import Condition, Conditions, Name, OptionalName, Text
from rules.cards.vocabulary import Moment, SideName
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Face, Pool
from rules.state.limits import MAX_FIGURES, MAX_TARGETS, Bonus, Count, Id, Saved
from rules.state.steps import Scope, Step, Window
from rules.text import names

MAX_SURGES = 12
Stage = Literal[
    "coming", "aiming", "declared", "rolling", "open", "resolved", "struck", "ending", "ended"
]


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


class TargetBonuses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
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


NO_BONUSES, NOTHING_AGAINST = Bonuses(), TargetBonuses()


class GrantedModifier(Saved):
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
    against: TargetBonuses = NOTHING_AGAINST
    instead: Count | None = None
    """Counts in place of the shields rolled."""
    defense: Text = ""
    """Dice that the players named, in place of its own."""
    typed: Count | None = None
    """The shields that the table rolled for it."""
    dealt: Count | None = None
    """Once the attack has hit it."""
    inflicted: list[Condition] = []


class AttackGrant(Saved):
    """The effect that called for an attack, with its power's roles."""

    effect: verbs.AttackVerb
    scope: Scope


class Attack(Step, tag="Attack"):
    """Announced and not yet finished. rules/attack/procedure.py takes it through its stages."""

    attacker: Id
    weapon: Weapon
    surges: Annotated[list[Surge], Meta(max_length=MAX_SURGES)]
    targets: Annotated[list[Target], Meta(max_length=MAX_TARGETS)]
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
    stage: Stage = "open"
    made_with: list[Name] = []
    """The weapon's card, its traits, `melee` or `ranged`, and the card that called for it."""
    done: list[str] = []
    """The powers that have been used or passed over since the roll."""
    passed: list[str] = []
    """Those of `done` that get another chance if an Overlord card changes the attack."""
    bonuses: Bonuses = NO_BONUSES
    granted: list[GrantedModifier] = []
    item: OptionalName = ""
    order: AttackGrant | None = None
    named: Annotated[int, Meta(ge=1, le=MAX_TARGETS)] = 1
    """How many of `targets` were declared. The rest are only affected."""
    typed: bool = False
    """The table rolled the attack dice, and has given what they show."""
    by: SideName | None = None
    """The side that makes its choices, if not the attacker's."""
    spends_all: bool = False
    last_blow: bool = False
    """A card lets an attacker who is already defeated make it."""
    blasted: bool = False
    redirected: bool = False
    vouched: dict[str, bool] = {}
    """The players' word on positions, so that each is asked for once."""
    noted: list[str] = []
    """The bonuses that the table has been told of."""
    options_from: list[str] = []
    """The cards whose surge abilities have joined `surges`."""
    offered: bool = False
    """Cards have had their chance to answer the dice as they now lie."""
    landed: Count = 0
    """How many of `targets` are done with."""

    def __post_init__(self) -> None:
        if not self.targets and self.stage not in ("coming", "aiming"):
            raise ValueError("a declared attack needs a target")

    @property
    def in_melee(self) -> bool:
        """Whether making it is the players' word that its first target is adjacent."""
        effect = self.order.effect if self.order else verbs.AttackVerb()
        afar = effect.origin or effect.unranged or effect.targets or self.redirected
        return self.weapon.type == "melee" and not (self.weapon.reach or afar)

    @property
    def shows_a_miss(self) -> bool:
        return self.missed or (dice.total(self.faces).miss and not self.ignores_x)

    @property
    def is_rolled(self) -> bool:
        return self.stage not in ("coming", "aiming", "declared", "rolling")

    def scope(self, subject: int, other: int | None) -> Scope:
        """For a moment of this attack."""
        targets = [target.figure for target in self.targets[: self.named] if target.figure]
        targets = list(dict.fromkeys(targets))
        roles = {"subject": [subject], "other": [other] if other else []}
        roles |= {"attacker": [self.attacker], "target": targets[:1], "targets": targets}
        struck = (target.figure for target in self.affected(self.spent) if target.figure)
        roles["affected"] = list(dict.fromkeys(struck))
        numbers = {"in melee": int(self.in_melee), "missed": int(self.shows_a_miss)}
        return Scope(roles=roles, numbers=numbers, about=list(self.made_with))

    def affected(self, spent: Sequence[int]) -> list[Target]:
        return [target for target in self.targets if target.surge is None or target.surge in spent]

    def after_the_roll(self) -> list[Window]:
        """Nobody spends a card on defending against an X."""
        windows = [Window(Moment.ATTACK_ROLLED, self.scope(self.attacker, self.targets[0].figure))]
        if self.shows_a_miss:
            return windows
        for figure in dict.fromkeys(t.figure for t in self.affected(self.spent) if t.figure):
            windows.append(Window(Moment.DEFENSE_ROLLED, self.scope(figure, self.attacker)))
        return windows


class AwaitingDamage(Saved):
    """An attack rolled with the table's own dice, until its damage is entered or play goes on."""

    attacker: Id
    targets: Annotated[list[Id], Meta(max_length=MAX_FIGURES)]
    """Those it may have struck, if the attack named none."""
    named: bool
    conditions: Conditions = ()
    """Those that its surges could inflict."""
