"""Everything a player can do, with one class for each move and one file for each subject."""
