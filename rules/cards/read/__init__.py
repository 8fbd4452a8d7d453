"""Reading a card file: parse it, forgive its spelling, validate it, explain errors."""
