"""The odds between two sides as players name them: figures, cards or bare dice."""

from fractions import Fraction
from typing import NamedTuple

from rules import work_limit
from rules.attack import bonuses, legal_targets, weapons
from rules.attack.damage_odds import Odds, TooMuchWork
from rules.board.grid import UNREACHABLE
from rules.cards.library import BARE_HANDS
from rules.cards.schema.power_types import AttackVerb
from rules.cards.schema.sheet import Sheet
from rules.cards.values import Kind
from rules.dice import spell
from rules.errors import Refusal
from rules.figures.selectors import assume_no
from rules.hints import Hint
from rules.odds import arguments, assumptions, hypothetical, matchups
from rules.odds.matchups import Matchup
from rules.state import Game
from rules.state.attack import GrantedModifier
from rules.state.steps import Scope
from rules.text import names


class Forecast(NamedTuple):
    title: str
    odds: Odds
    defeat: Fraction | None
    notes: list[str]
    warning: str = ""
    """Why this is not an attack that could be made now, or perhaps not the one meant."""


@work_limit.limit()
def forecast(
    game: Game, attack: str, defense: str, distance: int | None = None, using: str = ""
) -> Forecast:
    """The odds for two typed sides, each a figure, a card or a bare pool."""
    attacker, target = (
        arguments.named(game, attack, "attack"),
        arguments.named(game, defense, "defense"),
    )
    using, warning = using or attacker.using, ""
    skill = "" if attacker.kind is Kind.ALLY else weapons.skill_meant(game, attacker.sheet, using)
    skill_attack = weapons.attack_of(game.cards.class_skill[skill].powers) if skill else None
    if skill_attack:
        using = _weapon_for(game, attacker.sheet, skill_attack)
    if attacker.kind is Kind.HERO and not (using or attacker.sheet.attack):
        using = BARE_HANDS
        warning = f"I do not know {attacker.name}’s weapon. Name it in the “with” option."
    arms = weapons.choose_weapon(game, attacker.sheet, using, items=attacker.kind is not Kind.ALLY)
    if skill_attack and skill_attack.weapon:
        arms, warning = weapons.ChosenWeapon(skill_attack.weapon), ""
    if (weapon := arms.weapon) is None:
        raise _unknown(f"{attacker.name}’s weapon")
    if target.sheet.defense is None:
        raise _unknown(f"{target.name}’s defense dice")
    item = arms.item or matchups.card_of(game, attacker.sheet, weapon)
    imagined, attacking_figure, target_figure = hypothetical.with_combatants(
        game, attacker, target, item
    )
    attack_context = matchups.context_for(imagined, attacking_figure, weapon, item, target_figure)
    attack_context = attack_context._replace(in_melee=attack_context.in_melee or distance == 1)
    if skill_attack:
        if skill_attack.using and set(skill_attack.using).isdisjoint(attack_context.made_with):
            warning = warning or f"{skill} needs a {names.listed(skill_attack.using, 'or')} weapon."
        scope = Scope(skill, attacking_figure.side, {"owner": [attacking_figure.id]})
        arms = arms._replace(
            skill=skill,
            granted=[GrantedModifier(modifier, scope) for modifier in skill_attack.modifiers],
        )
        attack_context = attack_context._replace(
            made_with=[*attack_context.made_with, skill], granted=arms.granted
        )
        distance = 0 if skill_attack.unranged else distance
    found = bonuses.active_modifiers(
        imagined, attack_context, bonuses.candidate_modifiers(imagined, attack_context), assume_no
    )
    pool = target.sheet.defense_pool
    matchup = matchups.matchup_of(
        imagined, attack_context, found, weapon, target_figure, pool, distance
    )
    if matchup.distance == UNREACHABLE:
        raise Refusal(
            f"A wall or closed door shuts {target.name} off from {attacker.name}, so there is no "
            "range to count. Give a distance to see the odds once the way is open."
        )
    if attacker.figure and target.figure and distance is None and not warning:
        objection = legal_targets.objection(game, attacker.figure, arms, target.figure)
        warning = objection[0] if objection else ""
    title = _title(game, attacker, arms, target)
    try:
        odds = matchups.odds_of(matchup)
    except TooMuchWork as refusal:
        raise Refusal(f"{title}: {refusal.text} The attack can still be made.") from None
    notes = _notes(matchup, distance)
    notes += [f"{bonuses.note(applied)}." for _, applied in found]
    notes += assumptions.assumed(imagined, attack_context)
    in_play = attacker.figure and target.figure
    if not in_play and any(
        matchups.depends_on_position(candidate.modifier) for candidate, _ in found
    ):
        notes.append("I assume that nobody else is near, and that nobody has moved.")
    if any(s.only_wounded for s in weapon.surges) and not target.figure:
        notes.append("I assume that the target is unhurt.")
    if skill:
        notes.append(f"Only the attack of {skill} is counted, and nothing else that the card does.")
    counted = {applied.scope.card for _, applied in found}
    if left_out := assumptions.left_out(
        imagined, attack_context, matchup.weapon, target_figure, counted
    ):
        notes.append(f"Not counted: {names.listed(left_out)}.")
    if cut := work_limit.cut_short():
        notes.append(f"Not counted, because they take too long to work out: {names.listed(cut)}.")
    left = game.health_left(target.figure) if target.figure else target.sheet.health
    defeat = odds.at_least(left, target_figure.would_suffer) if left else None
    return Forecast(title, odds, defeat, notes, warning)


def _weapon_for(game: Game, sheet: Sheet, skill_attack: AttackVerb) -> str:
    """The held weapon that a skill's attack can be made with, if the skill asks for a kind."""
    items = (game.cards.item[card.name] for card in sheet.cards if card.kind == "item")
    fitting = (
        i.name for i in items if i.attack and {i.attack.type, *i.traits} & {*skill_attack.using}
    )
    return next(fitting, "")


def _unknown(what: str) -> Refusal:
    return Refusal(
        f"I do not know {what}. Name the dice instead, or set them.", hint=Hint.SET_FIGURE
    )


def _title(
    game: Game,
    attacker: arguments.Combatant,
    arms: weapons.ChosenWeapon,
    target: arguments.Combatant,
) -> str:
    who = attacker.name
    if arms.skill:
        who += f" with {arms.skill}"
    elif arms.item:
        who += f" with {arms.item}"
    return f"{who} against {game.show(target.figure) if target.figure else target.name}"


def _notes(matchup: Matchup, typed_distance: int | None) -> list[str]:
    """The notes on the distance, the dice and the surges that the odds count."""
    weapon, notes = matchup.weapon, []
    if matchup.distance:
        notes.append(f"At a distance of {matchup.distance}.")
    elif weapon.type == "ranged":
        notes.append("I assume that the attack has enough range.")
    elif typed_distance:
        notes.append("Melee ignores distance, so I assume that the target is in reach.")
    attack = matchup.bonuses.attack_pool(weapon.pool)
    defense = matchup.against.defense_pool(matchup.defense, matchup.across_elevation)
    notes.append(f"{spell(attack).capitalize()} against {spell(defense)}.")
    if weapon.surges:
        notes.append("Surges are spent for the most damage.")
    return notes
