"""/shop, and the campaign phase."""

from cogs.commands.options import Subject


class Shop(Subject):
    pass
