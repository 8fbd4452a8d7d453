"""Where on the map a quest's special actions can be taken."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cogs.panel.offer_types import Offer
from rules.board import named_places
from rules.board.model import Board, Footprint
from rules.cards.schema import power_types
from rules.cards.verbs import board_verbs, quest_verbs
from rules.cards.vocabulary import Check, Fact, Moment, Who
from rules.movement import doors
from rules.moves.play.use_power import UsePower
from rules.powers import triggers
from rules.powers.triggers import Source
from rules.state import Game
from rules.state.table import Table
from rules.text import names
from rules.tokens import objectives


class Site(NamedTuple):
    """Somewhere that an action may be possible. Its own check has the last word."""

    action: str
    name: str
    spaces: Footprint
    within: int
    what: str = ""
    """What everyone can see there, if its name is only that of a space."""


def actions(table: Table) -> Iterator[Source]:
    """The special actions that the quest's file defines."""
    if table.game.encounter:
        yield from (s for s in triggers.sources(table, Moment.ACTION) if s.card.kind == "quest")


def at_hand(table: Table, usable: list[Offer]) -> list[Offer]:
    """The quest's actions among a figure's powers."""
    labels = {source.label for source in actions(table)}
    return [o for o in usable if isinstance(o.move, UsePower) and o.move.card in labels]


def sites(table: Table) -> Iterator[Site]:
    for source in actions(table):
        for site in _sites_of(table.game, source.label, source.power):
            yield site._replace(what=_lying_at(table.game, site))


def landmarks(game: Game) -> list[Site]:
    """A quest's face-up objectives are worth heading for before anything can be done there."""
    tokens = objectives.in_play(game) if game.encounter else []
    lying = (token for token in tokens if token.carrier is None and not token.face_down)
    return [Site("", str(token.at), (token.at,), 1, named_places.label(token)) for token in lying]


def described(sites: Iterable[Site]) -> str:
    """`the Beacon at K1 and the face-down tokens at B10 and H4`."""
    alike: dict[str, list[str]] = {}
    for site in sites:
        alike.setdefault(site.what, []).append(site.name)
    return names.listed(_at(what, spaces) for what, spaces in alike.items())


def _at(what: str, spaces: list[str]) -> str:
    if not what:
        return names.listed(spaces)
    return f"the {what}{'s' if len(spaces) > 1 else ''} at {names.listed(spaces)}"


def _lying_at(game: Game, site: Site) -> str:
    there = (t for t in objectives.in_play(game) if t.carrier is None and str(t.at) == site.name)
    return next((named_places.label(token) for token in there), "")


def _sites_of(game: Game, action: str, power: power_types.Power) -> list[Site]:
    """By its first condition that names a place, or else by its first effect."""
    assert game.board
    about = power.subject.where if isinstance(power.subject, Who) else ()
    for check in (*power.only_if, *about):
        if (within := _nearness(check)) is not None:
            return [Site(action, *place, within) for place in _named(game.board, check.name)]
    match power.effects[:1]:
        case [quest_verbs.Take(holder="") | quest_verbs.Flip() | quest_verbs.Clear() as first]:
            lying = (t.at for t in objectives.in_play(game, first.token) if t.carrier is None)
            return [Site(action, str(at), (at,), first.within) for at in dict.fromkeys(lying)]
        case [board_verbs.Door(at="")]:
            return [
                Site(action, str(d), tuple(doors.beside(game, d)), 0) for d in doors.on_map(game)
            ]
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
    each = named_places.each(board, word)
    return [(str(spaces[0]) if len(spaces) == 1 else word, spaces) for spaces in each]
