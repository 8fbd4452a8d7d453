"""Blocks: the common rules of quests as small forms, which compile to powers and modifiers."""
