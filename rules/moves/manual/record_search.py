"""Telling the bot what was drawn from a table's own search deck."""

from rules import decks
from rules.context import Context
from rules.errors import Refusal
from rules.figures import search_cards
from rules.moves.base import Move
from rules.state import Game, Ref
from rules.state.table import Side
from rules.text import names
from rules.turns import turn_checks


def undrawn(game: Game) -> list[str]:
    """Return the search cards that still have a copy in the deck, going by public facts alone."""
    return list(decks.all_cards(game, "search") - decks.public_cards(game, "search"))


class RecordFind(Move, frozen=True):
    """Name a search card that a hero drew from the table's own deck, so the bot can play it."""

    SIDE = Side.HEROES
    hero: Ref
    card: str

    def _name(self, game: Game) -> str:
        return names.match(self.card, game.cards.search, "search card")

    def check(self, ctx: Context) -> None:
        game, hero = ctx.game, ctx.game.hero(self.hero)
        turn_checks.check_unpaused(ctx, hero)
        name = self._name(game)
        if not hero.tokens.get(search_cards.UNNAMED):
            raise Refusal(f"{hero.name} has no search card left to name. Search first.")
        if name not in undrawn(game):
            ctx.forbid(f"Every {name} has been drawn already.", "GEAR-5")

    def apply(self, ctx: Context) -> None:
        hero = ctx.game.hero(self.hero)
        hero.give_up_token(search_cards.UNNAMED)
        search_cards.gain(ctx, hero, self._name(ctx.game))
