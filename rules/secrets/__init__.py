"""Hidden information: who may see it, and what undo and import do to it."""
