"""The engine's front: who must act, what they may do, and what happens when they do it.

Everything here goes by seat, which is `OVERLORD` or `seat_of(hero)`. Nobody need sit in it.
"""

from collections.abc import Mapping

from rules import work_limit
from rules.awaiting import awaited
from rules.dice import Die, Roller
from rules.engine import referee
from rules.engine.referee import Command
from rules.events import Event, Whispered
from rules.legal import strict
from rules.legal.bookkeeping import bookkeeping_moves
from rules.legal.listing import legal_moves
from rules.moves.base import Move
from rules.moves.campaign.quest import StartQuest
from rules.moves.table.party import AddHero
from rules.quests.quest_types import QuestFile
from rules.quests.shipped_quests import shipped
from rules.secrets.view import seen_from_seat
from rules.state.snapshot import copy
from rules.state.table import OVERLORD, Player, Seats, Settings, Table, seat_of
from rules.text import names

__all__ = [
    "OVERLORD",
    "Command",
    "awaited",
    "bookkeeping_moves",
    "copy",
    "is_legal",
    "legal_moves",
    "new_table",
    "play",
    "seat_of",
    "start_quest",
    "table_with_party",
    "view",
]

_SETTER_UP = Player(1, "The host")
_ROLLS_IN_A_KEY = 50


def is_legal(table: Table, seat: str | None, move: Move | Command) -> bool:
    """Whether `play` would accept the move from this seat or, with None, from any seat.

    That is so for each of `legal_moves`, and for shortcuts such as a walk and an action in one.
    """
    with work_limit.limit():
        return strict.is_legal(table, seat, move)


def play(table: Table, seat: str, move: Move | Command, roller: Roller) -> list[Event]:
    """Make a legal move, and return what happened. Any other raises Refusal and changes nothing.

    What is whispered to the other side, such as a card that it draws, is left out. If a card then
    has a question, the game waits, and `legal_moves` lists the answers.
    """
    command = move if isinstance(move, Command) else Command(move)
    with work_limit.limit():
        strict.check(table.cached(), seat, command)
    events = referee.play_legal_move(table, seat, command, roller)
    side = "overlord" if seat == OVERLORD else "heroes"
    return [event for event in events if not isinstance(event, Whispered) or event.side == side]


def view(table: Table, seat: str) -> Table:
    """A copy of the table that holds only what the seat may see."""
    return copy(seen_from_seat(table, seat))


def new_table(
    quest: str | QuestFile,
    party: Mapping[str, str],
    roller: Roller,
    ally: str = "",
    shuffle_key: str = "",
) -> Table:
    """Set up a quest for a party, given as each hero's class, with every seat empty.

    The quest is a file or a shipped quest's name. The bot rolls the dice and holds the decks, which
    `shuffle_key` orders. With no key, one is rolled. With no `ally` named, the first that the quest
    allows joins.
    """
    table = table_with_party(party, roller, shuffle_key)
    start_quest(table, quest, roller, ally)
    return table


def table_with_party(party: Mapping[str, str], roller: Roller, shuffle_key: str = "") -> Table:
    """Do the first half of `new_table`: gather the party, and start no quest."""
    shuffle_key = shuffle_key or "".join(str(roller(Die.BLUE)) for _ in range(_ROLLS_IN_A_KEY))
    settings = Settings(cards="bot", reactions=True)
    table = Table(seats=Seats(key=shuffle_key), settings=settings)
    for hero, hero_class in party.items():
        referee.play(table, Command(AddHero(hero, _SETTER_UP, hero_class)), _SETTER_UP, roller)
    table.seats = Seats(key=shuffle_key)
    return table


def start_quest(table: Table, quest: str | QuestFile, roller: Roller, ally: str = "") -> None:
    """Do the second half of `new_table`: set up the quest."""
    if isinstance(quest, str):
        quest = shipped()[names.match(quest, shipped(), "ready-made quest")]
    ally = ally or StartQuest(file=quest).possible_allies(table.game)[0]
    play(table, OVERLORD, StartQuest(ally=ally, file=quest), roller)
