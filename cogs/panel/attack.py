"""What can be done with an attack that is rolled and not yet resolved."""

import textwrap

from cogs.panel.offer_types import Group, Offer, Tone
from cogs.panel.round import RESUME
from rules.attack import best_surges, declaration
from rules.cards.schema.power_types import Surge
from rules.cards.text import stats_text
from rules.moves.play import attack_roll as roll
from rules.state import Attack
from rules.state.table import Table

LONGEST_LABEL = 34


def _surge_label(surge: Surge) -> str:
    """A surge's label. A long text is cut short here, and told in full when it is spent."""
    label = stats_text.surge(surge)
    if surge.text or (surge.effects and not surge.name):
        return textwrap.shorten(label, LONGEST_LABEL, placeholder="…")
    return label


def attack_offers(table: Table, attack: Attack) -> list[Group]:
    """Three rows of buttons: resolve the attack, spend its surges, and change its roll."""
    best = best_surges.best_spend(table.game, attack)
    added = "; ".join(_surge_label(attack.surges[i]) for i in best if i not in attack.spent)
    result = declaration.preview(table.game, attack, best)
    label = f"Best: {added} → {result}" if added else f"Best: {result}"
    finish = [Offer(label, roll.Resolve(True), Tone.ONWARD)]
    if added:
        finish.append(
            Offer(
                f"Resolve: {declaration.preview(table.game, attack, attack.spent)}", roll.Resolve()
            )
        )
    surges = [
        Offer(
            f"{'✓' if index in attack.spent else '⚡' * surge.cost} {_surge_label(surge)}",
            roll.SpendSurge(index),
            Tone.ACT if index in attack.spent else Tone.PLAIN,
        )
        for index, surge in enumerate(attack.surges)
    ]
    cards = [
        Offer("Reroll…", roll.Reroll()),
        Offer("Add to the roll…", roll.AddToRoll()),
        Offer("Distance…", roll.SetDistance()),
        RESUME,
    ]
    return [Group(finish), Group(surges), Group(cards)]


def damage_offers(table: Table) -> list[Group]:
    """Ask for the damage of an attack that the table rolled with its own dice."""
    game, struck = table.game, roll.EnterDamage().targets(table.game)
    if not struck:
        return []
    if len(struck) > 1:
        return [Group([Offer("Enter the damage…", roll.EnterDamage(), Tone.ACT)])]
    [target] = struck
    amounts = range(min(24, game.health_left(target) or 24) + 1)
    entries = [Offer(f"{n} damage", roll.EnterDamage(target.id, n)) for n in amounts]
    return [Group(entries, f"What gets through to {target.name}?")]
