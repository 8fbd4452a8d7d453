"""Equipping items, and trading them."""

from typing import NamedTuple

from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import gear, health, positions, search_cards
from rules.moves.base import Move, Purpose
from rules.state import MAX_COUNT, Figure, Game, Owned, Phase, Ref
from rules.state.decks import KeptCard
from rules.state.quest import once_key
from rules.state.table import Side
from rules.text import names
from rules.turns import turn_checks, turn_order

THE_PARTY = 0
"""Stands for a hero's id when an item belongs to the party and no hero holds it."""


def _hero(game: Game, ref: Ref) -> Figure:
    if isinstance(ref, str) and not names.matches(ref, (hero.name for hero in game.heroes)):
        is_hero = not names.matches(ref, ["ally", *game.cards.ally])
    else:
        is_hero = game.hero(ref).kind is Kind.HERO
    if not is_hero:
        raise Refusal("Only heroes hold items and trade. An ally or a familiar cannot.")
    return game.hero(ref)


def _may_equip_freely(game: Game) -> bool:
    """Whether the game is between quests, or in an encounter that nobody has acted in."""
    return game.quest is None or (game.quest.phase is Phase.HEROES and not game.play_has_begun)


def _check_equip_step(ctx: Context, hero: Figure) -> None:
    game, turn = ctx.game, ctx.game.turn
    if game.quest:
        turn_checks.check_unpaused(ctx, hero)
    if _may_equip_freely(game):
        return
    if turn and hero is game.active:
        too_late = bool(turn.actions or turn.moved or turn.attacks_ended)
    else:
        too_late = turn_checks.obstacle(game, hero) is not None
    if too_late:
        ctx.forbid(f"{hero.name} can change equipment only as their turn starts.", "GEAR-1")


