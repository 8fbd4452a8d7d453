"""The bot's limit on powers that cost no action, which could otherwise be used without end."""

from rules.state import Game

MOST_IN_A_TURN = 8


def out_of_free_powers(game: Game) -> set[int]:
    """Return the id of the acting figure if it has reached the limit, and otherwise no id."""
    turn = game.turn
    return {turn.figure} if turn and turn.free_powers >= MOST_IN_A_TURN else set()
