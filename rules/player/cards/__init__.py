"""Choosing when to use cards, and answering what they ask.

No card is known by name. `estimate.py` reads a card's effects and prices them, `powers.py` takes
off its costs, and the other modules use the result at each kind of moment.
"""

from rules.player.cards.actions import card_actions
from rules.player.cards.waiting import answer

__all__ = ["answer", "card_actions"]
