"""Monsters activate a group at a time. This is who belongs together, and who is up next."""

from rules.encounter import allowance
from rules.state import Figure, Game, Phase


def by_name(figures: list[Figure]) -> dict[str, list[Figure]]:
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
    wanted = game.require_quest().picked
    return next((figure for figure in game.standing if figure.id == wanted), None)


def up_next(game: Game) -> Figure | None:
    """The monster that the overlord is to play: it need not have started its activation."""
    if game.require_quest().phase is not Phase.OVERLORD:
        return None
    chosen, active = picked(game), game.active
    if chosen and chosen.is_monster and not chosen.acted:
        return chosen
    if active and active.is_monster and not allowance.excess(game, active, attack=True):
        return active
    return next(iter(unfinished(game)), None)
