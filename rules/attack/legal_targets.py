"""Whom a figure may attack (COMBAT-1, COMBAT-2)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from rules.attack import bonuses
from rules.attack.weapons import ChosenWeapon
from rules.board.model import Space, Terrain
from rules.board.sight import Sightlines
from rules.cards.schema.power_types import Weapon
from rules.cards.vocabulary import Stat, Who
from rules.figures import modifiers, positions, sight_text
from rules.figures.hiding import Cover, cover
from rules.figures.modifiers import AttackOnTarget
from rules.figures.selectors import Selector, assume_no, counts_as_hero
from rules.state import Figure, Game
from rules.state.attack import GrantedModifier
from rules.state.cached_game import CachedGame
from rules.text import names


def objection(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure
) -> tuple[str, str] | None:
    """Why this target cannot be chosen, and by which rule."""
    return (
        _out_of_reach(game, attacker, arms, target)
        or _out_of_sight(game, attacker, arms, target)
        or _barred_by_skill(game, arms, target)
        or _untargetable(game, attacker, target)
        or _must_be_last(game, attacker, arms, target)
    )


def disarmed(game: Game, attacker: Figure) -> str:
    """The name of a card that stops the figure from attacking, or an empty string."""
    return next((a.scope.card for a in modifiers.active_on(game, attacker, (Stat.NO_ATTACKS,))), "")


def legal(
    game: Game, attacker: Figure, arms: ChosenWeapon, figures: Iterable[Figure]
) -> Iterator[Figure]:
    """The figures that can be targeted. It is quicker than calling `objection` on each."""
    for target in _attackable(game, attacker, arms, figures):
        if not _must_be_last(game, attacker, arms, target):
            yield target


def _attackable(
    game: Game, attacker: Figure, arms: ChosenWeapon, figures: Iterable[Figure]
) -> Iterator[Figure]:
    sees = _sight_test(game, attacker, arms)
    for target in figures:
        if _out_of_reach(game, attacker, arms, target):
            continue
        if not sees(target):
            continue
        if not (_barred_by_skill(game, arms, target) or _untargetable(game, attacker, target)):
            yield target


def _sight_test(game: Game, attacker: Figure, arms: ChosenWeapon) -> Callable[[Figure], bool]:
    """Return a function that says whether the attacker sees a figure. Off the map, it always does.

    Cards that see past figures are slow to check, so they are read only once a line is blocked.
    """
    if not positions.grid(game, attacker):
        return lambda target: True
    plain, by_cards = positions.sightlines(game), None

    def sees(target: Figure) -> bool:
        nonlocal by_cards
        if not target.spaces or target.id == attacker.id:
            return True
        if plain.can_see(attacker.spaces, target.spaces):
            return True
        by_cards = by_cards or _sightlines(game, attacker, arms)
        return by_cards.can_see(attacker.spaces, target.spaces)

    return sees


def _sightlines(game: Game, attacker: Figure, arms: ChosenWeapon) -> Sightlines:
    """The attacker's lines of sight, ignoring figures that a card lets it see past."""
    real = game.find(attacker.id)
    words = bonuses.weapon_keywords(game, real, arms.weapon, arms.item) if arms.weapon else []
    return positions.sightlines(game, seen_past(game, real, words, arms.granted))


def seen_past(
    game: Game, attacker: Figure, made_with: Collection[str], granted: Sequence[GrantedModifier]
) -> list[Figure]:
    """The figures that a card lets the attacker see past, in an attack with these keywords."""
    clear: list[Figure] = []
    found = [(g.modifier, g.scope) for g in granted if g.modifier.stat is Stat.SEES_PAST]
    for modifier, scope in modifiers.in_play(game, (Stat.SEES_PAST,), (attacker.id,)):
        attack = AttackOnTarget(attacker, None, made_with)
        if modifiers.applies(Selector(game, scope, assume_no), modifier, attacker, attack):
            found.append((modifier, scope))
    for modifier, scope in found:
        selector = Selector(game, scope, assume_no)
        clear += selector.figures(modifier.against) if modifier.against else game.figures
    # A figure in a pit blocks no line anyway, and must stay for the pit to limit sight (LOS-7).
    return [figure for figure in clear if not positions.stands_in(game, figure, Terrain.PIT)]


