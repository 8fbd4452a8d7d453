"""What the odds of an attack assume, and which cards the odds and the Best button leave out."""

from collections.abc import Collection, Iterator

from rules.attack import apply_modifiers, bonuses, card_reminders
from rules.attack.bonuses import AttackContext, CandidateModifier
from rules.cards import by_hand
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema.power_types import Lasting, Power, Weapon
from rules.cards.schema.sheet import CardInPlay
from rules.cards.vocabulary import Moment
from rules.figures import modifiers
from rules.figures.selectors import Selector
from rules.state import Attack, Figure, Game
from rules.state.steps import Scope
from rules.text import names

_ATTACKERS_MOMENTS = (Moment.AIMS, Moment.ATTACKS, Moment.ATTACK_ROLLED)
_IN_A_TURN = (Moment.ACTION, Moment.OWN_TURN)
_AFTER_BEST = (Moment.WOULD_SUFFER, Moment.WOULD_FALL)
"""The moments that come after the surges are spent, and can still change the damage."""
_TARGETS_MOMENTS = (Moment.TARGETED, Moment.DEFENSE_ROLLED, *_AFTER_BEST)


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
    game: Game,
    attack_context: AttackContext,
    weapon: Weapon,
    target: Figure,
    counted: Collection[str] = (),
) -> list[str]:
    """The cards that the odds do not count: triggered, optional or applied by the players.

    `counted` names the cards whose modifiers the odds do count.
    """
    cards = [card for card, _ in _powers(game, attack_context, target)]
    to_come = _pending_at_turn_start(game, attack_context.attacker)
    cards += [card for card in to_come if card.name not in counted]
    reminders = _reminders(game, attack_context.attacker, target)
    surges = (surge for surge in weapon.surges if surge.effects or by_hand.of_surge(surge))
    found = [
        *(card_reminders.title(card.name, card.kind == "hero") for card in (*cards, *reminders)),
        *(f"⚡ {surge.name or surge.text}" for surge in surges),
    ]
    return list(dict.fromkeys(found))


def _pending_at_turn_start(game: Game, attacker: Figure) -> Iterator[CardInPlay]:
    """Yield the cards that could change the figure's attacks once its next turn starts."""
    if game.active and game.active.id == attacker.id:
        return
    for card in game.sheet(attacker).cards:
        powers = (power for power in card.powers if power.when is Moment.TURN_STARTS)
        lasting = (verb for p in powers for verb in verbs_in(p) if isinstance(verb, Lasting))
        stats = {modifier.stat for verb in lasting for modifier in verb.modifiers}
        if stats & (bonuses.PER_ATTACK | bonuses.PER_TARGET):
            yield card


def left_out_of_best(game: Game, attack: Attack) -> list[str]:
    """A line for each card that players apply, and that could change an open attack's result.

    A `say` that runs during the attack adds its own line to the attack's notes.
    """
    attack_context = apply_modifiers.context_of(game, attack)
    cards = [
        card
        for card in game.sheet(attack_context.attacker).cards
        if card.name in attack.made_with
        and any(by_hand.said_by(power) for power in card.powers if power.when in _IN_A_TURN)
    ]
    for target in filter(None, attack_context.targets):
        cards += _reminders(game, attack_context.attacker, target)
        cards += [
            card
            for card, power in _powers(game, attack_context, target, _AFTER_BEST)
            if by_hand.said_by(power)
        ]
    surges = (surge for surge in attack.surges if by_hand.of_surge(surge))
    return [
        *(card_reminders.not_in_best(card.name, card.kind == "hero") for card in cards),
        *(card_reminders.not_in_best(f"⚡ {surge.name or surge.text}") for surge in surges),
    ]


def _powers(
    game: Game,
    attack_context: AttackContext,
    target: Figure,
    moments: tuple[Moment, ...] = (*_ATTACKERS_MOMENTS, *_TARGETS_MOMENTS),
) -> Iterator[tuple[CardInPlay, Power]]:
    """Yield the powers that this attack could set off at these moments, each with its card."""
    attacker = attack_context.attacker
    for card, power, scope in _unexhausted_powers(game):
        if power.when not in moments:
            continue
        subject, other = (
            (attacker, target) if power.when in _ATTACKERS_MOMENTS else (target, attacker)
        )
        selector = Selector(game, scope).bound(
            subject=[subject], other=[other], attacker=[attacker], target=[target]
        )
        if (
            modifiers.matches_keywords(power.after, attack_context.made_with, card.name)
            and selector.may_include(power.subject or "owner", subject)
            and selector.may_include(power.other or "other", other)
        ):
            yield card, power


def _unexhausted_powers(game: Game) -> Iterator[tuple[CardInPlay, Power, Scope]]:
    for owner in game.standing:
        for card in game.sheet(owner).cards:
            for power in card.powers:
                if not (power.exhaust and card.name in owner.exhausted):
                    yield card, power, Scope(card.name, owner.side, {"owner": [owner.id]})
    for lasting in game.require_quest().in_force:
        for power in lasting.powers:
            yield CardInPlay(lasting.scope.card, "lasting"), power, lasting.scope


def _reminders(game: Game, attacker: Figure, target: Figure) -> Iterator[CardInPlay]:
    for figure, when in ((attacker, "attack"), (target, "defend")):
        cards = game.sheet(figure).cards
        yield from (c for c in cards if c.reminds_at == when and by_hand.is_reminder(c))
