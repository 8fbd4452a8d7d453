"""Which buttons and menus show the legal moves. It ranks, folds and labels, and holds no rule."""
