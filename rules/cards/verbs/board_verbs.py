"""The verbs that move figures, bring them in, and use doors and search tokens (docs/powers.md)."""

from typing import Annotated, Literal

from msgspec import field

from rules.cards.values import Kind, Mark, OptionalName, Small
from rules.cards.vocabulary import Amount, OptionalCard, OptionalRole, Role, SideName, Verb, Whom


class MoveVerb(Verb, frozen=True, kw_only=True, tag="move"):
    """Move a figure up to this many spaces.

    This stores the unused spaces as the number `left`, and fills the role `crossed`.
    """

    who: Whom = "owner"
    spaces: Amount
    points: bool = False
    """Whether this is a move action, where `spaces` is movement points and terrain costs count."""
    optional: bool = True
    by: SideName | None = None
    extra_action: bool = False
    """Whether it is a move action on top of the figure's own, which conditions can affect."""
    straight: bool = False
    """Whether it goes on in the direction of its last step, as far as it can."""


class Gain(Verb, frozen=True, kw_only=True, tag="gain"):
    """Give the acting figure movement points, or with a negative amount take them away."""

    movement: Amount
    extra_action: bool = False
    """Whether it is a move action on top of the figure's own, which conditions can affect."""
    who: Whom = "owner"


class PlaceVerb(Verb, frozen=True, kw_only=True, tag="place"):
    """Put a figure in an empty space near the role `of`, or near where that figure last stood."""

    who: Whom = "owner"
    within: Small = 1
    of: Role = "owner"
    area: OptionalName = ""
    """A place on the map to put it in instead."""
    nearest: bool = False
    """Whether to use the space nearest to where the figure is now."""
    enters: bool = False
    """Whether it enters the space even if it was off the map, or is there already."""
    optional: bool = False


class Remove(Verb, frozen=True, kw_only=True, tag="remove"):
    """Take a figure off the map without defeating it. `place` brings it back."""

    who: Whom = "owner"
    for_good: bool = False
    """Whether it leaves the encounter altogether."""


class Summon(Verb, frozen=True, kw_only=True, tag="summon"):
    """Bring in a familiar, monster or lieutenant, and give it the role `summoned`.

    It is named by its card, or comes from the same group as the role `like`. It arrives near the
    role `of` or an area of the map, if its group's limit allows.
    """

    card: Annotated[OptionalCard, Mark.OR_OTHER_ALLY] = ""
    like: OptionalRole = ""
    group: OptionalName = ""
    """What the quest calls one of its open groups."""
    kind: Kind | None = None
    count: Amount = 1
    within: Small = 1
    of: Role = "owner"
    area: OptionalName = ""
    back: bool = False
    """Whether the defeated figure `of` returns, with as many spaces as possible `within` range."""
    instead: bool = False
    """Whether it replaces the figure in the role `of`, who leaves. It brings no relic."""


class Door(Verb, frozen=True, kw_only=True, tag="door"):
    """Open or close an adjacent door.

    With `to`, set its state even if it is locked. With `at`, change the doors at that place
    instead.
    """

    who: Whom = "owner"
    at: OptionalName = ""
    state: Literal["open", "closed", "locked"] | None = field(default=None, name="to")


class SearchVerb(Verb, frozen=True, kw_only=True, tag="search"):
    """Search a nearby search token."""

    within: Small = 1
    closest_hero: bool = False
    """Whether the closest hero searches, in place of the card's owner."""
    of: OptionalRole = ""
    """The role of a friend whom `within` is measured from, or of a monster that was once a token.

    That monster's token is searched, wherever it was defeated.
    """


BoardEffect = MoveVerb | Gain | PlaceVerb | Remove | Summon | Door | SearchVerb
