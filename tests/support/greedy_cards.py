"""Seeded cards and quest rules that ask for as much work as their few lines allow."""

import json
import random

MOMENTS = ("turn starts", "turn ends", "round ends", "overlord turn starts", "uses card")
MOMENTS += ("uses card", "suffers", "would suffer", "gains token", "attacks", "attack ends")
MOMENTS += ("attack rolled", "enters space", "tests", "falls", "own turn", "action")
FACTS = ("figures", "health left", "token distance", "speed", "on map", "damage")
STATS = ("damage", "pierce", "shields", "unblocked damage", "surges", "actions", "sees past")
STATS += ("passes enemies", "range", "no attacks", "option", "option")


def toml(value):
    """One value. Each list starts a new line, since lines have a limit."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + ",".join(map(toml, value)) + "]"
    return json.dumps(value)


def nested(depth):
    """Monsters, described so that each level of `where` looks at all of them again."""
    return {"side": "monster"} | ({"where": [{"of": nested(depth - 1)}]} if depth else {})


class GreedyCards:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def who(self, depth):
        pick = self.random.choice
        near = pick([{}, {}, {"in_sight": True}, {"within": 12}, {"lowest": pick(FACTS)}])
        who = pick([{"side": "monster"}, {"side": "monster"}, {"side": "hero"}]) | near
        return who | {"where": [self.check(depth - 1)]} if depth > 0 else who

    def check(self, depth):
        return {"of": self.who(depth), "fact": self.random.choice(FACTS), "at_least": 0}

    def surge(self):
        return {stat: self.random.randint(1, 12) for stat in ("damage", "pierce", "range")}

    def modifier(self):
        stat, depth = self.random.choice(STATS), self.random.choice([0, 1, 4])
        extra = {"surge": self.surge()} if stat == "option" else {}
        if stat == "sees past":
            extra = {"against": self.who(depth)}
        if stat == "surges":
            extra = {"amount": 12}
        return {"stat": stat, "who": self.who(0), "if": [self.check(depth)]} | extra

    def effect(self, depth):
        rng = self.random
        who = self.who(rng.choice([0, 0, 0, 1, 3]))
        simple = [
            {"do": "say", "text": "Again"},
            {"do": "pick", "who": who},
            {"do": "pick", "who": who | {"pick": 1}},
            {"do": "suffer", "who": who, "damage": 1},
            {"do": "recover", "who": who, "damage": 2},
            {"do": "token", "who": who, "name": "mark"},
            {"do": "test", "who": who, "attributes": ["might"]},
            {"do": "roll", "dice": "red"},
            {"do": "choose", "options": [{"label": "Left"}, {"label": "Right"}]},
            {"do": "attack", "who": who},
            {"do": "place", "who": who, "within": 12, "nearest": True},
            {"do": "move", "who": who, "spaces": 12},
            {"do": "lasting", "modifiers": [self.modifier()]},
        ]
        if depth == 0 or rng.random() < 0.25:
            return rng.choice(simple)
        inner = [self.effect(depth - 1) for _ in range(rng.randint(1, 2))]
        return rng.choice(
            [
                {"do": "repeat", "times": 99, "effects": inner},
                {"do": "each", "who": who, "effects": inner},
                {"do": "lasting", "powers": [self.power(0)]},
            ]
        )

    def power(self, depth=2):
        when = self.random.choice(MOMENTS)
        power = {"when": when, "effects": [self.effect(depth)]}
        if when not in ("own turn", "action"):
            power["compulsory"] = True
        if self.random.random() < 0.3:
            power["if"] = [self.check(self.random.choice([1, 4]))]
        return power

    def _parts(self):
        powers = [self.power() for _ in range(self.random.randint(1, 3))]
        modifiers = [self.modifier() for _ in range(self.random.randint(0, 2))]
        return f"powers={toml(powers)}\nmodifiers={toml(modifiers)}\n"

    def card_file(self):
        """Cards for a hero, the ally and every Zombie, which can set each other off."""
        dice = self.random.choice(["blue yellow", "blue 19 yellow"])
        return (
            f"[ability.Greed]\n{self._parts()}[ability.Hunger]\n{self._parts()}"
            f'[hero."Grisban the Thirsty"]\n{self._parts()}'
            f'[ally.Serena]\nabilities=["Greed"]\nattack={{type="ranged",dice="{dice}"}}\n'
            '[monster.Zombie.act1.minion]\nabilities=["Hunger"]\n'
        ).encode()

    def quest_file(self):
        rows = "E E E . . . . . . . . .\n" + ". . . . . . . . . . . .\n" * 7
        figures = "figure Zombie D2 E3 F4\nfigure Goblin Archer C5 D6 E7 F8\n"
        return (
            f'name="Greed"\n[[encounter]]\nally="theirs"\nmap="""\n{rows}{figures}"""\n'
            f'[encounter.heroes]\ngoal="Last"\n{self._parts()}'
            f'[encounter.overlord]\ngoal="Outlast"\n{self._parts()}'
        ).encode()
