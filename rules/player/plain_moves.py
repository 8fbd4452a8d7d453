"""The moves that keep a game going when the bot has failed to choose one."""

from collections.abc import Iterator

from rules import api, bot_seats
from rules.api import Command
from rules.legal.rounds import next_to_start
from rules.moves.base import Move
from rules.moves.campaign.campaign_phase import Ready
from rules.moves.manual.reinforcements import ChooseOpenGroup
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.rounds import EndOverlord, EndTurn
from rules.moves.play.use_power import Pass, Respond
from rules.player.duties import Duty
from rules.state.table import Table


def to_go_on(table: Table, duty: Duty) -> list[Command]:
    """List the legal moves that pass, end one figure's turn or give any answer, mildest first."""
    seat = duty.api_seat(table)
    found = [Command(move) for move in _ways_to_end(table, duty) if api.is_legal(table, seat, move)]
    return found or [
        command
        for command in api.legal_moves(table, seat)
        if isinstance(command.move, Respond | ChooseOpenGroup)
    ]


def _ways_to_end(table: Table, duty: Duty) -> Iterator[Move]:
    game, quest = table.game, table.game.quest
    if quest is None:
        yield Ready()
    elif quest.steps:
        yield from (Resolve(best=True), Resolve(), Pass())
    elif not quest.unchosen:
        for figure in filter(None, (game.active, *next_to_start(game))):
            if bot_seats.seat_playing(table, figure) == duty.seat:
                yield EndTurn(figure.id)
        yield EndOverlord()