class Equip(Move, frozen=True):
    """Equip a spare item, or with `off`, put one away."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    hero: Ref
    item: str
    off: bool = False

    def _item(self, game: Game, hero: Figure) -> str:
        worn, spare = gear.equipped(game, hero), [item.name for item in gear.spare(game, hero)]
        name = names.match(self.item, dict.fromkeys((*spare, *worn)), f"item of {hero.name}’s")
        if name not in game.cards.item:
            raise Refusal(f"I have no card for {name}, so apply it yourselves.")
        if self.off and name not in worn:
            raise Refusal(f"{hero.name} does not have {name} equipped.")
        if not (self.off or name in spare or self._switches_weapon(game, hero, name)):
            raise Refusal(f"{hero.name} already has {name} equipped.")
        return name

    def _switches_weapon(self, game: Game, hero: Figure, name: str) -> bool:
        """Whether this only switches between two equipped weapons, which is allowed at any time."""
        second = gear.second_weapon(game, hero)
        return not self.off and second is not None and second.name == name != hero.weapon

    def check(self, ctx: Context) -> None:
        game, hero = ctx.game, _hero(ctx.game, self.hero)
        name = self._item(game, hero)
        if not self._switches_weapon(game, hero, name):
            _check_equip_step(ctx, hero)
        elif game.quest:
            turn_checks.check_unpaused(ctx, hero)
        if not self.off:
            for card in set(gear.barred(game, hero, name)) - set(gear.equipped(game, hero)):
                ctx.forbid(f"{card} keeps {hero.name} from equipping {name}.", "GEAR-1")

    def apply(self, ctx: Context) -> None:
        game, hero = ctx.game, _hero(ctx.game, self.hero)
        name = self._item(game, hero)
        if self._switches_weapon(game, hero, name):
            gear.wield(game, hero, name)
            ctx.say(f"{hero.name} now attacks with {name}.")
            return
        if not (_may_equip_freely(game) or hero is game.active or turn_checks.obstacle(game, hero)):
            turn_order.enter(ctx, hero)
            if ctx.queued:
                ctx.then(self.as_step(ctx))
                return
        if self.off:
            gear.put_away(game, hero, name)
            ctx.say(f"{hero.name} puts away {name}.")
        else:
            stowed = names.listed(_make_room(ctx, hero, name))
            gear.equip(game, hero, name)
            ctx.say(f"{hero.name} equips {name}{f', and puts away {stowed}' if stowed else ''}.")
        health.confirm_lower_health(ctx)


def _make_room(ctx: Context, hero: Figure, name: str) -> list[str]:
    """Put away whatever keeps the hero from equipping the item, and return those names."""
    game, stowed = ctx.game, []
    for card in gear.barred(game, hero, name):
        while card in gear.equipped(game, hero):
            gear.put_away(game, hero, card)
            stowed.append(card)
    while crowded := gear.crowding(game, hero, name):
        rivals = list(dict.fromkeys(crowded.items))
        if game.cards.item[name].hands == gear.HANDS:
            rivals = rivals[:1]  # Both hands must be emptied, so there is nothing to choose.
        prompt = f"{hero.name} has room for {crowded.limit}. What is put away for {name}?"
        stowed.append(rivals[ctx.pick(f"o{len(stowed)}", prompt, rivals)])
        gear.put_away(game, hero, stowed[-1])
    return stowed


class Ware(NamedTuple):
    """An item, token or search card that can be traded, with whoever holds it."""

    name: str
    holder: Figure | None
    """The hero who holds it, or None for a party item that no hero has taken yet."""
    is_token: bool = False
    search_card: KeptCard | None = None

    @property
    def source(self) -> int:
        return self.holder.id if self.holder else THE_PARTY


def wares(game: Game) -> list[Ware]:
    """Return everything that can be traded, listing each thing once for each holder."""
    unheld = dict.fromkeys(item.name for item in game.campaign.items if item.hero is None)
    found = [Ware(name, None) for name in unheld]
    traded = {*game.library.traded_tokens, search_cards.UNNAMED}
    for hero in game.heroes:
        found += [Ware(name, hero) for name in dict.fromkeys(gear.earned(game, hero))]
        tokens = (name for name, count in hero.tokens.items() if count)
        found += [Ware(name, hero, True) for name in tokens if name.casefold() in traded]
        cards = {search_cards.label(card): card for card in search_cards.kept(game, hero)}
        found += [Ware(name, hero, search_card=card) for name, card in cards.items()]
    return found


def _why_cannot_trade(game: Game, giver: Figure | None, taker: Figure) -> str:
    """Return why these heroes cannot trade now, or an empty string if they can."""
    if giver is None or game.quest is None:
        return ""
    if down := [hero.name for hero in (giver, taker) if hero.defeated]:
        return f"{down[0]} is knocked out, and cannot trade."
    turn = game.turn
    if not (turn and turn.figure in (giver.id, taker.id) and turn.move_actions):
        return f"{giver.name} or {taker.name} must take a move action this turn before they trade."
    if positions.near(game, giver, taker) is False:
        return f"{giver.name} and {taker.name} must be adjacent to trade."
    return ""


class Give(Move, frozen=True):
    """Give an item, token or search card to a hero.

    Trading is limited during a quest (GEAR-3), and free between quests (GEAR-4).
    """

    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    item: str
    to: Ref
    giver: int | None = None

    def _ware(self, ctx: Context, taker: Figure) -> Ware:
        game = ctx.game
        known = [*(item.name for item in game.campaign.items), *(w.name for w in wares(game))]
        name = names.match(self.item, dict.fromkeys(known), "item of the party’s")
        copies = [ware for ware in wares(game) if ware.name == name]
        if not copies:
            raise Refusal(f"{name} is starting gear, which is never traded.")
        if self.giver is not None:
            copies = [ware for ware in copies if ware.source == self.giver]
        copies = [ware for ware in copies if ware.holder is not taker]
        if not copies:
            raise Refusal(f"Nobody else has {name} to give to {taker.name}.")
        copies = [w for w in copies if not _why_cannot_trade(game, w.holder, taker)] or copies
        choices = [Choice(w.holder.name if w.holder else "The party", w.source) for w in copies]
        return copies[ctx.ask("g", f"Whose {name}?", choices)]

    def check(self, ctx: Context) -> None:
        taker = _hero(ctx.game, self.to)
        if ctx.game.quest:
            turn_checks.check_unpaused(ctx, taker)
        if why := _why_cannot_trade(ctx.game, self._ware(ctx, taker).holder, taker):
            ctx.forbid(why, "GEAR-3")

    def apply(self, ctx: Context) -> None:
        game, taker = ctx.game, _hero(ctx.game, self.to)
        name, giver, is_token, search_card = self._ware(ctx, taker)
        if giver is None:
            game.campaign.items.remove(Owned(name))
            gear.add(game, name, taker)
            ctx.say(f"{taker.name} takes {name}.")
            return
        if is_token or search_card:
            ctx.did(giver, f"gives {name} to {taker.name}")
        if is_token:
            giver.give_up_token(name)
            taker.tokens[name] = min(MAX_COUNT, taker.tokens.get(name, 0) + 1)
            ctx.say(f"{giver.name} gives {taker.name} one {name}.")
            return
        ctx.say(f"{giver.name} gives {name} to {taker.name}.")
        if search_card:
            search_card.hero = taker.id
        else:
            _hand_over_item(ctx, giver, taker, name)
        health.confirm_lower_health(ctx)


def _hand_over_item(ctx: Context, giver: Figure, taker: Figure, name: str) -> None:
    """Move an item to another hero, keeping it exhausted or used if it was."""
    game, was_exhausted = ctx.game, name in giver.exhausted
    gear.take_away(game, giver, name)
    gear.add(game, name, taker)
    if was_exhausted and name not in (*giver.exhausted, *taker.exhausted):
        taker.exhausted.append(name)
        ctx.say(f"It stays exhausted until {taker.name}’s next turn.")
    used = game.quest.used if game.quest else {}
    for power in game.cards.item[name].powers if name in game.cards.item else ():
        if period := used.get(once_key(giver.id, name, power)):
            used[once_key(taker.id, name, power)] = period
