"""/travel."""

from cogs.commands.options import Subject


class Travel(Subject):
    pass
