"""Giving a seat to the bot, for good or for one turn."""

from rules import bot_seats
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Move
from rules.moves.table import party
from rules.state.table import ALLY, OVERLORD, BotLevel, Side, Table
from rules.text import names
from rules.turns import whose_turn


def _check_bot_can_play(table: Table) -> None:
    if lacking := table.bot_lacks:
        raise Refusal(f"To play a seat, the bot needs {names.listed(lacking)}.")


class SeatBot(Move, frozen=True):
    """Give the bot a hero's seat, the overlord's or the ally, or change its level there."""

    IN_GAME = False
    SIDE = Side.ORGANIZER
    UNDER_HOLD = True
    seat: str
    level: BotLevel = "normal"

    def check_unmanaged(self, ctx: Context) -> None:
        if party.seat_named(ctx.game, self.seat) == OVERLORD:
            party.check_secrets_are_kept(ctx)

    def check(self, ctx: Context) -> None:
        table, seat = ctx.table, party.seat_named(ctx.game, self.seat)
        _check_bot_can_play(table)
        others = [each for each in table.seat_names() if each != seat]
        if not (table.players(others) or any(each in table.free_seats() for each in others)):
            raise Refusal("A table needs one person, so the bot cannot take the last seat.")
        if table.seats.bots.get(seat) == self.level:
            raise Refusal(f"The bot already plays {party.role(ctx, seat)} ({self.level}).")

    def apply(self, ctx: Context) -> None:
        table, seat = ctx.table, party.seat_named(ctx.game, self.seat)
        holder, role = table.seats.taken.pop(seat, None), party.role(ctx, seat)
        table.seats.bots[seat] = self.level
        table.seats.lent.pop(seat, None)
        table.seats.defenses.pop(seat, None)
        instead = f", in place of {holder.name}" if holder else ""
        ctx.say(f"The bot plays {role} ({self.level}){instead}.")
        if seat == OVERLORD and not table.bot_holds_decks:
            table.settings.cards = "bot"
            ctx.say("The bot holds the decks.")
        if holder and seat == OVERLORD:
            table.seats.last_overlord = holder.id
        if holder and holder.id != ctx.player.id:
            text = f"{ctx.player.name} gave {holder.name}’s seat as {role} to the bot."
            ctx.notify(text, [holder.id])
        if not table.players():
            table.seats.host = table.seats.host or ctx.player.id


class LendTurn(Move, frozen=True):
    """Have the bot play one turn of the player's own seat, or of the ally."""

    IN_GAME = False
    seat: str = ""
    """By default, the seat whose figure is acting. Otherwise the player is asked which."""

    def _seat(self, ctx: Context) -> str:
        table, game = ctx.table, ctx.game
        lendable = [seat for seat in seats_to_lend(table) if _may_lend(ctx, seat)]
        if self.seat:
            if (seat := party.seat_named(game, self.seat)) not in lendable:
                raise Refusal(f"You have no turn to play for {party.role(ctx, seat)} now.")
            return seat
        if not lendable:
            raise Refusal("You have no turn to play now. I can play only your own turn for you.")
        active = None if whose_turn.only_movement_left(game) else game.active
        if active and (acting := bot_seats.seat_playing(table, active)) in lendable:
            return acting
        labels = table.seat_names() | {ALLY: whose_turn.allies_in_words(game)}
        return lendable[ctx.pick("s", "Whose turn shall I play?", [labels[s] for s in lendable])]

    def check(self, ctx: Context) -> None:
        _check_bot_can_play(ctx.table)
        self._seat(ctx)

    def apply(self, ctx: Context) -> None:
        seat = self._seat(ctx)
        bot_seats.lend(ctx.table, seat)
        ctx.say(f"{ctx.player.name} lets the bot play this turn for {party.role(ctx, seat)}.")


def seats_to_lend(table: Table) -> list[str]:
    """The seats that have a turn to play, and that the bot is not playing already."""
    playing = bot_seats.levels(table)
    seats = (seat for seat in (*table.seat_names(), ALLY) if seat not in playing)
    return [seat for seat in seats if bot_seats.has_turn_to_play(table, seat)]


def _may_lend(ctx: Context, seat: str) -> bool:
    """Whether the seat is the player's own, or is empty and so theirs to play."""
    table = ctx.table
    side = table.side_seats("overlord" if seat == OVERLORD else "heroes")
    owners = table.players([seat]) or table.players(side)
    return not owners or ctx.player.id in (*owners, 0)  # A panel is drawn for no player.
