"""The text of a ping, which says what its players must do. It is escaped when it is sent."""

from rules import awaiting, bot_seats
from rules.awaiting import Awaited, Reason
from rules.figures import readiness
from rules.state import Phase
from rules.state.steps import PendingQuestion
from rules.state.table import ALLY, OVERLORD, Table
from rules.text import names
from rules.turns import whose_turn

_INTERRUPTIONS = (Reason.REACTION, Reason.QUESTION, Reason.SURGES)


def new_stage(table: Table, awaited: Awaited) -> str:
    """Announce a round, a side's turn, an encounter's end or the campaign phase."""
    if awaited.reason in _INTERRUPTIONS and not _bot_is_overlord_now(table):
        return f"{_turn_begins(table)}\n{waiting_for(table, awaited)}"
    if awaited.reason in (Reason.TURN, Reason.ALLY):
        return _turn_begins(table) + _empty_seat(table, awaited)
    return waiting_for(table, awaited)


def waiting_for(table: Table, awaited: Awaited) -> str:
    """Say what the table is waiting for, and from whom."""
    return _task(table, awaited) + _empty_seat(table, awaited)


def standing_in(table: Table, seats: list[str]) -> str:
    """Say that the bot plays for seats that have kept the table idle."""
    roles = table.seat_names() | {OVERLORD: "the overlord", ALLY: "the ally"}
    hours = names.counted(table.settings.stand_in, "idle hour")
    return f"After {hours}, the bot plays this turn for {names.listed(roles[s] for s in seats)}."


def _task(table: Table, awaited: Awaited) -> str:
    game, quest, who = table.game, table.game.quest, awaiting.in_words(table, awaited)
    match awaited.reason:
        case Reason.OPEN_GROUPS if quest:
            return f"Overlord: choose {names.counted(len(quest.unchosen), 'open group')}."
        case Reason.REACTION:
            cards = names.listed(awaited.cards, "or") or "a card"
            return f"The table waits for you: use {cards}, or pass."
        case Reason.QUESTION if quest and (asking := quest.topmost(PendingQuestion)):
            return asking.prompt
        case Reason.SURGES:
            return f"The table waits for {who} to spend this attack’s surges."
        case Reason.ENCOUNTER_OVER:
            buttons = ["Next encounter"] if game.encounter_follows else []
            if not game.file_has_next_encounter:
                buttons.append("End the quest")
            return f"The encounter is over. To go on, press {names.listed(buttons, 'or')}."
        case Reason.CAMPAIGN_PHASE if readiness.is_asked(table):
            return "Before the next quest: shop and spend your XP, then press I’m ready."
        case Reason.CAMPAIGN_PHASE:
            return "Before the next quest: shop and spend your XP."
        case Reason.NEXT_QUEST if game.campaign_is_over:
            return f"{game.campaign.name} is over. /campaign start begins another campaign."
        case Reason.NEXT_QUEST:
            return f"The table waits for {who} to start the next quest."
    return f"The table is now waiting for {who}."


def _bot_is_overlord_now(table: Table) -> bool:
    """Whether the bot is playing the overlord's turn, so that nobody need be told to start it."""
    quest = table.game.quest
    return bool(quest and quest.phase is Phase.OVERLORD and OVERLORD in bot_seats.levels(table))


def _turn_begins(table: Table) -> str:
    game, quest = table.game, table.game.require_quest()
    if quest.phase is Phase.LAST_CHANCE and game.allies:
        return (
            f"Last chance for {whose_turn.allies_in_words(game)} this round: activate now, or skip."
        )
    if quest.phase is not Phase.OVERLORD:
        standing = [ally.name for ally in game.allies if ally.standing]
        verb = "is" if len(standing) == 1 else "are"
        ready = f" {names.listed(standing)} {verb} ready." if standing else ""
        return f"Round {quest.round}: heroes, go in any order.{ready}"
    if not table.bot_holds_decks:
        text = "Overlord’s turn: draw a card, then activate monsters."
    elif OVERLORD in table.seats.taken:
        text = "Overlord’s turn: see My hand, then activate monsters."
    else:
        text = "Overlord’s turn: activate monsters."
    if game.turn and (ally := game.active_ally):
        points = names.counted(game.turn.movement, "movement point")
        text += f" Until a monster activates, {ally.name} may use the {points} left."
    return text


def _empty_seat(table: Table, awaited: Awaited) -> str:
    """Explain why a player is pinged for a seat that is not theirs, if that is the case."""
    if table.in_one_room or table.players(list(awaited.seats)):
        return ""
    if (lacking := table.bot_lacks) and table.seats.bots.keys() & awaited.seats:
        return f" The bot needs {names.listed(lacking)}, so you may play for it."
    if awaited.seats == (OVERLORD,) and table.bot_holds_decks:
        return (
            " Nobody has that seat: anyone may move the monsters. To use cards, take it under More…"
        )
    return " Nobody has that seat, so you may play it." if len(awaited.seats) == 1 else ""
