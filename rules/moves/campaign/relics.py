"""The overlord's relics, and the lieutenants who wield them (GEAR-6)."""

from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import gear, health
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.state import Figure, Game, Ref
from rules.state.campaign import MAX_RELICS, OverlordRelic
from rules.state.figure import MAX_WIELDED
from rules.state.table import Side
from rules.text import names


def owned(game: Game, name: str) -> OverlordRelic | None:
    """Return the overlord's relic of this name, or None if the overlord does not own it."""
    return next((relic for relic in game.campaign.relics if relic.name == name), None)


def lose(game: Game, name: str) -> None:
    """Take a relic away from the overlord, and from any lieutenant who wields it."""
    game.campaign.relics = [relic for relic in game.campaign.relics if relic.name != name]
    _take_from_wielder(game, name)


def _take_from_wielder(game: Game, name: str) -> None:
    for figure in game.figures:
        figure.relics = [relic for relic in figure.relics if relic != name]


def _named(game: Game, typed: str) -> str:
    """Return the overlord's name for the relic, given the name on either of its sides."""
    items = game.cards.item.values()
    sides = {i.name: i.overlord_side for i in items if i.overlord_side in game.cards.relic}
    sides |= {name: name for name in game.cards.relic}
    return sides[names.match(typed, sides, "relic")]


class RewardRelic(Move, frozen=True):
    """Give the overlord a relic. The party loses its other side, if they hold it."""

    name: str = ""

    def _relic(self, ctx: Context) -> str:
        game = ctx.game
        if self.name:
            return _named(game, self.name)
        free = [relic for relic in game.cards.relic.values() if not owned(game, relic.name)]
        if not free:
            raise Refusal("There is no relic left for the overlord to gain.")
        choices = [Choice(relic.name, relic.name, relic.text) for relic in free]
        return free[ctx.ask("n", "Which relic does the overlord gain?", choices)].name

    def check(self, ctx: Context) -> None:
        if len(ctx.game.campaign.relics) == MAX_RELICS:
            raise Refusal(f"The overlord holds at most {MAX_RELICS} relics.")
        if owned(ctx.game, name := self._relic(ctx)):
            raise Refusal(f"The overlord already has {name}.")

    def apply(self, ctx: Context) -> None:
        game, name = ctx.game, self._relic(ctx)
        game.campaign.relics.append(OverlordRelic(name))
        ctx.say(f"The overlord gains {name}. {game.cards.relic[name].text}".strip())
        for item in list(game.campaign.items):
            if item.name in game.cards.item and game.cards.item[item.name].overlord_side == name:
                if item.hero:
                    gear.take_away(game, game.find(item.hero), item.name)
                else:
                    game.campaign.items.remove(item)
                ctx.say(f"The party loses {item.name}, which is its other side.")
        health.confirm_lower_health(ctx)


def lieutenants(game: Game) -> list[Figure]:
    return [figure for figure in game.monsters if figure.kind is Kind.LIEUTENANT]


class WieldRelic(Move, frozen=True):
    """Give a relic to a lieutenant for this quest (GEAR-6)."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.OVERLORD
    relic: str
    lieutenant: Ref

    def check(self, ctx: Context) -> None:
        game, figure = ctx.game, ctx.game.find(self.lieutenant)
        card = game.cards.relic[_named(game, self.relic)]
        name, relic = card.name, owned(game, card.name)
        if figure not in lieutenants(game):
            raise Refusal(f"Only a lieutenant in play wields a relic, not {figure.name}.")
        if name in figure.relics:
            raise Refusal(f"{figure.name} already wields {name}.")
        if len(figure.relics) == MAX_WIELDED:
            raise Refusal(f"A lieutenant wields at most {MAX_WIELDED} relics.")
        if relic is None and game.campaign.running:
            ctx.forbid(f"The overlord does not own {name}.", "GEAR-6", Hint.GAIN_RELIC)
        if relic and relic.wielder:
            ctx.forbid(f"{name} went to {relic.wielder} for the whole of this quest.", "GEAR-6")
        if card.wielder and not names.matches(card.wielder, [figure.name]):
            ctx.forbid(f"Only {card.wielder} can wield {name}.", "GEAR-6")
        rivals = [other for other in figure.relics if not game.cards.relic[other].extra]
        if rivals and not card.extra:
            ctx.forbid(
                f"{figure.name} already wields {rivals[0]}, and can have only one relic.", "GEAR-6"
            )

    def apply(self, ctx: Context) -> None:
        game, figure = ctx.game, ctx.game.find(self.lieutenant)
        name = _named(game, self.relic)
        _take_from_wielder(game, name)
        figure.relics.append(name)
        if relic := owned(game, name):
            relic.wielder, relic.out = figure.name, False
        ctx.say(f"{figure.name} wields {name}. {game.cards.relic[name].text}".strip())
        health.confirm_lower_health(ctx)
