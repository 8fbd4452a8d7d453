"""The ally's rules, kept by a count of our own. It calls none of the engine's checks."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import product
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
        self.game, self.count = Game(), {}
        """An `Activation` for each ally, by its id."""
        self.counts = {}
        """By each game so far, so that an undo takes the count back with it."""

    def __call__(self, exchange):
        before, self.game = self.game, exchange.table.game
        if exchange.told:
            yield from self._check(before, self.game, exchange.move, exchange.told)

    def _check(self, before, after, move, told):
        key, kind = hash(msgpack.encode(after)), type(move).__name__
        for ally in after.allies:
            yield from _always(after, ally)
        if kind in ("Undo", "Redo"):
            self.count = deepcopy(self.counts.get(key, {}))
        elif kind == "PlayCard" and _round(after) and after.quest.phase is not Phase.OVERLORD:
            self.count = {}  # An interrupt takes moves back.
        elif _round(before)[:2] != _round(after)[:2]:
            for ally in after.allies:
                yield from _arrival(ally)
        else:
            for was, ally in product(before.allies, after.allies):
                if was.id == ally.id:
                    yield from _defeat(before, after, was, ally, told)
                    yield from self._activation(before, after, was, ally, move, told)
        self.count = {id: c for id, c in self.count.items() if c.round == _round(after)}
        self.counts[key] = deepcopy(self.count)

    def _activation(self, before, after, ally, now, move, told):
        count, kind = (
            self.count.setdefault(ally.id, Activation(_round(before))),
            type(move).__name__,
        )
        its_own = _is_by(move, ally, before, told)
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
            for other in before.allies:
                unspent = any(t.figure == other.id and t.actions < 2 for t in before.quest.turns)
                if other is not ally and unspent:
                    yield "ALLY-5: the ally acted during the other ally’s activation."
            count.deeds += _is_deed(move, after, told)
            if kind in WALKS and ally.spaces and now.spaces and "overlord plays" not in told:
                (x, y), (to_x, to_y) = ally.spaces[0], now.spaces[0]
                count.spaces += max(abs(x - to_x), abs(y - to_y))
        if before.quest.phase is not Phase.OVERLORD and (its_own or before.active is ally):
            count.attacks += told.count(f"{ally.name}’s attack —")
            count.over = after.active is not now and not after.quest.steps
        speed = _speed(after, ally)
        if count.attacks > 1:
            yield "ALLY-6: the ally attacked twice."
        if count.deeds + count.attacks + ceil(count.spaces / speed) > 2:
            yield f"ALLY-6: the ally took more than two actions: {count}."


def _speed(game, ally):
    """From the ally's card, its skill, and what the quest's file says of the heroes' side."""
    speed = SPEED[ally.card] + ("Sharp Eyes" in game.skills(ally.card))
    for change in game.encounter.rules.heroes.modifiers if game.encounter else ():
        if change.stat not in ("speed", "fixed speed"):
            continue
        if "ally" in change.who.kinds and ally.card in (change.who.named or SPEED):
            speed = change.amount + (speed if change.stat == "speed" else 0)
    return speed


def _round(game):
    quest = game.quest
    return (len(game.campaign.history), quest.encounter, quest.round) if quest else ()


def _is_by(move, ally, before, told):
    """A move names the figure that makes it in one of three fields."""
    if type(move).__name__ not in (*ALLOWED, "Rest", "Search", "StandUp"):
        return False
    named = (getattr(move, field, None) for field in ("actor", "who", "figure"))
    # Of two allies, "the ally" is the one whom the narration names first.
    first = min(before.allies, key=lambda each: (told + each.name).index(each.name))
    return any(each == ally.id or (each == THE_ALLY and ally is first) for each in named)


def _is_deed(move, after, told):
    """An action that is neither a move nor the attack. A card may have stopped it."""
    if "overlord plays" in told or getattr(move, "name", getattr(move, "card", "")) in NO_DEED:
        return False
    if type(move).__name__ == "Approach":
        return move.deed != "attack" and not after.quest.steps and "did not reach" not in told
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


def _defeat(before, after, was, ally, told):
    if was.defeated and not ally.defeated:
        yield "ALLY-22: the defeated ally came back."
    fell = [f for f in after.figures if f.defeated and f.id in {s.id for s in before.standing}]
    drew = after.campaign.decks.in_hand > before.campaign.decks.in_hand
    other_cause = before.quest.phase is not after.quest.phase or "Bloodlust" in told
    if fell == [ally] and drew and not other_cause:
        yield "ALLY-22: the overlord drew a card for the ally’s defeat."
