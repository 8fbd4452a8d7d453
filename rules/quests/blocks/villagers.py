"""The Speed and Health of villagers whom a win depends on, since a villager has no card."""

from rules.cards.values import Kind
from rules.quests.blocks import block_types as blocks
from rules.text import names

_SPEED, _HEALTH = 4, 6


def means_villagers(name: str) -> bool:
    return Kind.VILLAGER in (word.removesuffix("s") for word in names.words(name))


def win_depends_on_them(block: blocks.Block) -> bool:
    """Whether the block is a win by escorting or defeating villagers."""
    match block:
        case blocks.WinByReaching() | blocks.WinByDefeat():
            return means_villagers(block.who)
    return False


def usual_stats(all_blocks: blocks.Blocks) -> blocks.Change | None:
    """The change that gives villagers what no block gives them. None if they need nothing."""
    given = [b for b in all_blocks if isinstance(b, blocks.Change) and means_villagers(b.who)]
    speed = _SPEED if all(change.speed is None for change in given) else None
    health = None if any(change.health for change in given) else _HEALTH
    if (speed or health) and any(map(win_depends_on_them, all_blocks)):
        return blocks.Change(who=blocks.VILLAGERS, speed=speed, health=health)
    return None
