"""Everything a player can do, one class a move and one file a subject."""
