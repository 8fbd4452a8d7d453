"""The verbs that bring figures into play."""
