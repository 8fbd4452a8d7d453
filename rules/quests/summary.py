"""A quest in a few lines, for its author to see how it was read."""

from collections.abc import Iterator

from rules.quests.blocks import sentences
from rules.quests.quest_types import Encounter, MonsterGroup, QuestFile
from rules.text import names


def lines(file: QuestFile) -> Iterator[str]:
    yield f"{file.name}: {names.counted(len(file.encounters), 'encounter')}"
    if file.route:
        yield f"Route: {', '.join(file.route)}"
    for number, encounter in enumerate(file.encounters, 1):
        yield f"Encounter {number}, with ally: {names.listed(encounter.ally, 'or') or 'none'}"
        yield from (f"  {line}" for line in _encounter(encounter))
    for winner in ("heroes", "overlord", "always"):
        reward = getattr(file.rewards, winner)
        for field in reward.__struct_fields__:
            if field != "story" and (value := getattr(reward, field)):
                shown = names.listed(value, "or") if isinstance(value, tuple) else value
                yield f"Reward ({winner}), {field}: {shown}"


def _encounter(encounter: Encounter) -> Iterator[str]:
    if encounter.map:
        board = encounter.map.board
        yield f"Map: {board.width} by {board.height} spaces"
        yield from (f"Warning: {warning}" for warning in encounter.map.warnings)
    yield from map(_group, encounter.groups)
    yield from (f"Counter {name}: {start}" for name, start in encounter.rules.counters.items())
    for hidden in encounter.hidden:
        yield f"Face down at {names.listed(hidden.at)}: {', '.join(hidden.faces)}"
    yield from (sentences.in_full(block, encounter.blocks) for block in encounter.blocks)
    for side, part in (("heroes", encounter.heroes), ("overlord", encounter.overlord)):
        if part.goal:
            yield f"The {side}, goal: {part.goal}"
        for power in part.powers:
            yield f"The {side}, at “{power.when}”: {power.name or 'a rule with no button'}"


def _group(group: MonsterGroup) -> str:
    traits = names.listed(group.traits, "or") or "any trait"
    return f"{group.card or f'Open group ({traits})'} at {group.at}"
