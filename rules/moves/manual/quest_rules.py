"""Adding, changing and removing the rules of the running encounter."""

from msgspec import structs

from rules.board import areas, named_places
from rules.board.model import MAX_AREAS, Area, Board, as_space
from rules.cards.read.error_messages import mistakes_in
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Refusal
from rules.figures import roster
from rules.moves.base import Move
from rules.moves.manual.maps import require_map
from rules.quests import ally_choices, validate_names
from rules.quests.blocks import sentences
from rules.quests.blocks.block_types import MAX_BLOCKS, AllyJoins, Block
from rules.quests.quest_types import MAX_ENCOUNTERS, Encounter, Rewards
from rules.setup import built_quest, encounter_setup, rule_changes
from rules.text import names
from rules.turns import turn_checks


def check_rules_can_change(ctx: Context) -> None:
    """Refuse while a step waits, since it may refer to a rule by its position."""
    turn_checks.check_unpaused(ctx)
    built_quest.encounter_of(ctx.game)


def _notify_if_in_play(ctx: Context) -> None:
    """Ping the other players about a change in mid-play, which they could otherwise miss."""
    if ctx.game.play_has_begun:
        ctx.notify_others("changed the quest’s rules in mid-play.")


def _put_in_force(ctx: Context, changed: Encounter, position: int | None = None) -> Encounter:
    """Play on with the changed encounter. Refuse if its block at `position` does not work."""
    game, old = ctx.game, built_quest.encounter_of(ctx.game)
    new, problems = built_quest.checked(changed, game.cards, ctx.quest.encounter == 1)
    if position is not None and position in problems:
        raise Refusal(problems[position])
    built_quest.keep(game, new)
    rule_changes.follow(ctx, old, new)
    _notify_if_in_play(ctx)
    return new


class SetRule(Move, frozen=True):
    """Add the `new` rule, remove the `old` one, or with both, replace the one by the other."""

    new: Block | None = None
    old: Block | None = None

    def check(self, ctx: Context) -> None:
        check_rules_can_change(ctx)
        blocks = built_quest.encounter_of(ctx.game).blocks
        if not (self.old in blocks or (self.new and not self.old)):
            raise Refusal("That rule has been changed or removed meanwhile.")
        if self.new in blocks:
            raise Refusal("The encounter already has exactly that rule.")
        if not self.old and len(blocks) == MAX_BLOCKS:
            raise Refusal(f"An encounter has at most {MAX_BLOCKS} rules. Remove one first.")

    def apply(self, ctx: Context) -> None:
        encounter = built_quest.encounter_of(ctx.game)
        blocks, first_line = list(encounter.blocks), len(ctx.events)
        position = blocks.index(self.old) if self.old else len(blocks)
        blocks[position : position + 1] = [self.new] if self.new else []
        changed = structs.replace(encounter, blocks=tuple(blocks))
        changed = _put_in_force(ctx, changed, position if self.new else None)
        if self.new:
            what = "Changed rule" if self.old else "New rule"
            ctx.say(f"{what}: {sentences.in_full(changed.blocks[position], changed.blocks)}")
        elif self.old:
            ctx.say(f"No longer a rule: {sentences.sentence(self.old)}")
        ctx.events.insert(first_line, ctx.events.pop())


