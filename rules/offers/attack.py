"""What can be done with an attack that is rolled and not yet resolved."""

from rules.cards import describe
from rules.combat import attacks, outcome
from rules.moves import attack_roll as roll
from rules.moves import rounds
from rules.offers.model import Group, Offer, Tone
from rules.state import Attack
from rules.state.table import Table


def attack_offers(table: Table, attack: Attack) -> list[Group]:
    best = outcome.best_spend(table.game, attack)
    finish = [
        Offer(f"Resolve: {attacks.preview(attack, attack.spent)}", roll.Resolve(), Tone.ONWARD)
    ]
    if best != attack.spent:
        added = "; ".join(describe.surge(attack.surges[i]) for i in best if i not in attack.spent)
        label = f"Best: {added} → {attacks.preview(attack, best)}"
        finish = [
            Offer(label, roll.Resolve(True), Tone.ONWARD),
            finish[0]._replace(tone=Tone.PLAIN),
        ]
    surges = [
        Offer(
            f"{'✓' if index in attack.spent else '⚡' * surge.cost} {describe.surge(surge)}",
            roll.SpendSurge(index),
            Tone.ACT if index in attack.spent else Tone.PLAIN,
        )
        for index, surge in enumerate(attack.surges)
    ]
    cards = [
        Offer("Reroll…", roll.Reroll()),
        Offer("Add to the roll…", roll.AddToRoll()),
        Offer("Distance…", roll.SetDistance()),
        Offer("Hold", rounds.Hold()),
        Offer("Resume", rounds.Resume(), Tone.HOSTILE),
    ]
    return [Group(finish), Group(surges), Group(cards)]
