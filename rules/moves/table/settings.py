"""A table's settings, and the presets for each kind of group."""

from typing import Literal, NamedTuple

from msgspec import structs

from rules.cards import boxes
from rules.cards.box_contents import box_of, cards_of
from rules.cards.values import given
from rules.context import Context
from rules.errors import Choice
from rules.moves.base import Move, check_amount
from rules.state.table import MAX_REMINDER_HOURS, OVERLORD, GroupKind, Settings, Side, Table
from rules.text import names


class GroupDefaults(NamedTuple):
    """The settings that a kind of group starts with."""

    label: str
    summary: str
    dice: Literal["bot", "table"]
    reminder_hours: int
    campaign: bool
    cards: Literal["table", "bot"] = "table"


GROUPS: dict[GroupKind, GroupDefaults] = {
    "against the bot": GroupDefaults(
        "Against the bot", "pick a hero and play now; I am the overlord", "bot", 0, True, "bot"
    ),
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
    """Whether to ask what kind of group this is.

    Only a blank table is asked, so one that was set up by commands keeps its choices.
    """
    return structs.replace(table.settings, boxes=()) == Settings() and table.game.blank


def describe_groups() -> list[str]:
    return [
        WHICH_GROUP,
        *(f"{defaults.label}: {defaults.summary}." for defaults in GROUPS.values()),
    ]


def describe_settings(settings: Settings) -> dict[str, str]:
    hours = names.counted(settings.reminder_hours, "idle hour")
    away = names.counted(settings.stand_in, "idle hour")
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
        "stand_in": f"The bot plays a turn for a player after {away}."
        if settings.stand_in
        else "The bot never plays a turn for an idle player.",
        "boxes": "You own every box."
        if settings.boxes == boxes.OTHER_BOXES
        else f"Your boxes: {names.listed((*boxes.ALWAYS_OWNED, *settings.boxes))}.",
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
    stand_in: int | None = None
    boxes: str | None = None
    """A typed list of boxes to add. With "none" in it, they replace those that the table had."""

    def check(self, ctx: Context) -> None:
        check_amount(self.reminder_hours or 0, 0, MAX_REMINDER_HOURS)
        check_amount(self.stand_in or 0, 0, MAX_REMINDER_HOURS)

    def apply(self, ctx: Context) -> None:
        changes = given(self)
        if self.boxes is not None:
            added = boxes.named(self.boxes)
            kept = () if "none" in added else ctx.table.settings.boxes
            changes["boxes"] = boxes.in_order({*kept, *added})
        ctx.table.settings = structs.replace(ctx.table.settings, **changes)
        for key in changes:
            ctx.say(describe_settings(ctx.table.settings)[key])
        if self.stand_in and (lacking := ctx.table.bot_lacks):
            ctx.say(f"To stand in, the bot still needs {names.listed(lacking)}.")


def _contents(box: str) -> str:
    """Say what a box adds, such as "2 heroes and 2 monster groups"."""
    cards = cards_of((box,))
    heroes = sum(box_of("hero", name) == box for name in cards.hero)
    groups = sum(box_of("monster", name) == box for name in cards.monster)
    counts = {
        "1 hero" if heroes == 1 else f"{heroes} heroes": heroes,
        names.counted(groups, "monster group"): groups,
    }
    return names.listed(text for text, count in counts.items() if count)


class ChooseBoxes(Move, frozen=True):
    """Tick the boxes that the table owns, whose heroes and monsters its menus then offer."""

    IN_GAME = False
    SIDE = Side.ORGANIZER
    UNDER_HOLD = True

    def apply(self, ctx: Context) -> None:
        settings = ctx.table.settings
        choices = [
            Choice(box, box, _contents(box), current=box in settings.boxes)
            for box in boxes.OTHER_BOXES
        ]
        ticked = ctx.ask_many("b", "Which other boxes do you own?", choices, len(choices))
        settings.boxes = tuple(boxes.OTHER_BOXES[index] for index in ticked)
        ctx.say(describe_settings(settings)["boxes"])


class ChooseGroup(Move, frozen=True):
    """Apply a kind of group's presets for dice, cards, reminders and campaign.

    Each can still be changed separately.
    """

    SIDE = Side.ORGANIZER
    group: GroupKind | None = None

    def _group(self, ctx: Context) -> GroupKind:
        choices = [
            Choice(defaults.label, kind, defaults.summary) for kind, defaults in GROUPS.items()
        ]
        return self.group or list(GROUPS)[ctx.ask("g", WHICH_GROUP, choices)]

    def apply(self, ctx: Context) -> None:
        group, settings = self._group(ctx), ctx.table.settings
        defaults, seats = GROUPS[group], ctx.table.seats
        leaving = settings.group == "against the bot" and group != settings.group
        # During a quest the bot stays, since anyone could take an empty seat and read its hand.
        if seats.bots and leaving and not ctx.game.quest:
            seats.bots = {}
            ctx.say("The bot leaves its seats.")
        settings.group, settings.dice = group, defaults.dice
        settings.reminder_hours, settings.cards = defaults.reminder_hours, defaults.cards
        settings.reactions = group in ("by post", "against the bot")
        ctx.game.campaign.running = defaults.campaign
        told = describe_settings(settings)
        kept = "Rewards carry over." if defaults.campaign else "No campaign is kept."
        ctx.say(f"{defaults.label}. {told['dice']} {told['reminder_hours']} {kept}")
        if ctx.table.bot_holds_decks:
            ctx.say(told["cards"])
        if group == "against the bot" and OVERLORD in ctx.table.free_seats():
            seats.bots[OVERLORD] = "normal"
            ctx.say("The bot plays the overlord.")
