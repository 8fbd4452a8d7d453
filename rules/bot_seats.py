"""Which seats and figures the bot plays, and the turns that people have lent it."""

from rules import awaiting
from rules.awaiting import Reason
from rules.cards.values import Kind
from rules.state import Figure, Game, Phase
from rules.state.table import ALLY, OVERLORD, BotLevel, Table, seat_of
from rules.turns import whose_turn

STAND_IN_LEVEL: BotLevel = "normal"
"""How well the bot plays a turn that it was lent."""


def levels(table: Table) -> dict[str, BotLevel]:
    """The level of each seat that the bot may play now, whether it holds it or was lent it."""
    if not (table.seats.bots or table.seats.lent) or table.bot_lacks:
        return {}
    return dict.fromkeys(table.seats.lent, STAND_IN_LEVEL) | table.bot_seats


def seat_playing(table: Table, figure: Figure) -> str:
    """The seat that plays a figure. That is `ALLY` for the ally and villagers."""
    seat = awaiting.own_seat(table.game, figure)
    return ALLY if seat is None else seat


def holds_figure(table: Table, figure: Figure) -> bool:
    """Whether the figure is the bot's, so that no person may play it. A lent figure is not."""
    if not table.seats.bots:
        return False
    if figure.kind is Kind.VILLAGER:
        return table.bot_holds_side("heroes")
    return seat_playing(table, figure) in table.bot_seats


def has_turn_to_play(table: Table, seat: str) -> bool:
    """Whether the seat has yet to finish its turn in this phase, or the game waits for it."""
    game, quest = table.game, table.game.quest
    if quest and ((quest.winner and not quest.awaits) or quest.waits_for_begin):
        return False
    waiting = awaiting.awaited(table)
    if seat in waiting.seats and waiting.reason not in (Reason.ALLY, Reason.NEXT_QUEST):
        return True
    if quest is None or quest.unchosen or (quest.phase is Phase.OVERLORD) != (seat == OVERLORD):
        return False
    if seat == OVERLORD or (game.active and seat_playing(table, game.active) == seat):
        return True
    if seat == ALLY:
        return bool(whose_turn.waiting_allies(game))
    return seat in map(seat_of, whose_turn.waiting_heroes(game))


def lend(table: Table, seat: str) -> None:
    """Let the bot play the seat until it has no turn to play."""
    table.seats.lent[seat] = _stage(table.game)


def end_finished_loans(table: Table) -> None:
    """Give each lent seat back to its player, if its turn is over."""
    if lent := table.seats.lent:
        stage = _stage(table.game)
        table.seats.lent = {
            seat: stage for seat in lent if lent[seat] == stage and has_turn_to_play(table, seat)
        }


def _stage(game: Game) -> tuple[int, ...]:
    """A key for the current side's turn, so that a lent seat is given back when it changes."""
    quest, played = game.quest, len(game.campaign.history)
    if quest is None:
        return (played,)
    return played, quest.encounter, quest.round, int(quest.phase is Phase.OVERLORD)
