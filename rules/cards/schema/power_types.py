"""The types of powers, modifiers, weapons and the verbs that nest (docs/powers.md).

The other verbs are in rules/cards/verbs, and rules/powers/effects performs them all. Surges,
weapons and the verbs of an attack are here because a surge can have effects, and an effect can
grant a surge. A power's effects run in order, and share their roles (named lists of figures) and
numbers.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.values import (
    Attribute,
    Condition,
    Conditions,
    Dice,
    Mark,
    Name,
    Names,
    OptionalName,
    Small,
    Text,
    Value,
    check_dice,
)
from rules.cards.verbs.board_verbs import BoardEffect
from rules.cards.verbs.deck_verbs import DeckEffect
from rules.cards.verbs.figure_verbs import FigureEffect
from rules.cards.verbs.quest_verbs import QuestEffect
from rules.cards.verbs.special_verbs import SpecialEffect
from rules.cards.vocabulary import (
    Amount,
    Checks,
    Moment,
    Number,
    OptionalRole,
    Role,
    SideName,
    Stat,
    Term,
    Verb,
    Whom,
)
from rules.dice import Die, Pool, parse_pool

Period = Literal["attack", "turn", "round", "encounter", "quest"]
NewRole = Annotated[Name, Mark.NEW_ROLE]


class Surge(Value, frozen=True, kw_only=True):
    """An ability that an attacker can spend surges on."""

    cost: Annotated[int, Meta(ge=1, le=5)] = 1
    name: OptionalName = ""
    damage: Small = 0
    range: Small = 0
    pierce: Small = 0
    mend: Small = 0
    recover_fatigue: Small = 0
    inflict_fatigue: Small = 0
    condition: Condition | None = None
    condition_choice: Conditions = ()
    even_unhurt: bool = False
    """Whether the condition is given even if the attack deals no damage."""
    only_wounded: bool = False
    discard: Condition | None = None
    drain: bool = False
    """Whether the attacker recovers as much damage as it deals."""
    area: Literal["blast", "chosen"] | None = None
    text: Text = ""
    effects: "Effects" = ()
    """The effects that run after the damage, with the attacker as their owner."""
    at_once: bool = False
    """Whether the effects run as soon as the surge is spent, so that it cannot be taken back."""


class Weapon(Value, frozen=True, kw_only=True):
    type: Literal["melee", "ranged"]
    dice: Dice
    damage: Small = 0
    range: Small = 0
    pierce: Small = 0
    reach: bool = False
    blast: bool = False
    surges: Annotated[tuple[Surge, ...], Meta(max_length=6)] = ()

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "attack")

    @property
    def pool(self) -> Pool:
        return parse_pool(self.dice, "attack")


class Modifier(Term, frozen=True, kw_only=True):
    """A change to a stat that applies for as long as its card is in play."""

    stat: Stat
    amount: Amount = 1
    """How much the stat changes by.

    For the stat `option`, any amount but 1 is the granted surge's damage, worked out when it is
    granted. For defense dice, a negative amount removes the listed dice.
    """
    most: Number | None = None
    """The highest value that it can raise a figure's stat to."""
    dice: Dice = ""
    surge: Surge | None = None
    name: OptionalName = ""
    who: Whom = "owner"
    against: Whom | None = None
    """Who the other figure in the attack must be. The roles `attacker` and `target` work here."""
    weapon: Names = ()
    """The weapons that it is limited to: traits, `melee`, `ranged`, or `this` for its own card."""
    only_if: Checks = field(default=(), name="if")

    def __post_init__(self) -> None:
        if self.dice:
            check_dice("dice", self.dice, "any")
        conditional = self.who != "owner" or self.against or self.weapon or self.only_if
        if self.stat in (Stat.REACH, Stat.EXTRA_TARGETS) and (
            conditional or not isinstance(self.amount, int)
        ):
            raise ValueError(f"`{self.stat}` takes only a whole number as its `amount`")


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=8)]


class Pick(Verb, frozen=True, kw_only=True, tag="pick"):
    """Give figures a role."""

    who: Whom
    role: NewRole = field(default="chosen", name="as")


class Bind(Verb, frozen=True, kw_only=True, tag="bind"):
    """Give a role to figures by id. `each` expands into this, and cards do not use it."""

    role: Role
    figures: tuple[int, ...]


class Each(Verb, frozen=True, kw_only=True, tag="each"):
    """Run the effects once for each figure, which has the role `it` unless another is named."""

    who: Whom
    effects: "Effects"
    role: NewRole = field(default="it", name="as")


class If(Verb, frozen=True, kw_only=True, tag="if"):
    checks: Checks = field(name="if")
    then: "Effects" = ()
    otherwise: "Effects" = field(default=(), name="else")


class Repeat(Verb, frozen=True, kw_only=True, tag="repeat"):
    times: Amount
    effects: "Effects"


class Option(Term, frozen=True, kw_only=True):
    label: Name
    effects: "Effects" = ()
    only_if: Checks = field(default=(), name="if")


class Choose(Verb, frozen=True, kw_only=True, tag="choose"):
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=10)]
    by: SideName | None = None


class Remember(Verb, frozen=True, kw_only=True, tag="remember"):
    """Store an amount under a name. With `up_to`, the players choose one between the two."""

    number: Annotated[Name, Mark.NEW_NUMBER] = field(name="as")
    amount: Amount = 0
    up_to: Amount | None = None
    prompt: Text = ""
    by: SideName | None = None


class Roll(Verb, frozen=True, kw_only=True, tag="roll"):
    """Roll dice, and store the numbers `hearts`, `surges` and `shields`."""

    dice: Dice

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "any")


class RedoVerb(Verb, frozen=True, kw_only=True, tag="redo"):
    """Roll one die of another card's `roll` again."""


