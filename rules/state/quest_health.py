"""What a quest's modifiers do to Health.

Health is on a figure's sheet, so such a modifier holds for the whole encounter, and can tell
figures apart only by side, kind and name.
"""

from collections.abc import Callable

from rules.cards.schema.power_types import Modifier
from rules.cards.values import Kind
from rules.cards.vocabulary import HEALTH_STATS, Count, SideName, Stat, Who
from rules.quests.quest_types import Encounter
from rules.state.figure import Figure


def modifiers(encounter: Encounter | None) -> list[tuple[SideName, Modifier]]:
    """List the encounter's modifiers of Health, each with its side."""
    parts = encounter.parts.items() if encounter else ()
    return [(side, m) for side, part in parts for m in part.modifiers if m.stat in HEALTH_STATS]


def change(
    encounter: Encounter | None, figure: Figure, heroes: int, card_called: Callable[[str], str]
) -> tuple[int | None, int]:
    """Return the Health that the quest gives the figure, if it gives one, and what it adds."""
    fixed, extra = None, 0
    if encounter is None:
        return fixed, extra
    for side, modifier in modifiers(encounter):
        whole_side = Who(side="hero" if side == "heroes" else "monster")
        who = modifier.who if isinstance(modifier.who, Who) else whole_side
        if _fits(figure, who, card_called):
            amount = modifier.amount
            if isinstance(amount, Count):
                amount = heroes * amount.times + amount.plus
            if modifier.stat is Stat.FIXED_HEALTH:
                fixed = int(amount)
            else:
                extra += int(amount)
    return fixed, extra


def _fits(figure: Figure, who: Who, card_called: Callable[[str], str]) -> bool:
    if who.side and (figure.kind is Kind.VILLAGER or figure.is_monster != (who.side == "monster")):
        return False
    if who.kinds and figure.kind not in who.kinds:
        return False
    return not who.named or figure.is_named(who.named, card_called)
