"""The odds of an attack that has not been made."""
