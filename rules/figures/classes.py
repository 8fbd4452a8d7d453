"""A hero's class, with the gear and skills that come from it (CLASS-1)."""

from rules.cards.schema.card_types import ClassSkill
from rules.figures import gear, roster
from rules.state import Figure, Game


def available_classes(game: Game, hero: Figure) -> list[str]:
    """The classes of the hero's archetype, or every class for a hero with no card."""
    archetype = game.cards.hero[hero.card].archetype.casefold() if hero.card else ""
    classes = game.cards.hero_class.values()
    return [card.name for card in classes if archetype in ("", card.archetype.casefold())]


def skills_of(game: Game, hero: Figure) -> list[ClassSkill]:
    own = [s for s in game.cards.class_skill.values() if s.hero_class == hero.hero_class]
    return sorted(own, key=lambda skill: skill.xp)


def bought(game: Game, hero: Figure) -> list[str]:
    """The hero's skills that cost XP."""
    return [name for name in hero.skills if game.cards.class_skill[name].xp]


def unlearnt(game: Game, hero: Figure) -> list[ClassSkill]:
    return [skill for skill in skills_of(game, hero) if skill.name not in hero.skills]


def assign_class(game: Game, hero: Figure, name: str) -> None:
    """Give the hero a class, with its starting skills and gear. Gear is equipped where it fits."""
    hero.hero_class = name
    campaign = game.campaign
    campaign.replaced_gear = [item for item in campaign.replaced_gear if item.hero != hero.id]
    hero.skills = [skill.name for skill in skills_of(game, hero) if not skill.xp]
    had = [item.name for item in gear.carried(game, hero)]
    for item in gear.starting(game, hero):
        if item not in had or game.cards.item[item].cost:
            gear.issue(game, item, hero)
        in_the_way = gear.crowding(game, hero, item) or gear.barred(game, hero, item)
        if item not in gear.equipped(game, hero) and not in_the_way:
            gear.equip(game, hero, item)


def remove_class(game: Game, hero: Figure) -> None:
    for name in gear.starting(game, hero):
        if any(item.name == name for item in gear.carried(game, hero)):
            gear.take_away(game, hero, name)
    for familiar in [figure for figure in game.figures if figure.keeper == hero.id]:
        if not game.comes_with_hero(familiar):
            roster.remove(game, familiar)
    hero.exhausted = [name for name in hero.exhausted if name not in hero.skills]
    hero.hero_class, hero.skills = "", []
