"""The verbs that search and draw."""