def might_be_seen_past(game: Game, attacker: Figure) -> list[Figure]:
    """The figures that cards in play might let the attacker see past, with any weapon or walk.

    It may list too many, but never too few. It ignores modifiers that are granted to one attack.
    """
    clear: list[Figure] = []
    for modifier, scope in modifiers.in_play(game, (Stat.SEES_PAST,), (attacker.id,)):
        if not isinstance(modifier.against, Who) or modifier.against.role:
            return game.figures
        anywhere = Who(side=modifier.against.side, kinds=modifier.against.kinds)
        clear += Selector(game, scope).figures(anywhere)
    return clear


def _untargetable(game: Game, attacker: Figure, target: Figure) -> tuple[str, str] | None:
    """Object if a card keeps this attacker from targeting the figure.

    Without a map this is left to the players.
    """
    stats = (Stat.UNTARGETABLE,)
    if not (any(modifiers.in_play(game, stats)) and positions.grid(game, attacker, target)):
        return None
    # The attacker may be a copy that stands where it would after a walk.
    there = CachedGame.of(game).with_figure_at(attacker, attacker.spaces)
    target = there.find(target.id)
    attack = AttackOnTarget(there.find(attacker.id), target)
    for applied in modifiers.active_on(there, target, stats, attack):
        card = applied.scope.card
        return f"{card}: {attacker.name} cannot target {target.name} from there.", "COMBAT-1"
    return None


def _must_be_last(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure
) -> tuple[str, str] | None:
    """Object if a card says that this figure must be targeted last and another is available.

    Without a map this is left to the players.
    """
    if target.is_monster or not positions.grid(game, attacker):
        return None
    cards = modifiers.active_on(game, target, (Stat.LAST_TARGET,))
    if not cards:
        return None
    heroes = (
        other
        for other in enemies(game, attacker)
        if counts_as_hero(other)
        and other.id != arms.first
        and not modifiers.active_on(game, other, (Stat.LAST_TARGET,))
    )
    if other := next(_attackable(game, attacker, arms, heroes), None):
        card = cards[0].scope.card
        return (
            f"{card}: {target.name} cannot be targeted while {other.name} is a possible target.",
            "COMBAT-1",
        )
    return None


def legal_extras(
    game: Game,
    attacker: Figure,
    arms: ChosenWeapon,
    first: Figure | None,
    figures: Iterable[Figure],
) -> Iterable[Figure]:
    """The figures that can be further targets: those with no `extra_objection`."""
    figures = worth_offering(attacker, figures)
    if arms.strike.extra_radius is None:
        arms = arms._replace(first=first.id if first else None)
        if arms.extra_targets == 1:
            return legal(game, attacker, arms, figures)
        return [extra for extra in figures if not (attacker.is_monster and hidden(game, extra))]
    sees = _sight_test(game, attacker, arms)
    return [
        extra
        for extra in figures
        if not _out_of_area(game, attacker, arms.strike.extra_radius, first, extra) and sees(extra)
    ]


def _out_of_reach(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure
) -> tuple[str, str] | None:
    name = target.name
    if target.vanished:
        return f"{name} is off the map for now, and cannot be targeted.", "COMBAT-1"
    if not (attacker.opposes(target) or arms.turned):
        return f"{name} is not an enemy of {attacker.name}.", "GEN-4"
    if arms.weapon and arms.weapon.type == "melee" and target.id != attacker.id:
        reach = game.sheet(attacker).melee_reach(arms.weapon) if arms.weapon.reach else 1
        if positions.near(game, attacker, target, reach) is False:
            near = f"within {reach} spaces of" if reach > 1 else "adjacent to"
            return f"{name} is not {near} {attacker.name}. Move closer first.", "COMBAT-2"
    return None


def _barred_by_skill(game: Game, arms: ChosenWeapon, target: Figure) -> tuple[str, str] | None:
    if arms.strike.flank:
        heroes = (hero for hero in game.heroes if hero.standing)
        if all(positions.near(game, hero, target) is False for hero in heroes):
            return f"{arms.skill} needs a monster that is adjacent to a hero.", "SKILL-1"
    return hidden(game, target)


def hidden(game: Game, target: Figure) -> tuple[str, str] | None:
    """Object if the map shows that the figure is hidden from being targeted."""
    if (hiding := cover(game, target)) and target.spaces:
        crowd = sum(positions.near(game, target, monster) is not False for monster in game.monsters)
        if crowd < hiding.crowd:
            return cover_rule(target, hiding), "SKILL-2"
    return None


