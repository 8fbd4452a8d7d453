"""The tables that are measured: how each is set up, and how it is played."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

from tests.support.discord_players import choices_of
from tests.support.discord_server import Exchange
from tests.support.loopback import Loopback

Command = tuple[str, dict[str, Any]]
Moves = Iterator[Awaitable[Exchange]]


@dataclass(frozen=True, eq=False)
class Kind:
    opening: list[Command]
    moves: Callable[[Loopback, int], Moves]
    """The moves of the table in a channel, without end."""
    script: Path | None = None
    """The program that answers them, if it is not the bot."""


def _typing(commands: list[Command]) -> Callable[[Loopback, int], Moves]:
    def moves(discord: Loopback, channel: int) -> Moves:
        for command, options in cycle(commands):
            yield discord.slash(command, channel=channel, **options)

    return moves


FLOOR = Kind([], _typing([("floor", {})]), Path(__file__).with_name("floor.py"))

HEROES = ("Ashrian", "Grisban", "Jain", "Tarha")
_PARTY: list[Command] = [
    *(("party add", {"hero": hero}) for hero in HEROES),
    ("party overlord", {}),
    ("reward ally", {"name": "Serena"}),
    ("reward skill", {"name": "Holy Hammer"}),
    ("quest start", {"name": "Reclamation"}),
]
LIVE_ROUND = (
    "Ashrian done",
    "Serena: Move",
    "Serena: Attack",
    "Grisban",
    "Jain",
    "Widow",
    "End the",
)


def _clicking(labels: Sequence[str]) -> Callable[[Loopback, int], Moves]:
    def moves(discord: Loopback, channel: int) -> Moves:
        for label in cycle(labels):
            yield discord.click(label, channel=channel)

    return moves


LIVE = Kind([("settings", {"dice": "table"}), *_PARTY], _clicking(LIVE_ROUND))
NO_GAME = Kind(LIVE.opening, _clicking(LIVE_ROUND[:1]), Path(__file__).with_name("no_game.py"))

TYPED_ROUND: list[Command] = [
    ("ally move", {}),
    ("ally attack", {"target": "EtM"}),
    ("dice done", {"best": True}),
    ("heal", {"figure": "EtM", "amount": 8}),
    *(("turn end", {"who": who}) for who in (*HEROES, "overlord")),
]
TYPED = Kind(
    [*_PARTY, ("monster add", {"name": "Goblin Archer"}), ("monster add", {"name": "Ettin"})],
    _typing(TYPED_ROUND),
)

KEEP = Path(__file__).with_name("keep.txt").read_bytes()
CLASSES = {
    "Syndrael": ("Knight", "Advance", "Defend", "Guard"),
    "Widow Tarha": ("Runemaster", "Exploding Rune", "Ghost Armor", "Rune Mastery"),
    "Jain Fairwood": ("Wildlander", "Accurate", "Eagle Eyes", "Bow Mastery"),
    "Avric Albright": ("Disciple", "Armor of Faith", "Blessed Strike", "Divine Fury"),
}
_BY_PREFERENCE = [
    re.compile(pattern)
    for pattern in (
        r"^Best|^Resolve|^Go on|^Pass|^Roll",
        r", from \w+|^Attack .",
        r"^Toward |^Search |^\w\d+\b",
        r"(?<!All) done$",
        r" goes$| stands up$|^Activate ",
        r"^End the overlord",
    )
]


def _full_opening() -> list[Command]:
    opening: list[Command] = [("settings", {"dice": "bot", "cards": "bot"}), ("campaign start", {})]
    for hero, (hero_class, *skills) in CLASSES.items():
        opening.append(("party add", {"hero": hero, "class": hero_class}))
        opening += [("hero learn", {"hero": hero, "skill": s, "anyway": True}) for s in skills]
    return [
        *opening,
        ("party overlord", {}),
        ("reward ally", {"name": "Serena"}),
        ("reward skill", {"name": "Holy Hammer"}),
        ("quest start", {"name": "The Keep", "map": KEEP}),
    ]


async def _likely_click(discord: Loopback, channel: int) -> Exchange:
    """Everyone attacks if they can, and otherwise moves."""
    labels = list(choices_of(await discord.panel(channel)))
    wanted = (label for pattern in _BY_PREFERENCE for label in labels if pattern.search(label))
    label = labels[0] if "Back" in labels else next(wanted, None)
    if label is None:
        raise RuntimeError(f"No way on among {labels}")
    return await discord.click(label, channel=channel)


def _full_moves(discord: Loopback, channel: int) -> Moves:
    while True:
        yield _likely_click(discord, channel)


FULL = Kind(_full_opening(), _full_moves)


def against_the_bot(level: str) -> Kind:
    """The full table, with the bot as its overlord."""
    opening = [command for command in FULL.opening if command[0] != "party overlord"]
    return Kind([*opening, ("party bot", {"seat": "overlord", "level": level})], _full_moves)
