"""One figure's buttons and menus in its turn."""

from collections.abc import Iterator

from cogs.panel import attack_targets, plain_tokens
from cogs.panel.availability import is_available
from cogs.panel.interactions import interaction_offers
from cogs.panel.move_and_act import Approaches
from cogs.panel.offer_types import Group, Offer, Tone
from cogs.panel.use_power import power_offers
from cogs.panel.walks_toward import WalksToward
from rules.attack import weapons
from rules.attack.weapons import ChosenWeapon
from rules.cards.values import Condition, Kind
from rules.figures import conditions
from rules.legal import figure_moves, move_and_act, quest_actions, strict
from rules.movement import walking
from rules.moves.base import Move
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.use_power import UsePower
from rules.moves.play.walk import Walk
from rules.state import Figure, Game
from rules.state.table import Table
from rules.turns import action_limits, whose_turn


def turn_offers(table: Table, figure: Figure) -> list[Group]:
    """A row of buttons, then menus of targets, places and cards. The turn need not have started."""
    game, name = table.game, figure.name
    usable_weapons = figure_moves.usable_weapons(game, figure)
    targets, places = ([], []) if table.live else _menus(table, figure, usable_weapons)
    powers = power_offers(table, figure)
    for_the_quest = _quest_actions(table, powers)
    cards = [offer for offer in powers if offer not in for_the_quest]
    abilities = _ally_abilities(game, figure, cards)
    others = [*abilities.values(), *_action_buttons(table, figure)]
    candidates = [
        *_start(game, figure),
        *(offer for offer in others if isinstance(offer.move, actions.ShakeOff)),
        *_walks(table, figure),
        *_attack_buttons(table, figure, usable_weapons, targets),
        *(offer for offer in others if not isinstance(offer.move, actions.ShakeOff)),
        *_ways_to_pass_play_on(game, figure),
    ]
    buttons = [*for_the_quest, *(offer for offer in candidates if is_available(table, offer))]
    groups = [
        Group(buttons),
        Group(targets, f"{name} attacks…"),
        Group(places, f"{name} goes to…"),
        Group(plain_tokens.carried_offers(table, figure), f"{name} carries…"),
        Group([offer for offer in cards if offer not in abilities], f"{name} uses…"),
    ]
    return [group for group in groups if group.offers]


def leftover_offers(table: Table, figure: Figure) -> Group:
    """All of a figure's offers in one menu, for when the panel has moved on to the next figure."""
    offers = [
        offer._replace(detail=" · ".join(filter(None, (figure.name, group.menu, offer.detail))))
        for group in turn_offers(table, figure)
        for offer in group.offers
    ]
    return Group(offers, f"{figure.name} can still…")


def _menus(
    table: Table, figure: Figure, usable_weapons: dict[str, ChosenWeapon]
) -> tuple[list[Offer], list[Offer]]:
    """The figure's targets, and the places that it can go to."""
    known = {using: chosen.weapon for using, chosen in usable_weapons.items() if chosen.weapon}
    if not figure.spaces:
        return attack_targets.offers_without_a_map(table, figure, known), []
    if not (positions := move_and_act.positions_to_act_from(table, figure)):
        return [], []
    approaches = Approaches(table, figure, positions)
    targets = attack_targets.offers_on_a_map(approaches, known)
    places = interaction_offers(approaches)
    if known and not targets:
        offered = [place.move for place in places]
        toward = WalksToward(approaches).nearest_enemy()
        places += [walk for walk in toward if walk.move not in offered]
    return targets, places


def _quest_actions(table: Table, powers: list[Offer]) -> list[Offer]:
    """The powers that come from the quest's file. They get buttons, since they win the game."""
    labels = {source.label for source in quest_actions.actions(table)}
    return [o for o in powers if isinstance(o.move, UsePower) and o.move.card in labels]


def _ally_abilities(game: Game, figure: Figure, powers: list[Offer]) -> dict[Offer, Offer]:
    """A button in place of each of these powers that is the ally's, since it has so few."""
    names = actions.usable_abilities(game, figure) if figure.kind is Kind.ALLY else []
    return {
        offer: Offer(offer.label, actions.UseAbility(figure.id, offer.move.card), Tone.ACT)
        for offer in powers
        if isinstance(offer.move, UsePower) and offer.move.card in names
    }


