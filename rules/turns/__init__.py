"""Rounds and turns: who acts next, and how many actions they have left."""
