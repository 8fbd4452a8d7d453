"""Slash commands, one file a subject. Each reads its options and makes one move."""
