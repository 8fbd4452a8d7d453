"""Whom the game is waiting for, and why, in a quest and between two."""

from enum import Enum, auto
from typing import NamedTuple

from rules import work_limit
from rules.cards.values import Kind
from rules.cards.vocabulary import SideName
from rules.figures import readiness
from rules.powers import reactions, triggers
from rules.state import Attack, Figure, Game, Phase, Quest
from rules.state.steps import (
    PendingDamage,
    PendingDefeat,
    PendingEffects,
    PendingQuestion,
    PendingTest,
    WalkInProgress,
    Window,
)
from rules.state.table import ALLY, OVERLORD, Table, seat_of
from rules.text import names
from rules.turns import whose_turn


class Reason(Enum):
    """What the awaited seats have to do."""

    SET_UP = auto()
    """Nothing is under way yet, so no seat is awaited."""
    BEGIN = auto()
    """Finish setting up the encounter, and press Begin. Nobody is pinged for it."""
    OPEN_GROUPS = auto()
    TURN = auto()
    ALLY = auto()
    """Finish the ally's activation, or use or skip its last chance."""
    HOLD = auto()
    REACTION = auto()
    """Use a card that play has stopped for, or pass."""
    QUESTION = auto()
    """Answer a question from a card, a travel event or the quest."""
    SURGES = auto()
    """Finish an attack that a card has handed to this side."""
    ENCOUNTER_OVER = auto()
    CAMPAIGN_PHASE = auto()
    """Shop and spend XP, and then say "ready"."""
    NEXT_QUEST = auto()


_LEFT_TO_PEOPLE = (Reason.BEGIN, Reason.HOLD, Reason.ENCOUNTER_OVER, Reason.NEXT_QUEST)
"""The bot never ends a set-up or a hold, nor starts an encounter, whichever seat is awaited."""


class Awaited(NamedTuple):
    reason: Reason
    seats: tuple[str, ...] = ()
    any_one: bool = False
    """The seats share one task, which any of them can do for all."""
    cards: tuple[str, ...] = ()
    """For a reaction, the cards that can be used."""


def awaited(table: Table) -> Awaited:
    """The seats that must act before the game can go on. It depends on nothing secret."""
    quest = table.game.quest
    if quest is None:
        return _between_quests(table)
    if quest.winner and not quest.awaits:
        return Awaited(Reason.ENCOUNTER_OVER, tuple(table.seat_names()), any_one=True)
    if quest.waits_for_begin:
        seats = [quest.organizer] if table.players([quest.organizer]) else _peoples_seats(table)
        return Awaited(Reason.BEGIN, tuple(seats), any_one=True)
    if quest.hold is not None:
        return Awaited(Reason.HOLD, (OVERLORD,))
    waiting = _interruption(table, quest) or _turn(table, quest)
    match quest.steps[-1:]:
        case [Window(awaits=None, offered_to=side)] if side:
            # Only this side can go past its cards, as during travel before the open groups.
            if set(waiting.seats).isdisjoint(table.side_seats(side)):
                return _for_side(table, Reason.REACTION, side)
    return waiting


def players(table: Table, waiting: Awaited) -> list[int]:
    """The users to wait for: those in the awaited seats, or stand-ins if all are empty."""
    if not waiting.seats or waits_only_for_the_bot(table, waiting):
        return []
    side = table.side_seats("overlord" if waiting.seats == (OVERLORD,) else "heroes")
    host = [table.seats.host] if table.seats.host else []
    return table.players(list(waiting.seats)) or table.players(side) or host or table.players()


def waits_only_for_the_bot(table: Table, waiting: Awaited) -> bool:
    """Whether the bot holds every awaited seat, and the task is one that it does."""
    held = table.bot_seats
    if not (held and waiting.seats) or waiting.reason in _LEFT_TO_PEOPLE:
        return False
    if waiting.reason is Reason.ALLY:
        return ALLY in held
    return all(seat in held for seat in waiting.seats)


def in_words(table: Table, waiting: Awaited) -> str:
    """Name who is awaited, such as `Syndrael and the overlord`, or the ally."""
    if waiting.reason is Reason.ALLY and table.game.allies:
        return whose_turn.allies_in_words(table.game)
    if waiting.reason is Reason.BEGIN:
        return "someone to finish the set-up and press Begin"
    seat_names = table.seat_names() | {OVERLORD: "the overlord"}
    return names.listed(seat_names[seat] for seat in waiting.seats)


