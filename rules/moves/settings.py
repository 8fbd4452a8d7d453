"""How a table likes to play."""

from typing import Literal

from msgspec import structs

from rules.cards.schema import given
from rules.context import Context
from rules.moves.base import Move, check_amount
from rules.state.table import MAX_REMINDER_HOURS, Settings, Side
from rules.text import names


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
    UNDER_HOLD = True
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