def _start(game: Game, figure: Figure) -> Iterator[Offer]:
    """Buttons to start a turn or stand up.

    Any action starts a turn, so "Activate" is shown only if a condition is tested first.
    """
    if figure is not game.active and not set(figure.conditions).isdisjoint(conditions.TESTED):
        yield Offer(f"Activate {figure.name}", rounds.StartTurn(figure.id), Tone.ACT)
    if figure.kind is Kind.HERO and figure.defeated:
        yield Offer("Stand up", rounds.StandUp(figure.id), Tone.ACT)


def _walks(table: Table, figure: Figure) -> Iterator[Offer]:
    """Fold all walks into "Move" and "Move by fatigue", which then ask where to."""
    if table.live and not (figure.kind is Kind.ALLY or figure.keeper):
        return
    game, label = table.game, f"{figure.name}: Move"
    turn, walk = action_limits.turn_of(game, figure), Walk(figure.id)
    with_action = Offer(label, walk, Tone.ACT)
    if turn.movement and not (
        walk.takes_action(game, figure, turn, None) and is_available(table, with_action)
    ):
        yield Offer(label, Walk(figure.id, no_action=True), Tone.ACT)
        return
    yield with_action
    if walking.spare_stamina(game, figure):
        yield Offer("Move by fatigue", Walk(figure.id, no_action=True))
    elif turn.movement and not figure.spaces:
        # With no map, "Move" cannot tell that the points left over are enough.
        yield Offer("Finish the move", Walk(figure.id, no_action=True))


def _attack_buttons(
    table: Table, figure: Figure, usable_weapons: dict[str, ChosenWeapon], menu: list[Offer]
) -> Iterator[Offer]:
    """A button that asks for the target, for each weapon whose attacks are not all in the menu."""
    needed = set(usable_weapons)
    if figure.spaces and usable_weapons:
        in_menu = [offer.move for offer in menu]
        needed = set()
        for attack in figure_moves.attack_candidates(table.game, figure):
            is_new = attack.using not in needed and attack not in in_menu
            if is_new and strict.is_legal(table, None, attack):
                needed.add(attack.using)
    for using, chosen in usable_weapons.items():
        if using not in needed and chosen.weapon:
            continue
        if not using:
            yield Offer(f"{figure.name}: Attack", DeclareAttack(figure.id), Tone.ACT)
        elif using in weapons.held(table.game, figure):
            yield Offer(f"Attack with {using}", DeclareAttack(figure.id, using), Tone.ACT)
        else:
            yield Offer(using, actions.UseAbility(figure.id, using), Tone.ACT)


def _action_buttons(table: Table, figure: Figure) -> list[Offer]:
    """One button for each kind of action. If there is a choice of door or hero, it asks."""
    offers = (_button(table, figure, move) for move in figure_moves.other_candidates(table, figure))
    return list(dict.fromkeys(filter(None, offers)))


def _button(table: Table, figure: Figure, action: Move) -> Offer | None:
    """The button for an action. None if a live table does this on its own board."""
    on_their_board = table.live and figure.kind is not Kind.ALLY
    match action:
        case actions.ShakeOff(condition=condition):
            verb = "Put out" if condition is Condition.BURNING else "Shake off"
            label = f"{verb} {condition.label}"
            return Offer(label, actions.ShakeOff(figure.id, condition), Tone.ACT)
        case actions.Revive():
            return Offer("Revive", actions.Revive(figure.id), Tone.ACT)
        case actions.UseDoor():
            return None if on_their_board else Offer("Door", actions.UseDoor(figure.id))
        case actions.Search():
            return None if on_their_board else Offer("Search", actions.Search(figure.id))
        case actions.Special():
            return Offer("Quest action", action)
    return Offer(type(action).__name__, action)  # Such as Rest, whose name is its label.


def _ways_to_pass_play_on(game: Game, figure: Figure) -> Iterator[Offer]:
    """Buttons that activate the figure's familiar, or end or skip its turn."""
    for familiar in game.standing:
        if familiar.keeper == figure.id:
            yield Offer(f"Activate {familiar.name}", rounds.StartTurn(familiar.id), Tone.ACT)
    if figure is game.active:
        yield Offer(f"{figure.name} done", rounds.EndTurn(figure.id), Tone.ONWARD)
    elif figure.kind is Kind.ALLY and not whose_turn.waiting_heroes(game):
        yield Offer(f"Skip {figure.name}", rounds.SkipAlly(game.ally_ref(figure)), Tone.ONWARD)
