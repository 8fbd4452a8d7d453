"""Bringing a running encounter in line with its changed rules, and resetting nothing else."""

from msgspec import structs

from rules.board import named_places
from rules.board.model import Lot, Token
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Refusal
from rules.figures import counters
from rules.hints import Hint
from rules.quests.quest_types import Encounter, Hidden
from rules.setup import from_quest_file
from rules.state.steps import PendingEffects, Scope
from rules.tokens import objectives


def follow(ctx: Context, old: Encounter, new: Encounter) -> None:
    """Add the counters and tokens that the new rules need, and put their modifiers in force."""
    quest = ctx.quest
    for name in old.rules.counters.keys() - new.rules.counters.keys():
        if quest.counters.get(name) == 0:
            del quest.counters[name]
    for name, start in new.rules.counters.items():
        if name not in old.rules.counters and counters.known_as(quest, name) not in quest.counters:
            counters.set_to(ctx, name, start)
    gone = [lot for lot in old.rules.hidden if lot not in new.rules.hidden]
    for lot in new.rules.hidden:
        if lot not in old.rules.hidden:
            _lay(ctx, lot, gone.pop() if gone else None)
    from_quest_file.replace_modifiers(ctx, old, new)
    if not (quest.setting_up or ctx.game.play_has_begun):
        _catch_up_with_the_start(ctx, old, new)


def lay_missing_tokens(ctx: Context) -> None:
    """Lay the rules' face-down tokens where they are not, as on a map that replaced another."""
    if encounter := ctx.game.encounter:
        for lot in encounter.rules.hidden[len(encounter.hidden) :]:
            _lay(ctx, lot, None)


def _catch_up_with_the_start(ctx: Context, old: Encounter, new: Encounter) -> None:
    """Carry out the new rules that belong to the encounter's start, if no turn has followed it."""
    for side, part in new.parts.items():
        for power in part.powers:
            if power.when is Moment.ENCOUNTER_STARTS and power not in old.parts[side].powers:
                ctx.then(PendingEffects(list(power.effects), Scope(ctx.quest.name, side)))


def _lay(ctx: Context, wanted: Hidden, replaced: Hidden | None) -> None:
    """Lay a lot in place of another, or over face-down tokens that lie at its places."""
    lying = _face_down_at(ctx, wanted)
    if _is_shuffled_as(ctx, lying, wanted):
        return
    if replaced:
        earlier = _face_down_at(ctx, replaced)
        if not _is_shuffled_as(ctx, earlier, replaced):
            raise Refusal(
                "Some of these tokens have been turned up or moved, so their faces and places "
                "can no longer change. What each face does still can."
            )
        for token in earlier:
            if token not in lying:
                objectives.remove(ctx, token)
        _forget_faces(ctx, earlier)
    _forget_faces(ctx, lying)
    objectives.lay_hidden(ctx, wanted.at, wanted.faces)


def _face_down_at(ctx: Context, lot: Hidden) -> list[Token]:
    """Return one face-down token for each of the lot's places that has one."""
    board, found = ctx.game.board, list[Token]()
    if board is None:
        raise Refusal("Face-down tokens lie on a map, and none is laid out.", hint=Hint.LOAD_MAP)
    for place in lot.at:
        spaces = named_places.spaces(board, place)
        there = (t for t in board.lying if t.face_down and t.at in spaces and t not in found)
        found += filter(None, [next(there, None)])
    return found


def _is_shuffled_as(ctx: Context, tokens: list[Token], wanted: Hidden) -> bool:
    assert ctx.game.board
    numbers = {token.number for token in tokens}
    return len(tokens) == len(wanted.at) and any(
        set(lot.numbers) == numbers and lot.faces == tuple(sorted(wanted.faces))
        for lot in ctx.game.board.lots
    )


def _forget_faces(ctx: Context, tokens: list[Token]) -> None:
    board, numbers = ctx.game.board, {token.number for token in tokens}
    assert board
    for number in numbers:
        ctx.table.secrets.objectives.pop(str(number), None)
    lots = (Lot(tuple(n for n in lot.numbers if n not in numbers), lot.faces) for lot in board.lots)
    ctx.quest.board = structs.replace(board, lots=tuple(lot for lot in lots if lot.numbers))
