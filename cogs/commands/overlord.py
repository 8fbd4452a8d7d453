"""/overlord."""

from cogs.commands.options import Subject


class Overlord(Subject):
    pass
