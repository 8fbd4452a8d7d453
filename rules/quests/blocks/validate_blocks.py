"""Checking an encounter's blocks: each name gets its proper spelling, or is refused with advice."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct, structs

from rules.cards.read.error_messages import Mistake, in_field
from rules.errors import Refusal
from rules.quests.blocks import block_types as blocks
from rules.quests.blocks import compiler
from rules.quests.blocks.figure_names import FigureNames
from rules.quests.quest_types import MAX_IN_A_LOT, Encounter

Speller = Callable[[str], str]
S = TypeVar("S", bound=Struct)


def checked(
    encounter: Encounter, figures: FigureNames, place: Speller, token: Speller
) -> blocks.Blocks:
    """Return the blocks with their names respelled, or raise a Mistake that names the field."""
    spellers: dict[str, Speller] = {
        "who": figures.spell,
        "figure": figures.spell,
        "group": figures.spell_group,
    }
    spellers |= {"at": place, "place": place, "open": place, "token": token, "while_token": token}
    found = []
    for index, block in enumerate(encounter.blocks):
        found.append(_spell(block, spellers, f"blocks[{index}]"))
        with in_field(f"blocks[{index}]"):
            _check(found[-1], encounter)
    return tuple(found)


def _spell(term: S, spellers: dict[str, Speller], path: str) -> S:
    def spell(value: object, field: str, here: str) -> object:
        if isinstance(value, tuple):
            return tuple(spell(item, field, f"{here}[{n}]") for n, item in enumerate(value))
        if isinstance(value, Struct):
            return _spell(value, spellers, here)
        with in_field(here):
            is_name = value and isinstance(value, str) and field in spellers
            return spellers[field](str(value)) if is_name else value

    fields = structs.asdict(term).items()
    spelt = {field: spell(value, field, f"{path}.{field}") for field, value in fields}
    if isinstance(term, blocks.Face) and term.then.flip:
        raise Mistake("a face is already turned up, so it cannot “flip”.", f"{path}.then")
    return structs.replace(term, **spelt)


def _check(block: blocks.Block, encounter: Encounter) -> None:
    match block:
        case blocks.Action() if not compiler.does_something(block.then):
            raise Refusal("the action does nothing. Say what happens, such as take or count.")
        case blocks.FaceDown():
            _check_lot(block, encounter)
        case blocks.WinByCounter() if compiler.start_of(block.counter, encounter) == block.reaches:
            raise Refusal(f"“{block.counter}” starts at {block.reaches}, so it would win at once.")
        case blocks.Change() if block == blocks.Change(
            who=block.who, while_token=block.while_token
        ):
            raise Refusal("it changes nothing. Give a Health, a Speed or defense dice.")
        case blocks.Change() if block.while_token and (
            block.health or block.extra_health or block.extra_health_per_hero
        ):
            raise Refusal("Health cannot depend on a token. Give it a change of its own.")


def _check_lot(block: blocks.FaceDown, encounter: Encounter) -> None:
    if encounter.map is None:
        raise Refusal("face-down tokens lie on a map, and this encounter has none.")
    places, faces = len(compiler.places_of(block, encounter)), len(compiler.faces_of(block))
    if not places:
        raise Refusal("the map has no face-down tokens of its own. Say where these lie, in “at”.")
    if places > faces:
        raise Refusal(f"there are {places} tokens, and each needs a face, but {faces} are given.")
    if faces > MAX_IN_A_LOT:
        raise Refusal(f"there are {faces} faces, and at most {MAX_IN_A_LOT} can be shuffled.")
