"""An attack: its weapon, its targets, the roll and the outcome."""
