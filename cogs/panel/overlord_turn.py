"""The overlord's turn: take a group, and go from monster to monster."""

from cogs.panel.availability import available
from cogs.panel.figure_turn import leftover_offers, turn_offers
from cogs.panel.offer_types import Group, Offer, Tone
from rules.moves.manual import reinforcements
from rules.moves.play import activation_order, rounds
from rules.state import Figure, Game
from rules.state.table import Table
from rules.turns import monster_groups


def overlord_offers(table: Table) -> list[Group]:
    """Show the next monster. The one before it can still act until this one does, from a menu."""
    game = table.game
    monster, active = monster_groups.up_next(game), game.active
    # A live table moves its monsters on its own board, so the bot cannot tell who has acted.
    careful = not table.live and bool(monster_groups.yet_to_start(game))
    end = Offer("End the overlord’s turn", rounds.EndOverlord(careful=careful), Tone.HOSTILE)
    choices = _within_group(game, monster) if monster else _between_groups(game)
    offered = turn_offers(table, monster) if monster else []
    offered += available(table, [Group([*choices, end])])
    if active and active is not monster and (leftovers := leftover_offers(table, active)).offers:
        offered.append(leftovers)
    return offered


def _between_groups(game: Game) -> list[Offer]:
    offers = [
        Offer(_group_label(name, members), activation_order.PickMonster(members[0].id), Tone.ACT)
        for name, members in monster_groups.by_name(monster_groups.yet_to_start(game)).items()
    ]
    if reinforcements.depleted(game):
        offers.append(Offer("Reinforce…", reinforcements.Reinforce()))
    return offers


def _group_label(name: str, members: list[Figure]) -> str:
    return f"Activate {name}" if len(members) == 1 else f"Activate {name} ×{len(members)}"


def _within_group(game: Game, monster: Figure) -> list[Offer]:
    offers = [Offer("Change the order…", activation_order.PickMonster())]
    waiting = monster_groups.by_name(monster_groups.yet_to_start(game)).get(monster.group, [])
    if monster is not game.active:
        offers.append(Offer(f"Skip {monster.name}", rounds.EndTurn(monster.id)))
    if any(other is not monster for other in waiting):
        offers.append(Offer("Skip the rest", activation_order.SkipGroup()))
    return offers
