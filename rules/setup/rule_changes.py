"""Updating a running encounter after its rules have changed. Nothing else is reset.

A *lot* is a set of face-down tokens whose faces are shuffled together.
"""

from collections import Counter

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
    for lot in gone:
        _take_away(ctx, lot, old)
    from_quest_file.replace_modifiers(ctx, old, new)
    if not (quest.setting_up or ctx.game.play_has_begun):
        _catch_up_with_the_start(ctx, old, new)


def lay_missing_tokens(ctx: Context) -> None:
    """Lay any of the rules' face-down tokens that are missing, as after a change of map."""
    if encounter := ctx.game.encounter:
        for lot in encounter.rules.hidden[len(encounter.hidden) :]:
            _lay(ctx, lot, None)


def _catch_up_with_the_start(ctx: Context, old: Encounter, new: Encounter) -> None:
    """Carry out the new rules for the encounter's start, although that moment has just passed."""
    for side, part in new.parts.items():
        for power in part.powers:
            if power.when is Moment.ENCOUNTER_STARTS and power not in old.parts[side].powers:
                ctx.then(PendingEffects(list(power.effects), Scope(ctx.quest.name, side)))


def _lay(ctx: Context, wanted: Hidden, replaced: Hidden | None) -> None:
    """Lay the `wanted` lot, removing the `replaced` one. Tokens already in place are reused."""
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
    before = objectives.in_play(ctx.game)
    objectives.lay_hidden(ctx, wanted.at, wanted.faces)
    for token in objectives.in_play(ctx.game)[len(before) :]:
        objectives.change(ctx, token, structs.replace(token, laid_by_a_rule=True))


def _take_away(ctx: Context, lot: Hidden, encounter: Encounter) -> None:
    """Remove the lot's tokens that still lie face down. The map's own stay, with no faces."""
    if (board := ctx.game.board) is None:
        return
    spaces = {space for place in lot.at for space in named_places.spaces(board, place)}
    dealt = (each for each in board.lots if Counter(each.faces) <= Counter(lot.faces))
    numbers = {number for each in dealt for number in each.numbers}
    tokens = [t for t in board.lying if t.face_down and t.number in numbers and t.at in spaces]
    drawn = encounter.map.board.lying if encounter.map else ()
    own = {token.at for token in drawn if token.face_down}
    for token in tokens:
        if token.laid_by_a_rule or token.at not in own:
            objectives.remove(ctx, token)
    _forget_faces(ctx, tokens)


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
