"""Reading maps shared from D2eMap, the map tool of play-by-forum groups.

`link` finds the JSON in whatever was pasted, `entries` reads its pieces from any version of the
tool, and `floor` and `doors_and_figures` make a board of them.
"""

from rules.board.files.d2emap import doors_and_figures, link
from rules.board.files.d2emap.link import recognises
from rules.board.model import MapFile

__all__ = ["read", "recognises"]


def read(text: str) -> MapFile:
    return doors_and_figures.lay_out(link.unwrap(text))
