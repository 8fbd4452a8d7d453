"""What the party earns and spends."""

from rules.cards.text import card_text
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import classes, gear, health
from rules.hints import Hint
from rules.moves.base import Move
from rules.moves.campaign import relics, shop
from rules.state import MAX_COUNT, MAX_GOLD, Figure, Game, Owned, Ref
from rules.text import names


def _change_ally(ctx: Context, name: str) -> None:
    """Change the party's ally. The former ally finishes the current encounter unchanged."""
    game, old = ctx.game, ctx.game.campaign.ally
    game.campaign.ally = name
    if game.quest is None:
        return
    if game.quest.former_ally == name:
        game.quest.former_ally = ""
    if any(figure.kind is Kind.ALLY and figure.card == old for figure in game.figures):
        game.quest.former_ally = old
    health.confirm_lower_health(ctx)
    if any(ally.standing and ally.card == old for ally in game.allies):
        ctx.say(f"{old} plays on unchanged until the encounter ends.", Hint.REMOVE_ALLY)


class RewardAlly(Move, frozen=True):
    """Make this ally the party's own, in place of any other."""

    name: str

    def check(self, ctx: Context) -> None:
        name = names.match(self.name, ctx.game.cards.ally, "ally")
        if name == ctx.game.campaign.ally:
            raise Refusal(f"{name} is already the party’s ally.")

    def apply(self, ctx: Context) -> None:
        game, old = ctx.game, ctx.game.campaign.ally
        name = names.match(self.name, game.cards.ally, "ally")
        swap = f", in place of {old}, whose skills do not carry over" if old else ""
        ctx.say(f"{name} is now the party’s ally{swap}.")
        _change_ally(ctx, name)
        if game.quest and all(ally.card != name for ally in game.allies):
            ctx.say(f"{name} is not in this encounter.", Hint.BRING_IN_ALLY)


class ChooseAlly(Move, frozen=True):
    """Choose the party's ally, or none, from a menu."""

    def chosen(self, ctx: Context) -> str:
        allies, own = ["", *ctx.game.cards.ally][:25], ctx.game.campaign.ally
        choices = [Choice(f"Ally: {n or 'none'}", n, current=n == own) for n in allies]
        return allies[ctx.ask("a", "Choose the party’s ally", choices)]

    def check(self, ctx: Context) -> None:
        self.chosen(ctx)

    def apply(self, ctx: Context) -> None:
        name, own = self.chosen(ctx), ctx.game.campaign.ally
        if name == own:
            raise Refusal(f"The party already has {own or 'no ally'}.")
        change = RewardAlly(name) if name else RemoveReward(own)
        change.apply(ctx)


class RewardSkill(Move, frozen=True):
    """Teach the party's ally one of its skills."""

    name: str

    def check(self, ctx: Context) -> None:
        game, ally = ctx.game, ctx.game.campaign.ally
        skill = game.cards.skill[self._name(game)]
        if skill.ally != ally:
            have = f"The party’s ally is {ally}" if ally else "The party has no ally"
            own = names.listed(game.library.skills_of(ally), "or")
            why = f"{skill.name} is {skill.ally}’s skill. {have}."
            raise Refusal(f"{why} Choose {own}.") if own else Refusal(why, hint=Hint.GAIN_ALLY)
        if skill.name in game.campaign.skills:
            raise Refusal(f"{ally} already has {skill.name}.")

    def _name(self, game: Game) -> str:
        own = names.matches(self.name, game.library.skills_of(game.campaign.ally))
        exact = any(names.fold(self.name) == names.fold(name) for name in game.cards.skill)
        return names.match(self.name, own if own and not exact else game.cards.skill, "ally skill")

    def apply(self, ctx: Context) -> None:
        skill = ctx.game.cards.skill[self._name(ctx.game)]
        ctx.game.campaign.skills.append(skill.name)
        effect = " ".join(card_text.skill(ctx.game.library, skill))
        ctx.say(f"{skill.ally} learns {skill.name}. {effect}")