class Say(Verb, frozen=True, kw_only=True, tag="say"):
    """Tell the players something to apply by hand, because the bot cannot."""

    text: Text


class Test(Verb, frozen=True, kw_only=True, tag="test"):
    """Have each figure test an attribute, in the role `it`.

    This stores the number `shields`, and fills the roles `passed` and `failed`.
    """

    who: Whom = "owner"
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=4)]
    """The attributes that can be tested. If there are several, one is chosen."""
    by: SideName | None = None
    shields: Number = 0
    """The shields added to the roll, and to any reroll."""
    passed: "Effects" = ()
    failed: "Effects" = ()


class Lasting(Verb, frozen=True, kw_only=True, tag="lasting"):
    """Put modifiers and powers in play until a given moment, or the end of the encounter.

    They keep the roles of the power that made them.
    """

    modifiers: Modifiers = ()
    powers: "Powers" = ()
    until: Annotated[tuple[Moment, ...], Meta(max_length=4)] = ()
    """The moments that end it.

    One that is about a figure counts only if that figure is in the role `whose`.
    """
    whose: Role = "owner"


class AttackVerb(Verb, frozen=True, kw_only=True, tag="attack"):
    """Make an attack.

    This fills the roles `targets`, `hurt` and `slain`, and stores the numbers `dealt` and `missed`.
    """

    who: Whom = "owner"
    targets: Whom | None = None
    """The figures attacked, whether or not in reach. By default, one legal target is chosen."""
    among: Annotated[Whom | None, Mark.NO_PICK] = None
    """The figures that the target must be chosen from."""
    count: Small = 1
    """The most legal targets that can be chosen."""
    using: Annotated[Names, Mark.WORD] = ()
    """What the weapon must be: any one of these traits, `melee` or `ranged`."""
    weapon: Weapon | None = None
    """A weapon to use in place of the figure's own."""
    modifiers: Modifiers = ()
    extra_action: bool = False
    """Whether it is an attack action on top of the figure's own, which conditions can affect."""
    unranged: bool = False
    """Whether it needs no range, however far away its targets are."""
    untargeted: bool = False
    """Whether the figures in `targets` are only affected, so that the attack has no target."""
    origin: OptionalRole = field(default="", name="from")
    """The role whose space the attack is made from."""
    optional: bool = False
    by: SideName | None = None
    """The side that makes every choice in it, if not the attacker's."""


class BoostVerb(Verb, frozen=True, kw_only=True, tag="boost"):
    """Change the attack under way. For defense, `who` is the defender."""

    stat: Stat
    amount: Amount = 1
    dice: Dice = ""
    surge: Surge | None = None
    who: Whom = "subject"
    instead: bool = False
    """Whether the amount replaces the shields rolled."""
    dice_of: Whom | None = None
    """A figure whose defense dice are added.

    With the stat `attack dice` and `instead`, the attack rolls the dice of one of these figures.
    """

    def __post_init__(self) -> None:
        if self.dice:
            check_dice("dice", self.dice, "any")


class RerollVerb(Verb, frozen=True, kw_only=True, tag="reroll"):
    """Reroll up to `count` dice of the attack under way. For defense, `who` is the defender."""

    roll: Literal["attack", "defense", "either"] = "attack"
    who: Whom = "subject"
    colors: Annotated[tuple[Die, ...], Meta(max_length=7)] = ()
    count: Small = 1
    optional: bool = False
    keep_better: bool = False
    sets_result: bool = field(default=False, name="set")
    """Whether the players turn each die to a result of their choice, and do not roll it."""


class ReplaceDice(Verb, frozen=True, kw_only=True, tag="replace"):
    """Put other dice in the place of up to `count` attack dice.

    Before the roll it replaces dice of the weapon. After it, the new dice are rolled at once.
    """

    dice: Dice = ""
    """The new dice. With none, rolled dice are only taken away."""
    colors: Annotated[tuple[Die, ...], Meta(max_length=7)] = ()
    count: Small = 1

    def __post_init__(self) -> None:
        check_dice("dice", self.dice or None, "attack")


class Retarget(Verb, frozen=True, kw_only=True, tag="retarget"):
    """Make another figure the target in the subject's place. Range and sight stay as they were."""

    to: Whom


class Affect(Verb, frozen=True, kw_only=True, tag="affect"):
    """Extend the attack under way to more figures, or along a path from the target's space."""

    who: Whom | None = None
    path: Small = 0


FlowEffect = Pick | Bind | Each | If | Repeat | Choose | Remember | Roll | RedoVerb | Say
AttackEffect = AttackVerb | BoostVerb | RerollVerb | ReplaceDice | Retarget | Affect
Effect = (
    FlowEffect
    | FigureEffect
    | Test
    | Lasting
    | AttackEffect
    | BoardEffect
    | DeckEffect
    | QuestEffect
    | SpecialEffect
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Power(Term, frozen=True, kw_only=True):
    """One thing that a card does: its moment, its conditions, its cost and its effects."""

    name: OptionalName = ""
    """The label of its button, if that is not the card's name."""
    when: Moment
    subject: Whom | None = None
    """Whom the moment must be about. By default the owner, or for a card with none, anyone."""
    other: Whom | None = None
    after: Names = ()
    """The card, token or weapon that the moment is about: its name, trait or kind, or `this`."""
    only_if: Checks = field(default=(), name="if")
    compulsory: bool = False
    fatigue: Small = 0
    exhaust: bool = False
    once: Period | None = None
    repeatable: bool = False
    """Whether it can be used more than once at the same moment."""
    even_fallen: bool = False
    """Whether it works even while its owner is knocked out."""
    effects: Effects


Powers = Annotated[tuple[Power, ...], Meta(max_length=8)]
