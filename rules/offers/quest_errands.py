"""Where on the map a quest's special actions can be taken."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.board import places
from rules.board.model import Board, Footprint
from rules.cards import powers, quest_verbs
from rules.cards.vocabulary import Check, Fact, Moment, Who
from rules.encounter import doors, objectives
from rules.powers import triggers
from rules.state import Game
from rules.state.table import Table


class Site(NamedTuple):
    """Somewhere that an action may be possible. Its own check has the last word."""

    action: str
    name: str
    spaces: Footprint
    within: int


def sites(table: Table) -> Iterator[Site]:
    for source in triggers.sources(table, Moment.ACTION):
        if source.card.kind == "quest":
            for name, spaces, within in _sites_of(table.game, source.power):
                yield Site(source.label, name, spaces, within)


def _sites_of(game: Game, power: powers.Power) -> list[tuple[str, Footprint, int]]:
    """By its first condition that names a place, or else by its first effect."""
    assert game.board
    about = power.subject.where if isinstance(power.subject, Who) else ()
    for check in (*power.only_if, *about):
        if (within := _nearness(check)) is not None:
            return [(name, spaces, within) for name, spaces in _named(game.board, check.name)]
    match power.effects[:1]:
        case [quest_verbs.Take(holder="") | quest_verbs.Flip() | quest_verbs.Clear() as first]:
            lying = (t for t in objectives.in_play(game, first.token) if t.carrier is None)
            return [(str(at), (at,), first.within) for at in dict.fromkeys(t.at for t in lying)]
        case [powers.Door(at="")]:
            return [(str(d), tuple(doors.beside(game, d)), 0) for d in doors.on_map(game)]
    return []


def _nearness(check: Check) -> int | None:
    """How near to its place the check wants the acting figure, if it wants that."""
    if check.of not in ("owner", "subject", "it"):
        return None
    if check.fact is Fact.AT and check.at_most is None:
        return 0
    if check.fact is Fact.TOKEN_DISTANCE and isinstance(check.at_most, int):
        return check.at_most
    return None


def _named(board: Board, word: str) -> list[tuple[str, Footprint]]:
    """A single space goes by its column and row."""
    each = places.each(board, word)
    return [(str(spaces[0]) if len(spaces) == 1 else word, spaces) for spaces in each]
