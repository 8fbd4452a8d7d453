"""The verbs that make and change attacks."""
