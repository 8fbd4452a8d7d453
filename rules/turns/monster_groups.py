"""Which monsters form a group, and which is up next. They activate a group at a time."""

from rules.cards.schema.power_types import AttackVerb
from rules.cards.vocabulary import Moment
from rules.figures.selectors import Selector
from rules.state import Figure, Game, Phase
from rules.state.quest import once_key
from rules.state.steps import Scope
from rules.turns import action_limits


def by_name(figures: list[Figure]) -> dict[str, list[Figure]]:
    """Sort figures into their groups, keyed by the group's name."""
    found: dict[str, list[Figure]] = {}
    for figure in figures:
        found.setdefault(figure.group, []).append(figure)
    return found


def yet_to_start(game: Game) -> list[Figure]:
    active = game.active
    return [monster for monster in game.monsters if not monster.acted and monster is not active]


def unfinished(game: Game) -> list[Figure]:
    """The monsters still to go in groups that have begun."""
    active = game.active
    begun = {f.group for f in game.figures if f.is_monster and (f.acted or f is active)}
    return [monster for monster in yet_to_start(game) if monster.group in begun]


def picked(game: Game) -> Figure | None:
    """The figure that was chosen to act next, if it is still standing."""
    wanted = game.require_quest().picked
    return next((figure for figure in game.standing if figure.id == wanted), None)


def up_next(game: Game) -> Figure | None:
    """The monster that the overlord should play next. Its activation may not have started."""
    if game.require_quest().phase is not Phase.OVERLORD:
        return None
    chosen, active = picked(game), game.active
    if chosen and chosen.is_monster and not chosen.acted:
        return chosen
    if active and active.is_monster and _has_more_to_do(game, active):
        return active
    return next(iter(unfinished(game)), None)


def _has_more_to_do(game: Game, monster: Figure) -> bool:
    """Whether the monster can still attack or use a card. Leftover movement does not count."""
    if not action_limits.excess(game, monster, attack=True):
        return True
    sheet, spent = game.sheet(monster), game.require_quest().used
    roles = {"owner": [monster.id], "subject": [monster.id]}
    for moment in (Moment.ACTION, Moment.OWN_TURN):
        for card, position in sheet.powers.get(moment, ()):
            power = card.powers[position]
            attacks = any(isinstance(effect, AttackVerb) for effect in power.effects)
            if moment is Moment.ACTION and action_limits.excess(game, monster, attacks):
                continue
            if power.compulsory or (power.exhaust and card.name in monster.exhausted):
                continue
            if once_key(monster.id, card.name, power) in spent:
                continue
            if Selector(game, Scope(card.name, monster.side, roles)).may_hold(power.only_if):
                return True
    return False
