"""One figure at a time: its health, conditions, tests and position."""
