"""Performs the verbs that each serve one card or one shorthand. Importing this registers them."""

from rules.powers.special import card_effects, figure_effects, nearby

__all__ = ["card_effects", "figure_effects", "nearby"]
