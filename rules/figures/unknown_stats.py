"""Asks the players for a stat that no card gives, and remembers it on the figure."""

from typing import Literal

from msgspec import structs

from rules.cards.library import BARE_HANDS
from rules.cards.schema.power_types import Weapon
from rules.cards.values import Attribute, Kind
from rules.context import Context
from rules.dice import Pool, parse_pool
from rules.errors import Choice
from rules.figures import gear
from rules.hints import Hint
from rules.state import Figure

# Every pool on a printed card is here; any other can be typed in.
DEFENSES = (
    "gray",
    "brown",
    "black",
    "gray brown",
    "gray gray",
    "black brown",
    "black gray",
    "black black",
    "brown brown",
    "gray gray brown",
    "black gray brown",
    "black gray gray",
    "none",
)
ATTACKS = tuple(
    Weapon(type=kind, dice=f"blue {power}".strip())
    for kind in ("melee", "ranged")
    for power in (
        "red",
        "yellow",
        "green",
        "",
        "red red",
        "red yellow",
        "red green",
        "yellow yellow",
        "yellow green",
        "green green",
    )
)
HIGHEST_SPEED = 8
_RANGES = {"health": range(1, 41), "stamina": range(1, 9), "speed": range(1, HIGHEST_SPEED + 1)}


def number(
    ctx: Context, figure: Figure, stat: Literal["health", "stamina", "speed"] | Attribute
) -> int:
    """The figure's Health, Stamina, Speed or attribute, asking for it if it is unknown."""
    value: int | None = getattr(ctx.game.sheet(figure), stat)
    if value is None:
        prompt = f"What is {figure.name}’s {stat.capitalize()}? I will remember it."
        value = ctx.ask_number(f"{stat[:2]}{figure.id}", prompt, _RANGES.get(stat, range(1, 7)))
        figure.changes = structs.replace(figure.changes, **{str(stat): value})
    return value


def ask_defense(ctx: Context, key: str, name: str) -> str:
    return DEFENSES[ctx.pick(key, f"Which defense dice does {name} roll?", DEFENSES)]


def defense(ctx: Context, figure: Figure) -> Pool:
    """The figure's defense dice, asking for them if they are unknown."""
    dice = ctx.game.sheet(figure).defense
    if dice is None:
        dice = ask_defense(ctx, f"de{figure.id}", figure.name)
        figure.changes = structs.replace(figure.changes, defense=dice)
    return parse_pool(dice, "defense")


def ask_weapon(ctx: Context, figure: Figure) -> None:
    """Ask what the figure attacks with, and remember it."""
    game, key = ctx.game, f"we{figure.id}"
    if figure.kind is not Kind.HERO:
        labels = [f"{attack.type}: {attack.dice}" for attack in ATTACKS]
        attack = ATTACKS[ctx.pick(key, f"How does {figure.name} attack? I will remember.", labels)]
        figure.changes = structs.replace(figure.changes, attack=attack)
        return
    items = (item for item in game.cards.item.values() if gear.may_have(game, figure, item.name))
    weapons = sorted(
        ((item, item.attack) for item in items if item.attack),
        key=lambda pair: (pair[0].name == BARE_HANDS, pair[0].name),
    )
    choices = [
        Choice(item.name, item.name, f"{attack.type}, {attack.dice} · {item.source}")
        for item, attack in weapons
    ]
    prompt = f"Which weapon does {figure.name} wield? I will remember it."
    item, _ = weapons[ctx.ask(key, prompt, choices, Hint.SET_FIGURE)]
    gear.wield(game, figure, item.name)
