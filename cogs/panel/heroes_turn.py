"""The heroes' turn: who goes next, and what they can do."""

from collections.abc import Iterator

from cogs.panel.availability import available
from cogs.panel.figure_turn import turn_offers
from cogs.panel.offer_types import MORE, Group, Offer, Tone
from rules.cards.values import Kind
from rules.legal.rounds import next_to_start
from rules.moves.play import activation_order, rounds
from rules.moves.play.attack import DeclareAttack
from rules.state import Figure, Game
from rules.state.table import Table
from rules.turns import action_limits, monster_groups


def hero_offers(table: Table) -> list[Group]:
    game = table.game
    companion = monster_groups.picked(game)
    if companion and action_limits.has_no_turn(companion):
        done = activation_order.PickCompanion(companion.id, done=True)
        finish = Offer(f"{companion.name} done", done, Tone.ONWARD)
        return [*turn_offers(table, companion), *available(table, [Group([finish])])]
    waiting = [figure for figure in next_to_start(game) if figure.kind is Kind.HERO]
    return _on_a_map(table, waiting) if game.board else _on_their_board(table, waiting)


def _on_a_map(table: Table, waiting: list[Figure]) -> list[Group]:
    """Show one figure's buttons at a time. The first click says who goes."""
    game = table.game
    acting = game.active or (None if waiting else game.ally)
    who = [offer for hero in waiting for offer in _start_offers(hero)]
    if game.ally and not acting:
        who.append(Offer(f"Activate {game.ally.name}", rounds.StartTurn(game.ally.id), Tone.ACT))
    return [
        *(turn_offers(table, acting) if acting else []),
        *available(
            table, [Group([*who, *_companions(game)]), Group(_all_done(game, waiting), MORE)]
        ),
    ]


def _on_their_board(table: Table, waiting: list[Figure]) -> list[Group]:
    """Heroes move on the group's own board, so most of their turns are only reported."""
    game = table.game
    acting = game.active or game.ally
    rising = [_stand_up(hero) for hero in waiting if hero.defeated]
    done = [_done(hero) for hero in waiting]
    menu = []
    for hero in waiting:
        menu.append(Offer(f"{hero.name} starts the turn", rounds.StartTurn(hero.id)))
        if not table.live:
            menu.append(Offer(f"{hero.name} attacks", DeclareAttack(hero.id)))
    if not table.live:
        menu += _companions(game)
    return [
        *(turn_offers(table, acting) if acting else []),
        *available(
            table, [Group([*rising, *done, *_all_done(game, waiting)]), Group(menu, "A hero acts…")]
        ),
    ]


def _start_offers(hero: Figure) -> list[Offer]:
    if hero.defeated:
        return [_stand_up(hero), _done(hero)]
    return [Offer(f"{hero.name} goes", rounds.StartTurn(hero.id), Tone.ACT)]


def _stand_up(hero: Figure) -> Offer:
    return Offer(f"{hero.name} stands up", rounds.StandUp(hero.id), Tone.ACT)


def _done(hero: Figure) -> Offer:
    return Offer(f"{hero.name} done", rounds.EndTurn(hero.id), Tone.ONWARD)


def _all_done(game: Game, waiting: list[Figure]) -> list[Offer]:
    return [Offer("All done", rounds.EndHeroes())] if len(waiting) > 1 and not game.active else []


def _companions(game: Game) -> Iterator[Offer]:
    """Buttons that switch the panel to a figure with no turn of its own, such as a villager."""
    for figure in game.standing:
        if action_limits.has_no_turn(figure):
            yield Offer(f"{figure.name} goes", activation_order.PickCompanion(figure.id))
