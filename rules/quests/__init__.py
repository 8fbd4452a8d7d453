"""The quests that the bot knows of."""
