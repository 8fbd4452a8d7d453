"""/monster and /figure."""

from typing import Literal

from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import Interaction, Subject, described, group
from rules import dice
from rules.cards.library import Stats
from rules.cards.schema import MAX_HEALTH, MAX_SPEED, Size, Weapon
from rules.moves import figures, rounds

Health = app_commands.Range[int, 1, MAX_HEALTH]
Speed = app_commands.Range[int, 0, MAX_SPEED]
Score = app_commands.Range[int, 0, 7]
Number = app_commands.Range[int, 0, figures.MAX_REINFORCEMENTS]
_ATTACK = "Like: ranged blue yellow"


def _defense(typed: str) -> str | None:
    return dice.spell(dice.parse_pool(typed, "defense")) if typed else None


def _attack(typed: str) -> Weapon | None:
    if not typed:
        return None
    words = typed.casefold().replace(",", " ").replace(":", " ").split()
    pool = " ".join(word for word in words if word not in ("melee", "ranged", "reach"))
    return Weapon(
        type="ranged" if "ranged" in words else "melee",
        dice=dice.spell(dice.parse_pool(pool, "attack")),
        reach="reach" in words,
    )


class Figures(Subject):
    monster = group("monster", "The overlord’s figures")
    figure = group("figure", "Figures without a card, and anyone’s stats")

    @monster.command(name="add")
    @described(
        name="A group or lieutenant",
        minions="For reinforcements; by default the group is filled",
        masters="For reinforcements",
    )
    async def add_monsters(
        self,
        interaction: Interaction,
        name: o.MonsterCard,
        minions: Number | None = None,
        masters: Number | None = None,
        anyway: bool = False,
    ) -> None:
        """Bring in a monster group, reinforcements or a lieutenant"""
        await self.play(interaction, figures.AddMonsters(name, minions, masters), anyway)

    @monster.command()
    @described()
    async def activate(
        self, interaction: Interaction, figure: o.Monster, anyway: bool = False
    ) -> None:
        """Activate a monster, with its conditions"""
        await self.play(interaction, rounds.StartTurn(figure), anyway)

    @figure.command()
    @described(
        name="What to call it",
        kind="By default, a monster",
        count="How many",
        health="Its Health; anything left out is asked for when needed",
        speed="Its Speed",
        attack=_ATTACK,
        size="In spaces",
    )
    async def add(
        self,
        interaction: Interaction,
        name: o.Name,
        kind: Literal["villager", "familiar", "monster", "master", "lieutenant"] | None = None,
        count: app_commands.Range[int, 1, figures.MAX_REINFORCEMENTS] = 1,
        health: Health | None = None,
        defense: o.Text = "",
        speed: Speed | None = None,
        attack: o.Text = "",
        size: Size | None = None,
    ) -> None:
        """Add a villager, a familiar, or a monster of another expansion"""

        async def move() -> figures.AddFigure:
            stats = Stats(
                speed=speed,
                health=health,
                defense=_defense(defense),
                attack=_attack(attack),
                size=size,
            )
            return figures.AddFigure(name, kind, count, stats)

        await self.play(interaction, move())

    @figure.command(name="set")
    @app_commands.rename(max_health="max-health")
    @described(
        health="Health left; above 0, it reverses a defeat",
        max_health="Health when unhurt, with any bonus",
        weapon="A weapon card, or none",
        armor="An armor card, or none",
        attack=_ATTACK,
        size="In spaces",
        **{
            stat: stat.capitalize()
            for stat in ("speed", "stamina", "might", "knowledge", "willpower", "awareness")
        },
    )
    async def set_(
        self,
        interaction: Interaction,
        figure: o.EvenDefeated,
        health: app_commands.Range[int, 0, MAX_HEALTH] | None = None,
        weapon: o.WeaponCard = "",
        armor: o.ArmorCard = "",
        max_health: Health | None = None,
        speed: Speed | None = None,
        stamina: app_commands.Range[int, 1, 12] | None = None,
        defense: o.Text = "",
        attack: o.Text = "",
        might: Score | None = None,
        knowledge: Score | None = None,
        willpower: Score | None = None,
        awareness: Score | None = None,
        size: Size | None = None,
        anyway: bool = False,
    ) -> None:
        """Set a figure’s health, stats, weapon or armor"""

        async def move() -> figures.SetFigure:
            stats = Stats(
                speed=speed,
                health=max_health,
                stamina=stamina,
                defense=_defense(defense),
                might=might,
                knowledge=knowledge,
                willpower=willpower,
                awareness=awareness,
                attack=_attack(attack),
                size=size,
            )
            return figures.SetFigure(figure, stats, weapon, armor, health)

        await self.play(interaction, move(), anyway)

    @figure.command()
    @described()
    async def remove(self, interaction: Interaction, figure: o.Extra) -> None:
        """Take a figure out of the game"""
        await self.play(interaction, figures.RemoveFigure(figure))
