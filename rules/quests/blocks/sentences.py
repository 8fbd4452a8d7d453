"""Each block of a quest, its ally and its rewards, as one plain sentence."""

from collections.abc import Iterator

from rules.board.named_places import FACE_DOWN
from rules.cards.library import built_in
from rules.quests.blocks import block_types as blocks
from rules.quests.blocks import villagers
from rules.quests.blocks.figure_names import split_rank
from rules.quests.quest_types import SAME_ALLY, THEIR_ALLY, Reward, Rewards
from rules.text import names

_WINS = {"heroes": "The heroes win", "overlord": "The overlord wins"}
_ONE = {
    blocks.HEROES: "a hero",
    blocks.ALLY: "the ally",
    blocks.PARTY: "a hero or the ally",
    blocks.MONSTERS: "a monster",
    blocks.VILLAGERS: "a villager",
    blocks.ANYONE: "any figure",
}
_EVERY = {
    blocks.HEROES: "every hero",
    blocks.ALLY: "the ally",
    blocks.PARTY: "the whole party, with the ally,",
    blocks.MONSTERS: "every monster",
    blocks.VILLAGERS: "every villager",
    blocks.ANYONE: "every figure",
}
_SEVERAL = {blocks.PARTY: "of the heroes and the ally", blocks.ANYONE: "figures"}
_MOMENTS = {
    "encounter starts": "as the encounter starts",
    "overlord turn starts": "as the overlord’s turn starts",
    "overlord turn ends": "as the overlord’s turn ends",
    "round ends": "as the round ends",
}


def sentence(block: blocks.Block) -> str:
    """Say what a block does."""
    match block:
        case blocks.AllyJoins():
            text = f"the ally starts at {_place(block.at)}"
        case blocks.Action():
            text = _action(block)
        case blocks.FaceDown():
            text = _face_down(block)
        case blocks.Reinforce():
            text = _reinforce(block)
        case blocks.Change():
            text = _change(block)
        case blocks.Note():
            when = _MOMENTS.get(block.when) or f"when {_one(block.who)} is defeated"
            text = f"{when}{_in_round(block.round)}, show this note: “{block.text}”"
        case _:
            text = f"{_WINS[block.side]} when {win_condition(block)}"
    return text[0].upper() + text[1:] + ("" if text.endswith(".”") else ".")


def in_full(block: blocks.Block, all_blocks: blocks.Blocks) -> str:
    """Say what a block does, and what it gives the villagers that the other blocks do not."""
    stats = villagers.usual_stats(all_blocks)
    if stats and villagers.win_depends_on_them(block):
        return f"{sentence(block)} Villagers have {_stats(stats)}."
    return sentence(block)


def ally_sentence(ally: tuple[str, ...]) -> str:
    """Say who an encounter's ally is."""
    if not ally:
        return "The heroes have no ally."
    if THEIR_ALLY in ally:
        return "The heroes bring their own ally."
    who = names.listed(ally, "or")
    return f"The heroes are joined by {who}."


def reward_sentences(rewards: Rewards) -> list[str]:
    """Say what a quest gives, in one sentence for each outcome that gives anything."""
    outcomes = {
        "If the heroes win": rewards.heroes,
        "If the overlord wins": rewards.overlord,
        "Whoever wins": rewards.always,
    }
    gifts = {opening: list(_gifts(reward)) for opening, reward in outcomes.items()}
    return [f"{opening}, {names.listed(given)}." for opening, given in gifts.items() if given]


def _gifts(reward: Reward) -> Iterator[str]:
    each_hero = [f"{reward.gold} gold"] * bool(reward.gold)
    each_hero += [f"{reward.hero_xp} XP"] * bool(reward.hero_xp)
    overlord = [f"{reward.overlord_xp} XP"] * bool(reward.overlord_xp)
    overlord += filter(None, (reward.overlord_relic, reward.overlord_card))
    if each_hero:
        yield f"each hero gets {names.listed(each_hero)}"
    if reward.hero_relic:
        yield f"the heroes get {reward.hero_relic}"
    if reward.ally:
        yield f"{'the ally' if reward.ally == SAME_ALLY else reward.ally} stays with the heroes"
    if reward.ally_skills:
        yield f"the ally learns {names.listed(reward.ally_skills, 'or')}"
    if overlord:
        yield f"the overlord gets {names.listed(overlord)}"


def _one(who: str) -> str:
    return _ONE.get(who) or (_with_article(who) if _is_a_group(who) else who)


def _every(who: str) -> str:
    return _EVERY.get(who) or (f"every {who}" if _is_a_group(who) else who)


def _is_a_group(who: str) -> bool:
    rank, name = split_rank(who)
    return bool(rank) or name in built_in().cards.monster


def _with_article(words: str) -> str:
    return f"{'an' if words[0].casefold() in 'aeiou' else 'a'} {words}"


