"""Maps shared from D2eMap, the map tool of play-by-forum groups.

`link` finds the JSON in whatever was pasted, `entries` evens out the tool's versions, and
`layout` puts the entries on a board.
"""

from rules.board.d2emap import layout, link
from rules.board.d2emap.link import recognises

__all__ = ["read", "recognises"]


def read(text: str) -> layout.SharedMap:
    return layout.lay_out(link.unwrap(text))
