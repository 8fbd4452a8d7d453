"""The state of an attack, from when it is announced until its last effect."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import dice
from rules.board.model import Space
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Modifier, Surge, Weapon
from rules.cards.values import Condition, Name, OptionalName, Text
from rules.cards.vocabulary import Moment, SideName
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Die, Face, Pool
from rules.state.limits import MAX_FIGURES, MAX_TARGETS, Bonus, Count, Id, Saved
from rules.state.steps import Scope, Step, Window
from rules.text import names

MAX_SURGES = 12
Stage = Literal[
    "coming", "aiming", "declared", "rolling", "open", "resolved", "struck", "ending", "ended"
]


class Bonuses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What cards add to an attack's roll. Each field totals the modifiers of one `Stat`."""

    range: int = 0
    surges: int = 0
    hearts: int = 0
    toll: int = 0
    """The surges that the attacker must give up, or else the attack misses."""
    breath: int = 0
    """The extra fatigue that a hero recovers with the usual surge."""
    blast: bool = False
    no_surges: bool = False
    dice: Pool = ()
    options: tuple[Surge, ...] = ()
    """The extra surge abilities that the attacker can choose from."""
    range_needed: int = 0
    sorcery: int = 0
    spare_range_only: bool = False
    """Whether `sorcery` turns only range into damage, and not damage into range."""

    @property
    def need_exact_range(self) -> bool:
        """Whether the range rolled and the distance must be known, and not taken as enough."""
        return bool(self.range_needed or self.sorcery)

    def attack_pool(self, own: Pool) -> Pool:
        """The dice that an attacker rolls, given its weapon's."""
        return (*own, *self.dice)[:MAX_ATTACK_DICE]


class TargetBonuses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the cards of both sides change in an attack against one target."""

    damage: int = 0
    pierce: int = 0
    least_damage: int = 0
    unblocked_damage: int = 0
    dice: Pool = ()
    no_defense: bool = False
    shields: int = 0
    blank_shields: int = 0
    unaffected: bool = False
    removed_dice: Pool = ()

    def defense_pool(self, own: Pool, across_elevation: bool) -> Pool:
        """The dice that a target rolls, given its own.

        The black die for an elevation line (MOVE-14) comes last, so no card or limit removes it.
        """
        if self.no_defense:
            return ()
        pool = [*own, *self.dice]
        for die in self.removed_dice:
            if die in pool:
                pool.remove(die)
        return (*pool[:MAX_DEFENSE_DICE], *([Die.BLACK] if across_elevation else []))


NO_BONUSES, NOTHING_AGAINST = Bonuses(), TargetBonuses()


class GrantedModifier(Saved):
    """A modifier that a power gave to one attack."""

    modifier: Modifier
    scope: Scope


class Target(Saved):
    """A figure that an attack targets or affects, with its defense roll and the result."""

    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    figure: Id | None = None
    faces: Annotated[list[Face], Meta(max_length=MAX_DEFENSE_DICE + 1)] = []
    shields: Bonus = 0
    """The shields that are added to those shown on `faces`."""
    surge: Count | None = None
    """The index of the surge ability that must be spent to affect this figure, if any."""
    against: TargetBonuses = NOTHING_AGAINST
    instead: Count | None = None
    """A number of shields that replaces the shields rolled."""
    defense: Text = ""
    """The defense dice that the players named, which replace the figure's own."""
    typed: Count | None = None
    """The shields that the players rolled with their own dice and typed in."""
    dealt: Count | None = None
    """The damage dealt to this figure, or None until the attack has hit it."""
    inflicted: list[Condition] = []
    aim: Space | None = None
    """The space in which the figure is attacked, if one has been chosen."""
    fatigued: bool = False
    """Whether it had the surges' fatigue ahead of the other targets, as in a format 2 save."""


class AttackGrant(Saved):
    """The card effect that granted an attack, and the scope of the power it belongs to."""

    effect: verbs.AttackVerb
    scope: Scope


