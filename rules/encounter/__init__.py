"""An encounter: its set-up, its turns, and getting about."""
