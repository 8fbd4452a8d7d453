"""The verbs for decks, the overlord's hand and travel (docs/powers.md)."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.values import Name, OptionalName, Small
from rules.cards.vocabulary import Amount, OptionalCard, SideName, Verb, Whom

Deck = Literal["overlord", "search", "shop", "act 1 shop"]
"""The decks that a verb can name. `shop` is the shop deck of the current act."""
Icon = Literal["road", "plain", "forest", "mountain", "water"]


class Draw(Verb, frozen=True, kw_only=True, tag="draw"):
    """Draw cards into the overlord's hand, or for a hero."""

    deck: Deck = "overlord"
    count: Amount = 1
    who: Whom = "owner"
    keep: Small | None = None
    """How many of the cards the overlord keeps. The rest are discarded."""
    until: OptionalName = ""
    """A trait to draw for, face up, until a card has it. The other cards are discarded."""
    at_once: bool = False
    """Whether to skip the moment `would draw`, so that no card can change what is drawn."""
    instead: bool = False
    """Whether the item is equipped in place of this card, which goes back in the box.

    An item that is not equipped is shuffled back.
    """
    closest_hero: bool = False
    """Whether the standing hero who is closest to `who` draws in its place."""

    def __post_init__(self) -> None:
        if self.closest_hero and self.deck == "overlord":
            raise ValueError('`closest_hero` needs a hero’s deck, such as deck = "search"')
        if self.deck != "overlord" and (self.keep is not None or self.until):
            raise ValueError("`keep` and `until` are for the overlord deck")
        if self.instead and not (
            self.deck.endswith("shop") and self.count == 1 and self.who == "owner"
        ):
            raise ValueError("`instead` is for one shop item, drawn by the card’s owner")


class Discard(Verb, frozen=True, kw_only=True, tag="discard"):
    """Discard cards from the overlord's hand, and store how many as the number `discarded`."""

    count: Amount = 1
    random: bool = False
    by: SideName = "overlord"
    optional: bool = False
    newest: Small = 0
    """How many of the most recently drawn cards to choose among, or 0 for the whole hand."""


class Look(Verb, frozen=True, kw_only=True, tag="look"):
    """See the top cards of a deck, and put them back in any order."""

    deck: Deck = "overlord"
    count: Small = 1
    by: SideName | None = None
    may: Literal["bury", "discard"] | None = None
    """What the player may do with the last of the cards."""
    shown: bool = False
    """Whether the whole table sees the cards."""
    random: bool = False
    """Whether the cards go back shuffled. With `may`, one must first be chosen to leave."""


class Bury(Verb, frozen=True, kw_only=True, tag="bury"):
    """Put the top card of a deck at the bottom, unseen."""

    deck: Deck = "overlord"


class Dig(Verb, frozen=True, kw_only=True, tag="dig"):
    """Put the first card of this name or trait on top of its deck, and shuffle the rest.

    The number `found` stores whether there was one.
    """

    deck: Deck = "search"
    wanted: Name = field(name="for")


class Return(Verb, frozen=True, kw_only=True, tag="return"):
    """Send this card to the hand, deck, discards or box.

    It is an Overlord card that was just played, or a search or travel card that is kept.
    """

    to: Literal["hand", "deck", "discards", "box"]
    card: OptionalCard = ""
    """The name of another card to send in place of this one."""
    for_good: bool = False
    """Whether a boxed Overlord card stays in the box after the quest."""


class Gold(Verb, frozen=True, kw_only=True, tag="gold"):
    amount: Amount


class Keep(Verb, frozen=True, kw_only=True, tag="keep"):
    """Let a hero keep this travel card, or the overlord if no hero is named."""

    who: Whom | None = None


class TravelVerb(Verb, frozen=True, kw_only=True, tag="travel"):
    """Draw one travel card for each icon that is still ahead (CAMP-9)."""

    icons: Annotated[tuple[Icon, ...], Meta(max_length=8)] = ()


class Skip(Verb, frozen=True, kw_only=True, tag="skip"):
    """Skip the next icon of the journey."""


DeckEffect = Draw | Discard | Look | Bury | Dig | Return | Gold | TravelVerb | Keep | Skip
