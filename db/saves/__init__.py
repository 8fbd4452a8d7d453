"""The save format, shared by the database, undo and exports."""
