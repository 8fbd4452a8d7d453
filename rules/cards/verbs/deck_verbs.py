"""The verbs for decks, the overlord's hand and travel (docs/powers.md)."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.values import Name, OptionalName, Small
from rules.cards.vocabulary import Amount, SideName, Verb, Whom

Deck = Literal["overlord", "search", "shop", "act 1 shop"]
"""`shop` is that of the current act."""
Icon = Literal["road", "plain", "forest", "mountain", "water"]


class Draw(Verb, frozen=True, kw_only=True, tag="draw"):
    """Cards for the overlord's hand, or for a hero."""

    deck: Deck = "overlord"
    count: Amount = 1
    who: Whom = "owner"
    keep: Small | None = None
    """The overlord discards the rest."""
    until: OptionalName = ""
    """Face up, until a card has this trait. The overlord discards the others."""
    at_once: bool = False
    """No card can change which search card it is."""
    instead: bool = False
    """The item is equipped in place of this card, which is boxed, or else is shuffled back."""

    def __post_init__(self) -> None:
        if self.deck != "overlord" and (self.keep is not None or self.until):
            raise ValueError("`keep` and `until` are for the overlord deck")
        if self.instead and not (
            self.deck.endswith("shop") and self.count == 1 and self.who == "owner"
        ):
            raise ValueError("`instead` is for one shop item, drawn by the card’s owner")


class Discard(Verb, frozen=True, kw_only=True, tag="discard"):
    """From the overlord's hand. Remembers how many were `discarded`."""

    count: Amount = 1
    random: bool = False
    by: SideName = "overlord"
    optional: bool = False
    newest: Small = 0
    """Only among this many, the last to be drawn."""


class Show(Verb, frozen=True, kw_only=True, tag="show"):
    """The overlord's hand, to the whole table."""


class Look(Verb, frozen=True, kw_only=True, tag="look"):
    """See the top cards of a deck, and put them back in any order."""

    deck: Deck = "overlord"
    count: Small = 1
    by: SideName | None = None
    may: Literal["bury", "discard"] | None = None
    """What can be done with the last of them."""
    shown: bool = False
    """To the whole table."""


class Bury(Verb, frozen=True, kw_only=True, tag="bury"):
    """The top card goes under its deck, unseen."""

    deck: Deck = "overlord"


class Dig(Verb, frozen=True, kw_only=True, tag="dig"):
    """The first card of this name or trait goes on top of its shuffled deck. Remembers `found`."""

    deck: Deck = "search"
    wanted: Name = field(name="for")


class Fetch(Verb, frozen=True, kw_only=True, tag="fetch"):
    """Any Overlord card from the deck or the discards. Remembers `event`, `magic` and `trap`."""


class Return(Verb, frozen=True, kw_only=True, tag="return"):
    """This card: an Overlord card that was just played, or a search or travel card that is kept."""

    to: Literal["hand", "deck", "discards", "box"]
    card: OptionalName = ""
    """Another, by name."""
    for_good: bool = False
    """A boxed Overlord card does not come back after the quest."""


class Restore(Verb, frozen=True, kw_only=True, tag="restore"):
    """One used search card each can be used again."""

    who: Whom = "owner"
    trait: OptionalName = ""


class GiveVerb(Verb, frozen=True, kw_only=True, tag="give"):
    """The search card that the subject has just drawn."""

    to: Whom = "owner"


class Gold(Verb, frozen=True, kw_only=True, tag="gold"):
    amount: Amount


class Keep(Verb, frozen=True, kw_only=True, tag="keep"):
    """This travel card, for a hero or else for the overlord."""

    who: Whom | None = None


class TravelVerb(Verb, frozen=True, kw_only=True, tag="travel"):
    """One travel card for each icon that is still ahead (CAMP-9)."""

    icons: Annotated[tuple[Icon, ...], Meta(max_length=8)] = ()


class Skip(Verb, frozen=True, kw_only=True, tag="skip"):
    """The next icon of the journey."""


DeckEffect = (
    (Draw | Discard | Show | Look | Bury | Dig | Fetch | Return)
    | (Restore | GiveVerb | Gold)
    | (TravelVerb | Keep | Skip)
)
