"""SQLite storage, and the save envelope."""
