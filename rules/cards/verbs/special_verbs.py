"""The verbs that each serve one card or one shorthand. rules/powers/special performs them."""

from rules.cards.values import Names, Small
from rules.cards.vocabulary import Verb, Who


class Nearby(Verb, frozen=True, kw_only=True, tag="nearby"):
    """Gives the role `chosen` to the figures within the radius, or to those that players named."""

    who: Who
    radius: Small = 1
    """A radius of 1 means adjacent, which leaves the owner out."""
    to_heal: bool = False
    """Takes only figures that are hurt and want the healing."""


class Hide(Verb, frozen=True, kw_only=True, tag="hide"):
    """Until its next turn, the owner can be targeted only with a `crowd` of monsters adjacent."""

    crowd: Small = 3
    allows: Names = ()
    """The abilities that the ally may still use in this activation, besides moving."""


SpecialEffect = Nearby | Hide
