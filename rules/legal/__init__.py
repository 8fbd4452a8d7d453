"""The legal moves: strict, with their arguments, and with no labels, odds or pages."""
