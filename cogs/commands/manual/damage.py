"""/damage, /heal, /fatigue, /condition and /attribute-test."""

from discord import app_commands

from cogs.commands import options as o
from cogs.commands.options import CommandCog, Interaction, described, group
from rules.cards.values import Attribute, Condition
from rules.moves.manual import damage
from rules.state import MAX_AMOUNT


class DamageCommands(CommandCog):
    fatigue = group("fatigue", "Suffer and recover fatigue")
    condition = group("condition", "Gain and discard conditions")

    @app_commands.command()
    @described()
    async def damage(self, interaction: Interaction, figure: o.AnyFigure, amount: o.Amount) -> None:
        """A figure suffers damage, with no defense roll"""
        await self.play(interaction, damage.Damage(figure, amount))

    @app_commands.command()
    @described()
    async def heal(
        self, interaction: Interaction, figure: o.AnyFigure, amount: o.Amount, anyway: bool = False
    ) -> None:
        """A figure recovers damage"""
        await self.play(interaction, damage.Heal(figure, amount), anyway)

    @fatigue.command()
    @described()
    async def suffer(self, interaction: Interaction, figure: o.AnyFigure, amount: o.Amount) -> None:
        """Suffer fatigue; an ally or monster takes it as damage"""
        await self.play(interaction, damage.SufferFatigue(figure, amount))

    @fatigue.command()
    @described()
    async def recover(self, interaction: Interaction, figure: o.Hero, amount: o.Amount) -> None:
        """A hero recovers fatigue"""
        await self.play(interaction, damage.RecoverFatigue(figure, amount))

    @condition.command()
    @described()
    async def add(
        self,
        interaction: Interaction,
        figure: o.AnyFigure,
        condition: o.ConditionName,
        anyway: bool = False,
    ) -> None:
        """A figure gains a condition"""
        await self.play(interaction, damage.AddCondition(figure, Condition(condition)), anyway)

    @condition.command()
    @described()
    async def remove(
        self, interaction: Interaction, figure: o.AnyFigure, condition: o.ConditionName
    ) -> None:
        """A figure discards a condition"""
        await self.play(interaction, damage.RemoveCondition(figure, Condition(condition)))

    @app_commands.command(name="attribute-test")
    @described(attribute="Which attribute", shields="What your own gray and black dice show")
    async def attribute_test(
        self,
        interaction: Interaction,
        figure: o.AnyFigure,
        attribute: o.AttributeName,
        shields: app_commands.Range[int, 0, MAX_AMOUNT] | None = None,
    ) -> None:
        """Test Might, Knowledge, Willpower or Awareness"""
        await self.play(interaction, damage.AttributeTest(figure, Attribute(attribute), shields))
