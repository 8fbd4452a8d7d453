"""Who has yet to act, and whom the game is waiting for."""

from rules.cards.values import Kind
from rules.encounter import allowance
from rules.state import Figure, Game, Phase
from rules.state.table import OVERLORD, Table, seat_of
from rules.text import names


def waiting_heroes(game: Game) -> list[Figure]:
    return [hero for hero in game.heroes if not hero.acted]


def ally_waiting(game: Game) -> bool:
    return (ally := game.ally) is not None and ally.standing and not ally.acted


def only_movement_left(game: Game) -> bool:
    """The ally has used both actions. It may finish a paused move, but nobody waits for that."""
    turn = game.turn
    if turn is None or game.active is not game.ally:
        return False
    return not allowance.actions_left(turn)


def waiting_monsters(game: Game) -> list[Figure]:
    return [monster for monster in game.monsters if not monster.acted]


def must_act(game: Game, waiting: bool = True) -> list[str]:
    """The seats that the game is waiting for, or would be but for a step that is `waiting`."""
    quest = game.quest
    if quest is None:
        return []
    if quest.winner:
        return [*map(seat_of, game.heroes), OVERLORD]
    if quest.hold is not None:
        return [OVERLORD]
    side = quest.awaits if waiting else None
    if quest.attack and quest.attack.by:
        side = quest.attack.by
    if side:
        return [OVERLORD] if side == "overlord" else [seat_of(hero) for hero in game.heroes]
    if quest.unchosen:
        return [OVERLORD]
    active = None if only_movement_left(game) else game.active
    if quest.attack:
        active = game.find(quest.attack.attacker)
    if active is None:
        if quest.phase is Phase.OVERLORD:
            return [OVERLORD]
        return [seat_of(hero) for hero in waiting_heroes(game) or game.heroes]
    if active.is_monster:
        return [OVERLORD]
    if active.kind is Kind.HERO:
        return [seat_of(active)]
    if active.keeper:
        return [seat_of(game.find(active.keeper))]
    return [seat_of(hero) for hero in game.heroes]


def awaited(table: Table) -> str:
    """Whom the game is waiting for, in words. Every hero's player may act for the ally."""
    game, seats = table.game, must_act(table.game)
    if game.ally and game.quest and seats != [OVERLORD]:
        activating = game.active is game.ally and not only_movement_left(game)
        if activating or game.quest.phase is Phase.LAST_CHANCE:
            return game.ally.name
    seat_names = table.seat_names() | {OVERLORD: "the overlord"}
    return names.listed(seat_names[seat] for seat in seats)