class ChooseSkills(Move, frozen=True):
    """Set all of the ally's skills from a menu."""

    def chosen(self, ctx: Context) -> list[str]:
        game = ctx.game
        skills = game.library.skills_of(game.campaign.ally)[:25]
        if not skills:
            raise Refusal("The party has no ally with skills to learn.")
        choices = [Choice(s, s, current=s in game.campaign.skills) for s in skills]
        prompt = f"Choose {game.campaign.ally}’s skills"
        return [skills[index] for index in ctx.ask_many("s", prompt, choices, len(skills))]

    def check(self, ctx: Context) -> None:
        self.chosen(ctx)

    def apply(self, ctx: Context) -> None:
        game, chosen = ctx.game, self.chosen(ctx)
        had = game.skills(game.campaign.ally)
        if set(chosen) == set(had):
            raise Refusal(f"{game.campaign.ally} already has {names.listed(had) or 'no skills'}.")
        game.campaign.skills = [s for s in game.campaign.skills if s not in had] + chosen
        health.confirm_lower_health(ctx)
        ctx.say(f"{game.campaign.ally} has {names.listed(chosen) or 'no skills'}.")


def _after_gain(have: int, amount: int, most: int, who: str, what: str) -> int:
    if not amount:
        raise Refusal("The amount cannot be 0. Use a negative amount to spend.")
    if have + amount < 0:
        raise Refusal(f"{who} has only {have} {what}, and cannot spend {-amount}.")
    if have + amount > most:
        raise Refusal(f"{who} can hold at most {most} {what}.")
    return have + amount


def _gains(amount: int, what: str) -> str:
    return f"{'gains' if amount > 0 else 'spends'} {abs(amount)} {what}"


class RewardGold(Move, frozen=True):
    amount: int | None = None

    def apply(self, ctx: Context) -> None:
        campaign, amount = ctx.game.campaign, self.amount
        if amount is None:
            amount = ctx.ask_number("g", "How much gold?", range(25, 650, 25), Hint.SPEND_GOLD)
        campaign.gold = _after_gain(campaign.gold, amount, MAX_GOLD, "The party", "gold")
        ctx.say(f"The party {_gains(amount, 'gold')}, and has {campaign.gold}.")


class RewardXp(Move, frozen=True):
    amount: int
    who: str = "heroes"

    def check(self, ctx: Context) -> None:
        if names.fold(self.who) == "heroes" and not ctx.game.heroes:
            raise Refusal("There are no heroes yet.", hint=Hint.ADD_HEROES)

    def apply(self, ctx: Context) -> None:
        game, who, change = ctx.game, names.fold(self.who), _gains(self.amount, "XP")
        if who == "overlord":
            xp = _after_gain(
                game.campaign.overlord_xp, self.amount, MAX_COUNT, "The overlord", "XP"
            )
            game.campaign.overlord_xp = xp
            ctx.say(f"The overlord {change}, and has {xp}.")
            return
        for hero in game.heroes if who == "heroes" else [game.hero(self.who)]:
            hero.xp = _after_gain(hero.xp, self.amount, MAX_COUNT, hero.name, "XP")
            ctx.say(f"{hero.name} {change}, and has {hero.xp}.")


