"""Quests."""

from cogs.commands.options import Subject


class Quests(Subject):
    pass
