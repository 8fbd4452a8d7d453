"""The ally's rules, kept by a count of our own. It calls none of the engine's checks."""

from dataclasses import dataclass, replace
from math import ceil

from msgspec import msgpack

from rules.state import THE_ALLY, Game, Phase

SPEED = {"Serena": 3, "Raythen": 5}
WALKS = {"Walk", "Approach"}
DEEDS = {"UseAbility", "Revive", "UseDoor", "Special", "ShakeOff", "UsePower"}
ALLOWED = {*WALKS, *DEEDS, "DeclareAttack", "StartTurn", "EndTurn"}
NO_DEED = {"Night Prowler", "Elixir", "Backstrike", "Holy Hammer"}
"""The first two are free, and the others count as the attack."""


@dataclass
class Activation:
    round: tuple = ()
    deeds: int = 0
    attacks: int = 0
    spaces: int = 0
    over: bool = False


class AllyRules:
    def __init__(self):
        self.game, self.count = Game(), Activation()
        self.counts = {}
        """By each game so far, so that an undo takes the count back with it."""

    def __call__(self, exchange):
        before, self.game = self.game, exchange.table.game
        if exchange.told:
            yield from self._check(before, self.game, exchange.move, exchange.told)

    def _check(self, before, after, move, told):
        key, kind = hash(msgpack.encode(after)), type(move).__name__
        if after.ally:
            yield from _always(after, after.ally)
        if kind in ("Undo", "Redo"):
            self.count = replace(self.counts.get(key, Activation()))
        elif kind == "PlayCard" and _round(after) and after.quest.phase is not Phase.OVERLORD:
            self.count = Activation(_round(after))  # An interrupt takes moves back.
        elif after.ally and _round(before)[:2] != _round(after)[:2]:
            yield from _arrival(after.ally)
        elif before.ally and after.ally:
            yield from _defeat(before, after, told)
            yield from self._activation(before, after, move, told)
        if self.count.round != _round(after):
            self.count = Activation(_round(after))
        self.counts[key] = replace(self.count)

    def _activation(self, before, after, move, told):
        ally, count, kind = before.ally, self.count, type(move).__name__
        its_own = _is_by(move, ally)
        if its_own:
            if kind not in ALLOWED:
                yield f"ALLY-8: the ally cannot {kind}."
            if count.over:
                yield "ALLY-5: the ally acted again after its activation."
            if before.quest.phase is Phase.OVERLORD and kind not in ("Walk", "EndTurn"):
                yield "ALLY-5: the ally acted in the overlord’s turn."
            begun = {turn.figure for turn in before.quest.turns}
            if any(hero.id in begun and not hero.acted for hero in after.heroes):
                yield "ALLY-5: the ally acted during a hero’s turn."
            count.deeds += _is_deed(move, after, told)
            if kind in WALKS and ally.spaces and after.ally.spaces and "overlord plays" not in told:
                (x, y), (to_x, to_y) = ally.spaces[0], after.ally.spaces[0]
                count.spaces += max(abs(x - to_x), abs(y - to_y))
        if before.quest.phase is not Phase.OVERLORD and (its_own or before.active is ally):
            count.attacks += told.count(f"{ally.name}’s attack —")
            count.over = after.active is not after.ally and not after.quest.steps
        speed = SPEED[ally.card] + ("Sharp Eyes" in after.campaign.skills)
        if count.attacks > 1:
            yield "ALLY-6: the ally attacked twice."
        if count.deeds + count.attacks + ceil(count.spaces / speed) > 2:
            yield f"ALLY-6: the ally took more than two actions: {count}."


def _round(game):
    quest = game.quest
    return (len(game.campaign.history), quest.encounter, quest.round) if quest else ()


def _is_by(move, ally):
    """A move names the figure that makes it in one of three fields."""
    if type(move).__name__ not in (*ALLOWED, "Rest", "Search", "StandUp"):
        return False
    named = (getattr(move, field, None) for field in ("actor", "who", "figure"))
    return any(each in (ally.id, THE_ALLY) for each in named)


def _is_deed(move, after, told):
    """An action that is neither a move nor the attack. A card may have stopped it."""
    if "overlord plays" in told or getattr(move, "name", getattr(move, "card", "")) in NO_DEED:
        return False
    if type(move).__name__ == "Approach":
        return move.deed != "attack" and not after.quest.steps
    return type(move).__name__ in DEEDS


def _always(game, ally):
    if ally.fatigue:
        yield "FAT-3: the ally has fatigue."
    if any(card.hero == ally.id for card in (*game.campaign.items, *game.campaign.decks.found)):
        yield "ALLY-15: the ally holds a card."
    if ally.defeated and ally.spaces:
        yield "ALLY-22: the defeated ally is still on the map."


def _arrival(ally):
    if ally.damage or ally.defeated:
        yield "CARRY-11: the ally began an encounter hurt."


def _defeat(before, after, told):
    if before.ally.defeated and not after.ally.defeated:
        yield "ALLY-22: the defeated ally came back."
    fell = [f for f in after.figures if f.defeated and f.id in {s.id for s in before.standing}]
    drew = after.campaign.decks.in_hand > before.campaign.decks.in_hand
    other_cause = before.quest.phase is not after.quest.phase or "Bloodlust" in told
    if fell == [after.ally] and drew and not other_cause:
        yield "ALLY-22: the overlord drew a card for the ally’s defeat."
