"""One side of an imagined attack, as a player names it: a figure, a card or bare dice."""

from typing import NamedTuple

from msgspec import structs

from rules.cards import box_contents
from rules.cards.library import Build, compiled
from rules.cards.schema import shorthands
from rules.cards.schema.power_types import Weapon
from rules.cards.schema.sheet import CardInPlay, Sheet
from rules.cards.text import card_text
from rules.cards.values import Kind
from rules.dice import Die, PoolKind, parse_pool, spell
from rules.errors import Refusal
from rules.lookup import printed_names
from rules.state import Figure, Game
from rules.text import names


class Combatant(NamedTuple):
    name: str
    sheet: Sheet
    kind: Kind | None = None
    figure: Figure | None = None
    using: str = ""
    """The attack skill, if that is what was named."""


def named(game: Game, typed: str, role: PoolKind) -> Combatant:
    """Resolve what a player typed to a combatant: a whole name, else dice, else part of a name."""
    # "red" is a die even at a table whose map has that label.
    if names.fold(typed) not in (*Die, "grey") and (side := _by_whole_name(game, typed, role)):
        return side
    try:
        dice = spell(parse_pool(typed, role))
    except Refusal:
        # Text that looks like mistyped dice gets the dice error. Anything else is read as a name.
        if _mentions_dice(typed) and not names.matches(typed, suggestions(game, role)):
            raise
        return _by_part_of_name(game, typed, role)
    if role == "defense":
        return Combatant(dice, Sheet(defense=dice))
    return Combatant(dice, Sheet(attack=Weapon(type="ranged", dice=dice)))


def suggestions(game: Game, role: PoolKind) -> list[str]:
    """The names to offer for one side: the figures in play, then the cards."""
    return [*(figure.name for figure in printed_names.in_play(game)), *_cards(game, role)]


def attack_skills(game: Game, ally: str) -> list[CardInPlay]:
    """All the ally's attack skills, even unearned ones, since odds help to choose a reward."""
    skills = (game.cards.skill[name] for name in game.library.skills_of(ally))
    granted = (compiled(game.cards.ability[name]) for skill in skills for name in skill.abilities)
    return [card for card in granted if any(map(shorthands.is_strike, card.powers))]


def _by_whole_name(game: Game, typed: str, role: PoolKind) -> Combatant | None:
    the_ally = names.fold(typed) == "ally" and game.allies
    figure = game.named(typed) if the_ally else printed_names.called(game, typed)
    if figure:
        return _of_figure(game, figure)
    for name, build in _cards(game, role).items():
        # "Zombie minion", "Serena (ally)" and "The Shadow Rune (item)" are spelt out in places.
        kinds = ["", build.kind if build.card else "item"]
        if build.kind is Kind.MINION:
            kinds.append("monster")  # As in "Reanimate (monster)".
        if any(names.identity(typed) == names.identity(name + kind) for kind in kinds):
            return _of_card(game, name, build)
    figure = printed_names.labelled(game, typed)
    return _of_figure(game, figure) if figure else None


def _by_part_of_name(game: Game, typed: str, role: PoolKind) -> Combatant:
    figures, cards = printed_names.resembling(game, typed), _cards(game, role)
    if len(figures) == 1:
        return _of_figure(game, figures[0])
    # Part of a name that fits a whole group means its minions' card.
    if figures:
        groups = {figure.card for figure in figures}
    else:
        likeliest = box_contents.owned_first(typed, cards)
        groups = {cards[name].card for name in names.matches(typed, likeliest)}
    group = groups.pop() if len(groups) == 1 else ""
    if group in game.cards.monster and names.matches(typed, [group]):
        return _of_card(game, group, cards[group])
    if figures:
        return _of_figure(game, game.named(typed))
    unfit = names.matches(typed, card_text.index(game.library))
    if unfit and not names.matches(typed, cards):
        raise Refusal(f"{unfit[0]} has no {role} dice of its own. Name a figure, or the dice.")
    known = box_contents.owned_first(typed, dict.fromkeys(suggestions(game, role)))
    name = names.match(typed, known, "figure, card or die")
    return _of_card(game, name, cards[name])


def _of_figure(game: Game, figure: Figure) -> Combatant:
    sheet = _with_attack_skills(game, game.sheet(figure), figure.kind, figure.card)
    return Combatant(figure.name, sheet, figure.kind, figure)


def _of_card(game: Game, name: str, build: Build) -> Combatant:
    """The combatant for a card. If exactly one figure of that card is in play, it is that one."""
    if build.armor:
        return Combatant(f"{name} alone", Sheet(defense=game.cards.item[build.armor].defense))
    figures = [f for f in game.standing if f.card and (f.kind, f.card) == (build.kind, build.card)]
    if len(figures) == 1:
        side = _of_figure(game, figures[0])
    else:
        sheet = _with_attack_skills(game, game.library.sheet(build), build.kind, build.card)
        side = Combatant(build.card if build.kind is Kind.ALLY else name, sheet, build.kind)
    is_skill = build.kind is Kind.ALLY and name != build.card
    return side._replace(using=name) if is_skill else side


def _with_attack_skills(game: Game, sheet: Sheet, kind: Kind, card: str) -> Sheet:
    if kind is not Kind.ALLY:
        return sheet
    earned = {card.name for card in sheet.cards}
    unearned = [skill for skill in attack_skills(game, card) if skill.name not in earned]
    return structs.replace(sheet, cards=(*sheet.cards, *unearned))


def _mentions_dice(typed: str) -> bool:
    words = names.words(typed)
    return any(word in (*Die, "grey") or (len(word) == 1 and word.isalpha()) for word in words)


def _cards(game: Game, role: PoolKind) -> dict[str, Build]:
    """Every card that has dice for this role, by the name that players type for it."""
    cards = game.cards
    builds = {name: game.build(Kind.ALLY, name) for name in cards.ally}
    for name in cards.lieutenant:
        title = f"{name} (lieutenant)" if name in builds else name
        builds[title] = game.build(Kind.LIEUTENANT, name)
    for name in cards.monster:
        builds[name] = game.build(Kind.MINION, name)
        builds[f"{name} master"] = game.build(Kind.MASTER, name)
    for name in cards.hero:
        builds[f"{name} (hero)" if name in builds else name] = game.build(Kind.HERO, name)
    if role == "defense":
        armor = (item.name for item in cards.item.values() if item.defense)
        return builds | {name: game.build(Kind.HERO, "", armor=name) for name in armor}
    for ally in cards.ally:
        builds |= {skill.name: game.build(Kind.ALLY, ally) for skill in attack_skills(game, ally)}
    return builds | {w: game.build(Kind.HERO, "", weapon=w) for w in game.library.items("weapon")}