def _peoples_seats(table: Table) -> list[str]:
    return [seat for seat in table.seat_names() if seat not in table.bot_seats]


def _between_quests(table: Table) -> Awaited:
    campaign = table.game.campaign
    if campaign.phase and (unready := readiness.not_ready(table)):
        return Awaited(Reason.CAMPAIGN_PHASE, tuple(unready))
    if not (campaign.phase or (campaign.running and campaign.history)):
        return Awaited(Reason.SET_UP)
    # The winner of a quest chooses the next.
    winner = campaign.history[-1].winner if campaign.history else "nobody"
    seats = table.seat_names() if winner == "nobody" else table.side_seats(winner)
    # The bot starts no quest, so the people choose in its place.
    people = _peoples_seats(table)
    choosing = [seat for seat in seats if seat in people] or people
    return Awaited(Reason.NEXT_QUEST, tuple(choosing), any_one=True)


def _interruption(table: Table, quest: Quest) -> Awaited | None:
    """Who must answer a reaction, a question or a taken-over attack. None if nobody must."""
    top = quest.steps[-1] if quest.steps else None
    if isinstance(top, Window) and top.awaits:
        return _reaction(table, top, top.awaits)
    if isinstance(top, PendingQuestion) and top.side:
        figure = _asked_about(table.game, quest)
        if figure and figure.side == top.side:
            return _for_figure(table, Reason.QUESTION, figure)
        return _for_side(table, Reason.QUESTION, top.side)
    if quest.attack and quest.attack.by:
        return _for_side(table, Reason.SURGES, quest.attack.by)
    return None


@work_limit.limit()
def _reaction(table: Table, window: Window, side: SideName) -> Awaited:
    sources = [reaction.match.source for reaction in reactions.waited_for(table, window, side)]
    if not sources:  # The habit changed during the wait, which still needs a pass.
        return _for_side(table, Reason.REACTION, side)
    seats = dict.fromkeys(triggers.seat(table.game, source.owner) for source in sources)
    cards = dict.fromkeys(source.label for source in sources)
    return Awaited(Reason.REACTION, tuple(seats), cards=tuple(cards))


def _asked_about(game: Game, quest: Quest) -> Figure | None:
    """The figure whose test, move, attack or card raised the waiting question."""
    concerned: list[int] = []
    match quest.steps[-2:-1]:
        case [PendingTest() | PendingDamage() | PendingDefeat() | WalkInProgress() as step]:
            concerned = [step.figure]
        case [Attack() as attack]:
            concerned = [attack.attacker]
        case [PendingEffects(scope=scope)]:
            concerned = scope.roles.get("owner") or scope.roles.get("subject", [])
    return next((figure for figure in game.figures if [figure.id] == concerned), None)


def _turn(table: Table, quest: Quest) -> Awaited:
    game = table.game
    if quest.unchosen:
        return Awaited(Reason.OPEN_GROUPS, (OVERLORD,))
    active = None if whose_turn.only_movement_left(game) else game.active
    if quest.attack:
        active = game.find(quest.attack.attacker)
    if active:
        return _for_figure(table, Reason.ALLY if active.kind is Kind.ALLY else Reason.TURN, active)
    if quest.phase is Phase.OVERLORD:
        return Awaited(Reason.TURN, (OVERLORD,))
    if heroes := whose_turn.waiting_heroes(game):
        return Awaited(Reason.TURN, tuple(map(seat_of, heroes)))
    last_chance = quest.phase is Phase.LAST_CHANCE
    return _for_side(table, Reason.ALLY if last_chance else Reason.TURN, "heroes")


def own_seat(game: Game, figure: Figure) -> str | None:
    """The one seat that plays a figure. None for the ally or a villager, whom the heroes share."""
    if figure.is_monster or figure.keeper or figure.kind is Kind.HERO:
        return triggers.seat(game, figure)
    return None


def _for_figure(table: Table, reason: Reason, figure: Figure) -> Awaited:
    if (seat := own_seat(table.game, figure)) is not None:
        return Awaited(reason, (seat,))
    return _for_side(table, reason, "heroes")


def _for_side(table: Table, reason: Reason, side: SideName) -> Awaited:
    return Awaited(reason, tuple(table.side_seats(side)), any_one=True)
