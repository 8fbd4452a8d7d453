"""Keeping a table: its settings, its own cards, its saves and its history."""

from typing import Literal

from msgspec import structs

from rules import consistency, names
from rules.cards import reader
from rules.cards.library import built_in
from rules.cards.schema import Cards, given
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Move, check_amount
from rules.state import Game
from rules.table import MAX_REMINDER_HOURS, Settings, Side


def describe_settings(settings: Settings) -> dict[str, str]:
    hours = names.counted(settings.reminder_hours, "idle hour")
    return {
        "dice": "The bot rolls the dice." if settings.dice == "bot" else "You roll your own dice.",
        "pings": f"Pings are {'on' if settings.pings else 'off'}.",
        "reminder_hours": f"Reminders come after {hours}."
        if settings.reminder_hours
        else "Reminders are off.",
        "pin": f"The pinned status is {'on' if settings.pin else 'off'}.",
    }


class ChangeSettings(Move, frozen=True):
    IN_GAME = False
    SIDE = Side.ORGANIZER
    dice: Literal["bot", "table"] | None = None
    pings: bool | None = None
    reminder_hours: int | None = None
    pin: bool | None = None

    def check(self, ctx: Context) -> None:
        check_amount(self.reminder_hours or 0, 0, MAX_REMINDER_HOURS)

    def apply(self, ctx: Context) -> None:
        changes = given(self)
        ctx.table.settings = structs.replace(ctx.table.settings, **changes)
        for key in changes:
            ctx.say(describe_settings(ctx.table.settings)[key])


def _use_homebrew(ctx: Context, homebrew: Cards) -> None:
    # A new Game, because the old one has its library cached.
    ctx.table.game = structs.replace(ctx.game, homebrew=homebrew)
    consistency.check(ctx.game)


class AddHomebrew(Move, frozen=True):
    file: bytes

    def apply(self, ctx: Context) -> None:
        known, added = ctx.game.cards.by_kind(), reader.read_file(self.file, ctx.game.cards)
        _use_homebrew(ctx, ctx.game.homebrew | added)
        for kind, cards in added.by_kind().items():
            for verb, old in (("Added", False), ("Corrected", True)):
                if found := [name for name in cards if (name in known[kind]) == old]:
                    ctx.say(f"{verb} {kind}: {names.listed(found)}.")


class RemoveHomebrew(Move, frozen=True):
    name: str

    def apply(self, ctx: Context) -> None:
        own = ctx.game.homebrew.by_kind().values()
        name = names.match(self.name, {n: n for cards in own for n in cards}, "homebrew card")
        kept = Cards() | ctx.game.homebrew
        for cards in kept.by_kind().values():
            cards.pop(name, None)
        try:
            _use_homebrew(ctx, kept)
        except Refusal as refusal:
            raise Refusal(f"{name} is still in use. {refusal.text} Remove that first.") from None
        printed = any(name in cards for cards in built_in().cards.by_kind().values())
        ctx.say(f"{name} is {'as printed again' if printed else 'removed'}.")


class ImportGame(Move, frozen=True):
    SIDE = Side.ORGANIZER
    game: Game

    def check(self, ctx: Context) -> None:
        if ctx.game != Game():
            ctx.confirm("ok", "Replace the game in this channel? /undo brings it back.", "Replace")

    def apply(self, ctx: Context) -> None:
        ctx.table.game = self.game
        claim = " Take your seats." if ctx.table.free_seats() else ""
        ctx.say(f"{self.game.campaign.name} is imported.{claim}")


class Travel(Move, frozen=True):
    """Goes to another state of the game. Only the store has those, so only the seat is ours."""

    IN_GAME = False

    def apply(self, ctx: Context) -> None:
        pass


class Undo(Travel, frozen=True):
    steps: int = 1
    line: int | None = None


class Redo(Travel, frozen=True):
    pass


class Forget(Move, frozen=True):
    SIDE = Side.ORGANIZER

    def check(self, ctx: Context) -> None:
        ctx.confirm(
            "ok",
            "Erase this table’s game, seats, log and undo history for good? This cannot be undone; "
            "/campaign export keeps a copy.",
            "Erase everything",
        )

    def apply(self, ctx: Context) -> None:
        ctx.say("This table is erased. /setup opens a new one.")
