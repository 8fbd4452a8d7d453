"""Shelf."""

from cogs.commands.options import Subject


class Shelf(Subject):
    pass
