"""Building."""

from cogs.commands.options import Subject


class Building(Subject):
    pass
