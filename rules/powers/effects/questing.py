"""The verbs that quests are written with."""
