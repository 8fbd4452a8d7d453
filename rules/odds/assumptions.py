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


def assumed(game: Game, attack_context: AttackContext) -> list[str]:
    """Notes on the positions that a real attack would ask about. The odds assume "no" to each."""
    candidates = bonuses.candidate_modifiers(game, attack_context)
    return list(
        dict.fromkeys(line for b in candidates for line in _assumed(game, attack_context, b))
    )


def _assumed(game: Game, attack_context: AttackContext, candidate: CandidateModifier) -> list[str]:
    lines = []

    def deny(key: str, position: str, figures: list[Figure]) -> list[Figure]:
        who = names.listed(figure.name for figure in figures)
        verb = "is" if len(figures) == 1 else "are"
        lines.append(f"For {candidate.scope.card}, I assume that {who} {verb} not {position}.")
        return []

    bonuses.active_modifiers(game, attack_context, [candidate], deny)
    return lines


def left_out(
    game: Game, attack_context: AttackContext, weapon: Weapon, target: Figure
) -> list[str]:
    """The cards that the odds do not count: triggered, optional or applied by the players."""
    found = [
        *_powers(game, attack_context, target),
        *(f"⚡ {surge.name or surge.text}" for surge in weapon.surges if surge.effects),
        *_reminders(game, attack_context.attacker, "attack"),
        *_reminders(game, target, "defend"),
    ]
    return list(dict.fromkeys(found))


def _powers(game: Game, attack_context: AttackContext, target: Figure) -> Iterator[str]:
    attacker = attack_context.attacker
    for card, power, scope in _unexhausted_powers(game):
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
            modifiers.matches_keywords(power.after, attack_context.made_with, card.name)
            and selector.may_include(power.subject or "owner", subject)
            and selector.may_include(power.other or "other", other)
        ):
            yield _title(card.name, card.kind == "hero")


def _unexhausted_powers(game: Game) -> Iterator[tuple[CardInPlay, Power, Scope]]:
    for owner in game.standing:
        for card in game.sheet(owner).cards:
            for power in card.powers:
                if not (power.exhaust and card.name in owner.exhausted):
                    yield card, power, Scope(card.name, owner.side, {"owner": [owner.id]})
    for lasting in game.require_quest().in_force:
        for power in lasting.powers:
            yield CardInPlay(lasting.scope.card, "lasting"), power, lasting.scope


def _reminders(game: Game, figure: Figure, when: str) -> Iterator[str]:
    for card in game.sheet(figure).cards:
        if card.reminds_at == when and card.text and not (card.powers or card.has_modifiers):
            yield _title(card.name, card.kind == "hero")


def _title(card: str, is_hero: bool) -> str:
    return f"{card}’s card" if is_hero else card
