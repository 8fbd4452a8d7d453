"""The "goes to…" menu: the quest's sites, fallen heroes, tokens and doors within a walk."""

from collections.abc import Iterable, Iterator
from functools import partial

from cogs.panel.move_and_act import Approaches, worth_offering
from cogs.panel.offer_types import Offer
from cogs.panel.walks_toward import WalksToward
from rules.board import named_places
from rules.board.model import BarrierKind, Space, TokenKind, span
from rules.cards.verbs.board_verbs import SearchVerb
from rules.cards.vocabulary import Moment
from rules.engine.referee import Command
from rules.figures import positions
from rules.legal import quest_actions
from rules.legal.quest_actions import Site
from rules.movement import doors
from rules.movement.action_positions import ActionPosition
from rules.moves.base import Move
from rules.moves.play.move_and_act import Approach
from rules.moves.play.token_actions import ways_to_handle
from rules.state import Game
from rules.tokens import covered, map_tokens, objectives

_DOOR_VERBS = {
    BarrierKind.DOOR: "Open the door",
    BarrierKind.OVERGROWTH: "Clear overgrowth",
    BarrierKind.OPEN: "Close the door",
}


def interaction_offers(approaches: Approaches) -> list[Offer]:
    """Offers to walk somewhere and act there. What needs no walk has a button instead."""
    game = approaches.game
    found = list(_quest_sites(approaches))
    for hero in game.heroes:
        if hero.defeated and hero.spaces:
            plan, near = (
                approaches.plan("revive", hero.id),
                positions.distances(game, hero.spaces, 1),
            )
            found += _walk_and_act(approaches, f"Revive {hero.name}", plan, near)
    for token in map_tokens.on_map(game, TokenKind.SEARCH):
        found += _searches(approaches, token.at)
    return [*found, *_doors(approaches), *_plain_tokens(approaches)]


def _plain_tokens(approaches: Approaches) -> Iterator[Offer]:
    """Offer the actions at tokens that no quest rule covers. Those that cost fatigue come last."""
    game, by_fatigue = approaches.game, []
    for token in covered.left_to_players(game):
        if token.carrier is not None:
            continue
        near = positions.distances(game, (token.at,), 1)
        what = token.at if token.face_down else f"{named_places.label(token)} {token.at}"
        labels = {how: f"{how.capitalize()} {what}" for how in ways_to_handle(token)}
        for how, label in (*labels.items(), ("", f"Objective at {token.at}")):
            plan = approaches.plan("objective", str(token.at), how)
            offers = _walk_and_act(approaches, label, plan, near)
            yield from offers[:1]
            by_fatigue += offers[1:]
    yield from by_fatigue


def _quest_sites(approaches: Approaches) -> Iterator[Offer]:
    """Offer the quest's actions, and a walk toward each one that is out of easy reach."""
    game = approaches.game
    without_fatigue = {at for p in approaches.positions if not p.fatigue for at in p.spaces}
    goals = quest_actions.goals(approaches.table, approaches.figure)
    # Of two goals with one name, the one that wants the figure closer comes last, and so is kept.
    closest_last = sorted(goals, key=lambda site: -site.within)
    far = {site.name: site for site in (*_landmarks(game), *closest_last)}
    for site in quest_actions.sites(approaches.table):
        plan = approaches.plan("power", "", site.action)
        near = positions.distances(game, site.spaces, site.within)
        offers = _walk_and_act(approaches, _action_at(site), plan, near)
        yield from (_answered(offer, "tk", site.name) for offer in offers)
        if not without_fatigue.isdisjoint(near):
            if offers:
                far.pop(site.name, None)
        elif approaches.is_legal(plan, ActionPosition(0, False, 1, site.spaces[:1])):
            far[site.name] = site
    yield from WalksToward(approaches).sites(far.values())


def _action_at(site: Site) -> str:
    """Name the action and its place, unless the action's own name ends with that place."""
    names_its_place = site.action.casefold().endswith(f" {site.name.casefold()}")
    return site.action if names_its_place else f"{site.action} at {site.name}"


def _landmarks(game: Game) -> list[Site]:
    """A quest's face-up objectives, which are worth heading for before they can be used."""
    tokens = objectives.in_play(game) if game.encounter else []
    lying = (token for token in tokens if token.carrier is None and not token.face_down)
    return [Site("", str(token.at), (token.at,), 1, named_places.label(token)) for token in lying]


def _searches(approaches: Approaches, at: Space) -> Iterator[Offer]:
    game, plan = approaches.game, approaches.plan("search", str(at))
    yield from _walk_and_act(approaches, f"Search {at}", plan, positions.distances(game, (at,), 1))
    for card, position in game.sheet(approaches.figure).powers.get(Moment.ACTION, ()):
        name, effect = card.name, next(iter(card.powers[position].effects), None)
        if card.kind == "ability" and isinstance(effect, SearchVerb):
            plan = approaches.plan("ability", "", name)
            near = positions.distances(game, (at,), effect.within)
            for offer in _walk_and_act(approaches, f"{name} {at}", plan, near):
                yield _answered(offer, "s", str(at))


def _doors(approaches: Approaches) -> Iterator[Offer]:
    within_a_walk = doors.next_to(approaches.game, approaches.spaces)
    for kind, verb in _DOOR_VERBS.items():
        for door in within_a_walk:
            if door.kind is kind:
                at, near = span(door.edges[0]), doors.beside(approaches.game, door)
                plan = approaches.plan("door", at)
                yield from _walk_and_act(approaches, f"{verb} {at}", plan, near)


def _walk_and_act(
    approaches: Approaches, label: str, plan: Approach, near: Iterable[Space]
) -> list[Offer]:
    """Offer the cheapest walks to one of the spaces `near` from which the plan is legal."""
    chosen = worth_offering(approaches.on_any_of(near), partial(approaches.is_legal, plan))
    return [
        approaches.offer(label, plan, position, [approaches.cost_text(position)])
        for position in chosen
        if position.moves or plan.deed == "objective"  # An objective has no button.
    ]


def _answered(offer: Offer, key: str, answer: str) -> Offer:
    """The offer with an answer filled in that its label already gives."""
    assert isinstance(offer.move, Move)
    return offer._replace(move=Command(offer.move, answers={key: answer}))
