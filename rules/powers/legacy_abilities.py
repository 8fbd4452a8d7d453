"""The shorthand kinds of ability, apart from strikes, which are attacks.

Each finds whom it works on, and then runs as a power's effects, which other cards can answer.
Unlike a power, it asks who is near even at a table that plays its other cards itself.
"""

from rules.cards.schema import power_types as verbs
from rules.cards.schema.card_types import Ability
from rules.cards.text import stats_text
from rules.cards.values import Condition, Kind
from rules.cards.verbs import board_verbs, figure_verbs
from rules.context import Context
from rules.errors import Refusal
from rules.figures import positions, selectors
from rules.powers.effects import search_effects
from rules.state import Figure, Game
from rules.state.steps import PendingEffects, Scope
from rules.turns import action_limits

_WITH_TARGETS = ("heal", "hurt", "search")


def usable(game: Game, figure: Figure) -> dict[str, Ability]:
    return {ability.name: ability for ability in game.sheet(figure).abilities if ability.usable}


def check_curse(ctx: Context, figure: Figure, ability: Ability) -> None:
    """Cursed stops the actions of skills and monsters, not those on an ally's card (ALLY-31)."""
    game = ctx.game
    if Condition.CURSED not in figure.conditions or ability.kind == "hide":
        return
    if figure.kind is Kind.ALLY and ability.name in game.cards.ally[figure.card].abilities:
        return
    hint = "" if figure is game.active else " Activate first: a Knowledge test may lift it."
    ctx.forbid(f"{figure.name} is Cursed, and cannot use {ability.name}.{hint}", "COND-9")


