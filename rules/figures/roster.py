"""Bringing figures into the game and taking them out."""

from collections.abc import Iterable
from itertools import chain, count

from rules.board.model import as_space, column_name
from rules.cards.schema.power_types import Power
from rules.cards.schema.sheet import Stats
from rules.cards.values import Kind, for_party
from rules.cards.verbs.board_verbs import Remove
from rules.cards.vocabulary import Moment
from rules.errors import Refusal
from rules.hints import Hint
from rules.state import ACTIONS, MAX_FIGURES, Attack, Figure, Game, Phase, Quest
from rules.state.figure import MAX_WIELDED
from rules.state.quest import AnyStep
from rules.state.steps import PendingQuestion
from rules.text import names


def add(game: Game, kind: Kind, name: str, card: str = "", label: str = "") -> Figure:
    """Add a figure. At a full table, a defeated monster is removed to make room."""
    if _name_taken(game, name):
        raise Refusal(f"There is already a figure called {name}. Give this one another name.")
    if len(game.figures) == MAX_FIGURES:
        fallen = next((f for f in game.figures if f.defeated and f.is_monster), None)
        if fallen is None:
            raise Refusal(f"A table holds at most {MAX_FIGURES} figures.", hint=Hint.REMOVE_FIGURE)
        remove(game, fallen)
    game.last_id += 1
    figure = Figure(game.last_id, kind, name, label or _own_label(game, kind, name), card)
    game.figures.append(figure)
    return figure


def remove(game: Game, figure: Figure) -> None:
    """Remove a figure from the game, with its familiars and every reference to it."""
    game.figures.remove(figure)
    for item in game.campaign.items:
        if item.hero == figure.id:
            item.hero, item.equipped = None, False
    for relic in game.campaign.relics:
        if figure.defeated and relic.name in figure.relics:
            relic.out = True
    if quest := game.quest:
        quest.turns = [turn for turn in quest.turns if turn.figure != figure.id]
        if quest.set_aside and quest.set_aside.attacker == figure.id:
            quest.set_aside = None
        attacks = [step for step in (*quest.steps, quest.set_aside) if isinstance(step, Attack)]
        for target in (target for attack in attacks for target in attack.targets):
            if target.figure == figure.id:
                target.figure = None
        _drop_steps(quest, figure)
    for familiar in [other for other in game.figures if other.keeper == figure.id]:
        remove(game, familiar)


def _drop_steps(quest: Quest, figure: Figure) -> None:
    """Remove the figure's pending steps, and the questions that those steps asked."""
    kept, dropped = [], False
    for step in quest.steps:
        if not isinstance(step, PendingQuestion):
            dropped = figure_of(step) == figure.id
        if not dropped:
            kept.append(step)
    quest.steps[:] = kept


def figure_of(step: AnyStep) -> int | None:
    """The figure that a step cannot go on without."""
    return step.attacker if isinstance(step, Attack) else getattr(step, "figure", None)


def kind_of(name: str) -> Kind:
    """Guess the kind of a figure with no card from its name: villager, familiar or minion."""
    words = {word.removesuffix("s") for word in names.words(name)}
    return next((kind for kind in (Kind.VILLAGER, Kind.FAMILIAR) if kind in words), Kind.MINION)


def group_limit(game: Game, card: str, kind: Kind) -> int:
    """How many monsters of this kind the group may have. The ally is not a hero here (ALLY-4)."""
    if kind is Kind.LIEUTENANT:
        return 1
    group = game.cards.monster[card]
    return for_party(group.masters if kind is Kind.MASTER else group.minions, len(game.heroes))


def room_in_group(game: Game, card: str, kind: Kind) -> int:
    present = sum(monster.card == card and monster.kind is kind for monster in game.monsters)
    return max(0, group_limit(game, card, kind) - present)


def add_starting_group(game: Game, card: str) -> list[Figure]:
    """Add a lieutenant, or fill a monster group as it is at set-up.

    A rank whose card would remove it as the encounter starts is left out.
    """
    kinds = (Kind.MASTER, Kind.MINION) if card in game.cards.monster else (Kind.LIEUTENANT,)
    return [
        add_monster(game, kind, card, card)
        for kind in kinds
        if not leaves_at_the_start(game, card, kind)
        for _ in range(room_in_group(game, card, kind))
    ]


def leaves_at_the_start(game: Game, card: str, kind: Kind) -> bool:
    """Whether the card removes its monsters of this rank as the encounter starts."""
    leaves = Power(when=Moment.ENCOUNTER_STARTS, compulsory=True, effects=(Remove(for_good=True),))
    sheet = game.sheet(Figure(0, kind, card, "", card))
    return any(leaves in held.powers for held in sheet.cards)


def room_at_table(game: Game) -> int:
    """How many more figures the table holds. A fallen monster gives up its place."""
    return MAX_FIGURES - sum(not (f.defeated and f.is_monster) for f in game.figures)


