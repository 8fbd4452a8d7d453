"""Who has yet to act in this round."""

from rules.state import Figure, Game
from rules.turns import action_limits


def waiting_heroes(game: Game) -> list[Figure]:
    return [hero for hero in game.heroes if not hero.acted]


def ally_waiting(game: Game) -> bool:
    return (ally := game.ally) is not None and ally.standing and not ally.acted


def only_movement_left(game: Game) -> bool:
    """Whether the active ally has used both actions.

    It may still finish a paused move, but nobody waits for that.
    """
    turn = game.turn
    if turn is None or game.active is not game.ally:
        return False
    return not action_limits.actions_left(turn)


def waiting_monsters(game: Game) -> list[Figure]:
    return [monster for monster in game.monsters if not monster.acted]