def cover_rule(figure: Figure, hiding: Cover) -> str:
    """Explain to players why a hidden figure cannot be targeted."""
    unless = f"unless {hiding.crowd} or more monsters are adjacent"
    return f"{hiding.name}: {figure.name} cannot be targeted {unless}."


def extra_objection(
    game: Game, attacker: Figure, arms: ChosenWeapon, first: Figure | None, extra: Figure
) -> tuple[str, str] | None:
    """Why this figure cannot be a further target, and by which rule.

    Who is in the area of a monster's attack on everyone is left to the overlord.
    """
    if arms.strike.extra_radius is None:
        arms = arms._replace(first=first.id if first else None)
        if arms.extra_targets == 1:
            return objection(game, attacker, arms, extra)
        return hidden(game, extra) if attacker.is_monster else None
    too_far = _out_of_area(game, attacker, arms.strike.extra_radius, first, extra)
    return too_far or _out_of_sight(game, attacker, arms, extra)


def _out_of_area(
    game: Game, attacker: Figure, radius: int, first: Figure | None, extra: Figure
) -> tuple[str, str] | None:
    if not attacker.opposes(extra):
        return f"{extra.name} is not an enemy of {attacker.name}.", "GEN-4"
    if first and positions.near(game, first, extra, radius) is False:
        return f"{extra.name} is not within {radius} spaces of {first.name}.", "SKILL-6"
    return None


def _out_of_sight(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure
) -> tuple[str, str] | None:
    if _sight_test(game, attacker, arms)(target):
        return None
    view = positions.look(game, attacker.spaces, target.spaces)
    return (
        f"{attacker.name} cannot see {target.name} past {sight_text.blocker(game, view)}.",
        "LOS-2",
    )


def crosses_elevation(game: Game, attacker: Figure, weapon: Weapon, target: Figure) -> bool:
    """Whether this is melee across an elevation line, which adds a black defense die (MOVE-14)."""
    return (
        weapon.type == "melee"
        and not weapon.reach
        and bool(positions.near(game, attacker, target))
        and positions.across_elevation(game, attacker, target)
    )


def enemies(game: Game, attacker: Figure) -> list[Figure]:
    return worth_offering(
        attacker, (figure for figure in game.standing if figure.opposes(attacker))
    )


def worth_offering(attacker: Figure, figures: Iterable[Figure]) -> list[Figure]:
    """The figures to offer as targets: those on the map, if the attacker is on it.

    Players can still name a figure that is off the map.
    """
    return [f for f in figures if (f.spaces or not attacker.spaces) and not f.vanished]


def visible_spaces(game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure) -> list[Space]:
    """The target's spaces that the attacker can see, nearest first."""
    grid = positions.grid(game, attacker, target)
    if grid is None:
        return []
    lines = _sightlines(game, attacker, arms)
    seen = [space for space in target.spaces if lines.can_see(attacker.spaces, (space,))]
    return sorted(seen or target.spaces, key=lambda space: grid.distance(attacker.spaces, (space,)))


def attackable_spaces(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure
) -> list[Space]:
    """The target's spaces that are in sight and reach, nearest first, or else just the nearest."""
    grid = positions.grid(game, attacker, target)
    if grid is None:
        return list(target.spaces)
    steps = {space: grid.distance(attacker.spaces, (space,)) for space in target.spaces}
    spaces, lines = sorted(steps, key=steps.__getitem__), _sightlines(game, attacker, arms)
    in_melee = arms.weapon and arms.weapon.type == "melee"
    reach = game.sheet(attacker).melee_reach(arms.weapon) if in_melee else None
    return [
        space
        for space in spaces
        if (reach is None or steps[space] <= reach) and lines.can_see(attacker.spaces, (space,))
    ] or spaces[:1]


def space_objection(
    game: Game, attacker: Figure, arms: ChosenWeapon, target: Figure, space: Space | None
) -> tuple[str, str] | None:
    """Why the target cannot be attacked in this one of its spaces, and by which rule."""
    if space is None or space in (spaces := attackable_spaces(game, attacker, arms, target)):
        return None
    others = names.listed(map(str, spaces), "or")
    return f"{space} is out of {attacker.name}’s sight or reach. Aim at {others}.", "COMBAT-19"


def may_be_untracked(game: Game, attacker: Figure) -> bool:
    """Whether to offer a target that the bot does not track."""
    all_placed = positions.grid(game, attacker) and any(f.is_monster for f in game.figures)
    return not (attacker.is_monster or all_placed)
