"""The state of the decks. `Decks` is public and part of the game; `Secrets` is kept apart."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.board.model import Space
from rules.cards.values import Name, OptionalName
from rules.cards.vocabulary import Moment
from rules.errors import Choice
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
    """The id of the hero who keeps it, or None for the overlord."""
    used: bool = False


class Decks(Saved):
    """What every player may know about the decks."""

    basic: Name = "Basic"
    earned: Pile = []
    """The Overlord cards that were bought or won."""
    in_hand: Count = 0
    """How many cards the overlord holds."""
    left_out: Count = 0
    """How many cards the overlord has left out of the Overlord deck."""
    discards: dict[DeckName, Pile] = {}
    found: Annotated[list[KeptCard], Meta(max_length=MAX_PILE)] = []
    on_sale: Pile = []
    boxed: dict[DeckName, Pile] = {}
    """The cards of each deck that have been removed from the game."""
    shuffles: dict[DeckName, int] = {}
    """How many times each deck has been shuffled."""

    def flip(self, hero: int, name: str) -> None:
        """Mark a hero's search card as used. The hero keeps it face down (GEAR-5)."""
        for card in self.found:
            if (card.hero, card.name, card.used) == (hero, name, False):
                card.used = True
                return


class ArmedCard(Saved):
    """A card in the overlord's hand that is set to play automatically when its moment comes."""

    card: Name
    moment: Moment | None = None
    """The moment at which to play it, or None for any moment that the card allows."""
    figure: Id | None = None
    space: Space | None = None
    choice: OptionalName = ""
    answers: dict[str, str] = {}
    """The overlord's answers to the card's questions, given early so that play need not wait."""


class Checkpoint(Saved):
    """An earlier state that play can return to, as nothing has been rolled or revealed since."""

    state: bytes
    chances: Annotated[list[ArmedCard], Meta(max_length=MAX_CHANCES)] = []
    """The chances that the overlord has had to play a card since this state."""


class Secrets(Saved):
    """The hidden information: the order of the decks, the overlord's hand and token faces.

    It is kept outside `Game`, so that code which is given only a game cannot leak it.
    """

    piles: dict[DeckName, Pile] = {}
    """The draw pile of each deck, top card first."""
    hand: Pile = []
    left_out: Pile = []
    armed: Annotated[list[ArmedCard], Meta(max_length=MAX_PILE)] = []
    faces: dict[str, Name] = {}
    """The faces of the face-down search tokens, by the space that each was put on."""
    objectives: dict[str, Name] = {}
    """The faces of the face-down objective tokens, by token number."""
    past: Annotated[list[Checkpoint], Meta(max_length=MAX_PILE)] = []
    """The checkpoints that an interrupt can return to, oldest first."""
    private_choices: list[Choice] = []
    """The choices of a waiting question that only its own side may see."""
