"""The set-up panel: which kind of group this is, and then only what that group needs."""

from typing import get_args

from cogs.panel.availability import available
from cogs.panel.equipment import class_offers, sheet_pages
from cogs.panel.offer_types import MORE, Group, Offer, Page, Tone
from cogs.panel.quests import READY_MADE
from cogs.panel.seats import bot_overlord_offers, bot_pages, defense_offers, seat_offers
from rules.cards.text import stats_text
from rules.context import Context
from rules.engine.referee import allowed
from rules.errors import Question, Refusal
from rules.moves.base import Move
from rules.moves.campaign import quest, rewards, start_and_end
from rules.moves.campaign.campaign_phase import HEAD_STARTS, HeadStart
from rules.moves.table import against_bot, party, seat_bot, settings
from rules.quests import campaign_tree
from rules.quests.shipped_quests import shipped
from rules.state import MAX_HEROES, Act, Game
from rules.state.table import OVERLORD, BotLevel, Table

CHANGE_GROUP = Offer(
    "Kind of group…", settings.ChooseGroup(), detail="Against the bot, live, by post or one-off"
)


def first_quest(game: Game) -> quest.StartQuest:
    """The quest that a set-up leads to, with the ally that it chose."""
    return quest.StartQuest("", quest.OURS if game.campaign.ally else quest.NONE, set_up=True)


def setup_offers(table: Table) -> tuple[list[tuple[Move, Question]], list[Group]]:
    """The questions that are shown as menus, and the buttons below them."""
    if settings.asks_group(table):
        kinds = [
            Offer(habits.label, settings.ChooseGroup(kind), Tone.ACT)
            for kind, habits in settings.GROUPS.items()
        ]
        return [], [Group(kinds)]
    if against_bot.is_gathering(table):
        return _questions(table, [against_bot.PickHero()]), available(table, _against_bot(table))
    start = [Offer("Start quest", first_quest(table.game), Tone.ONWARD)]
    if not table.live and allowed(table, first_quest(table.game)):
        start.append(Offer("Start on a map…", Page("maps"), Tone.ACT))
        start.append(READY_MADE._replace(tone=Tone.ACT))
    start += class_offers(table)
    seats = [*seat_offers(table), *bot_overlord_offers(table)]
    more = [*sheet_pages(table), *_more_menu(table)]
    asked: list[Move] = [party.ChooseHeroes(), rewards.ChooseAlly()]
    if table.settings.group == "by post":
        # Seats decide who is pinged, so they get a row. Skills are earned later.
        rows = [Group(seats + defense_offers(table)), Group(start)]
        more.insert(0, Offer("The ally’s skills…", rewards.ChooseSkills()))
    else:
        asked.append(rewards.ChooseSkills())
        rows = [Group(start + seats)]
    return _questions(table, asked), available(table, [*rows, Group(more, MORE)])


def _against_bot(table: Table) -> list[Group]:
    """The buttons below the menu of heroes, before a first quest against the bot."""
    first, *others = (
        Offer(f"Start {name}", against_bot.StartAgainstBot(name), detail=file.about)
        for name, file in shipped().items()
    )
    start = [first._replace(tone=Tone.ONWARD), *class_offers(table), *seat_offers(table)]
    levels = [
        Offer(f"{level.capitalize()} overlord", seat_bot.SeatBot("overlord", level))
        for level in get_args(BotLevel)
        if OVERLORD not in table.seats.taken
    ]
    book = Offer("A quest from the book…", against_bot.StartAgainstBot(""), detail="You set it up")
    more = [*others, book, *sheet_pages(table), *_more_menu(table)]
    return [Group(start), Group(levels), Group(more, MORE)]


def _questions(table: Table, moves: list[Move]) -> list[tuple[Move, Question]]:
    questions = []
    for move in moves:
        try:
            move.check(Context(table))
        except Question as question:
            questions.append((move, question))
        except Refusal:
            continue
    return questions


def _more_menu(table: Table) -> list[Offer]:
    state = table.game.campaign
    other_act: Act = 1 if state.act == 2 else 2
    offers = [
        Offer(
            f"Switch to {stats_text.act_name(other_act)}", start_and_end.SetCampaign(act=other_act)
        )
    ]
    for level, given in HEAD_STARTS.items():
        detail = f"{given.hero_xp} XP and {given.hero_gold} gold a hero"
        offers.append(Offer(f"Start {level}…", HeadStart(level), detail=detail))
    if len(table.game.heroes) < MAX_HEROES:
        offers.append(Offer("Another hero…", Page("add hero"), detail="Of any expansion"))
    if state.running:
        offers.append(Offer("Campaign name and gold…", Page("set campaign")))
    if state.running and not state.history:
        others = [name for name in campaign_tree.CAMPAIGNS if name != state.name]
        offers += [Offer(f"Play {name}", start_and_end.SetCampaign(name=name)) for name in others]
    other_mode = "one-off" if state.running else "campaign"
    return [
        *offers,
        Offer(f"Switch to {other_mode}", start_and_end.SetCampaign(not state.running)),
        Offer("Settings…", Page("settings"), detail="Dice, cards, reminders, pings and the pin"),
        *bot_pages(table),
        CHANGE_GROUP,
    ]
