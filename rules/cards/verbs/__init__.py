"""The verbs that a card's powers are written with (docs/powers.md)."""
