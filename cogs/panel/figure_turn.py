"""What one figure can do in its turn."""

from collections.abc import Iterator

from cogs.panel import quest_actions
from cogs.panel.attack_targets import target_offers
from cogs.panel.interactions import Interactions
from cogs.panel.move_and_act import Approaches
from cogs.panel.offer_types import Group, Offer, Tone
from cogs.panel.use_power import power_offers
from rules.attack import legal_targets, weapons
from rules.cards.schema.power_types import Weapon
from rules.cards.values import Condition, Kind
from rules.figures import conditions, positions
from rules.movement import walking
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from rules.odds import forecast
from rules.powers import legacy_abilities
from rules.state import Figure, Game
from rules.state.table import Table
from rules.turns import action_limits, whose_turn


def turn_offers(table: Table, figure: Figure) -> list[Group]:
    """A row of buttons, then menus of targets and errands; also before the turn has started."""
    game = table.game
    powers = power_offers(table, figure)
    deeds = quest_actions.at_hand(table, powers)
    buttons = Group([*deeds, *_buttons(table, figure)])
    cards = Group([offer for offer in powers if offer not in deeds], f"{figure.name} uses…")
    if table.live or not figure.standing or not action_limits.can_act(game, figure):
        return [buttons, cards]
    arms, errands = _weapons(game, figure), []
    if positions.grid(game, figure):
        approaches = Approaches(table, figure)
        attacks = target_offers(approaches, arms)
        walks = Interactions(approaches)
        errands = walks.offers(opens_doors=figure.kind is not Kind.FAMILIAR)
        if arms and not attacks:
            offered = [errand.move for errand in errands]
            errands += [walk for walk in walks.toward_enemy() if walk.move not in offered]
    else:
        attacks = list(_tracked_targets(game, figure, arms))
    menus = Group(attacks, f"{figure.name} attacks…"), Group(errands, f"{figure.name} goes to…")
    return [buttons, *(menu for menu in menus if menu.offers), cards]


def _may_attack(game: Game, figure: Figure) -> bool:
    """A figure may do more by command, for a card, but is not invited to."""
    if figure.is_monster and game.board and not figure.spaces:
        return False
    if action_limits.has_no_turn(figure) and game.sheet(figure).attack is None:
        return False
    return action_limits.can_act(game, figure) and not action_limits.excess(
        game, figure, attack=True
    )


def _weapons(game: Game, figure: Figure) -> dict[str, Weapon]:
    """The known attacks that it may make now, by the name of their skill."""
    if not _may_attack(game, figure):
        return {}
    sheet = game.sheet(figure)
    skills = [
        name
        for name in legacy_abilities.usable(game, figure)
        if name in weapons.attack_abilities(sheet)
    ]
    armed = {
        using: weapons.choose_weapon(game, sheet, using, items=False) for using in ("", *skills)
    }
    return {using: arms.weapon for using, arms in armed.items() if arms.weapon}


def _tracked_targets(game: Game, figure: Figure, arms: dict[str, Weapon]) -> Iterator[Offer]:
    chances = forecast.OddsBySpace(game, figure)
    for using, weapon in arms.items():
        for target in legal_targets.enemies(game, figure):
            label = f"{using}: {game.show(target)}" if using else game.show(target)
            chance, detail = chances.to_wound(weapon, target, ()), ""
            if chance is not None:
                detail = f"{round(100 * chance)}% to wound"
                if weapon.type == "ranged":
                    detail += ", if the range is enough"
            yield Offer(label, DeclareAttack(figure.id, using, target.id), Tone.ACT, detail)


def _buttons(table: Table, figure: Figure) -> Iterator[Offer]:
    game, id = table.game, figure.id
    started = figure is game.active
    if not started and any(condition in conditions.TESTED for condition in figure.conditions):
        yield Offer(f"Activate {figure.name}", rounds.StartTurn(id), Tone.ACT)
    if action_limits.actions_left(action_limits.turn_of(game, figure)):
        yield from _shake_offs(figure)
    if figure.kind is Kind.HERO and figure.defeated:
        yield Offer("Stand up", rounds.StandUp(id), Tone.ACT)
    if figure.kind is Kind.ALLY or figure.keeper or not table.live:
        yield from _moves(game, figure)
    yield from _attacks(game, figure)
    for name, ability in legacy_abilities.usable(game, figure).items():
        costs_nothing = ability.kind == "hide"
        if not table.plays_own_hero_cards and legacy_abilities.reaches_nobody(
            game, figure, ability
        ):
            continue
        if ability.kind != "strike" and (costs_nothing or action_limits.can_act(game, figure)):
            yield Offer(name, actions.UseAbility(id, name), Tone.ACT)
    if action_limits.can_act(game, figure):
        yield from _other_actions(table, figure)
    for familiar in game.standing:
        if familiar.keeper == id:
            yield Offer(f"Activate {familiar.name}", rounds.StartTurn(familiar.id), Tone.ACT)
    if figure.kind is Kind.ALLY and not started:
        if not whose_turn.waiting_heroes(game):
            yield Offer(f"Skip {figure.name}", rounds.SkipAlly(), Tone.ONWARD)
    elif not action_limits.has_no_turn(figure):
        yield Offer(f"{figure.name} done", rounds.EndTurn(id), Tone.ONWARD)


def _shake_offs(figure: Figure) -> Iterator[Offer]:
    stunned = Condition.STUNNED in figure.conditions
    for condition in conditions.SHAKEN_OFF:
        if condition is Condition.STUNNED or not stunned:
            verb = "Put out" if condition is Condition.BURNING else "Shake off"
            yield Offer(
                f"{verb} {condition.label}", actions.ShakeOff(figure.id, condition), Tone.ACT
            )


def _moves(game: Game, figure: Figure) -> Iterator[Offer]:
    paused = action_limits.turn_of(game, figure).movement
    if action_limits.can_act(game, figure):
        yield Offer(f"{figure.name}: Move", Walk(figure.id), Tone.ACT)
    elif paused:
        yield Offer(f"{figure.name}: Move", Walk(figure.id, no_action=True), Tone.ACT)
        return
    if walking.spare_stamina(game, figure):
        yield Offer("Move by fatigue", Walk(figure.id, no_action=True))


def _attacks(game: Game, figure: Figure) -> Iterator[Offer]:
    """The attacks that the menu cannot stand in for: an unknown weapon, or an untracked target."""
    if not _may_attack(game, figure):
        return
    in_menu: dict[str, Weapon] = {}
    if positions.grid(game, figure) and not legal_targets.may_be_untracked(game, figure):
        in_menu = _weapons(game, figure)
    if "" not in in_menu:
        yield Offer(f"{figure.name}: Attack", DeclareAttack(figure.id), Tone.ACT)
    for name, ability in legacy_abilities.usable(game, figure).items():
        if ability.kind == "strike" and name not in in_menu:
            yield Offer(name, actions.UseAbility(figure.id, name), Tone.ACT)


def _other_actions(table: Table, figure: Figure) -> Iterator[Offer]:
    id, is_ally = figure.id, figure.kind is Kind.ALLY
    yield Offer("Revive", actions.Revive(id), Tone.ACT)
    if is_ally or not (table.live or figure.kind is Kind.FAMILIAR):
        yield Offer("Door", actions.UseDoor(id))
    if is_ally and not any(quest_actions.actions(table)):
        yield Offer("Quest action", actions.Special(id))
    if figure.kind is Kind.HERO:
        if not table.live:
            yield Offer("Search", actions.Search(id))
        if not action_limits.turn_of(table.game, figure).resting:
            yield Offer("Rest", actions.Rest(id))