def check(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    game, name = ctx.game, figure.name
    turn = action_limits.turn_of(game, figure)
    if ability.kind == "hide":
        if ability.name in turn.used:
            raise Refusal(f"{name} is already using {ability.name}.")
        if turn.actions:
            ctx.forbid(f"{ability.name} must be chosen before {name} takes any action.", "SKILL-2")
        return
    action_limits.check_action(ctx, figure, doing=ability.name)
    check_curse(ctx, figure, ability)
    if ability.once and ability.name in turn.used:
        ctx.forbid(f"{name} can use {ability.name} only once an activation.", "ALLY-30")
    if ability.kind == "search":
        if not any(hero.standing for hero in game.heroes):
            ctx.forbid("No hero is standing to draw the search card.", "ALLY-29")
        if positions.grid(game, figure) and not search_effects.searchable(
            game, figure, ability.radius
        ):
            ctx.forbid(f"No search token is {stats_text.radius(ability.radius)}.", "ALLY-29")
    for other in named:
        _check_named(ctx, figure, ability, other)


def _affected(game: Game, user: Figure, ability: Ability) -> list[Figure]:
    """Whom it could work on, wherever they are. Healing passes over the ally (ALLY-30)."""
    if user.is_monster == (ability.kind == "hurt"):
        if user.is_monster:
            return [figure for figure in game.figures if selectors.counts_as_hero(figure)]
        return list(game.heroes)
    return [figure for figure in game.figures if figure.is_monster]


def reaches_nobody(game: Game, figure: Figure, ability: Ability) -> bool:
    """Whether the map shows that it would heal nobody and hurt nobody."""
    if not positions.grid(game, figure):
        return False
    for part in _parts(game, figure, ability):
        if part.kind not in ("heal", "hurt"):
            return False
        for other in _affected(game, figure, part):
            needed = other.standing
            if part.kind == "heal":
                in_need = (part.damage and other.damage) or (part.fatigue and other.fatigue)
                needed = bool(in_need) and (other.standing or other.kind is Kind.HERO)
            if needed and _near(game, figure, other, part) is not False:
                return False
    return True


def _check_named(ctx: Context, figure: Figure, ability: Ability, other: Figure) -> None:
    game = ctx.game
    if ability.kind == "reminder":
        return
    parts = (part for part in _parts(game, figure, ability) if part.kind in _WITH_TARGETS)
    reaching = next((part for part in parts if other in _affected(game, figure, part)), None)
    if reaching is None:
        raise Refusal(f"{ability.name} does not affect {other.name}.")
    if other.defeated and not (reaching.kind == "heal" and other.kind is Kind.HERO):
        raise Refusal(f"{other.name} is down, and {ability.name} passes over the fallen.")
    if reaching.kind != "search" and _near(game, figure, other, reaching) is False:
        ctx.forbid(f"{other.name} is not {stats_text.radius(reaching.radius)}.", "SPACE-4")


def _near(game: Game, user: Figure, other: Figure, ability: Ability) -> bool | None:
    if other is user:
        return ability.radius != 1
    return positions.near(game, user, other, ability.radius)


def use(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    ctx.say(f"{figure.name} uses {ability.name}.")
    for part in _parts(ctx.game, figure, ability):
        meant = [other for other in named if other in _affected(ctx.game, figure, part)]
        match part.kind:
            case "heal":
                meant = _to_heal(ctx, figure, part, meant)
            case "hurt":
                meant = _to_hurt(ctx, figure, part, meant)
            case "hide":
                figure.hidden = True
        if part.kind not in _WITH_TARGETS:
            ctx.say(f"{part.name}: {stats_text.effect(part) or part.text}")
        roles = {"owner": [figure.id], "named": [other.id for other in meant]}
        scope = Scope(part.name, figure.side, roles)
        ctx.then(PendingEffects(_effects(part), scope, [part.name, "ability"], part.text))


def _parts(game: Game, figure: Figure, ability: Ability) -> list[Ability]:
    """The ability, and those that follow it for free."""
    following = (other for other in game.sheet(figure).abilities if other.after == ability.name)
    return [ability, *following]


def _effects(ability: Ability) -> list[verbs.Effect]:
    match ability.kind:
        case "heal":
            return [
                figure_verbs.Recover(who="named", damage=ability.damage, fatigue=ability.fatigue)
            ]
        case "hurt":
            return [figure_verbs.Suffer(who="named", damage=ability.damage, defended=True)]
        case "search":
            return [board_verbs.SearchVerb(within=ability.radius, closest_hero=True)]
    return []


def _to_heal(ctx: Context, healer: Figure, ability: Ability, named: list[Figure]) -> list[Figure]:
    if named:
        return named
    game, near = ctx.game, stats_text.radius(ability.radius)
    friends = [f for f in _affected(game, healer, ability) if f.standing or f.kind is Kind.HERO]
    hurt = [friend for friend in friends if friend.damage or friend.fatigue or friend.defeated]
    noun, nouns = ("monster", "monsters") if healer.is_monster else ("hero", "heroes")
    prompt = f"{ability.name}: which {nouns} are {near} and want it?"
    others = [friend for friend in hurt if friend is not healer]
    found = positions.within(ctx, healer, ability.radius, others, "h", prompt)
    if healer in hurt and _near(game, healer, healer, ability):
        found.append(healer)
    # Being stood up with 1 Health is not always a kindness (ALLY-30).
    down = [hero for hero in found if hero.defeated and positions.grid(game, healer, hero)]
    willing = ctx.ask_figures("k", f"Who takes {ability.name} and stands up?", down)
    found = [friend for friend in found if friend not in down or friend in willing]
    if not found and positions.grid(game, healer):
        ctx.say(f"No {noun} is near enough and in need of it.")
    elif not found:
        ctx.say(f"{ability.name}: {stats_text.effect(ability, healer.is_monster)}")
    return found


def _to_hurt(ctx: Context, user: Figure, ability: Ability, named: list[Figure]) -> list[Figure]:
    game, nouns = ctx.game, "heroes" if user.is_monster else "monsters"
    prompt = f"{ability.name}: which {nouns} are {stats_text.radius(ability.radius)}?"
    foes = [foe for foe in _affected(game, user, ability) if foe.standing]
    # Naming some spares the question, but not the others that the map has in range.
    others = [foe for foe in foes if not named or positions.grid(game, user, foe)]
    found = positions.within(ctx, user, ability.radius, others, "m", prompt)
    if not (named or found):
        ctx.say(f"{ability.name}: {stats_text.effect(ability, user.is_monster)}")
    return [foe for foe in foes if foe in (*named, *found)]
