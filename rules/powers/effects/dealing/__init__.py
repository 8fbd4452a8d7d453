"""The verbs that work on decks. A table with its own cards is told what to do with them."""

from rules.powers.effects.dealing import arranging, drawing, hand, keeping

__all__ = ["arranging", "drawing", "hand", "keeping"]
