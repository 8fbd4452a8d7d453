"""The steps between two quests, and the head start that a one-off quest can take through them."""

from typing import Literal, NamedTuple

from rules import decks
from rules.cards.text import stats_text
from rules.context import Context
from rules.errors import Refusal
from rules.figures import classes, gear, readiness
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.moves.campaign import overlord_cards, shop
from rules.state import MAX_GOLD, MIN_HEROES, Act, Campaign
from rules.state.campaign import CampaignPhase, Step
from rules.text import names

TITLES: dict[Step, str] = {
    "rewards": "Rewards",
    "relics": "Relics",
    "shop": "Shop",
    "xp": "Spend XP",
    "quest": "Next quest",
}
Level = Literal["advanced", "expert"]


class HeadStartGrant(NamedTuple):
    hero_xp: int
    hero_gold: int
    overlord_xp: int
    act: Act


HEAD_STARTS: dict[Level, HeadStartGrant] = {
    "advanced": HeadStartGrant(hero_xp=3, hero_gold=150, overlord_xp=4, act=1),
    "expert": HeadStartGrant(hero_xp=6, hero_gold=250, overlord_xp=8, act=2),
}


def steps(campaign: Campaign) -> list[Step]:
    """Return the steps of the campaign phase, which are fewer for a one-off quest's head start."""
    return ["shop", "xp", "quest"] if campaign.head_start else list(TITLES)


def step_of(campaign: Campaign) -> Step:
    """Return the step of the campaign phase that the table is at."""
    return campaign.phase.step if campaign.phase else "rewards"


def title(campaign: Campaign, step: Step) -> str:
    if campaign.head_start:
        return "Set-up" if step == "quest" else TITLES[step]
    if step == "shop" and campaign.phase and campaign.phase.whole_decks:
        return "Act I sale"
    return TITLES[step]


def begin(ctx: Context, act_one_sale: bool) -> None:
    """Start the campaign phase, paying gold for every search card found, used or not (CAMP-3)."""
    campaign, cards = ctx.game.campaign, ctx.game.cards.search
    found = [c.name for c in campaign.decks.found if c.deck == "search" and c.name in cards]
    if found:
        gold = sum(cards[name].gold for name in found)
        campaign.gold = min(MAX_GOLD, campaign.gold + gold)
        paid = names.listed(f"{name} {cards[name].gold}" for name in found)
        ctx.say(f"The search cards pay {gold} gold: {paid}. The party has {campaign.gold}.")
    return_search_cards(ctx)
    campaign.phase = CampaignPhase(whole_decks=[1] if act_one_sale else [])


def return_search_cards(ctx: Context) -> None:
    places = ctx.game.campaign.decks
    places.found = [card for card in places.found if card.deck != "search"]
    places.discards.pop("search", None)
    places.boxed.pop("search", None)
    if ctx.table.bot_holds_decks:
        decks.shuffle(ctx.table, "search")


class GoToStep(Move, frozen=True):
    """Go to a later or earlier step of the campaign phase.

    A skipped step stays open until the next quest starts.
    """

    PURPOSE = Purpose.DECISION

    step: Step

    def check(self, ctx: Context) -> None:
        campaign = ctx.game.campaign
        if ctx.game.quest:
            raise Refusal("The campaign phase comes after the quest.", hint=Hint.END_QUEST)
        if not campaign.counts_xp or self.step not in steps(campaign):
            raise Refusal("A one-off game has no campaign phase.", hint=Hint.START_CAMPAIGN)
        if self.step == step_of(campaign):
            raise Refusal(f"The table is already at the step “{title(campaign, self.step)}”.")

    def apply(self, ctx: Context) -> None:
        campaign = ctx.game.campaign
        ctx.say(f"The table moves to the step “{title(campaign, self.step)}”.")
        if campaign.head_start and self.step == "quest":
            shop.close(ctx)
            return
        campaign.phase = campaign.phase or CampaignPhase()
        campaign.phase.step = self.step
        if self.step == "shop":
            shop.deal(ctx)


class Ready(Move, frozen=True):
    """Mark the player's seats as ready for the next quest, or as not ready. Unspent XP is kept."""

    PURPOSE = Purpose.DECISION

    ready: bool = True

    def check(self, ctx: Context) -> None:
        if ctx.game.quest or not ctx.game.campaign.phase:
            raise Refusal("You can say that you are ready only between two quests.")

    def apply(self, ctx: Context) -> None:
        table, campaign = ctx.table, ctx.game.campaign
        assert campaign.phase
        xp = readiness.xp_by_seat(ctx.game)
        own = ctx.seats
        ready = {s: saved for s, saved in campaign.phase.ready.items() if s in xp and s not in own}
        if not self.ready:
            campaign.phase.ready = ready
            ctx.say(f"{ctx.player.name} needs more time before the next quest.")
            return
        campaign.phase.ready = ready | {seat: xp[seat] for seat in own}
        ctx.say(f"{ctx.player.name} is ready for the next quest.")
        if not readiness.not_ready(table):
            ctx.say("Everyone is ready.")
            if campaign.running:
                campaign.phase.step = "quest"


def warn_of_unspent_xp(ctx: Context, ask_first: bool) -> None:
    """As a quest starts, name the other players' seats that have XP and are not ready."""
    table = ctx.table
    if not readiness.is_asked(table):
        return
    xp = readiness.xp_by_seat(ctx.game)
    others = (s for s in readiness.not_ready(table) if table.players([s]) != [ctx.player.id])
    if not (seats := [seat for seat in others if xp[seat]]):
        return
    who = names.listed(readiness.unspent_xp(table, seats))
    if ask_first:
        prompt = f"Not ready, and with XP unspent: {who}. XP is spent only between quests."
        ctx.confirm("xp", prompt, "Start without waiting")
    text = f"{ctx.player.name} started the quest with XP unspent for {who}. The XP is kept."
    ctx.notify(text, table.players(seats), Hint.UNDO_TO_SPEND_XP)


class HeadStart(Move, frozen=True):
    """Give the XP and gold for an advanced or expert start to a one-off quest.

    What is already bought is deducted, so taking it again gives nothing twice.
    """

    level: Level

    def check(self, ctx: Context) -> None:
        game = ctx.game
        if game.quest or game.campaign.running:
            raise Refusal(
                f"Only a one-off quest can have an {self.level} start. "
                "Choose it before the quest begins."
            )
        if len(game.heroes) < MIN_HEROES:
            raise Refusal(f"Choose {MIN_HEROES} or more heroes first.", hint=Hint.ADD_HEROES)

    def apply(self, ctx: Context) -> None:
        game, campaign, given = ctx.game, ctx.game.campaign, HEAD_STARTS[self.level]
        for hero in game.heroes:
            spent = sum(game.cards.class_skill[name].xp for name in classes.bought(game, hero))
            hero.xp = max(0, given.hero_xp - spent)
        spent = sum(card.xp for card in overlord_cards.earned(game))
        campaign.overlord_xp = max(0, given.overlord_xp - spent)
        items = game.cards.item
        spent = sum(items[name].cost for name in gear.all_earned(game) if name in items)
        campaign.gold = max(0, given.hero_gold * len(game.heroes) - spent)
        campaign.act = given.act
        campaign.phase = CampaignPhase("shop", whole_decks=[1, 2] if given.act == 2 else [1])
        ctx.say(
            f"This is an {self.level} start, in {stats_text.act_name(given.act)}. Each hero gets "
            f"{given.hero_xp} XP and {given.hero_gold} gold, and the overlord gets "
            f"{given.overlord_xp} XP. Anything already bought is deducted."
        )