class RewardItem(Move, frozen=True):
    name: str = ""
    hero: Ref | None = None

    def check(self, ctx: Context) -> None:
        gear.check_room(ctx.game)

    def _holder(self, ctx: Context) -> Figure | None:
        game = ctx.game
        if self.hero is None:
            return None
        allies = ["ally", *game.cards.ally]
        typed = self.hero if isinstance(self.hero, str) else ""
        if not names.matches(typed, (h.name for h in game.heroes)) and names.matches(typed, allies):
            ctx.forbid("An ally cannot hold items or relics. Give it to a hero.", "ALLY-15")
            return None
        hero = game.hero(self.hero)
        return hero if hero.kind is Kind.HERO else None

    def apply(self, ctx: Context) -> None:
        items, holder = ctx.game.cards.item, self._holder(ctx)
        if self.name:
            name = ctx.known_or_new_name("n", self.name, items)
        else:
            prizes = sorted(
                (item for item in items.values() if item.cost or item.source == "Relic"),
                key=lambda item: item.name,
            )
            choices = [Choice(item.name, item.name, item.source) for item in prizes]
            name = prizes[ctx.ask("n", "Which item?", choices)].name
        shop.hand_over(ctx.game, name, holder)
        ctx.say(f"{holder.name if holder else 'The party'} gains {name}.")
        if name not in items:
            return
        if relics.owned(ctx.game, items[name].overlord_side):
            relics.lose(ctx.game, items[name].overlord_side)
            ctx.say(f"The overlord loses {items[name].overlord_side}, which is its other side.")
            health.confirm_lower_health(ctx)
        if holder and (holder.hero_class or items[name].slot == "other"):
            if not ctx.table.plays_own_hero_cards:
                ctx.say("It works once it is equipped.", Hint.EQUIP)
        elif holder:
            hint = Hint.WIELD if items[name].slot == "weapon" else Hint.WEAR
            ctx.say(f"{name} is not in use yet.", hint)


def held(game: Game) -> list[str]:
    """Return the name of every ally, skill, item, relic and card that can be given up."""
    campaign = game.campaign
    everything = (
        campaign.ally,
        *campaign.skills,
        *(item.name for item in campaign.items),
        *(skill for hero in game.heroes for skill in classes.bought(game, hero)),
        *(relic.name for relic in campaign.relics),
        *campaign.decks.earned,
    )
    return list(dict.fromkeys(filter(None, everything)))


def _remove_item(ctx: Context, name: str) -> None:
    """Remove one copy of an item: one that no hero holds, or else asking whose it is."""
    game, items = ctx.game, ctx.game.campaign.items

    def holders() -> list[Figure]:
        return [h for h in game.heroes if any(i.name == name for i in gear.carried(game, h))]

    holder = None
    if Owned(name) in items:
        items.remove(Owned(name))
    else:
        holder = ctx.ask_figure("h", f"Whose {name}?", holders())
        gear.take_away(game, holder, name)
    keepers = [hero.name for hero in holders()]
    if Owned(name) in items:
        keepers.append("the party")
    if keepers:
        left = sum(item.name == name for item in items)
        ctx.say(f"{holder.name if holder else 'The party'} gives up one {name}.")
        ctx.say(f"That leaves {left}, with {names.listed(keepers)}.")
        return
    ctx.say(f"The party no longer has {name}.")
    if holder:
        ctx.say(f"{holder.name} held it.")


class RemoveReward(Move, frozen=True):
    """Give up an ally, skill, item, relic or Overlord card, with no refund."""

    name: str

    def apply(self, ctx: Context) -> None:
        game, campaign = ctx.game, ctx.game.campaign
        name = names.match(self.name, held(game), "ally, skill or item of the party’s")
        if name == campaign.ally:
            ctx.say(f"The party no longer has {name}.")
            _change_ally(ctx, "")
            return
        if name in campaign.skills:
            ctx.say(f"The party no longer has {name}.")
            campaign.skills.remove(name)
        elif any(item.name == name for item in campaign.items):
            _remove_item(ctx, name)
        elif relics.owned(game, name):
            ctx.say(f"The overlord no longer has {name}.")
            relics.lose(game, name)
        elif name in campaign.decks.earned:
            if game.quest:
                raise Refusal("The Overlord deck changes only between quests.")
            ctx.say(f"The overlord gives up {name}. Its XP is not given back.")
            campaign.decks.earned.remove(name)
        else:
            hero = next(hero for hero in game.heroes if name in hero.skills)
            ctx.say(f"{hero.name} no longer has {name}. Its XP is not given back.")
            hero.skills.remove(name)
        health.confirm_lower_health(ctx)
