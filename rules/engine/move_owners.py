"""Which figure a move plays, and whether that makes it the bot's move."""

from rules import awaiting, bot_seats
from rules.moves.base import Action, Move
from rules.moves.campaign import classes, equipment
from rules.moves.manual import maps, reinforcements
from rules.moves.play import activation_order, attack_roll, rounds, use_power
from rules.state import Ref
from rules.state.table import ALLY, OVERLORD, Table, seat_of
from rules.turns import whose_turn

_LAYING_OUT = (reinforcements.AddOpenGroup, reinforcements.PlaceGroup, maps.PlaceAlly)


def figure_played(move: Move) -> Ref | None:
    match move:
        case Action():
            return move.actor
        case rounds.StartTurn() | rounds.EndTurn() | activation_order.PickCompanion():
            return move.who
        case rounds.StandUp() | equipment.Equip() | classes.Learn():
            return move.hero
        case use_power.UsePower() | reinforcements.PlaceGroup():
            return move.figure
    return None


def belongs_to_the_bot(table: Table, move: Move) -> bool:
    """Whether the move plays a seat that the bot holds.

    People may still shop for the bot's heroes, equip them, correct any figure by hand, and end
    a hold. In set-up, they lay out both sides.
    """
    game, held = table.game, table.bot_seats
    if not held or (game.quest and game.quest.setting_up and isinstance(move, _LAYING_OUT)):
        return False
    if isinstance(move, rounds.EndTurn) and game.quest:
        move = move.intended_move(game)
    match move:
        case equipment.Equip() | rounds.Resume():
            return False
        case rounds.EndOverlord():
            return OVERLORD in held
        case rounds.SkipAlly():
            return ALLY in held
        case rounds.EndHeroes():
            return any(seat_of(hero) in held for hero in whose_turn.waiting_heroes(game))
        case use_power.Pass() | use_power.Respond() if game.quest and game.quest.awaits:
            return awaiting.waits_only_for_the_bot(table, awaiting.awaited(table))
        case attack_roll.SpendSurge() | attack_roll.Resolve() if game.quest:
            if (attack := game.quest.attack) and not attack.by:
                return bot_seats.holds_figure(table, game.find(attack.attacker))
        case _ if (figure := figure_played(move)) is not None:
            return bot_seats.holds_figure(table, game.find(figure))
    side = move.side(game).party
    return side is not None and table.bot_holds_side(side)
