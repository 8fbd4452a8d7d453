"""Starting, changing, importing and ending a campaign."""

from rules.cards import describe
from rules.context import Context
from rules.encounter import setup
from rules.errors import Refusal
from rules.moves.base import Move, check_amount
from rules.state import MAX_GOLD, Act, Campaign, Game
from rules.state.table import Side
from rules.text import names


def _has_progress(game: Game) -> bool:
    blank = Campaign(act=game.campaign.act)
    return bool(game.quest or game.campaign != blank or any(hero.xp for hero in game.heroes))


def _reset(game: Game, campaign: Campaign) -> None:
    setup.end_quest(game)
    game.campaign = campaign
    for hero in game.heroes:
        hero.xp, hero.weapon, hero.armor = 0, "", ""


class StartCampaign(Move, frozen=True):
    name: str = ""
    act: Act = 1

    def check(self, ctx: Context) -> None:
        if _has_progress(ctx.game):
            prompt = "Start afresh? The quest, ally and rewards here go; /undo brings them back."
            ctx.confirm("ok", prompt, "Start a new campaign")

    def apply(self, ctx: Context) -> None:
        name = names.clean(self.name or Campaign().name)
        _reset(ctx.game, Campaign(running=True, name=name, act=self.act))
        ctx.say(f"The campaign {name} begins, in {describe.act_name(self.act)}.")


class SetCampaign(Move, frozen=True):
    running: bool | None = None
    act: Act | None = None
    name: str = ""
    gold: int | None = None

    def check(self, ctx: Context) -> None:
        if self == SetCampaign():
            raise Refusal("Say what to set: the name, act, gold or mode.")
        check_amount(self.gold or 0, 0, MAX_GOLD)

    def apply(self, ctx: Context) -> None:
        campaign = ctx.game.campaign
        if self.running is not None:
            campaign.running = self.running
            ctx.say(f"This is a {'campaign' if self.running else 'one-off game'}.")
        if self.act:
            campaign.act = self.act
            if ctx.game.quest:
                ctx.game.quest.act = self.act
            ctx.say(f"It is {describe.act_name(self.act)}.")
        if self.name:
            campaign.name = names.clean(self.name)
            ctx.say(f"The campaign is called {campaign.name}.")
        if self.gold is not None:
            campaign.gold = self.gold
            ctx.say(f"The party has {self.gold} gold.")


class EndCampaign(Move, frozen=True):
    def check(self, ctx: Context) -> None:
        if not _has_progress(ctx.game):
            raise Refusal("No campaign is running here. /campaign start begins one.")
        prompt = f"End {ctx.game.campaign.name}? Its ally and rewards go; /undo brings them back."
        ctx.confirm("ok", prompt, "End the campaign")

    def apply(self, ctx: Context) -> None:
        ctx.say(f"{ctx.game.campaign.name} is over. The heroes keep their seats.")
        _reset(ctx.game, Campaign())


class ImportGame(Move, frozen=True):
    SIDE = Side.ORGANIZER
    game: Game

    def check(self, ctx: Context) -> None:
        if ctx.game != Game():
            ctx.confirm("ok", "Replace the game in this channel? /undo brings it back.", "Replace")

    def apply(self, ctx: Context) -> None:
        ctx.table.game = self.game
        claim = " Take your seats." if ctx.table.free_seats() else ""
        ctx.say(f"{self.game.campaign.name} is imported.{claim}")
