"""The verbs that hurt, heal and mark figures (docs/powers.md)."""

from typing import Annotated

from msgspec import Meta

from rules.cards.values import Conditions, Dice, Name, check_dice
from rules.cards.vocabulary import Amount, Verb, Whom


class Suffer(Verb, frozen=True, kw_only=True, tag="suffer"):
    """Make figures suffer damage or fatigue. Those who are damaged join the role `harmed`."""

    who: Whom = "owner"
    damage: Amount = 0
    fatigue: Amount = 0
    defended: bool = False
    """Whether a defense roll reduces the damage."""


class Recover(Verb, frozen=True, kw_only=True, tag="recover"):
    """Let figures recover damage or fatigue. Those who recover any join the role `healed`."""

    who: Whom = "owner"
    damage: Amount = 0
    fatigue: Amount = 0


class Divert(Verb, frozen=True, kw_only=True, tag="divert"):
    """Prevent some of the damage that is about to be suffered, or pass it to another figure."""

    amount: Amount = "amount"
    to: Whom | None = None


class Afflict(Verb, frozen=True, kw_only=True, tag="afflict"):
    """Give figures one of the listed conditions, or any one if none is listed."""

    who: Whom = "owner"
    conditions: Conditions = ()


class Cure(Verb, frozen=True, kw_only=True, tag="cure"):
    """Discard one or all of the listed conditions. An empty list stands for every condition."""

    who: Whom = "owner"
    conditions: Conditions = ()
    all: bool = False


class Defeat(Verb, frozen=True, kw_only=True, tag="defeat"):
    who: Whom = "owner"


class ReviveVerb(Verb, frozen=True, kw_only=True, tag="revive"):
    who: Whom
    dice: Dice = "red red"

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "attack")


class Retest(Verb, frozen=True, kw_only=True, tag="retest"):
    """Reroll the latest test, adding `shields` to this roll and any later one."""

    shields: Amount = 0
    one_die: bool = False
    fresh: bool = False
    """Whether it counts as a new test, which drops the added shields and lets cards react again."""


class TokenVerb(Verb, frozen=True, kw_only=True, tag="token"):
    """Put tokens on figures, or with a negative amount take them off."""

    name: Name
    who: Whom = "owner"
    amount: Amount = 1
    supply: Annotated[int, Meta(ge=1, le=99)] = 99
    traded: bool = False
    """Whether heroes can trade the token as they do an item (GEAR-3)."""


FigureEffect = Suffer | Recover | Divert | Afflict | Cure | Defeat | ReviveVerb | Retest | TokenVerb
