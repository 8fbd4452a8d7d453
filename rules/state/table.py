"""A table: the game, plus who sits where and how they like to play.

Seats and settings are outside the game, so undo reseats nobody and an export names nobody.
"""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct, field

from rules.cards.box_contents import cards_of
from rules.cards.schema.card_types import Cards
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment, SideName
from rules.state import Figure, Game
from rules.state.cached_game import CachedGame
from rules.state.decks import Secrets
from rules.text import names

OVERLORD = ""
"""The overlord's seat. A hero's seat is the identity of the hero's name, which is never empty."""

ALLY = "ally"
"""The ally, as a seat that only the bot can hold. Among people, any hero's player plays it."""

THE_BOT = 0
"""The bot's id as a player. No person has this id."""

MAX_REMINDER_HOURS = 14 * 24


Habit = Literal["always", "offer", "wait"]
"""What an optional power does at its moment: happen, show a button, or wait for its player."""

Defenses = Literal["use", "ask"]
"""Whether the bot uses a player's free defenses, such as a shield, or asks about those too."""

BotLevel = Literal["easy", "normal", "hard"]


class Player(Struct, frozen=True):
    id: int
    name: str


class Side(Enum):
    """Who may make a move."""

    ANYONE = auto()
    ORGANIZER = auto()
    """A seated player, or a member who manages the channel."""
    SEATED = auto()
    HEROES = auto()
    OVERLORD = auto()

    @classmethod
    def of(cls, party: SideName | None) -> "Side":
        if party is None:
            return cls.SEATED
        return cls.OVERLORD if party == "overlord" else cls.HEROES

    @property
    def party(self) -> SideName | None:
        """The side of the game that this means, or None if it is not limited to one."""
        if self is Side.OVERLORD:
            return "overlord"
        return "heroes" if self is Side.HEROES else None


GroupKind = Literal["live", "by post", "one-off", "against the bot"]


class Settings(Struct):
    dice: Literal["bot", "table"] = "bot"
    pings: bool = True
    reminder_hours: int = 0
    pin: bool = True
    group: GroupKind | None = None
    """The kind of group that the players chose, or None if they set up by commands."""
    cards: Literal["table", "bot"] = "table"
    """Who holds the Overlord, search, shop and travel decks."""
    reactions: bool = False
    """Whether play waits for a card that could respond to the other side's move."""
    stand_in: int = 0
    """The idle hours after which the bot plays one turn for an awaited seat. 0 means never."""
    boxes: tuple[str, ...] = ()
    """The boxes that the table owns, beside the base game and *Labyrinth of Ruin*."""


class Seats(Struct):
    host: int | None = None
    """The player who opened the table.

    They count as seated until they leave, or until a quest has every seat filled.
    """
    taken: dict[str, Player] = {}
    """The player in each seat.

    Seats of removed heroes stay here, so that an undo gives such a hero its player back.
    """
    habits: dict[str, Habit] = {}
    """The habits that players have set, by seat and card."""
    key: str = ""
    """The secret that seeds every shuffle. It is here so that no snapshot or export has it."""
    last_overlord: int | None = None
    """The player who left the overlord's seat empty, and may return to its cards."""
    defenses: dict[str, Defenses] = {}
    """Each seat's setting for free defenses, once its player has chosen or played on."""
    bots: dict[str, BotLevel] = {}
    """The seats that were given to the bot, none of which is in `taken`."""
    lent: dict[str, tuple[int, ...]] = {}
    """The seats that people have lent the bot for one turn, each with a key for that turn."""

    @property
    def overlord(self) -> int | None:
        """The player who owns the overlord's secrets, even if they have left the seat empty.

        While the bot holds the seat, that is `THE_BOT`.
        """
        if OVERLORD in self.bots:
            return THE_BOT
        return self.taken[OVERLORD].id if OVERLORD in self.taken else self.last_overlord


def seat_of(hero: Figure) -> str:
    return names.identity(hero.name)


