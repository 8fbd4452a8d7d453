"""Evaluates the terms of a power: which figures it selects, its amounts and its checks.

When no map says where figures stand, a `PositionOracle` decides.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, structs

from rules import work_limit
from rules.board.grid import Grid
from rules.board.model import Footprint
from rules.cards.schema.sheet import between
from rules.cards.values import Kind
from rules.cards.vocabulary import Amount, Check, Count, Fact, Who, Whom
from rules.context import Context
from rules.figures import facts, hiding, positions
from rules.state import MAX_COUNT, Attack, Figure, Game
from rules.state.steps import Scope, WalkInProgress
from rules.text import names

_FACTS = frozenset(Fact)

PositionOracle = Callable[[str, str, list[Figure]], list[Figure]]
"""Decides which figures are in a position that the map cannot confirm.

It takes a question key, the position in words ("adjacent to Serena") and the figures to judge.
"""


def assume_yes(key: str, position: str, figures: list[Figure]) -> list[Figure]:
    return figures


def assume_no(key: str, position: str, figures: list[Figure]) -> list[Figure]:
    return []


class _RecordingAssumeYes:
    """An oracle like `assume_yes` that also records whether it was consulted."""

    needed = False

    def __call__(self, key: str, position: str, figures: list[Figure]) -> list[Figure]:
        self.needed = True
        return figures


def ask_players(ctx: Context, card: str, in_use: bool = False) -> PositionOracle:
    """An oracle that asks the players.

    A table that plays its own hero cards is asked only if the card is `in_use`. Otherwise the
    answer is no.
    """

    def ask(key: str, position: str, figures: list[Figure]) -> list[Figure]:
        if len(figures) > 1:
            return ctx.ask_figures(key, f"{card}: who is {position}?", figures)
        prompt = f"{card}: is {figures[0].name} {position}?"
        return [] if ctx.pick(f"{key}.{figures[0].id}", prompt, ("Yes", "No")) else figures

    return assume_no if ctx.table.plays_own_hero_cards and not in_use else ask


def counts_as_hero(figure: Figure) -> bool:
    """Whether cards treat the figure as a hero: a hero, ally or familiar with a card (ALLY-1)."""
    return figure.kind in (Kind.HERO, Kind.ALLY) or (
        figure.kind is Kind.FAMILIAR and bool(figure.card)
    )


def _run_by_overlord(game: Game, figure: Figure) -> bool:
    """Whether the overlord is moving or attacking with this hero, who then counts as a monster."""
    for step in game.quest.steps if game.quest else ():
        match step:
            case Attack(attacker=figure.id, by="overlord", spends_all=False) if step.order:
                return True
            case WalkInProgress(figure=figure.id, side="overlord", by_points=True):
                return True
    return False


class Selector(Struct):
    """Evaluates one power's figures, amounts and checks in its scope."""

    game: Game
    scope: Scope
    oracle: PositionOracle = assume_yes

    def role(self, name: str) -> list[Figure]:
        """The figures in a role, such as "owner" or "subject"."""
        figures = self.game.figures
        if name == "familiar":
            owners = self.scope.roles.get("owner", ())
            kept = [f for f in figures if f.keeper in owners and f.standing]
            if self.scope.card in self.game.cards.class_skill:
                return [f for f in kept if not self.game.comes_with_hero(f)]
            return kept
        if name == "acting":
            return [self.game.active] if self.game.active else []
        ids = self.scope.roles.get(name, ())
        if len(ids) == 1:  # The usual case, which need not look at every figure.
            for figure in figures:
                if figure.id == ids[0]:
                    return [figure]
        elif ids:
            work_limit.spend(self.scope.card, len(ids) * len(figures) // 50)
        return [f for id in ids for f in figures if f.id == id]

    def figures(self, whom: Whom, among: Sequence[Figure] | None = None) -> list[Figure]:
        """All figures that match `whom`, before any `pick`. Empty if the card is cut short."""
        if isinstance(whom, str):
            return [f for f in self.role(whom) if among is None or f in among]
        if not work_limit.is_limited():
            with work_limit.limit():
                return self.figures(whom, among)
        found = self._described(whom, among)
        return [] if self.is_cut_short else found

    @property
    def is_cut_short(self) -> bool:
        return self.scope.card in work_limit.cut_short()

    def _described(self, whom: Who, among: Sequence[Figure] | None) -> list[Figure]:
        pool = self.figures(whom.role, among) if whom.role else among
        pool = self.game.figures if pool is None else pool
        if not work_limit.spend(
            self.scope.card, 1 + len(pool) * (1 + len(whom.but) + len(whom.named))
        ):
            return []
        found = [f for f in pool if self._fits(f, whom)]
        if found and (whom.adjacent or whom.within is not None):
            found = self._near(found, whom)
        if found and whom.in_sight:
            found = self._in_sight(found, whom)
        if whom.where:
            found = [f for f in found if self.bound(it=[f]).holds(whom.where)]
        if whom.lowest and found:
            rivals = found if among is None else self.figures(structs.replace(whom, lowest=None))
            counts = {f.id: self._count(whom.lowest, "", [f]) for f in rivals + found}
            return [f for f in found if counts[f.id] == min(counts.values())]
        return found

    def includes(self, whom: Whom, figure: Figure) -> bool:
        """Whether the figure matches `whom`, even if it has just been defeated."""
        if isinstance(whom, str):
            return figure in self.role(whom)
        if figure.defeated and not whom.fallen:
            whom = structs.replace(whom, role="it")
            return bool(self.bound(it=[figure]).figures(whom))
        return bool(self.figures(whom, [figure]))

    def bound(self, **roles: list[Figure]) -> "Selector":
        """A copy of this selector with these roles set."""
        ids = {role: [figure.id for figure in figures] for role, figures in roles.items()}
        scope = structs.replace(self.scope, roles=self.scope.roles | ids)
        return Selector(self.game, scope, self.oracle)

    def amount(self, amount: Amount) -> int:
        """Evaluate an amount: a plain number, a stored number or a counted fact."""
        if isinstance(amount, int):
            return amount
        if isinstance(amount, str):
            is_fact = amount not in self.scope.numbers and amount in _FACTS
            amount = Count(fact=Fact(amount)) if is_fact else Count(number=amount)
        if amount.number:
            count = self.scope.numbers.get(amount.number, 0)
        else:
            count = self._count(amount.fact, amount.name, self.figures(amount.of))
        count = count // amount.per * amount.times + amount.plus - self.amount(amount.less)
        return max(-MAX_COUNT, min(count, MAX_COUNT if amount.most is None else amount.most))

    def _count(self, fact: Fact, name: str, figures: Sequence[Figure]) -> int:
        if not work_limit.spend(self.scope.card, 2 + len(figures) * facts.work_of(fact)):
            return 0
        if fact is Fact.FACE:
            return names.identity(name) in map(names.identity, self.scope.face)
        return facts.count(self.game, fact, name, figures)

    @property
    def asks(self) -> bool:
        """Whether this selector's oracle may ask the players a question."""
        return not (
            self.oracle in (assume_yes, assume_no) or isinstance(self.oracle, _RecordingAssumeYes)
        )

    def holds(self, checks: Sequence[Check]) -> bool:
        """Whether all the checks pass. Players are asked only if they could all pass."""
        if not checks:
            return True
        if self.asks and not self.may_hold(checks):
            return False
        return all(map(self._holds, checks))

    def may_hold(self, checks: Sequence[Check]) -> bool:
        """Whether the checks could pass, without asking the players."""
        if not checks:
            return True
        return all(self._either_way(partial(Selector._holds, check=check)) for check in checks)

    def may_include(self, whom: Whom, figure: Figure) -> bool:
        """Whether the figure could match `whom`, without asking the players."""
        if isinstance(whom, str):
            return figure in self.role(whom)
        return self._either_way(lambda selector: selector.includes(whom, figure))

    def _either_way(self, is_so: Callable[["Selector"], bool]) -> bool:
        """Whether `is_so` holds with all unknown positions assumed true, or all assumed false."""
        trust = _RecordingAssumeYes()
        if is_so(Selector(self.game, self.scope, trust)):
            return True
        return trust.needed and is_so(Selector(self.game, self.scope, assume_no))

    def _holds(self, check: Check) -> bool:
        least, most = (b if b is None else self.amount(b) for b in (check.at_least, check.at_most))
        return between(self.amount(check), least, most) and not self.is_cut_short

    def _fits(self, figure: Figure, who: Who) -> bool:
        if figure.away or figure.vanished:
            return False
        down = figure.defeated and figure.kind is Kind.HERO
        if who.fallen == "only" and not down:
            return False
        if figure.defeated and not (who.role or (who.fallen and down)):
            return False
        if who.side and not self._on_side(figure, who.side):
            return False
        if who.kinds and figure.kind not in who.kinds:
            return False
        if who.named and not figure.is_named(who.named, self.game.card_called):
            return False
        if who.archetype and self.game.archetype(figure) != who.archetype:
            return False
        if who.same_group and not any(figure.group == f.group for f in self.role(who.of)):
            return False
        if who.but and any(figure in self.role(role) for role in who.but):
            return False
        overlords = not who.role and self.scope.card in self.game.cards.overlord
        return not (overlords and hiding.safe_from_cards(self.game, figure))

    def _on_side(self, figure: Figure, side: str) -> bool:
        if not counts_as_hero(figure):
            return side == "monster" and figure.is_monster
        if _run_by_overlord(self.game, figure):
            return side == "monster"
        return side == "hero"

    def _near(self, figures: list[Figure], who: Who) -> list[Figure]:
        radius = 1 if who.adjacent else who.within or 0

        def known(origin: Figure, figure: Figure) -> bool | None:
            if figure is origin:
                return not who.adjacent
            if grid := self._grid(origin, figure):
                steps = grid.distance(origin.last_spaces, self._spaces_of(figure), radius)
                return steps == 1 if who.adjacent else steps <= radius
            return True if self._in_melee(origin, figure) else None

        position = "adjacent to" if radius == 1 else f"within {radius} spaces of"
        return self._in_position(figures, who, known, f"n{radius}", position)

    def _in_sight(self, figures: list[Figure], who: Who) -> list[Figure]:
        def known(origin: Figure, figure: Figure) -> bool | None:
            if figure is origin or self._in_melee(origin, figure):
                return True
            if self._grid(origin, figure):
                return positions.sees_from(self.game, origin.last_spaces, figure.last_spaces)
            return None

        return self._in_position(figures, who, known, "s", "in the sight of")

    def _spaces_of(self, figure: Figure) -> Footprint:
        """The figure's spaces, or the space that a hero is passing through at this moment.

        A figure that is passing through stays recorded on its last empty space.
        """
        numbers = self.scope.numbers
        if numbers.get("stepped") and not (numbers.get("empty") or figure.is_monster):
            walk = self.game.require_quest().topmost(WalkInProgress)
            if walk and walk.figure == figure.id and walk.trail:
                return (walk.trail[-1],)
        return figure.last_spaces

    def _grid(self, one: Figure, other: Figure) -> Grid | None:
        return positions.grid(self.game) if one.last_spaces and other.last_spaces else None

    def _in_melee(self, one: Figure, other: Figure) -> bool:
        """Whether the two are attacker and target in melee without Reach, and so adjacent."""
        pair = {*self.scope.roles.get("attacker", ()), *self.scope.roles.get("target", ())}
        return bool(self.scope.numbers.get("in melee")) and pair == {one.id, other.id}

    def _in_position(
        self,
        figures: list[Figure],
        who: Who,
        known: Callable[[Figure, Figure], bool | None],
        key: str,
        position: str,
    ) -> list[Figure]:
        found: list[Figure] = []
        for origin in self.role(who.of):
            if not work_limit.spend(self.scope.card, len(figures) * facts.WORK_ON_THE_MAP):
                return []
            verdicts = [(f, known(origin, f)) for f in figures if f not in found]
            found += [figure for figure, verdict in verdicts if verdict]
            # Do not ask about a monster if only one of the two is on the map: it is not near.
            unknown = [
                figure
                for figure, verdict in verdicts
                if verdict is None
                and not (figure.is_monster and (origin.last_spaces or figure.last_spaces))
            ]
            if unknown:
                found += self.oracle(f"@{key}.{origin.id}", f"{position} {origin.name}", unknown)
        return [figure for figure in figures if figure in found]
