"""Every way in which the overlord could play a card just now."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from rules.cards.vocabulary import Moment
from rules.powers import triggers
from rules.powers.overlord import hand_triggers
from rules.powers.triggers import Match
from rules.state import Figure, Game, Phase, Turn
from rules.state.cached_game import CachedGame
from rules.state.decks import ArmedCard, Checkpoint
from rules.state.steps import Scope, Window
from rules.state.table import Table
from rules.turns import monster_groups, turn_checks


class PlayableCard(NamedTuple):
    """A card in the overlord's hand, with a moment at which it can be played."""

    at: ArmedCard
    by: Match | Checkpoint | None
    """How it is played: at an open moment (`Match`), or by going back (`Checkpoint`).

    None means a coming moment, which the overlord causes by activating a monster or ending the
    turn.
    """


def playable_now(table: Table) -> list[PlayableCard]:
    """Every way to play a card: at open moments, past ones (latest first), then coming ones."""
    if table.game.quest is None:
        return []
    gone_by = [PlayableCard(at, past) for past in table.secrets.past for at in past.chances]
    distinct: list[PlayableCard] = []
    for chance in (*_at_open_moments(table), *reversed(gone_by), *_at_coming_moments(table)):
        if all(chance.at != other.at for other in distinct):
            distinct.append(chance)
    return distinct


def open_windows(game: Game) -> list[Window]:
    found = triggers.open_windows(game)
    return [own_turn(game.active) if w.moment is Moment.OWN_TURN else w for w in found]


def own_turn(acting: Figure | None) -> Window:
    """The window for cards played during the overlord's turn, about the acting monster if any."""
    roles = {"subject": [acting.id]} if acting and acting.is_monster else {}
    return Window(Moment.OWN_TURN, Scope(roles=roles))


def _playable_if_acting(table: Table, monster: Figure | None) -> list[Match]:
    """The own-turn cards that could be played if this monster, or none, were activating."""
    if not any(hand_triggers.sources(table, Moment.OWN_TURN)):
        return []
    quest = table.game.require_quest()
    used = {key: period for key, period in quest.used.items() if period != "turn"}
    quest = structs.replace(quest, turns=[Turn(monster.id)] if monster else [], used=used)
    supposed = structs.replace(table, game=CachedGame.of(table.game).with_quest(quest))
    return hand_triggers.playable(supposed, own_turn(monster))


def _needs_no_monster(table: Table, match: Match) -> bool:
    return match.source.key in (other.source.key for other in _playable_if_acting(table, None))


def _at_open_moments(table: Table) -> Iterator[PlayableCard]:
    for window in open_windows(table.game):
        for match in hand_triggers.playable(table, window):
            at = hand_triggers.as_armed(table.game, match)
            if window.moment is Moment.OWN_TURN and _needs_no_monster(table, match):
                at.figure = None
            yield PlayableCard(at, match)


def _at_coming_moments(table: Table) -> Iterator[PlayableCard]:
    game, quest = table.game, table.game.require_quest()
    if quest.phase is not Phase.OVERLORD or quest.steps:
        return
    matches, up_next = [], monster_groups.up_next(game)
    for_any_time = {match.source.key for match in _playable_if_acting(table, None)}
    for monster in [up_next] if up_next else monster_groups.yet_to_start(game):
        if monster is not game.active and not turn_checks.obstacle(game, monster):
            starts = Window(Moment.TURN_STARTS, Scope(roles={"subject": [monster.id]}))
            matches += hand_triggers.playable(table, starts)
            matches += [
                m for m in _playable_if_acting(table, monster) if m.source.key not in for_any_time
            ]
    matches += hand_triggers.playable(table, Window(Moment.OVERLORD_TURN_ENDS, Scope()))
    for match in matches:
        yield PlayableCard(hand_triggers.as_armed(game, match), None)
