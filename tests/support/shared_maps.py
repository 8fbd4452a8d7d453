"""A small layout of our own, as D2eMap would share it."""

import base64
import json

ADDRESS = "https://sadgit-hl.github.io/D2eMap/#"
ROWS = ("###..###", "###..###", "EE......", "EE......", "###..###", "###..###")


def piece(title, x, y, **fields):
    """At a place on the canvas, where the layout's A1 is 5, 3."""
    return {"title": title, "x": str(x), "y": str(y), **fields}


def at(title, space, **fields):
    return piece(title, 5 + "ABCDEFGHIJ".index(space[0]), 2 + int(space[1:]), **fields)


def crossroads(**lists):
    """An entrance, a crossing with two dead ends, and an exit."""
    tiles = [
        at("Entrance", "A3", side="A", angle=""),
        at("16", "C2", side="A", angle="0"),
        at("End", "D1", side="A", angle="180"),
        at("End", "D6", side="A", angle="0"),
        at("Exit", "G3", side="A", angle="180"),
    ]
    return {"mapVersion": "1.5.3", "tiles": tiles, **lists}


def fragment(document):
    return base64.b64encode(json.dumps(document, separators=(",", ":")).encode()).decode()


def link(document):
    return ADDRESS + fragment(document)
