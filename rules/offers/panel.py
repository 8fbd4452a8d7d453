"""What can happen next."""

from rules.offers.attack import attack_offers, damage_offers
from rules.offers.campaign import campaign_offers
from rules.offers.ending import ending_offers
from rules.offers.hand import MY_HAND
from rules.offers.model import Group, legal
from rules.offers.powers import power_offers, waiting_offers
from rules.offers.round import during_an_attack, round_offers
from rules.offers.seats import seat_offers
from rules.offers.travel import travel_offers
from rules.referee import past_offers
from rules.state.steps import Asking, Window
from rules.state.table import Table

BUTTONS_IN_A_ROW = 5


def offers(table: Table) -> list[Group]:
    groups = _next_moves(table)
    quest = table.game.quest
    return _with_my_hand(groups) if table.dealing and quest and not quest.winner else groups


def _with_my_hand(groups: list[Group]) -> list[Group]:
    """In the first row with room, where it is never folded away."""
    for index, group in enumerate(groups):
        if not group.menu and len(group.offers) % BUTTONS_IN_A_ROW:
            return [*groups[:index], Group([*group.offers, MY_HAND]), *groups[index + 1 :]]
    return [Group([MY_HAND]), *groups]


def _next_moves(table: Table) -> list[Group]:
    game = table.game
    if game.quest is None:
        groups = campaign_offers(table)
    elif game.quest.attack:
        groups = [*attack_offers(table, game.quest.attack), during_an_attack(table)]
        groups.insert(2, Group(power_offers(table)))
    elif game.quest.steps and isinstance(top := game.quest.steps[-1], Asking | Window):
        if onward := past_offers(table):
            return [*legal(table, waiting_offers(table, top)), *_next_moves(onward)]
        groups = [*waiting_offers(table, top), during_an_attack(table)]
    elif game.quest.winner:
        groups = ending_offers(game)
    else:
        groups = travel_offers(table) + damage_offers(table) + round_offers(table)
    # Once play is under way, free seats are under "More". After an import, nobody is seated yet.
    if not (game.quest and table.players()):
        groups.append(Group(list(seat_offers(table))))
    return legal(table, groups)
