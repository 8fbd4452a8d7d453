"""Players that are programs. They reach the game only through rules/api.py."""
