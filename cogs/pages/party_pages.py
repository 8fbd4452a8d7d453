"""The forms of a table's set-up: heroes, seats, settings and the campaign."""

from cogs.panel.offer_types import Offer
from cogs.runtime.clicks import Outcome, PageHandler, PageRequest
from cogs.ui.components.forms import OPTIONS, Form, MemberSelect, Select, Text
from cogs.ui.messages import Message
from cogs.ui.status.panel_text import campaign
from rules.errors import Choice, Refusal
from rules.figures import classes
from rules.hints import Hint
from rules.moves.campaign import rewards
from rules.moves.campaign.classes import NO_CLASS, SetClasses
from rules.moves.campaign.start_and_end import SetCampaign
from rules.moves.table.party import AddHero, Assign
from rules.moves.table.settings import ChangeSettings
from rules.state import MAX_GOLD, Figure, Game
from rules.state.table import ALLY, MAX_REMINDER_HOURS, OVERLORD, Player, Table
from rules.text import names


def add_hero(request: PageRequest) -> Outcome:
    if request.entered is None:
        hint = "Of any expansion. I ask for their numbers when I need them."
        name = Text("name", "The hero that you play", hint, required=True, limit=names.MAX_NAME)
        return Form("Add a hero", [name])
    return AddHero(request.text("name"), request.player)


def choose_classes(request: PageRequest) -> Outcome:
    game = request.record.table.game
    if not game.heroes:
        raise Refusal("There are no heroes yet.", hint=Hint.ADD_HEROES)
    if request.entered is None:
        return Form("Classes", [_class_of(game, hero) for hero in game.heroes])
    picks = ((hero.id, request.text(f"hero{hero.id}")) for hero in game.heroes)
    return SetClasses(tuple((hero, name) for hero, name in picks if name))


def _class_of(game: Game, hero: Figure) -> Select:
    choices = [Choice("No class", NO_CLASS, "You apply your own cards", not hero.hero_class)]
    for name in filter(
        None, dict.fromkeys((hero.hero_class, *classes.available_classes(game, hero)))
    ):
        gear = names.listed(game.cards.hero_class[name].gear)
        choices.append(Choice(name, name, gear, name == hero.hero_class))
    return Select(f"hero{hero.id}", hero.name, choices[:OPTIONS])


def assign_seat(request: PageRequest) -> Outcome:
    if request.entered is None:
        seats = [
            Choice(name, "overlord" if seat == OVERLORD else name)
            for seat, name in request.record.table.seat_names().items()
        ]
        if ALLY in request.record.table.seats.bots:
            seats.append(Choice("The ally", "ally"))
        return Form(
            "Hand over a seat", [Select("seat", "Seat", seats), MemberSelect("to", "Player")]
        )
    user, name = request.entered["to"]
    return Assign(request.text("seat"), Player(int(user), name))


def _switch(name: str, label: str, on: bool) -> Select:
    return Select(name, label, [Choice("On", "on", "", on), Choice("Off", "off", "", not on)])


def _last_settings(table: Table) -> list[Text | Select]:
    """The last two of a form's five fields. The switches share one where the bot could stand in."""
    now = table.settings
    switches = [
        Choice("Mention those who must act", "pings", current=now.pings),
        Choice("Keep a pinned status", "pin", current=now.pin),
    ]
    if table.live:
        return [_switch(str(each.value), each.label, each.current) for each in switches]
    label = "Idle hours before the bot plays for a player"
    return [
        Text("stand_in", label, "It plays one turn. 0 for never", str(now.stand_in), limit=10),
        Select("switches", "Pings and the pin", switches, required=False, most=len(switches)),
    ]


def settings(request: PageRequest) -> Outcome:
    now = request.record.table.settings
    if request.entered is None:
        rollers = [
            Choice("The bot rolls", "bot", current=now.dice == "bot"),
            Choice("We roll our own", "table", current=now.dice == "table"),
        ]
        holders = [
            Choice("The bot deals", "bot", current=now.cards == "bot"),
            Choice("We hold our own", "table", current=now.cards == "table"),
        ]
        hours = str(now.reminder_hours)
        fields: list[Text | Select] = [
            Select("dice", "Dice", rollers),
            Select("cards", "Decks", holders),
            Text("reminders", "Idle hours before a reminder", "0 for none", hours, limit=10),
        ]
        return Form("Settings", [*fields, *_last_settings(request.record.table)])
    switched_on = request.entered.get("switches", [])
    return ChangeSettings(
        "table" if request.text("dice") == "table" else "bot",
        "pings" in switched_on or request.text("pings") == "on",
        request.number("reminders", "Idle hours", 0, MAX_REMINDER_HOURS) or 0,
        "pin" in switched_on or request.text("pin") == "on",
        "bot" if (request.text("cards") or now.cards) == "bot" else "table",
        (request.number("stand_in", "Idle hours", 0, MAX_REMINDER_HOURS) or 0)
        if "stand_in" in request.entered
        else None,
    )


def set_campaign(request: PageRequest) -> Outcome:
    now = request.record.table.game.campaign
    if request.entered is None:
        name = Text("name", "Name", value=now.name, limit=names.MAX_NAME)
        return Form("The campaign", [name, Text("gold", "Gold", value=str(now.gold), limit=10)])
    return SetCampaign(name=request.text("name"), gold=request.number("gold", "Gold", 0, MAX_GOLD))


def show_campaign(request: PageRequest) -> Outcome:
    return Message("", campaign(request.record.table))


def remove_reward(request: PageRequest) -> Outcome:
    held = rewards.held(request.record.table.game)
    offers = [Offer(name, rewards.RemoveReward(name)) for name in held]
    if not offers:
        raise Refusal("The party has no ally, skill or item to give up.")
    return request.menu("What does the party give up?", offers)


PAGES: dict[str, PageHandler] = {
    "add hero": add_hero,
    "classes": choose_classes,
    "assign seat": assign_seat,
    "settings": settings,
    "set campaign": set_campaign,
    "campaign": show_campaign,
    "remove reward": remove_reward,
}
