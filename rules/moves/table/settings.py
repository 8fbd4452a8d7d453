"""How a table likes to play."""

from typing import Literal, NamedTuple

from msgspec import structs

from rules.cards.values import given
from rules.context import Context
from rules.errors import Choice
from rules.moves.base import Move, check_amount
from rules.state.table import MAX_REMINDER_HOURS, GroupKind, Settings, Side, Table
from rules.text import names


class GroupDefaults(NamedTuple):
    """What follows from a kind of group."""

    label: str
    summary: str
    dice: Literal["bot", "table"]
    reminder_hours: int
    campaign: bool
    cards: Literal["table", "bot"] = "table"


GROUPS: dict[GroupKind, GroupDefaults] = {
    "live": GroupDefaults(
        "Live", "your own board and dice; I keep rounds and the ally", "table", 0, True
    ),
    "by post": GroupDefaults(
        "Play by post", "a campaign here, with dice, cards and reminders", "bot", 24, True, "bot"
    ),
    "one-off": GroupDefaults(
        "One-off quest", "any ally, act and skills, right away", "bot", 0, False
    ),
}
WHICH_GROUP = "Which kind of group is this?"


def asks_group(table: Table) -> bool:
    """Only a blank table is asked, so one that was set up by commands keeps what it chose."""
    return table.settings == Settings() and table.game.blank


def describe_groups() -> list[str]:
    return [WHICH_GROUP, *(f"{habits.label}: {habits.summary}." for habits in GROUPS.values())]


def describe_settings(settings: Settings) -> dict[str, str]:
    hours = names.counted(settings.reminder_hours, "idle hour")
    return {
        "dice": "The bot rolls the dice." if settings.dice == "bot" else "You roll your own dice.",
        "pings": f"Pings are {'on' if settings.pings else 'off'}.",
        "reminder_hours": f"Reminders come after {hours}."
        if settings.reminder_hours
        else "Reminders are off.",
        "pin": f"The pinned status is {'on' if settings.pin else 'off'}.",
        "cards": "The bot holds the decks."
        if settings.cards == "bot"
        else "You hold your own decks.",
    }


class ChangeSettings(Move, frozen=True):
    IN_GAME = False
    SIDE = Side.ORGANIZER
    UNDER_HOLD = True
    dice: Literal["bot", "table"] | None = None
    pings: bool | None = None
    reminder_hours: int | None = None
    pin: bool | None = None
    cards: Literal["table", "bot"] | None = None

    def check(self, ctx: Context) -> None:
        check_amount(self.reminder_hours or 0, 0, MAX_REMINDER_HOURS)

    def apply(self, ctx: Context) -> None:
        changes = given(self)
        ctx.table.settings = structs.replace(ctx.table.settings, **changes)
        for key in changes:
            ctx.say(describe_settings(ctx.table.settings)[key])


class ChooseGroup(Move, frozen=True):
    """Sets dice, cards, reminders and campaign at once. Each can still be changed by itself."""

    SIDE = Side.ORGANIZER
    group: GroupKind | None = None

    def _group(self, ctx: Context) -> GroupKind:
        choices = [Choice(habits.label, kind, habits.summary) for kind, habits in GROUPS.items()]
        return self.group or list(GROUPS)[ctx.ask("g", WHICH_GROUP, choices)]

    def apply(self, ctx: Context) -> None:
        group, settings = self._group(ctx), ctx.table.settings
        habits = GROUPS[group]
        settings.group, settings.dice = group, habits.dice
        settings.reminder_hours, settings.cards = habits.reminder_hours, habits.cards
        settings.reactions = group == "by post"
        ctx.game.campaign.running = habits.campaign
        told = describe_settings(settings)
        kept = "Rewards carry over." if habits.campaign else "No campaign is kept."
        ctx.say(f"{habits.label}. {told['dice']} {told['reminder_hours']} {kept}")
        if ctx.table.bot_holds_decks:
            ctx.say(told["cards"])
