"""How a table looks. Nothing here changes a game or talks to Discord."""
