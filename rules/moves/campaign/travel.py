"""Travel to a quest (CAMP-9), and spending a kept travel card in the shop."""

import re
from typing import get_args

from rules import decks
from rules.cards.verbs import deck_verbs
from rules.cards.verbs.deck_verbs import Icon
from rules.cards.vocabulary import Stat
from rules.context import Context
from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.state import Game
from rules.state.steps import PendingEffects, Scope
from rules.state.table import Side
from rules.text import names
from rules.turns import turn_checks

ICONS: tuple[Icon, ...] = get_args(Icon)
MAX_ICONS = 8
_TRAVELLED = "travel"


def _check_on_the_way(ctx: Context) -> None:
    quest = ctx.quest
    if not ctx.table.bot_holds_decks:
        raise Refusal(
            "This table draws its own travel cards, because it holds the decks.",
            hint=Hint.LET_THE_BOT_DEAL,
        )
    turn_checks.check_unpaused(ctx)
    if _TRAVELLED in quest.used:
        ctx.forbid(f"The party has already arrived at {quest.name}.", "CAMP-9")
    if ctx.game.play_has_begun or quest.encounter > 1:
        ctx.forbid("Travel comes before a quest’s first turn.", "CAMP-9")


def _typed_route(typed: str) -> tuple[Icon, ...]:
    words = [word for word in re.findall(r"\w+", typed.casefold()) if word not in ("and", "then")]
    if not 1 <= len(words) <= MAX_ICONS:
        raise Refusal(f"A route has 1 to {MAX_ICONS} icons, such as “road, forest, water”.")
    known = {str(icon): icon for icon in ICONS}
    return tuple(
        known[names.match(word.removesuffix("s") or word, known, "icon")] for word in words
    )


def _picked_route(ctx: Context) -> tuple[Icon, ...]:
    route: list[Icon] = []
    while len(route) < MAX_ICONS:
        labels = [icon.capitalize() for icon in ICONS]
        prompt = "Which icon is first on the campaign map’s route?"
        if route:
            labels.append("Set out")
            prompt = f"So far: {', '.join(route)}. Which icon is next?"
        picked = ctx.pick(f"i{len(route)}", prompt, labels)
        if picked == len(ICONS):
            break
        route.append(ICONS[picked])
    return tuple(route)


class Travel(Move, frozen=True):
    """Travel to the quest, drawing a travel card for each icon of the route."""

    PURPOSE = Purpose.PLAY

    icons: str = ""
    """The route as typed, such as "road, forest", which replaces the quest's own."""

    def check(self, ctx: Context) -> None:
        _check_on_the_way(ctx)
        if self.icons:
            _typed_route(self.icons)
        elif ctx.game.route == ():
            raise Refusal(f"There is no travel before {ctx.quest.name}.")

    def apply(self, ctx: Context) -> None:
        known = _typed_route(self.icons) if self.icons else ctx.game.route
        route = known or _picked_route(ctx)
        ctx.quest.used[_TRAVELLED] = "quest"
        ctx.say(f"The party sets out: {', '.join(route)}.")
        # Return any cards that an unfinished journey left in the discards.
        ctx.game.campaign.decks.discards.pop("travel", None)
        ctx.then(PendingEffects([deck_verbs.TravelVerb(icons=route)], Scope(side="heroes")))


class SkipTravel(Move, frozen=True):
    PURPOSE = Purpose.PLAY

    def check(self, ctx: Context) -> None:
        Travel().check(ctx)

    def apply(self, ctx: Context) -> None:
        ctx.quest.used[_TRAVELLED] = "quest"
        ctx.say("Travel is skipped.")


def more_wares(game: Game, card: str) -> int:
    """Return how many more shop cards the heroes see by spending that card."""
    kept = (f for f in game.campaign.decks.found if f.deck == "travel" and f.hero is not None)
    if card not in game.cards.travel or all(found.name != card for found in kept):
        return 0
    amounts = (m.amount for m in game.cards.travel[card].modifiers if m.stat is Stat.SHOP_CARDS)
    return sum(amount for amount in amounts if isinstance(amount, int))


class SeeMoreWares(Move, frozen=True):
    """Spend a kept travel card to put more shop cards on sale."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    card: str

    def check(self, ctx: Context) -> None:
        game = ctx.game
        if not more_wares(game, self.card):
            raise Refusal("No hero has a travel card of that name that works in the shop.")
        if game.quest or not game.campaign.decks.on_sale:
            raise Refusal(
                f"{self.card} can be used only between quests, once the shop has dealt its cards."
            )
        if not decks.size(game, decks.shop_of(game.campaign.act)):
            raise Refusal("The shop has no more cards to show.")

    def apply(self, ctx: Context) -> None:
        campaign, shown = ctx.game.campaign, []
        for _ in range(more_wares(ctx.game, self.card)):
            if item := decks.take(ctx, decks.shop_of(campaign.act)):
                campaign.decks.on_sale.append(item)
                shown.append(item)
        ctx.say(f"The shop also shows {names.listed(shown)}.")
        campaign.decks.found = [kept for kept in campaign.decks.found if kept.name != self.card]
        decks.shuffle(ctx.table, "travel")
