"""The verbs of travel events."""