def _figures(who: str, how_many: int | str) -> str:
    """Name the figures, with the verb "to be" after them."""
    if how_many == "all":
        return f"{_every(who)} is"
    if how_many == 1:
        return f"{_one(who)} is"
    plural = _SEVERAL.get(who, who if who in _ONE else f"{who} figures")
    return f"{how_many} {plural} are"


def _place(place: str) -> str:
    return f"the {place.casefold()}" if place.casefold() in ("exit", "entrance") else place


def _tokens(token: str, count: int = 1) -> str:
    kind = {"objective": "", FACE_DOWN: "face-down "}.get(token, f"{token} ")
    return _with_article(f"{kind}token") if count == 1 else f"{count} {kind}tokens"


def _in_round(number: int | None) -> str:
    return f" in round {number}" if number else ""


def win_condition(block: blocks.WinBlock) -> str:
    """Say what makes the block's side win, as in "round 5 ends"."""
    match block:
        case blocks.WinByDefeat():
            return f"{_figures(block.who, block.how_many)} defeated"
        case blocks.WinByReaching():
            return f"{_figures(block.who, block.how_many)} at {_place(block.place)}"
        case blocks.WinByBringing():
            who = "they bring" if block.side == "heroes" else "the monsters bring"
            return f"{who} {_tokens(block.token, block.how_many)} to {_place(block.place)}"
        case blocks.WinByCounter():
            return f"the counter “{block.counter}” reaches {block.reaches}"
        case blocks.WinByRound():
            return f"round {block.round} ends"


def _action(block: blocks.Action) -> str:
    then = block.then
    token = FACE_DOWN if then.flip else block.token
    carried = block.needs_carrying
    where = [f"at {_place(block.place)}"] * bool(block.place)
    where += [f"{'carrying' if carried else 'on or next to'} {_tokens(token)}"] * bool(token)
    where += [f"next to {_one(block.figure)}"] * bool(block.figure)
    actor = " ".join(filter(None, (_one(block.who), names.listed(where))))
    test = f"tests {block.test.label}, and on a pass " if block.test else ""
    return f"“{block.name}”: as an action, {actor} {test}{_outcome(then, block.figure)}"


def _outcome(then: blocks.Outcome, figure: str = "") -> str:
    """Say what the acting figure does, without naming it."""
    hurts = f"deals that figure {then.damage} damage" if figure else f"suffers {then.damage} damage"
    counts = f"adds {then.amount} to" if then.amount >= 0 else f"takes {-then.amount} from"
    deeds = (
        (then.flip, "turns the token up"),
        (then.take, "takes it" if then.flip else "takes the token"),
        (then.remove, f"removes {'that figure' if figure else 'the token'}"),
        (then.count, f"{counts} “{then.count}”"),
        (then.open, f"opens the doors at {_place(then.open)}"),
        (then.draw == "search", "draws a search card (or the closest hero does)"),
        (then.draw == "overlord", "gives the overlord a card"),
        (then.tell, f"reads “{then.tell}”"),
        (then.win, "wins for its side"),
        (then.damage, hurts),
    )
    return names.listed(words for happens, words in deeds if happens)


def finder_sentence(face: blocks.Face) -> str:
    """Say what the figure that turns this face up does, or return "" if it does nothing."""
    outcome = _outcome(face.then)
    return outcome and f"its finder {outcome}"


def _face_down(block: blocks.FaceDown) -> str:
    def describe(face: blocks.Face) -> str:
        copies = f" ×{face.copies}" if face.copies > 1 else ""
        finder = finder_sentence(face)
        return f"{face.name}{copies}" + (f" ({finder})" if finder else "")

    faces = names.listed(map(describe, block.faces))
    if block.at:
        return f"face-down tokens at {names.listed(map(_place, block.at))} hide {faces}"
    return f"the map’s face-down tokens hide {faces}"


def _reinforce(block: blocks.Reinforce) -> str:
    who = f"up to {block.how_many} {block.group} figures arrive"
    if block.how_many in (1, "all"):
        who = f"{'one' if block.how_many == 1 else 'every missing'} {block.group} arrives"
    when = _MOMENTS[block.when] + (_in_round(block.round) or " in each round")
    return f"{when}, {who} at {_place(block.at)}, within the group’s limit"


def _stats(block: blocks.Change) -> str:
    stats = (
        (block.health, f"Health {block.health}"),
        (block.extra_health, f"{block.extra_health:+} Health"),
        (block.extra_health_per_hero, f"+{block.extra_health_per_hero} Health for each hero"),
        (block.speed is not None, f"Speed {block.speed}"),
        (block.defense, f"extra defense dice ({block.defense})"),
    )
    return names.listed(words for given, words in stats if given)


def _change(block: blocks.Change) -> str:
    has = _stats(block)
    parts = [f"has {has}"] * bool(has) + ["is safe from attacks"] * block.cannot_be_attacked
    lying = f" while {_tokens(block.while_token)} lies on the map" if block.while_token else ""
    return f"{_every(block.who)} {' and '.join(parts)}{lying}"
