"""Where the cards are. What everyone can see is in the game; the rest is kept beside it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.board.model import Space
from rules.cards.values import Name, OptionalName
from rules.cards.vocabulary import Moment
from rules.state.limits import Count, Id, Saved

MAX_PILE = 300
MAX_CHANCES = 200

DeckName = Literal["overlord", "search", "travel", "act 1 shop", "act 2 shop"]
Pile = Annotated[list[Name], Meta(max_length=MAX_PILE)]


class KeptCard(Saved):
    """A search or travel card that someone keeps."""

    deck: Literal["search", "travel"]
    name: Name
    hero: Id | None
    """None for the overlord."""
    used: bool = False


class Decks(Saved):
    """The public side of the decks."""

    basic: Name = "Basic"
    earned: Pile = []
    """The Overlord cards that were bought or won."""
    in_hand: Count = 0
    left_out: Count = 0
    discards: dict[DeckName, Pile] = {}
    found: Annotated[list[KeptCard], Meta(max_length=MAX_PILE)] = []
    on_sale: Pile = []
    boxed: dict[DeckName, Pile] = {}
    """Out of the game."""
    shuffles: dict[DeckName, int] = {}

    def flip(self, hero: int, name: str) -> None:
        """A search card is used once, and then kept face down (GEAR-5)."""
        for card in self.found:
            if (card.hero, card.name, card.used) == (hero, name, False):
                card.used = True
                return


class ArmedCard(Saved):
    """A card in the overlord's hand that plays itself at the first moment that fits."""

    card: Name
    moment: Moment | None = None
    """None for any of the card's."""
    figure: Id | None = None
    space: Space | None = None
    choice: OptionalName = ""
    answers: dict[str, str] = {}
    """The label chosen for each question that it would otherwise stop the table to ask."""


class Checkpoint(Saved):
    """A point that play can go back to, because nothing has been rolled or revealed since."""

    state: bytes
    chances: Annotated[list[ArmedCard], Meta(max_length=MAX_CHANCES)] = []
    """Where a card in the hand could have been played from there on."""


class Secrets(Saved):
    """Beside the game, so that code which is given a game has nothing to let slip."""

    piles: dict[DeckName, Pile] = {}
    """The top card is first."""
    hand: Pile = []
    left_out: Pile = []
    armed: Annotated[list[ArmedCard], Meta(max_length=MAX_PILE)] = []
    faces: dict[str, Name] = {}
    """Of the face-down tokens, by the space that each was put on."""
    objectives: dict[str, Name] = {}
    """Likewise, of the face-down objective tokens."""
    past: Annotated[list[Checkpoint], Meta(max_length=MAX_PILE)] = []
    """The latest is last."""
