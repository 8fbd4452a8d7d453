"""Turning what players type or pick into an attack's targets."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.attack import legal_targets, weapons
from rules.attack.declaration import DeclaredTarget
from rules.board.model import as_space
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import hiding, positions
from rules.hints import Hint
from rules.state import MAX_TARGETS, Figure, Ref
from rules.state.figure import matching
from rules.text import names

UNTRACKED = Choice("Another monster", "other")
_NOBODY = Choice("None", "none")


def confirm_cover(ctx: Context, foes: Iterable[DeclaredTarget]) -> None:
    """Ask players to confirm that a hidden figure can be targeted, when no map can tell."""
    for target in (foe.figure for foe in foes if foe.figure and not foe.figure.spaces):
        if cover := hiding.cover(ctx.game, target):
            ctx.confirm("hid", legal_targets.cover_rule(target, cover), "They are adjacent")


def without_the_hidden(ctx: Context, foes: Iterable[DeclaredTarget]) -> list[DeclaredTarget]:
    """Drop the hidden figures from an attack on everyone, asking when no map can tell."""

    def is_exposed(target: Figure | None) -> bool:
        if not target or target.spaces or not (cover := hiding.cover(ctx.game, target)):
            return True
        prompt = f"{legal_targets.cover_rule(target, cover)} Are that many adjacent?"
        return ctx.pick(f"hid{target.id}", prompt, ("Yes", "No")) == 0

    return [foe for foe in foes if is_exposed(foe.figure)]


@dataclass
class TargetChooser:
    """Finds, checks and asks for the targets of one attack."""

    ctx: Context
    attacker: Figure
    arms: weapons.ChosenWeapon

    def _objection(
        self, other: Figure, first: DeclaredTarget | None = None
    ) -> tuple[str, str] | None:
        if first is None:
            return legal_targets.objection(self.ctx.game, self.attacker, self.arms, other)
        return legal_targets.extra_objection(
            self.ctx.game, self.attacker, self.arms, first.figure, other
        )

    def _legal(self, others: Iterable[Figure], first: DeclaredTarget | None = None) -> list[Figure]:
        game, attacker, arms = self.ctx.game, self.attacker, self.arms
        if first is None:
            return list(legal_targets.legal(game, attacker, arms, others))
        return list(legal_targets.legal_extras(game, attacker, arms, first.figure, others))

    def check_anyone(self) -> None:
        """Refuse the attack if there is no target to offer."""
        game, name = self.ctx.game, self.attacker.name
        if legal_targets.may_be_untracked(game, self.attacker):
            return
        enemies = legal_targets.enemies(game, self.attacker)
        if not enemies:
            raise Refusal(
                f"{name} has no enemy to attack. "
                "To attack a figure that I do not track, type its name."
            )
        if next(legal_targets.legal(game, self.attacker, self.arms, enemies), None) is None:
            self.ctx.forbid(f"{name} has no enemy in reach or in sight. Move first.", "COMBAT-1")

    def named(
        self, ref: Ref, defense: str = "", first: DeclaredTarget | None = None, key: str = "t"
    ) -> DeclaredTarget:
        """Resolve a typed target to a tracked figure, the figure in a space, or just a name."""
        ctx, game = self.ctx, self.ctx.game
        found, aim = self._lookup(ref), None
        if not found and game.board and (aim := as_space(str(ref))):
            if not (there := positions.figure_at(game, aim)):
                raise Refusal(f"No figure is in {aim}. An attack needs an enemy in its space.")
            found = [there]
        if not found:
            enemies = {enemy.name: enemy for enemy in legal_targets.enemies(game, self.attacker)}
            name = ctx.known_or_new_name(key + "n", str(ref), () if defense else enemies)
            if name not in enemies:
                return self._untracked(name, defense)
            found = [enemies[name]]
        legal = self._legal(found, first)
        target = ctx.ask_figure(key, "Which one?", legal or found[:1])
        if not target.standing:
            down = "knocked out" if target.kind is Kind.HERO else "defeated"
            raise Refusal(f"{target.name} is {down}, and cannot be attacked.")
        why = self._objection(target, first) if first or not legal else None
        if why := why or legal_targets.space_objection(game, self.attacker, self.arms, target, aim):
            ctx.forbid(*why)
        return DeclaredTarget(target.name, target, defense, aim)

    def _untracked(self, name: str, defense: str) -> DeclaredTarget:
        """A target that the bot does not track, with the defense of its monster card if any."""
        game, words = self.ctx.game, names.words(name)
        if defense:
            return DeclaredTarget(name, None, defense)
        if name[2:].isdigit() and any(m.label[:2] == name[:2].title() for m in game.monsters):
            raise Refusal(f"No monster has the label {name}.", hint=Hint.SEE_THE_TABLE)
        group = "".join(word for word in words if word not in ("master", "minion"))
        for card in game.cards.monster:
            if names.fold(card) == group:
                kind = Kind.MASTER if "master" in words else Kind.MINION
                defense = game.library.sheet(game.build(kind, card)).defense or ""
        return DeclaredTarget(name, None, defense)

    def _lookup(self, ref: Ref) -> list[Figure]:
        game = self.ctx.game
        if not isinstance(ref, str) or names.fold(ref) == "ally":
            return [game.find(ref)]
        everyone = [other for other in game.figures if not other.away]
        for group in (legal_targets.enemies(game, self.attacker), everyone):
            if ref[:1] not in '"“' and (found := matching(ref, group)):
                return found
        return []

    def also_named(self, first: DeclaredTarget, also: str) -> list[DeclaredTarget]:
        """Resolve the further targets that the player typed."""
        typed, extra = names.split(also)[:MAX_TARGETS], self.arms.extra_targets
        if len(typed) > extra:
            most = names.counted(extra + 1, "target")
            self.ctx.forbid(f"This attack has at most {most}.", "COMBAT-1")
        foes = [self.named(name, "", first, f"a{index}") for index, name in enumerate(typed)]
        ids = [foe.figure.id for foe in (first, *foes) if foe.figure]
        if len(set(ids)) < len(ids):
            raise Refusal("An attack affects each figure once. Name a different second target.")
        return self._as_further(foes)

    def _as_further(self, foes: list[DeclaredTarget]) -> list[DeclaredTarget]:
        """Mark further targets as only affected, if they are hit for being near (COMBAT-14)."""
        near_the_target = self.arms.strike.extra_radius is not None
        return [foe._replace(only_affected=near_the_target) for foe in foes]

    def ask_first(self, defense: str) -> DeclaredTarget:
        """Ask for the attack's first target."""
        self.check_anyone()
        game = self.ctx.game
        enemies = legal_targets.enemies(game, self.attacker)
        untracked = legal_targets.may_be_untracked(game, self.attacker)
        legal = self._legal(enemies)
        # With no legal or untracked target, the player has overridden the rule: offer every enemy.
        offered = legal if legal or untracked else enemies
        choices = self.ctx.choices(offered)
        if untracked:
            choices.append(UNTRACKED)
        index = self.ctx.ask("t", f"Whom does {self.attacker.name} attack?", choices)
        if index == len(offered):
            return DeclaredTarget("the target", None, defense)
        return DeclaredTarget(offered[index].name, offered[index], defense)

    def ask_more(self, first: DeclaredTarget, untracked: bool) -> list[DeclaredTarget]:
        """Ask for the further targets of an attack that can have several."""
        return self._as_further(self._pick_more(first, untracked))

    def _pick_more(self, first: DeclaredTarget, untracked: bool) -> list[DeclaredTarget]:
        ctx, arms = self.ctx, self.arms
        rest = [other for other in ctx.game.standing if other not in (self.attacker, first.figure)]
        others = self._legal(rest, first)
        if arms.extra_targets > 1:
            prompt = f"{arms.skill}: {arms.text} Who else is attacked?"
            return [
                DeclaredTarget(other.name, other) for other in ctx.ask_figures("x", prompt, others)
            ]
        choices = ctx.choices(others)
        if untracked:
            choices.append(UNTRACKED)
        index = ctx.ask("x", "And a second target?", [*choices, _NOBODY])
        if index < len(others):
            return [DeclaredTarget(others[index].name, others[index])]
        return [DeclaredTarget("the second target")] if index < len(choices) else []
