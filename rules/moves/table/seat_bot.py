"""Giving a seat to the bot, for good or for one turn."""

from rules import bot_seats
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Move
from rules.moves.table import party
from rules.state.table import ALLY, OVERLORD, BotLevel, Side, Table
from rules.text import names


def check_bot_can_play(table: Table) -> None:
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
        check_bot_can_play(table)
        others = [each for each in table.seat_names() if each != seat]
        if not (table.players(others) or any(each in table.free_seats() for each in others)):
            raise Refusal("A table needs one person, so the bot cannot take the last seat.")
        if table.seats.bots.get(seat) == self.level:
            raise Refusal(f"The bot already plays {party.role(ctx, seat)}, at {self.level}.")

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
    seat: str

    def check(self, ctx: Context) -> None:
        table, seat = ctx.table, party.seat_named(ctx.game, self.seat)
        role = party.role(ctx, seat)
        check_bot_can_play(table)
        if seat in bot_seats.levels(table):
            raise Refusal(f"The bot is already playing {role}.")
        owners = table.players(table.side_seats("heroes") if seat == ALLY else [seat])
        # A panel is drawn for no player.
        if owners and ctx.player.id and ctx.player.id not in owners:
            whose = "a hero’s player" if seat == ALLY else table.seats.taken[seat].name
            raise Refusal(f"Only {whose} can ask the bot to play {role}.")
        if not bot_seats.has_turn_to_play(table, seat):
            raise Refusal(f"There is no turn to play for {role} now.")

    def apply(self, ctx: Context) -> None:
        seat = party.seat_named(ctx.game, self.seat)
        bot_seats.lend(ctx.table, seat)
        ctx.say(f"{ctx.player.name} lets the bot play this turn for {party.role(ctx, seat)}.")
