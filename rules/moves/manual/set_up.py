"""The moves of an encounter's set-up, which ends with Begin."""

from msgspec import structs

from rules import decks
from rules.board import named_places
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import positions, roster
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.moves.manual.figures import monster_names, room_for
from rules.moves.manual.reinforcements import ask_area, ask_traits
from rules.quests.quest_types import MAX_GROUPS, MonsterGroup
from rules.setup import checklist, encounter_setup, open_groups, rule_changes
from rules.state.table import Table
from rules.text import names
from rules.turns import turn_checks, turn_order

_OPEN_GROUP = Choice("An open group", "open", "The overlord chooses it by its traits")


def _check_setting_up(ctx: Context) -> None:
    if not ctx.quest.setting_up:
        raise Refusal("This encounter has already begun.", hint=Hint.SEE_THE_MOVES)
    turn_checks.check_unpaused(ctx)


class Begin(Move, frozen=True):
    """End set-up: place the party, deal the overlord's cards and start round 1."""

    PURPOSE = Purpose.DECISION

    def check(self, ctx: Context) -> None:
        _check_setting_up(ctx)

    def apply(self, ctx: Context) -> None:
        game, quest = ctx.game, ctx.quest
        if lacks := checklist.missing(game):
            ctx.confirm("ok", f"Still missing: {'; '.join(lacks)}. Begin anyway?", "Begin anyway")
        quest.setting_up, quest.organizer, quest.begun = False, "", True
        ctx.say(f"Encounter {quest.encounter} of {quest.name} begins.")
        if checklist.can_place_party(game) and encounter_setup.unplaced_party(game):
            encounter_setup.place_party(ctx)
        rule_changes.lay_missing_tokens(ctx)
        if quest.encounter == 1:
            decks.deal_opening_hand(ctx)
        turn_order.begin_round(ctx)
        ctx.trigger(Moment.ENCOUNTER_STARTS)


def _cards_to_add(table: Table) -> list[str]:
    """The groups and lieutenants that are not in play, and that the table has room for."""
    game, room = table.game, roster.room_at_table(table.game)
    in_play = {figure.card for figure in game.figures if figure.is_monster or figure in game.allies}
    return sorted(
        card
        for card in monster_names(table)
        if card not in in_play and 0 < sum(room_for(game, card).values()) <= room
    )


def _ask_place(ctx: Context, group: str) -> str:
    """Ask where a group starts. Single spaces get a second menu, so that names stand out."""
    if not (grid := positions.grid(ctx.game)):
        return "its starting place"
    named = named_places.labels(grid.board)
    picked = ctx.pick("p", f"Where does {group} start?", [*named.values(), "A space…"])
    return list(named)[picked] if picked < len(named) else ask_area(ctx, grid, group)


class AddGroup(Move, frozen=True):
    """Add a full group, a lieutenant or an open group, asking which and where.

    Whoever sets up may do it. An open group's monsters are still the overlord's choice.
    """

    def check(self, ctx: Context) -> None:
        _check_setting_up(ctx)
        if not _cards_to_add(ctx.table):
            raise Refusal("The table has no room for another group.", hint=Hint.REMOVE_FIGURE)

    def apply(self, ctx: Context) -> None:
        game, unchosen = ctx.game, ctx.quest.unchosen
        choices = [_OPEN_GROUP] if len(unchosen) < MAX_GROUPS else []
        choices += [
            Choice(card, card, open_groups.describe_size(game, card))
            if card in game.cards.monster
            else Choice(card, card, "Lieutenant")
            for card in _cards_to_add(ctx.table)
        ]
        chosen = choices[ctx.ask("m", "Which group or lieutenant?", choices)]
        if chosen is not _OPEN_GROUP:
            open_groups.arrive(ctx, chosen.label, _ask_place(ctx, chosen.label))
            return
        traits, at = ask_traits(ctx), _ask_place(ctx, "the open group")
        unchosen.append(MonsterGroup(traits=traits, at=at))
        ctx.say(f"The overlord will choose an open group: {names.listed(traits, 'or')}.")


class SetOpenGroupTraits(Move, frozen=True):
    """Give the encounter's traits to every unchosen open group, since a map does not list them."""

    def check(self, ctx: Context) -> None:
        _check_setting_up(ctx)
        if not ctx.quest.unchosen:
            raise Refusal("No open group is left to choose.")

    def apply(self, ctx: Context) -> None:
        traits = ask_traits(ctx)
        ctx.quest.unchosen = [structs.replace(g, traits=traits) for g in ctx.quest.unchosen]
        ctx.say(f"Each open group must have the trait {names.listed(traits, 'or')}.")


class RemoveGroup(Move, frozen=True):
    """Take a whole group, a lieutenant or an unchosen open group out of the set-up."""

    def check(self, ctx: Context) -> None:
        _check_setting_up(ctx)
        if not (ctx.game.monsters or ctx.quest.unchosen):
            raise Refusal("There is no group to remove.")

    def apply(self, ctx: Context) -> None:
        game, quest = ctx.game, ctx.quest
        groups = list(dict.fromkeys(monster.group for monster in game.monsters))
        choices = [Choice(group, group) for group in groups]
        for number, group in enumerate(quest.unchosen, 1):
            choices.append(Choice(f"Open group {number}", f"Open group {number}", group.at))
        picked = ctx.ask("m", "Which group leaves?", choices)
        name = choices[picked].label
        if picked >= len(groups):
            del quest.unchosen[picked - len(groups)]
        for monster in game.monsters:
            if monster.group == name:
                roster.remove(game, monster)
        quest.open_groups = {n: c for n, c in quest.open_groups.items() if c != name}
        ctx.say(f"{name} is removed.")
