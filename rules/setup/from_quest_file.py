"""Setting up an encounter from its quest file."""

from msgspec import structs

from rules.cards.schema.power_types import Modifier
from rules.cards.vocabulary import Moment, SideName, Who
from rules.context import Context
from rules.quests.quest_types import Encounter, MonsterGroup
from rules.setup import encounter_setup, open_groups
from rules.state.steps import LastingEffect, PendingEffects, Scope
from rules.tokens import objectives

_SIDES: dict[SideName, Who] = {"heroes": Who(side="hero"), "overlord": Who(side="monster")}
_GOALS: dict[SideName, str] = {"heroes": "The heroes’ goal", "overlord": "The overlord’s goal"}


def begin(ctx: Context, encounter: Encounter, ally: str, last_winner: SideName | None) -> None:
    """Set up the encounter's map, tokens, monsters and rules, and then start it.

    Cards respond to the start of the encounter only after everything is in place.
    """
    quest, sequel = ctx.quest, encounter.sequel(last_winner)
    for story in filter(None, (encounter.story, sequel.story)):
        ctx.say(story)
    queued = len(ctx.queued)
    encounter_setup.begin_encounter(ctx, ally, encounter.map)
    del ctx.queued[queued:]

    quest.counters = encounter.rules.counters | sequel.counters
    if quest.board and encounter_setup.unplaced_party(ctx.game):
        encounter_setup.place_party(ctx, with_allies=not encounter.ally_start)
    for hidden in encounter.rules.hidden:
        objectives.lay_hidden(ctx, hidden.at, hidden.faces)
    if any(not group.card for group in encounter.groups):
        quest.unchosen = []  # The file's open groups replace the map's placeholders.
    for group in (*encounter.groups, *sequel.groups):
        _add_group(ctx, group)
    for side, part in encounter.parts.items():
        _add_side_modifiers(ctx, side, part.modifiers)
        if part.goal:
            ctx.say(f"{_GOALS[side]}: {part.goal}")
    if sequel.effects:
        ctx.then(PendingEffects(list(sequel.effects), Scope(quest.name, last_winner)))
    ctx.trigger(Moment.ENCOUNTER_STARTS)


def _add_group(ctx: Context, group: MonsterGroup) -> None:
    if not group.card:
        ctx.quest.unchosen.append(group)
        return
    card = ctx.game.card_meant(group.card)
    open_groups.arrive(ctx, card, group.at)
    if group.called:
        ctx.quest.open_groups[group.called] = card


def replace_modifiers(ctx: Context, old: Encounter, new: Encounter) -> None:
    """Put the modifiers of an encounter's changed rules in the place of the old ones."""
    quest = ctx.quest
    for side, part in new.parts.items():
        if part.modifiers != old.parts[side].modifiers:
            gone = Scope(quest.name, side), _aimed(side, old.parts[side].modifiers)
            quest.in_force = [
                each for each in quest.in_force if (each.scope, each.modifiers) != gone
            ]
            _add_side_modifiers(ctx, side, part.modifiers)


def _aimed(side: SideName, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Make each modifier that has no `who` cover the whole side."""
    return tuple(structs.replace(m, who=_SIDES[side]) if m.who == "owner" else m for m in modifiers)


def _add_side_modifiers(ctx: Context, side: SideName, modifiers: tuple[Modifier, ...]) -> None:
    """Put a side's modifiers in force for this encounter."""
    if not modifiers:
        return
    quest = ctx.quest
    aimed = _aimed(side, modifiers)
    quest.last_lasting += 1
    lasting = LastingEffect(quest.last_lasting, Scope(quest.name, side), aimed, (), [], [])
    quest.in_force.append(lasting)
