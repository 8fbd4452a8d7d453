"""The panel for any point of a game."""

from cogs.panel.after_encounter import ending_offers
from cogs.panel.attack import attack_offers, damage_offers
from cogs.panel.availability import available
from cogs.panel.by_hand import APPLY_BY_HAND, any_left_to_players
from cogs.panel.campaign import campaign_offers
from cogs.panel.checklist import checklist_offers
from cogs.panel.offer_types import BUTTONS, Group, Offer, Page, filtered
from cogs.panel.overlord_hand import MY_HAND
from cogs.panel.round import MAP_AND_GOALS, RESUME, more_while_waiting, round_offers
from cogs.panel.seats import defense_offers, seat_offers
from cogs.panel.travel import travel_offers
from cogs.panel.use_power import power_offers, waiting_offers
from rules import awaiting, work_limit
from rules.engine.move_owners import belongs_to_the_bot
from rules.engine.referee import Command, after_passing
from rules.state.steps import PendingQuestion, Window
from rules.state.table import OVERLORD, Table

_OVERLORDS_PAGES = ("deck", "faces")


@work_limit.limit()
def offers(table: Table) -> list[Group]:
    """The panel's buttons and menus, most important first. They are the same for every player."""
    groups, game = _peoples_moves(table), table.game
    if game.quest is None or game.quest.winner or game.quest.waits_for_begin:
        return groups
    if table.bot_holds_decks and OVERLORD in table.seats.taken:
        groups = _in_a_row_with_room(MY_HAND, groups) or [Group([MY_HAND]), *groups]
    if game.encounter and game.board and not (table.live or game.quest.attack):
        groups = with_button(MAP_AND_GOALS, groups)
    if not table.plays_own_hero_cards and any_left_to_players(table):
        groups = with_button(APPLY_BY_HAND, groups)
    return groups


def with_button(offer: Offer, groups: list[Group]) -> list[Group]:
    """Add a button to the first row that has room for it, or else in a row of its own."""
    return _in_a_row_with_room(offer, groups) or [*groups, Group([offer])]


def _in_a_row_with_room(offer: Offer, groups: list[Group]) -> list[Group] | None:
    """Add the offer to the first row that has room for it. None if no row has."""
    for index, group in enumerate(groups):
        if not group.menu and len(group.offers) % BUTTONS:
            return [*groups[:index], Group([*group.offers, offer]), *groups[index + 1 :]]
    return None


def _peoples_moves(table: Table) -> list[Group]:
    """The next moves, without those of the seats that the bot holds."""
    if not table.bot_seats:
        return _next_moves(table)
    if table.game.quest and awaiting.waits_only_for_the_bot(table, awaiting.awaited(table)):
        return available(table, [more_while_waiting(table)])
    return filtered(_next_moves(table), lambda offer: not _is_the_bots(table, offer))


def _is_the_bots(table: Table, offer: Offer) -> bool:
    move = offer.move.move if isinstance(offer.move, Command) else offer.move
    if isinstance(move, Page):
        return move.name in _OVERLORDS_PAGES and OVERLORD in table.bot_seats
    return belongs_to_the_bot(table, move)


def _next_moves(table: Table) -> list[Group]:
    table = table.cached()
    game, quest = table.game, table.game.quest
    if quest is None:
        groups = available(table, campaign_offers(table))
    elif quest.waits_for_begin:
        groups = checklist_offers(table)
    elif quest.attack:
        groups = [*attack_offers(table, quest.attack), more_while_waiting(table)]
        groups.insert(2, Group(power_offers(table)))
        groups = available(table, groups)
    elif quest.steps and isinstance(top := quest.steps[-1], PendingQuestion | Window):
        waiting = waiting_offers(table, top)
        if onward := after_passing(table):
            return [*available(table, waiting), *_next_moves(onward)]
        groups = available(table, [Group([RESUME]), *waiting, more_while_waiting(table)])
    elif quest.winner:
        groups = available(table, ending_offers(game))
    else:
        groups = [
            *available(table, travel_offers(table) + damage_offers(table)),
            *round_offers(table),
            *available(table, [Group(defense_offers(table))]),
        ]
    # Once play is under way, free seats are under "More". After an import, nobody is seated yet.
    if not (quest and table.players()):
        groups += available(table, [Group(list(seat_offers(table)))])
    return groups
