"""A player's choice between "use my defenses for me" and "ask me"."""

from rules.context import Context
from rules.errors import Choice, Refusal
from rules.moves.base import Move
from rules.powers import defense_settings
from rules.state.table import Defenses

CHOICES: dict[Defenses, Choice] = {
    "use": Choice("Use my defenses for me", "use", "I use a shield, and ask before a feat"),
    "ask": Choice("Ask me first", "ask", "Play waits for you whenever a card could help"),
}
_CONFIRMATIONS: dict[Defenses, str] = {
    "use": "I use {name}’s free defenses, such as a shield, and ask before any other.",
    "ask": "I ask {name} whenever one of their cards could answer the other side.",
}


class SetDefenses(Move, frozen=True):
    """Choose whether the bot uses a player's defenses or asks first, for all of their seats."""

    IN_GAME = False
    UNDER_HOLD = True
    choice: Defenses | None = None

    def check(self, ctx: Context) -> None:
        if not ctx.table.waits_for_reactions:
            raise Refusal(
                "This table does not pause for cards. "
                "You can set how each card is used on its figure’s sheet."
            )

    def apply(self, ctx: Context) -> None:
        seats = defense_settings.seats_of(ctx.table, ctx.player.id)
        if not seats:
            raise Refusal("Take a seat first, and then choose how your defenses are used.")
        prompt = "When one of your cards could answer the other side, what shall I do?"
        choice = self.choice or list(CHOICES)[ctx.ask("d", prompt, list(CHOICES.values()))]
        ctx.table.seats.defenses |= dict.fromkeys(seats, choice)
        ctx.say(_CONFIRMATIONS[choice].format(name=ctx.player.name))
