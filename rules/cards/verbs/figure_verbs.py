"""The verbs that hurt, heal and mark figures (docs/powers.md)."""

from typing import Annotated

from msgspec import Meta

from rules.cards.values import (
    Conditions,
    Name,
    OptionalName,
    Text,
    check_dice,
)
from rules.cards.vocabulary import Amount, Number, Whom
from rules.cards.vocabulary import Verb as Verb


class Suffer(Verb, frozen=True, kw_only=True, tag="suffer"):
    """Adds those it damages to the role `harmed`."""

    who: Whom = "owner"
    damage: Amount = 0
    fatigue: Amount = 0
    defended: bool = False
    """Less a defense roll."""


class Recover(Verb, frozen=True, kw_only=True, tag="recover"):
    """Adds those it helps to the role `healed`."""

    who: Whom = "owner"
    damage: Amount = 0
    fatigue: Amount = 0


class Divert(Verb, frozen=True, kw_only=True, tag="divert"):
    """Take some of the damage that is about to be suffered away, perhaps to another."""

    amount: Amount = "amount"
    to: Whom | None = None


class Afflict(Verb, frozen=True, kw_only=True, tag="afflict"):
    """One of the conditions, chosen if there are several. With none listed, any."""

    who: Whom = "owner"
    conditions: Conditions = ()


class Cure(Verb, frozen=True, kw_only=True, tag="cure"):
    """One of the conditions, or all of them. With none listed, any."""

    who: Whom = "owner"
    conditions: Conditions = ()
    all: bool = False


class Defeat(Verb, frozen=True, kw_only=True, tag="defeat"):
    who: Whom = "owner"


class ReviveVerb(Verb, frozen=True, kw_only=True, tag="revive"):
    who: Whom
    dice: Text = "red red"

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "attack")


class Retest(Verb, frozen=True, kw_only=True, tag="retest"):
    """Roll the test that was just rolled again, with this many more shields from now on."""

    shields: Number = 0
    one_die: bool = False
    fresh: bool = False
    """A new test, without the shields added so far, which cards can answer again."""


class TokenVerb(Verb, frozen=True, kw_only=True, tag="token"):
    """Put tokens on figures, or with a negative amount take them off."""

    name: Name
    who: Whom = "owner"
    amount: Amount = 1
    supply: Annotated[int, Meta(ge=1, le=99)] = 99
    traded: bool = False
    """Heroes can trade it as they do an item (GEAR-3)."""


class Refresh(Verb, frozen=True, kw_only=True, tag="refresh"):
    """Ready the owner's named card, or else the one that was just used."""

    card: OptionalName = ""


FigureEffect = (
    Suffer | Recover | Divert | Afflict | Cure | Defeat | ReviveVerb | Retest | TokenVerb | Refresh
)
