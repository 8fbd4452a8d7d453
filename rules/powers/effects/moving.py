"""The verbs that move figures, and bring them in."""