class Attack(Step, tag="Attack"):
    """An attack that is announced but not finished.

    rules/attack/procedure.py takes it through its stages.
    """

    attacker: Id
    weapon: Weapon
    surges: Annotated[list[Surge], Meta(max_length=MAX_SURGES)]
    targets: Annotated[list[Target], Meta(max_length=MAX_FIGURES)]
    """The figures attacked. An attack on paper that names none lists all that it could hit."""
    faces: Annotated[list[Face], Meta(max_length=MAX_ATTACK_DICE)] = []
    hearts: Bonus = 0
    extra_surges: Bonus = 0
    range: Bonus = 0
    missed: bool = False
    distance: Annotated[int, Meta(ge=0, le=9999)] | None = None
    """The distance to the target in spaces, or None if only the players know it."""
    aim: Space | None = None
    """The first target's space, while the map measures the range to it."""
    condition: Condition | None = None
    spent: list[Count] = []
    """The indexes in `surges` of the surge abilities that the attacker has chosen."""
    ignores_x: bool = False
    stage: Stage = "open"
    made_with: list[Name] = []
    """The names by which cards can refer to this attack.

    They are the weapon's name, its traits, `melee` or `ranged`, and the name of the card that
    granted the attack.
    """
    done: list[str] = []
    """The powers that have been used or passed over since the roll."""
    passed: list[str] = []
    """The powers in `done` that are offered again if an Overlord card changes the attack."""
    bonuses: Bonuses = NO_BONUSES
    granted: list[GrantedModifier] = []
    item: OptionalName = ""
    order: AttackGrant | None = None
    """The card effect that granted this attack, or None for an ordinary attack."""
    named: Annotated[int, Meta(ge=0, le=MAX_TARGETS)] = 1
    """How many of `targets` are targeted. The rest are only affected."""
    typed: bool = False
    """Whether the players rolled the attack dice themselves and typed in the result."""
    on_paper: bool = False
    """Whether the players work the attack out, cards included, and tell only its damage."""
    by: SideName | None = None
    """The side that makes the attack's choices, if that is not the attacker's side."""
    spends_all: bool = False
    """Whether a card requires every surge that can be spent to be spent."""
    last_blow: bool = False
    """Whether a card lets the attacker make this attack although it is defeated."""
    blasted: bool = False
    """Whether Blast has already been applied to `targets`."""
    redirected: bool = False
    """Whether a card has switched the attack to another target."""
    vouched: dict[str, bool] = {}
    """The players' answers about where figures stand, kept so that each is asked once."""
    noted: list[str] = []
    """The bonuses that have already been announced to the players."""
    options_from: list[str] = []
    """The cards whose surge abilities have been added to `surges`."""
    offered: bool = False
    """Whether cards have already been offered in response to the current dice."""
    surges_applied: bool = False
    """Whether the spent surges have had the effects that come before the damage."""
    landed: Count = 0
    """How many of `targets` have been fully resolved."""

    def __post_init__(self) -> None:
        if not self.targets and self.stage not in ("coming", "aiming"):
            raise ValueError("a declared attack needs a target")

    @property
    def in_melee(self) -> bool:
        """Whether this kind of attack implies that its first target is adjacent."""
        effect = self.order.effect if self.order else verbs.AttackVerb()
        from_a_distance = effect.origin or effect.unranged or effect.targets or self.redirected
        return self.weapon.type == "melee" and not (self.weapon.reach or from_a_distance)

    @property
    def shows_a_miss(self) -> bool:
        return self.missed or (dice.total(self.faces).miss and not self.ignores_x)

    @property
    def is_rolled(self) -> bool:
        return self.stage not in ("coming", "aiming", "declared", "rolling")

    def scope(self, subject: int, other: int | None) -> Scope:
        """Build the roles and numbers that a power can refer to during this attack."""
        targets = [target.figure for target in self.targets[: self.named] if target.figure]
        targets = list(dict.fromkeys(targets))
        roles = {"subject": [subject], "other": [other] if other else []}
        roles |= {"attacker": [self.attacker], "target": targets[:1], "targets": targets}
        struck = (target.figure for target in self.affected(self.spent) if target.figure)
        roles["affected"] = list(dict.fromkeys(struck))
        numbers = {"in melee": int(self.in_melee), "missed": int(self.shows_a_miss)}
        return Scope(roles=roles, numbers=numbers, about=list(self.made_with))

    def affected(self, spent: Sequence[int]) -> list[Target]:
        """Return the targets that the attack affects if the surges in `spent` are spent."""
        return [target for target in self.targets if target.surge is None or target.surge in spent]

    def after_the_roll(self) -> list[Window]:
        """Return the windows in which cards can respond to the attack and defense rolls.

        A miss opens no defense window, since nobody would spend a card to defend against it.
        """
        windows = [Window(Moment.ATTACK_ROLLED, self.scope(self.attacker, self.targets[0].figure))]
        if self.shows_a_miss:
            return windows
        for figure in dict.fromkeys(t.figure for t in self.affected(self.spent) if t.figure):
            windows.append(Window(Moment.DEFENSE_ROLLED, self.scope(figure, self.attacker)))
        return windows
