"""Search and objective tokens."""
