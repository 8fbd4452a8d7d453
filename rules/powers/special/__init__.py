"""Performs the verbs that each serve one card or one shorthand. Importing this registers them."""

from rules.powers.special import nearby, one_card_effects

__all__ = ["nearby", "one_card_effects"]