class SetQuestAlly(Move, frozen=True):
    """Say who the encounter's ally is, and where it starts. Before play, that ally joins now."""

    ally: tuple[str, ...] = ()
    at: str = ""

    def check(self, ctx: Context) -> None:
        check_rules_can_change(ctx)
        if self.at and not self.ally:
            raise Refusal("Choose an ally, or leave the starting place empty.")

    def apply(self, ctx: Context) -> None:
        encounter = built_quest.encounter_of(ctx.game)
        blocks: list[Block] = [b for b in encounter.blocks if not isinstance(b, AllyJoins)]
        if self.at:
            if len(blocks) == MAX_BLOCKS:
                raise Refusal(f"An encounter has at most {MAX_BLOCKS} rules. Remove one first.")
            blocks.append(AllyJoins(at=self.at))
        changed = structs.replace(encounter, ally=self.ally, blocks=tuple(blocks))
        changed = _put_in_force(ctx, changed, len(blocks) - 1 if self.at else None)
        ctx.say(sentences.ally_sentence(changed.ally))
        if ctx.game.play_has_begun:
            ctx.say("That applies the next time this quest is set up. Nobody joins or leaves now.")
        else:
            self._bring(ctx, changed.ally)

    def _bring(self, ctx: Context, choices: tuple[str, ...]) -> None:
        game = ctx.game
        allowed = ally_choices.allowed(choices, game.campaign.ally, game.cards)
        if ally_choices.together([ally.card for ally in game.allies]) in allowed:
            return
        for former in [figure for figure in game.figures if figure.kind is Kind.ALLY]:
            roster.remove(game, former)
        if not allowed:
            return
        chosen = allowed[ctx.pick("a", "Which ally do the heroes control here?", allowed)]
        for card in ally_choices.members(chosen, game.cards):
            ally = roster.add_ally(game, card)
            if game.board:
                ally.spaces = tuple(encounter_setup.ally_spaces(game, ally)[:1])
            ctx.say(f"{game.show(ally)} is with the heroes.")


class SetRewards(Move, frozen=True):
    rewards: Rewards

    def check(self, ctx: Context) -> None:
        built_quest.encounter_of(ctx.game)

    def apply(self, ctx: Context) -> None:
        game = ctx.game
        built_quest.keep(game, built_quest.encounter_of(game))
        assert game.quest_file
        with mistakes_in("The quest"):
            file = structs.replace(game.quest_file, rewards=self.rewards)
            game.quest_file = validate_names.quest(file, game.cards)
        for line in sentences.reward_sentences(game.quest_file.rewards) or ["No rewards are set."]:
            ctx.say(line)
        _notify_if_in_play(ctx)


class NameArea(Move, frozen=True):
    """Give a name to some spaces of the map, so that rules can be about them."""

    name: str
    spaces: str

    def check(self, ctx: Context) -> None:
        check_rules_can_change(ctx)
        require_map(ctx.game)

    def apply(self, ctx: Context) -> None:
        name, board = names.clean(self.name), require_map(ctx.game).board
        if as_space(name):
            raise Refusal(f"“{name}” is the name of a space. Call the area something else.")
        places = [part.strip() for part in self.spaces.split(",") if part.strip()] or [self.spaces]
        for place in places:
            if not (areas.spaces(board, place) and named_places.from_the_middle(board, place)):
                raise Refusal(f"The map has no floor at “{place}”. Name spaces like C4-D5, F7.")
        floor = {s for place in places for s in named_places.from_the_middle(board, place)}
        area = Area(name, tuple(sorted(floor)))
        ctx.quest.board = _with_area(board, area)
        ctx.say(f"{name} is the area at {names.listed(places)}.")
        if (encounter := ctx.game.encounter) and encounter.map:
            named = structs.replace(encounter.map, board=_with_area(encounter.map.board, area))
            _put_in_force(ctx, structs.replace(encounter, map=named))


def _with_area(board: Board, area: Area) -> Board:
    others = [each for each in board.areas if names.fold(each.name) != names.fold(area.name)]
    if len(others) == MAX_AREAS:
        raise Refusal(f"A map has at most {MAX_AREAS} areas.")
    return structs.replace(board, areas=(*others, area))


class ExtendQuest(Move, frozen=True):
    """Let the players set up more encounters after the last one of the quest's file."""

    def check(self, ctx: Context) -> None:
        file = ctx.game.quest_file
        if ctx.quest.built_from or file is None:
            raise Refusal("Another encounter can already follow.")
        if len(file.encounters) == MAX_ENCOUNTERS:
            raise Refusal(f"A quest’s file holds at most {MAX_ENCOUNTERS} encounters.")

    def apply(self, ctx: Context) -> None:
        assert ctx.game.quest_file
        last = len(ctx.game.quest_file.encounters)
        ctx.quest.built_from = last + 1
        ctx.say(f"You can now set up another encounter after encounter {last}.")
