"""The commands by which players change the game by hand."""
