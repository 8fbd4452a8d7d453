"""Buttons to take a free seat, to let the bot play, and to choose how your defenses are used."""

from collections.abc import Iterator

from cogs.panel.offer_types import Offer, Page
from rules.moves.table import defenses, party, seat_bot
from rules.powers import defense_settings
from rules.state.table import OVERLORD, Table


def seat_offers(table: Table) -> Iterator[Offer]:
    for seat, name in table.free_seats().items():
        yield Offer(f"Play {'the overlord' if seat == OVERLORD else name}", party.Claim(seat))


def bot_overlord_offers(table: Table) -> list[Offer]:
    """The button that gives a free overlord's seat to the bot, at a table where it could play."""
    if OVERLORD not in table.free_seats() or table.bot_lacks:
        return []
    return [Offer("Let the bot play", seat_bot.SeatBot("overlord"), detail="As the overlord")]


def bot_pages(table: Table) -> list[Offer]:
    """The forms for /party bot and for standing in, at a table where the bot could play."""
    if table.bot_lacks:
        return []
    return [
        Offer("Give the bot a seat…", Page("seat bot"), detail="Or change its level"),
        Offer("Standing in…", Page("stand in"), detail="The bot plays a turn for whoever is away"),
    ]


def lend_offers(table: Table) -> list[Offer]:
    if table.bot_lacks or not seat_bot.seats_to_lend(table):
        return []
    return [Offer("Play this turn for me", seat_bot.LendTurn(), detail="The bot plays it")]


def defense_offers(table: Table) -> list[Offer]:
    """The choices of "My defenses", shown until every player has answered or played on."""
    if not defense_settings.yet_to_choose(table):
        return []
    return [
        Offer(choice.label, defenses.SetDefenses(kind), detail=choice.detail)
        for kind, choice in defenses.CHOICES.items()
    ]
