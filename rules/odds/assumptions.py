"""What the odds of an attack take for granted, and which cards they leave out."""

from collections.abc import Iterator

from rules.attack import bonuses
from rules.attack.bonuses import AttackContext, CandidateModifier
from rules.cards.schema.power_types import Power, Weapon
from rules.cards.schema.sheet import CardInPlay
from rules.cards.vocabulary import Moment
from rules.figures import modifiers
from rules.figures.selectors import Selector
from rules.state import Figure, Game
from rules.state.steps import Scope
from rules.text import names

_ATTACKERS_MOMENTS = (Moment.AIMS, Moment.ATTACKS, Moment.ATTACK_ROLLED)
_TARGETS_MOMENTS = (Moment.TARGETED, Moment.DEFENSE_ROLLED, Moment.WOULD_SUFFER, Moment.WOULD_FALL)


def assumed(game: Game, matter: AttackContext) -> list[str]:
    """The positions that a real attack would ask about, each assumed not to hold."""
    bearings = bonuses.candidate_modifiers(game, matter)
    return list(dict.fromkeys(line for b in bearings for line in _assumed(game, matter, b)))


def _assumed(game: Game, matter: AttackContext, bearing: CandidateModifier) -> list[str]:
    lines = []

    def deny(key: str, position: str, figures: list[Figure]) -> list[Figure]:
        who = names.listed(figure.name for figure in figures)
        verb = "is" if len(figures) == 1 else "are"
        lines.append(f"For {bearing.scope.card}, I assume that {who} {verb} not {position}.")
        return []

    bonuses.active_modifiers(game, matter, [bearing], deny)
    return lines


def left_out(game: Game, matter: AttackContext, weapon: Weapon, target: Figure) -> list[str]:
    """The cards that are chosen or set off during the attack, and those that players apply."""
    found = [
        *_powers(game, matter, target),
        *(f"⚡ {surge.name or surge.text}" for surge in weapon.surges if surge.effects),
        *_reminders(game, matter.attacker, "attack"),
        *_reminders(game, target, "defend"),
    ]
    return list(dict.fromkeys(found))


def _powers(game: Game, matter: AttackContext, target: Figure) -> Iterator[str]:
    attacker = matter.attacker
    for card, power, scope in _ready(game):
        if power.when in _ATTACKERS_MOMENTS:
            subject, other = attacker, target
        elif power.when in _TARGETS_MOMENTS:
            subject, other = target, attacker
        else:
            continue
        selector = Selector(game, scope).bound(
            subject=[subject], other=[other], attacker=[attacker], target=[target]
        )
        if (
            modifiers.wielding(power.after, matter.made_with, card.name)
            and selector.may_include(power.subject or "owner", subject)
            and selector.may_include(power.other or "other", other)
        ):
            yield _title(card.name, card.kind == "hero")


def _ready(game: Game) -> Iterator[tuple[CardInPlay, Power, Scope]]:
    for owner in game.standing:
        for card in game.sheet(owner).cards:
            for power in card.powers:
                if not (power.exhaust and card.name in owner.exhausted):
                    yield card, power, Scope(card.name, owner.side, {"owner": [owner.id]})
    for lasting in game.require_quest().in_force:
        for power in lasting.powers:
            yield CardInPlay(lasting.scope.card, "lasting"), power, lasting.scope


def _reminders(game: Game, figure: Figure, when: str) -> Iterator[str]:
    sheet = game.sheet(figure)
    played = {card.name for card in sheet.cards if card.powers or card.modifiers}
    for ability in sheet.abilities:
        is_reminder = ability.kind == "reminder" and ability.text and ability.name not in played
        if is_reminder and ability.when == when:
            yield _title(ability.name, ability.name in game.cards.hero)


def _title(card: str, is_hero: bool) -> str:
    return f"{card}’s card" if is_hero else card
