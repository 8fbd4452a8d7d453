"""The cards in the overlord's hand, as powers with no owner.

They are kept apart from `triggers.usable`, so that no button, pause or question can depend on them.
"""

from collections.abc import Iterator

from rules import work_limit
from rules.board.model import Space
from rules.cards.schema.sheet import CardInPlay
from rules.cards.vocabulary import Moment
from rules.figures import hiding
from rules.figures.selectors import Selector
from rules.powers import has_effect, triggers
from rules.powers.triggers import Match, Source
from rules.state import Game
from rules.state.decks import ArmedCard
from rules.state.steps import Scope, WalkInProgress, Window
from rules.state.table import Table

ABOUT_NOBODY = (Moment.OVERLORD_TURN_STARTS, Moment.OVERLORD_TURN_ENDS)
_MOMENT_PHRASES = {
    Moment.TURN_STARTS: "as {who} activates",
    Moment.TURN_ENDS: "as {who} is done",
    Moment.OVERLORD_TURN_STARTS: "as the overlord’s turn starts",
    Moment.OVERLORD_TURN_ENDS: "as the overlord’s turn ends",
    Moment.ENTERS_SPACE: "as {who} enters {space}",
    Moment.LEAVES_SPACE: "as {who} leaves {space}",
    Moment.TARGETED: "as {who} is attacked",
    Moment.ATTACK_ROLLED: "as {who} rolls an attack",
    Moment.DEFENSE_ROLLED: "as {who} rolls defense",
    Moment.ATTACK_ENDS: "after {who} attacks",
    Moment.WAS_ATTACKED: "after {who} is attacked",
    Moment.TESTS: "as {who} rolls a test",
    Moment.OPENS_DOOR: "as {who} opens a door",
}


def when(game: Game, armed: ArmedCard, anyone: str = "anyone") -> str:
    """Describe when an armed card plays, such as "as Serena enters G5"."""
    who = next((figure.name for figure in game.figures if figure.id == armed.figure), anyone)
    if armed.moment is None:
        place = f" at {armed.space}" if armed.space else ""
        return f"at its first chance, on {who}{place}"
    if armed.moment is Moment.OWN_TURN:
        return f"for {who}" if armed.figure else "now"
    phrase = _MOMENT_PHRASES.get(armed.moment, f"as {{who}} {armed.moment}")
    if armed.space and "{space}" not in phrase:
        phrase += " at {space}"
    return phrase.format(who=who, space=armed.space or "a space")


def plan(game: Game, armed: ArmedCard) -> str:
    """Describe when an armed card plays, and the answers that it was armed with."""
    answers = f" ({'; '.join(armed.answers.values())})" if armed.answers else ""
    return when(game, armed) + answers


def sources(table: Table, moment: Moment) -> Iterator[Source]:
    """Yield the powers in the overlord's hand that trigger at this moment."""
    if not table.bot_holds_decks:
        return
    responding = table.game.library.overlord_cards_by_moment.get(moment, {})
    for name in dict.fromkeys(table.secrets.hand):
        if card := responding.get(name):
            held = CardInPlay(name, "overlord", card.powers, traits=(card.trait,))
            for position, power in enumerate(card.powers):
                if power.when is moment:
                    scope = Scope(name, "overlord")
                    if power.repeatable:
                        scope.roles = _roles_of_copies(table.game, name)
                    yield Source(None, held, position, scope)


def _roles_of_copies(game: Game, card: str) -> dict[str, list[int]]:
    """The roles in this card's lasting effects, so that a copy can avoid those figures (DECK-5)."""
    roles: dict[str, list[int]] = {}
    for lasting in game.require_quest().in_force:
        if lasting.scope.card == card:
            for role, figures in lasting.scope.roles.items():
                roles.setdefault(role, []).extend(figures)
    return roles


def playable(table: Table, window: Window) -> list[Match]:
    """The cards in the hand that can be played in this window.

    Without a map, the overlord is trusted that the figures are in position.
    """
    if not (candidates := list(sources(table, window.moment))):
        return []
    with work_limit.in_secret():
        found = triggers.matching(table.game, window, candidates)
        return [match for match in found if not objection(table, match)]


@work_limit.in_secret()
def objection(table: Table, match: Match) -> str | None:
    """Why the card cannot be played at this moment, or None if it can."""
    game, card = table.game, match.source.card.name
    answered = triggers.done_at(game, match.window)
    if _played_key(match) in answered and not match.source.power.repeatable:
        return f"{card} has already been played on this target at this moment (rule DECK-5)."
    for figure in Selector(game, match.scope).role("subject"):
        if hiding.safe_from_cards(game, figure):
            return f"{figure.name} is hidden, so {card} cannot be played on that figure."
    if why := triggers.objection(table, match):
        return why
    return None if would_work(game, match) else f"{card} would do nothing just now."


@work_limit.in_secret()
def would_work(game: Game, match: Match, aimed_at: int | None = None) -> bool:
    """Whether the card would have any effect.

    At a moment with no subject, `aimed_at` is the figure that the card picks.
    """
    on = aimed_at if match.window.moment in ABOUT_NOBODY else None
    return has_effect.would_do_anything(match.source.power.effects, Selector(game, match.scope), on)


def _played_key(match: Match) -> str:
    return f"{match.source.card.name} {match.window.moment} {match.scope.roles.get('subject')}"


def mark_answered(game: Game, match: Match) -> None:
    """Record that the card was played at this moment, so that a second copy is not (DECK-5)."""
    triggers.done_at(game, match.window).append(_played_key(match))


def _spaces(game: Game, window: Window) -> tuple[Space, ...]:
    """Where the moment happens. A figure in mid-move may be crossing another's space."""
    walk = game.require_quest().topmost(WalkInProgress)
    subject = Selector(game, window.scope).role("subject")
    if walk and walk.trail and [walk.figure] == [figure.id for figure in subject]:
        return (walk.trail[-1],)
    return tuple(space for figure in subject for space in figure.last_spaces)


def as_armed(game: Game, match: Match) -> ArmedCard:
    """The `ArmedCard` that would trigger at exactly this match."""
    moment, space = match.window.moment, None
    if moment in (Moment.ENTERS_SPACE, Moment.LEAVES_SPACE):
        space = next(iter(_spaces(game, match.window)), None)
    figure = next(iter(match.scope.roles.get("subject", ())), None)
    return ArmedCard(match.source.card.name, moment, figure, space, match.source.power.name)


def name_target(match: Match, armed: ArmedCard) -> None:
    """Pass the armed card's figure to its effects, so that they need not ask for a target."""
    if armed.figure:
        match.scope.roles["named"] = [armed.figure]


def first_triggered(table: Table, window: Window) -> tuple[ArmedCard, Match] | None:
    """The first armed card that this moment sets off."""
    if not table.secrets.armed:
        return None
    matches, roles = None, window.scope.roles
    concerned = [*roles.get("subject", ()), *roles.get("other", ())]
    for armed in table.secrets.armed:
        if armed.moment not in (None, window.moment):
            continue
        if window.moment is Moment.OWN_TURN and armed.moment is None:
            continue
        if concerned and armed.figure not in (None, *concerned):
            continue
        if armed.space and armed.space not in _spaces(table.game, window):
            continue
        matches = playable(table, window) if matches is None else matches
        for match in matches:
            meant = match.source.card.name == armed.card
            meant = meant and armed.choice in ("", match.source.power.name)
            if meant and would_work(table.game, match, armed.figure):
                name_target(match, armed)
                return armed, match
    return None