class Table(Struct):
    game: Game = field(default_factory=Game)
    seats: Seats = field(default_factory=Seats)
    settings: Settings = field(default_factory=Settings)
    secrets: Secrets = field(default_factory=Secrets)

    def upgrade_seats(self) -> None:
        """Rename seats saved by the first release, which kept only the letters of a name."""
        taken, current = self.seats.taken, self.seat_names()
        for seat, name in current.items():
            released = names.fold(name)
            if seat != OVERLORD and released in taken and released not in current:
                taken.setdefault(seat, taken.pop(released))

    @property
    def owned_cards(self) -> Cards:
        """The cards that menus offer and the bot picks from: the table's boxes, and its own."""
        printed, own = cards_of(self.settings.boxes), self.game.homebrew
        return printed | own if own else printed

    def cached(self) -> "Table":
        """Return a read-only view of the table that caches sheets, for asking many questions."""
        return Table(CachedGame.of(self.game), self.seats, self.settings, self.secrets)

    def seat_names(self) -> dict[str, str]:
        return {seat_of(hero): hero.name for hero in self.game.heroes} | {OVERLORD: "Overlord"}

    def free_seats(self) -> dict[str, str]:
        held = self.seats.taken.keys() | self.seats.bots.keys()
        return {seat: name for seat, name in self.seat_names().items() if seat not in held}

    @property
    def bot_lacks(self) -> list[str]:
        """What the bot would need to play a seat here, and does not have."""
        needs = {
            "a person at the table": self.players() or (self.seats.host and self.free_seats()),
            "a map": self.game.board or not self.game.quest,
            "to roll the dice itself": self.settings.dice == "bot",
        }
        return [need for need, met in needs.items() if not met]

    @property
    def bot_seats(self) -> dict[str, BotLevel]:
        """The seats that the bot holds, with the ally if it holds every hero.

        It is empty while `bot_lacks` anything, so that people can play the bot's figures.
        """
        bots = self.seats.bots
        if not bots or self.bot_lacks:
            return {}
        held = {seat: bots[seat] for seat in (*self.seat_names(), ALLY) if seat in bots}
        heroes = self.side_seats("heroes")
        if heroes and all(seat in held for seat in heroes):
            held.setdefault(ALLY, held[heroes[0]])
        return held

    def bot_holds_side(self, side: SideName) -> bool:
        held, seats = self.bot_seats, self.side_seats(side)
        return bool(seats) and all(seat in held for seat in seats)

    def players(self, seats: list[str] | None = None) -> list[int]:
        """Return the ids of the players in these seats (by default, all seats), each once."""
        wanted = self.seat_names() if seats is None else seats
        return list(dict.fromkeys(self.seats.taken[s].id for s in wanted if s in self.seats.taken))

    def to_ping(self, seats: list[str] | None) -> tuple[int, ...]:
        """Return the players to ping for these seats.

        If the seats are empty, that is the host or else everyone, since the others play an empty
        seat. Nobody is pinged for the bot's seats.
        """
        if seats and self.bot_seats.keys() >= set(seats):
            return ()
        host = [self.seats.host] if self.seats.host else []
        return tuple(self.players(seats) or host or self.players()) if self.settings.pings else ()

    def seated(self, player: int) -> bool:
        return player == self.seats.host or player in self.players()

    @property
    def live(self) -> bool:
        """Whether the group uses its own board and dice, and wants only rounds and the ally."""
        return self.settings.dice == "table" and not self.game.board

    @property
    def in_one_room(self) -> bool:
        """Whether the players can see each other play, and so need few pings."""
        return self.live and self.settings.group != "by post"

    @property
    def waits_for_reactions(self) -> bool:
        """Whether play pauses for cards that could respond to a move.

        It never does for a live group, whose players can speak up for themselves.
        """
        return self.settings.reactions and not self.live

    @property
    def plays_own_hero_cards(self) -> bool:
        """Whether the players resolve their heroes' cards without the bot.

        They do if they roll their own dice and no hero has a class.
        """
        return self.settings.dice == "table" and not any(f.hero_class for f in self.game.figures)

    def any_power_answers(self, moment: Moment) -> bool:
        """Whether any card or quest rule could respond to this moment. Usually none can."""
        game = self.game
        if game.quest is None or game.quest.winner:
            return False
        if self.bot_holds_decks and self._overlord_deck_responds_to(moment):
            return True
        if (encounter := game.encounter) and encounter.answers(moment):
            return True
        for lasting in game.quest.in_force:
            if moment in lasting.until or any(power.when is moment for power in lasting.powers):
                return True
        answering = [figure for figure, _, _ in game.powers(moment)]
        return any(
            figure.kind is not Kind.HERO or not self.plays_own_hero_cards for figure in answering
        )

    def _overlord_deck_responds_to(self, moment: Moment) -> bool:
        """Whether any card in the Overlord deck responds to this moment.

        It checks the whole deck, because the hand is secret.
        """
        decks = self.game.campaign.decks
        cards = self.game.library.overlord_cards_by_moment.get(moment, {}).values()
        return any(card.deck == decks.basic or card.name in decks.earned for card in cards)

    @property
    def bot_holds_decks(self) -> bool:
        """Whether the bot shuffles and deals the cards, instead of the players."""
        return self.settings.cards == "bot"

    @property
    def overlord_has_cards(self) -> bool:
        """Whether the overlord may hold secret cards, judging by public information only."""
        decks = self.game.campaign.decks
        return bool(decks.in_hand or decks.left_out or (self.bot_holds_decks and self.game.quest))

    @property
    def overlord_has_secrets(self) -> bool:
        """Whether the overlord may hold secret cards or know the faces of shuffled tokens."""
        board = self.game.board
        face_down = board and board.lots and any(token.face_down for token in board.tokens)
        return self.overlord_has_cards or bool(face_down)

    def side_seats(self, side: SideName) -> list[str]:
        return [OVERLORD] if side == "overlord" else [seat_of(hero) for hero in self.game.heroes]

    @property
    def unclaimed(self) -> bool:
        """Whether the table has no host and no seated player."""
        return self.seats.host is None and not self.players()
