"""Reading and writing map files."""
