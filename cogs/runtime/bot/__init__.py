"""The bot's own play at a table: when it moves, where it thinks, and how its moves are stored."""
