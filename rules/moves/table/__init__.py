"""The moves that manage a table: seats, settings, homebrew cards and undo."""