def add_monster(game: Game, kind: Kind, name: str, card: str = "") -> Figure:
    """Add a monster with its group's first free name and label, such as Zombie 1 (Zo1)."""
    if kind is Kind.LIEUTENANT:
        if name in game.cards.ally:
            name += " (lieutenant)"
        _remove_fallen_namesake(game, name)
        lieutenant = add(game, kind, name, card)
        theirs = [r.name for r in game.campaign.relics if r.wielder == name and not r.out]
        lieutenant.relics = theirs[:MAX_WIELDED]
        return lieutenant
    prefix, too_late = _group_prefix(game, name), _has_finished(game, name)
    # A card may yet bring back a fallen figure that it has marked.
    in_force = game.quest.in_force if game.quest else []
    marked = {id for lasting in in_force for id in lasting.scope.roles.get("marked", ())}
    taken = {figure.label for figure in game.figures if figure.standing or figure.id in marked}
    members = ((f"{prefix}{n}", f"{name} {n}") for n in count(1))
    if kind is Kind.MASTER:
        further = ((f"{prefix}M{n}", f"{name} master {n}") for n in count(2))
        first = [(f"{prefix}M", f"{name} master")]
        label, name = next(member for member in chain(first, further) if member[0] not in taken)
    else:
        label, name = next(member for member in members if member[0] not in taken)
    _remove_fallen_namesake(game, name, label)
    monster = add(game, kind, name, card, label)
    monster.acted = too_late
    return monster


def _has_finished(game: Game, group: str) -> bool:
    """Whether the group's activation is over for this round. A group has only one (OL-5)."""
    if game.quest is None or game.quest.phase is not Phase.OVERLORD:
        return False
    turn = game.turn
    # A monster's turn stays open until the next one acts, even once it has attacked.
    spent = turn.figure if turn and (turn.attacks or turn.actions >= ACTIONS) else None
    members = [figure for figure in game.figures if figure.is_monster and figure.group == group]
    done = [figure for figure in members if figure.acted or figure.id == spent]
    return bool(done) and all(figure in done or figure.defeated for figure in members)


def add_ally(game: Game, card: str) -> Figure:
    return add(game, Kind.ALLY, f"{card} (ally)" if _name_taken(game, card) else card, card)


def refresh(figure: Figure) -> None:
    """Reset a figure: no damage, fatigue, conditions or tokens, and off the map."""
    figure.damage = figure.fatigue = 0
    figure.conditions, figure.spaces = [], ()
    figure.defeated = figure.acted = figure.hidden = figure.vanished = False
    figure.exhausted, figure.tokens, figure.left_at = [], {}, ()
    if figure.kind is not Kind.HERO:
        figure.changes = Stats()


def _name_taken(game: Game, name: str) -> bool:
    return any(names.identity(figure.name) == names.identity(name) for figure in game.figures)


def _remove_fallen_namesake(game: Game, name: str, label: str = "") -> None:
    """Remove the defeated figure with this name or label, so that a new one can use it."""
    for figure in game.figures:
        if (figure.name == name or figure.label == label) and figure.defeated:
            remove(game, figure)
            return


def _label_words(name: str) -> list[str]:
    """The words of a name that a label can be made from."""
    words = (word for word in names.words(name) if word.isascii() and word not in ("the", "of"))
    return [word for word in words if word.isalnum()]


def _first_free(candidates: Iterable[str], taken: set[str]) -> str:
    return next(label for label in map(str.capitalize, candidates) if label not in taken)


def _own_label(game: Game, kind: Kind, name: str) -> str:
    """A free map label: three letters of the name, with a number added if those are taken."""
    without_remark = name.partition(" (")[0]
    beginnings = [word[:3] for word in _label_words(without_remark) if not as_space(word[:3])]
    stem = next((beginning for beginning in beginnings if len(beginning) == 3), kind[:3])
    candidates = chain(beginnings, (f"{stem}{n}" for n in count(1)))
    return _first_free(candidates, {figure.label for figure in game.figures})


def _group_prefix(game: Game, name: str) -> str:
    """Two letters for the group's labels. They are never a map column, so no label is a space."""
    group = {
        figure.group: figure.label[:2]
        for figure in game.figures
        if figure.kind in (Kind.MINION, Kind.MASTER)
    }
    if name in group:
        return group[name]
    words = [word for word in _label_words(name) if word.isalpha()] or ["monster"]
    rest = [word[0] for word in words[1:]] + list(words[0][1:]) + list("abcdefghijklmnopqrstuvwxyz")
    pairs = (first + second for first in (words[0][0], "x", "y") for second in rest)
    columns = {column_name(x).capitalize() for x in range(game.board.width if game.board else 0)}
    return _first_free(pairs, {*group.values(), *columns})
