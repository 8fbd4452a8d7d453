"""The moves by which players change the game by hand."""
