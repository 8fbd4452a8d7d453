"""The verbs that work on decks. A table with its own cards is told what to do with them."""

from rules.powers.effects.deck_effects import (
    discard_cards,
    draw_cards,
    kept_cards,
    look_and_reorder,
)

__all__ = ["discard_cards", "draw_cards", "kept_cards", "look_and_reorder"]
