"""What can happen next."""

from cogs.panel.after_encounter import ending_offers
from cogs.panel.attack import attack_offers, damage_offers
from cogs.panel.campaign import campaign_offers
from cogs.panel.offer_types import Group, Offer, legal
from cogs.panel.overlord_hand import MY_HAND
from cogs.panel.round import MAP_AND_GOALS, RESUME, during_an_attack, round_offers
from cogs.panel.seats import defense_offers, seat_offers
from cogs.panel.travel import travel_offers
from cogs.panel.use_power import power_offers, waiting_offers
from rules import work_limit
from rules.engine.referee import after_passing
from rules.state.steps import PendingQuestion, Window
from rules.state.table import OVERLORD, Table

BUTTONS_IN_A_ROW = 5


@work_limit.limit()
def offers(table: Table) -> list[Group]:
    groups, game = _next_moves(table), table.game
    if game.quest is None or game.quest.winner:
        return groups
    if table.bot_holds_decks and OVERLORD in table.seats.taken:
        groups = _in_a_row_with_room(MY_HAND, groups) or [Group([MY_HAND]), *groups]
    if game.encounter and game.board and not (table.live or game.quest.attack):
        groups = _in_a_row_with_room(MAP_AND_GOALS, groups) or [*groups, Group([MAP_AND_GOALS])]
    return groups


def _in_a_row_with_room(offer: Offer, groups: list[Group]) -> list[Group] | None:
    """In the first such row, where it takes the place of nothing."""
    for index, group in enumerate(groups):
        if not group.menu and len(group.offers) % BUTTONS_IN_A_ROW:
            return [*groups[:index], Group([*group.offers, offer]), *groups[index + 1 :]]
    return None


def _next_moves(table: Table) -> list[Group]:
    table = table.still()
    game = table.game
    if game.quest is None:
        groups = campaign_offers(table)
    elif game.quest.attack:
        groups = [*attack_offers(table, game.quest.attack), during_an_attack(table)]
        groups.insert(2, Group(power_offers(table)))
    elif game.quest.steps and isinstance(top := game.quest.steps[-1], PendingQuestion | Window):
        if onward := after_passing(table):
            return [*legal(table, waiting_offers(table, top)), *_next_moves(onward)]
        groups = [Group([RESUME]), *waiting_offers(table, top), during_an_attack(table)]
    elif game.quest.winner:
        groups = ending_offers(game)
    else:
        groups = travel_offers(table) + damage_offers(table) + round_offers(table)
        groups.append(Group(defense_offers(table)))
    # Once play is under way, free seats are under "More". After an import, nobody is seated yet.
    if not (game.quest and table.players()):
        groups.append(Group(list(seat_offers(table))))
    return legal(table, groups)
