"""Opening an encounter's set-up, and listing what it still lacks before Begin."""

from rules.cards.values import Kind
from rules.context import Context
from rules.setup import arrivals, encounter_setup
from rules.state import Game
from rules.text import names
from rules.turns import monster_groups


def open_set_up(ctx: Context) -> None:
    """Keep the new encounter from beginning, and note whose seat is setting it up."""
    ctx.quest.setting_up, ctx.quest.organizer = True, next(iter(ctx.seats), "")


def can_place_party(game: Game) -> bool:
    """Whether Begin can place the heroes at the entrance, and the ally beside them."""
    return encounter_setup.has_entrance(game) or all(hero.spaces for hero in game.heroes)


def has_rules(game: Game) -> bool:
    return bool(game.encounter and game.encounter.blocks)


def missing(game: Game) -> list[str]:
    """List what an encounter usually has and this one lacks. Players may begin without it."""
    lacks = []
    if not game.board:
        lacks.append("a map")
    if not (game.monsters or game.require_quest().unchosen):
        lacks.append("monsters")
    party_has_a_place = can_place_party(game)
    waiting = [
        figure
        for figure in arrivals.unplaced(game)
        if not (party_has_a_place and figure.kind in (Kind.HERO, Kind.ALLY))
    ]
    if waiting:
        lacks.append(f"a place for {names.listed(monster_groups.by_name(waiting))}")
    if not has_rules(game):
        lacks.append("the quest’s rules")
    return lacks
