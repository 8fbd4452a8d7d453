"""The moves of a round: turns, walking, attacking and using cards."""
