"""The types of cards and their powers, and the sheet that they add up to."""
