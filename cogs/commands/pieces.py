"""Pieces."""

from cogs.commands.options import Subject


class Pieces(Subject):
    pass
