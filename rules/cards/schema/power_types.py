"""Powers, and the verbs that can hold other verbs (docs/powers.md). The `*_verbs` modules beside
this one have the rest, and rules/powers/effects performs them all.

Surges, weapons and the verbs of an attack are here, because a surge can have effects and an effect
can grant a surge. A power's effects run in order and share their roles and numbers.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.values import (
    Attribute,
    Condition,
    Conditions,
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
from rules.cards.vocabulary import Amount, Checks, Moment, Number, SideName, Stat, Term, Verb, Whom
from rules.dice import Die, Pool, parse_pool

Period = Literal["attack", "turn", "round", "encounter", "quest"]


class Surge(Value, frozen=True, kw_only=True):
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
    only_wounded: bool = False
    discard: Condition | None = None
    drain: bool = False
    area: Literal["blast", "chosen"] | None = None
    text: Text = ""
    effects: "Effects" = ()
    """Run after the damage, with the attacker as owner."""
    at_once: bool = False
    """The effects run as the surge is spent, for good, with the attack still open."""


class Weapon(Value, frozen=True, kw_only=True):
    type: Literal["melee", "ranged"]
    dice: Text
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
    """Something that holds for as long as its card is in play."""

    stat: Stat
    amount: Amount = 1
    """For an option, anything but 1 is counted when it is granted, and is its damage.

    For a figure's own defense dice, -1 takes them away.
    """
    most: Number | None = None
    """It raises a figure's number no higher than this."""
    dice: Text = ""
    surge: Surge | None = None
    name: OptionalName = ""
    who: Whom = "owner"
    against: Whom | None = None
    """The other figure in the attack. The roles `attacker` and `target` are known too."""
    weapon: Names = ()
    """Only in attacks with one of these: a trait, `melee`, `ranged`, or `this` for the card."""
    only_if: Checks = field(default=(), name="if")

    def __post_init__(self) -> None:
        if self.dice:
            check_dice("dice", self.dice, "any")


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=8)]


class Pick(Verb, frozen=True, kw_only=True, tag="pick"):
    """Give figures a role."""

    who: Whom
    role: Name = field(default="chosen", name="as")


class Bind(Verb, frozen=True, kw_only=True, tag="bind"):
    """What `each` unrolls into. Not for cards, which know no ids."""

    role: Name
    figures: tuple[int, ...]


class Each(Verb, frozen=True, kw_only=True, tag="each"):
    who: Whom
    effects: "Effects"
    role: Name = field(default="it", name="as")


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
    """Keep an amount as a number. With `up_to`, the players choose it from `amount` to that."""

    number: Name = field(name="as")
    amount: Amount = 0
    up_to: Amount | None = None
    prompt: Text = ""
    by: SideName | None = None


class Roll(Verb, frozen=True, kw_only=True, tag="roll"):
    """Remembers `hearts`, `surges` and `shields`."""

    dice: Text

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "any")


class RedoVerb(Verb, frozen=True, kw_only=True, tag="redo"):
    """Roll one die of another card's `roll` again."""


class Say(Verb, frozen=True, kw_only=True, tag="say"):
    """What the bot cannot do, and leaves to the players."""

    text: Text


class Test(Verb, frozen=True, kw_only=True, tag="test"):
    """Each in turn is `it`. Remembers `shields`, and fills the roles `passed` and `failed`."""

    who: Whom = "owner"
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=4)]
    """One of these, chosen if there are several."""
    by: SideName | None = None
    shields: Number = 0
    """Added to the roll, and to any reroll."""
    passed: "Effects" = ()
    failed: "Effects" = ()


class Lasting(Verb, frozen=True, kw_only=True, tag="lasting"):
    """Modifiers and powers that keep this power's roles, for the encounter at the longest."""

    modifiers: Modifiers = ()
    powers: "Powers" = ()
    until: Annotated[tuple[Moment, ...], Meta(max_length=4)] = ()
    """The first of these, for a moment that has a subject only if that is in the role `whose`."""
    whose: Name = "owner"


class AttackVerb(Verb, frozen=True, kw_only=True, tag="attack"):
    """Fills the roles `targets`, `hurt` and `slain`, and the numbers `dealt` and `missed`."""

    who: Whom = "owner"
    targets: Whom | None = None
    """All who fit, whether or not in reach. By default, one legal target is chosen."""
    among: Whom | None = None
    """Limits that choice."""
    count: Small = 1
    """Up to this many legal targets."""
    using: Names = ()
    """Traits, `melee` or `ranged`, of which the weapon needs one."""
    weapon: Weapon | None = None
    """In place of the figure's own."""
    modifiers: Modifiers = ()
    unranged: bool = False
    origin: OptionalName = field(default="", name="from")
    """The role whose space the attack is made from."""
    optional: bool = False
    by: SideName | None = None
    """The side that makes every choice in it, if not the attacker's."""


class BoostVerb(Verb, frozen=True, kw_only=True, tag="boost"):
    """Change the attack under way. For defense, `who` is the defender."""

    stat: Stat
    amount: Amount = 1
    dice: Text = ""
    surge: Surge | None = None
    who: Whom = "subject"
    instead: bool = False
    """The amount replaces the shields rolled."""
    dice_of: Whom | None = None
    """Adds that figure's defense dice."""

    def __post_init__(self) -> None:
        if self.dice:
            check_dice("dice", self.dice, "any")


class RerollVerb(Verb, frozen=True, kw_only=True, tag="reroll"):
    """Up to `count` dice of the attack under way. For defense, `who` is the defender."""

    roll: Literal["attack", "defense", "either"] = "attack"
    who: Whom = "subject"
    colors: Annotated[tuple[Die, ...], Meta(max_length=7)] = ()
    count: Small = 1
    optional: bool = False
    keep_better: bool = False


class Retarget(Verb, frozen=True, kw_only=True, tag="retarget"):
    """Another takes the attack in the subject's place. Range and sight stay as they were."""

    to: Whom


class Affect(Verb, frozen=True, kw_only=True, tag="affect"):
    """The attack under way also affects these, or those on a path from the target's space."""

    who: Whom | None = None
    path: Small = 0


class Control(Verb, frozen=True, kw_only=True, tag="control"):
    """The card's side spends the surges of the attack under way, as many as can be."""


FlowEffect = Pick | Bind | Each | If | Repeat | Choose | Remember | Roll | RedoVerb | Say
AttackEffect = AttackVerb | BoostVerb | RerollVerb | Retarget | Affect | Control
Effect = (
    FlowEffect
    | FigureEffect
    | Test
    | Lasting
    | AttackEffect
    | BoardEffect
    | DeckEffect
    | QuestEffect
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Power(Term, frozen=True, kw_only=True):
    name: OptionalName = ""
    """For its button, if not the card's."""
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
    """More than once at one moment."""
    even_fallen: bool = False
    effects: Effects


Powers = Annotated[tuple[Power, ...], Meta(max_length=8)]
