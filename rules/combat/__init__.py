"""Attacks: weapons, targets, the roll, its outcome and its odds."""
