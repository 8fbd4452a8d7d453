"""The verbs that move figures, bring them in, and use doors and search tokens (docs/powers.md)."""

from typing import Literal

from msgspec import field

from rules.cards.values import (
    Kind,
    Name,
    OptionalName,
    Small,
)
from rules.cards.vocabulary import Amount, SideName, Whom
from rules.cards.vocabulary import Verb as Verb


class MoveVerb(Verb, frozen=True, kw_only=True, tag="move"):
    """Up to this many spaces. Remembers those `left`, and fills the role `crossed`."""

    who: Whom = "owner"
    spaces: Amount
    points: bool = False
    """A move action: the spaces are movement points, which terrain can cost more of."""
    optional: bool = True
    by: SideName | None = None
    straight: bool = False
    """Straight on from its last step, as far as it can go."""


class Gain(Verb, frozen=True, kw_only=True, tag="gain"):
    """Movement points for the acting figure, or with a negative amount their loss."""

    movement: Amount
    who: Whom = "owner"


class Halt(Verb, frozen=True, kw_only=True, tag="halt"):
    """End a move action, with all of its points."""

    who: Whom = "subject"


class PlaceVerb(Verb, frozen=True, kw_only=True, tag="place"):
    """In an empty space this near to the role `of`, or to where it last stood."""

    who: Whom = "owner"
    within: Small = 1
    of: Name = "owner"
    nearest: bool = False
    """The one nearest to where it is now."""
    enters: bool = False
    optional: bool = False


class Swap(Verb, frozen=True, kw_only=True, tag="swap"):
    who: Whom = "owner"
    other: Whom = field(name="with")


class Remove(Verb, frozen=True, kw_only=True, tag="remove"):
    """Off the map, undefeated. `place` brings it back."""

    who: Whom = "owner"
    for_good: bool = False
    """Out of the encounter."""


class Summon(Verb, frozen=True, kw_only=True, tag="summon"):
    """A familiar, monster or lieutenant by its card, or one of the group of the role `like`.

    It comes near to the role `of` or to a map's area, within its group's limit, as `summoned`.
    """

    card: OptionalName = ""
    like: OptionalName = ""
    group: OptionalName = ""
    """What the quest calls one of its open groups."""
    kind: Kind | None = None
    count: Amount = 1
    within: Small = 1
    of: Name = "owner"
    area: OptionalName = ""
    back: bool = False
    """The fallen figure in the role `of` itself returns, as far inside `within` as it fits."""
    instead: bool = False
    """It takes the place of the figure in the role `of`, who leaves. It brings no relic."""


class Promote(Verb, frozen=True, kw_only=True, tag="promote"):
    """A minion gives way to an unhurt master of its group, within the group's limit."""

    who: Whom


class Activate(Verb, frozen=True, kw_only=True, tag="activate"):
    """One more activation, now."""

    who: Whom


class Door(Verb, frozen=True, kw_only=True, tag="door"):
    """Open or close an adjacent door, or set it or those at a place to a state, locked or not."""

    who: Whom = "owner"
    at: OptionalName = ""
    state: Literal["open", "closed", "locked"] | None = field(default=None, name="to")


class SearchVerb(Verb, frozen=True, kw_only=True, tag="search"):
    within: Small = 1
    closest_hero: bool = False
    """The closest hero is the searcher, in the owner's place."""
    of: OptionalName = ""
    """The token that this role's figure is, wherever it fell."""


class Awaken(Verb, frozen=True, kw_only=True, tag="awaken"):
    """The search under way stops, and its token becomes a minion of this card, as `summoned`."""

    card: Name


BoardEffect = (
    MoveVerb
    | Gain
    | Halt
    | PlaceVerb
    | Swap
    | Remove
    | Summon
    | Promote
    | Activate
    | Door
    | SearchVerb
    | Awaken
)
