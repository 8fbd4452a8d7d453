"""Where a table stands: in brief for whoever acts next, and in full."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain

import discord

from cogs.ui.components.embeds import ALLY_GOLD, HEROES_BLUE, OVERLORD_RED, Section, embed
from cogs.ui.status import (
    bot_seats,
    campaign_phase,
    checklist,
    figure_lines,
    goal_text,
    overlord_hand,
    waiting_text,
)
from cogs.ui.text import bold, escape, faces
from rules import dice
from rules.attack import declaration, outcome
from rules.board.model import span
from rules.bot_seats import holds_figure
from rules.cards.text import stats_text
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Moment
from rules.figures import conditions, gear
from rules.movement import walking
from rules.moves.campaign import quest_order
from rules.moves.campaign.quest import suggested
from rules.moves.table.against_bot import is_gathering
from rules.moves.table.settings import asks_group
from rules.odds import assumptions
from rules.powers import triggers
from rules.quests import campaign_tree
from rules.setup import arrivals
from rules.state import MIN_HEROES, Attack, Figure, Game, Phase, Quest, Turn
from rules.state.steps import PendingQuestion, Scope, Window
from rules.state.table import ALLY, OVERLORD, Table, seat_of
from rules.text import names
from rules.turns import action_limits, monster_groups, whose_turn

STORY_LIMIT = 300


def brief(table: Table, pictured: bool = False) -> discord.Embed:
    """Build the panel's embed, with what the acting player needs.

    If `pictured`, the figures are left out: the map shows the monsters, and `party` follows it.
    """
    if campaign_phase.shows_steps(table):
        return campaign_phase.panel(table)
    game, quest = table.game, table.game.quest
    if quest is None:
        return campaign(table)
    if quest.waits_for_begin:
        return checklist.panel(table)
    sections: list[Section] = []
    # An open attack stands alone, so that a phone shows the roll and its buttons together.
    if not (quest.attack or pictured):
        if table.live:
            sections += [figure_lines.ally_card(game, ally) for ally in game.allies]
        sections += [
            ("Party", figure_lines.party(table)),
            ("Monsters", figure_lines.monsters(game)),
        ]
    made = _turn_embed(table, quest, sections)
    if table.bot_holds_decks:
        made.set_footer(text=f"Overlord: {overlord_hand.counts(game)}")
    return made


def party(table: Table) -> discord.Embed:
    """Build the party's embed.

    It is separate because Discord puts a picture below all of an embed's text.
    """
    return embed("", [*_opening_story(table), *figure_lines.party(table)], color=HEROES_BLUE)


def _opening_story(table: Table) -> list[str]:
    """Repeat the encounter's story until a person acts.

    On a phone, the set-up lines and the map push the first copy off the screen.
    """
    encounter = table.game.encounter
    if not (encounter and encounter.story) or _a_person_has_acted(table):
        return []
    return [escape(f"📖 {textwrap.shorten(encounter.story, STORY_LIMIT, placeholder='…')}")]


def _a_person_has_acted(table: Table) -> bool:
    """Whether play has begun, leaving out the first turns of the bot's heroes."""
    game = table.game
    if not table.bot_seats or game.require_quest().round > 1:
        return game.play_has_begun
    in_a_turn = {turn.figure for turn in game.require_quest().turns}
    played = (figure for figure in game.figures if figure.acted or figure.id in in_a_turn)
    return not all(holds_figure(table, figure) for figure in played)


def status(table: Table) -> discord.Embed:
    """Build the embed of /status, with every figure in full."""
    if campaign_phase.shows_steps(table):
        return campaign_phase.panel(table)
    quest = table.game.quest
    if quest is None:
        return campaign(table)
    sections = list(figure_lines.everyone(table))
    if table.game.encounter:
        sections.insert(0, ("Goals", goals(table.game)))
    if table.bot_holds_decks:
        sections.append(
            ("Overlord cards", [escape(overlord_hand.counts(table.game, in_full=True))])
        )
    made = _turn_embed(table, quest, sections)
    facts = (
        names.capitalized(quest.name),
        f"Encounter {quest.encounter}",
        stats_text.act_name(quest.act),
        f"Overlord: {figure_lines.player(table, OVERLORD)}",
    )
    return made.set_footer(text=" · ".join(facts))


def goals(game: Game) -> list[str]:
    return [escape(goal) for goal in goal_text.goals(game)]


def _turn_embed(table: Table, quest: Quest, sections: Iterable[Section]) -> discord.Embed:
    if quest.waits_for_begin:
        return checklist.panel(table, sections)
    title, color = _heading(table.game, quest)
    lines = _attack(table, quest.attack) if quest.attack else _whose_turn_lines(table, quest)
    if quest.steps and isinstance(top := quest.steps[-1], PendingQuestion | Window):
        lines = waiting_text.lines(table, top)
        if (attack := quest.latest_attack) and attack.stage == "open":
            lines = chain(_attack(table, attack), lines)
    if not quest.attack:
        lines = chain(
            lines, _counters_and_goal(table.game, quest), map(escape, bot_seats.lines(table))
        )
    return embed(f"Round {quest.round} · {title}", lines, sections, color)


def _counters_and_goal(game: Game, quest: Quest) -> Iterator[str]:
    """The counters, and the goal of the side whose turn it is."""
    if quest.counters:
        yield escape(
            " · ".join(f"{names.capitalized(name)}: {n}" for name, n in quest.counters.items())
        )
    if (encounter := game.encounter) and not quest.winner:
        overlords = quest.phase is Phase.OVERLORD or quest.unchosen
        if goal := encounter.parts["overlord" if overlords else "heroes"].goal:
            yield escape(f"🎯 {goal}")


def _heading(game: Game, quest: Quest) -> tuple[str, int]:
    active = game.active
    if quest.winner == "heroes":
        return "The heroes win", HEROES_BLUE
    if quest.winner == "overlord":
        return "The overlord wins", OVERLORD_RED
    if quest.unchosen:
        return "Overlord’s set-up", OVERLORD_RED
    if quest.hold is not None:
        return "On hold", OVERLORD_RED
    others_turn = quest.phase is Phase.LAST_CHANCE and len(game.allies) > 1 and not quest.steps
    handed_over = (quest.phase is Phase.OVERLORD or others_turn) and whose_turn.only_movement_left(
        game
    )
    if active and active.kind is Kind.ALLY and not handed_over:
        return f"{active.name}’s activation", ALLY_GOLD
    if quest.phase is Phase.OVERLORD:
        return "Overlord’s turn", OVERLORD_RED
    if quest.phase is Phase.LAST_CHANCE and game.allies:
        return f"Last chance for {whose_turn.allies_in_words(game)}", ALLY_GOLD
    return f"{active.name}’s turn" if active else "Heroes’ turn", HEROES_BLUE


def _whose_turn_lines(table: Table, quest: Quest) -> Iterator[str]:
    game = table.game
    if quest.winner:
        yield escape(f"Encounter {quest.encounter} of {quest.name} is over.")
        return
    if quest.unchosen:
        yield f"The overlord has {names.counted(len(quest.unchosen), 'open group')} to choose."
        return
    if quest.hold is not None:
        yield escape(f"The overlord is playing a card. {quest.hold}")
    acting = _acting(table)
    if acting:
        for figure in acting:
            yield from _activation(table, figure, action_limits.turn_of(game, figure))
    elif quest.phase is Phase.OVERLORD:
        if to_go := monster_groups.by_name(monster_groups.yet_to_start(game)):
            yield escape(f"Still to go: {names.listed(to_go)}.")
        elif game.board:
            yield "No monster is left to go. End the turn when you are ready."
    else:
        acting = whose_turn.waiting_heroes(game)
        acting += whose_turn.waiting_allies(game)
        yield escape(f"Still to go: {names.listed(figure.name for figure in acting)}.")
    for figure in acting:
        yield from map(escape, _condition_lines(game, figure))
        if figure.spaces and not table.live:
            yield from map(escape, _leaving_warnings(table, figure))
    if unplaced := [figure.name for figure in arrivals.unplaced(game)]:
        yield escape(f"⚠️ Not on the map yet: {names.listed(unplaced)}.")
    if not quest.steps and (question := waiting_text.defenses_question(table)):
        yield escape(question)
    for note in quest.notes:
        yield escape(f"📌 {note}")


def _acting(table: Table) -> list[Figure]:
    """List the figures that are acting.

    There are two only while the ally may still move and a monster is waiting to go.
    """
    game, active = table.game, table.game.active
    upcoming = None if table.live else monster_groups.picked(game) or monster_groups.up_next(game)
    if upcoming is None:
        return [active] if active else []
    if active and active.kind is Kind.ALLY:
        return [active, upcoming]
    return [upcoming]


def _activation(table: Table, figure: Figure, turn: Turn) -> Iterator[str]:
    """Who acts, and what it has left."""
    game = table.game
    if table.live and figure.kind is Kind.HERO and not turn.actions:
        return
    if figure.kind is not Kind.ALLY or game.board or whose_turn.only_movement_left(game):
        place = f" at {span(figure.spaces)}" if figure.spaces else ""
        yield bold(_name(table, figure.id)) + place
    actions = action_limits.actions_left(turn)
    left = [f"{names.counted(actions, 'action')} left"]
    if turn.attacks and figure.kind is not Kind.HERO:
        left.append("attack used")
    if turn.movement:
        left.append(f"{names.counted(turn.movement, 'movement point')} left")
    elif actions and (speed := walking.speed(game, figure, turn)):
        left.append(f"Speed {speed}")
    if turn.resting:
        left.append("resting")
    yield " · ".join(left)
    if figure.is_monster:
        yield escape(_still_to_activate(game, figure))


def _still_to_activate(game: Game, monster: Figure) -> str:
    waiting = monster_groups.by_name(
        [m for m in monster_groups.yet_to_start(game) if m is not monster]
    )
    mates = waiting.pop(monster.group, [])
    later = [f"{len(mates)} more of this group", *waiting] if mates else list(waiting)
    return f"Still to go: {names.listed(later)}." if later else "The last monster to go."


def _condition_lines(game: Game, figure: Figure) -> Iterator[str]:
    if figure.defeated:
        yield f"{figure.name} is knocked out, and may stand up or be revived."
    for condition in figure.conditions:
        if figure is game.active and condition in (Condition.POISONED, Condition.DISEASED):
            yield f"{condition.label}: tested again next turn."
        else:
            yield f"{condition.label}: {figure.name} {conditions.SUMMARY[condition]}."


def _leaving_warnings(table: Table, figure: Figure) -> Iterator[str]:
    """Warn of cards that the figure's first step would trigger.

    The walks on offer do not include their cost.
    """
    leaving = Window(Moment.LEAVES_SPACE, Scope(roles={"subject": [figure.id]}))
    sources = {m.source.label: m.source for m in triggers.usable(table, leaving)}
    for label, source in sources.items():
        if source.power.compulsory and source.owner:
            text = triggers.text_of(table.game, source)
            if figure.kind is Kind.ALLY and "fatigue" in text:
                text += " An ally suffers damage instead."
            yield f"⚠️ {source.owner.name}’s {label}: {text}"


def _attack(table: Table, attack: Attack) -> Iterator[str]:
    roll, result = outcome.rolled(attack), outcome.calculate(attack, attack.spent)
    added = outcome.weapon_bonus(attack.weapon, (attack.surges[index] for index in attack.spent))
    shown = [
        dice.describe(roll._replace(range=0)),
        f"+{names.counted(added.damage, 'heart')}" if added.damage and not roll.miss else "",
        f"Pierce {added.pierce}" if added.pierce and not roll.miss else "",
    ]
    yield bold(f"{_name(table, attack.attacker)} attacks")
    yield faces(attack.faces)
    yield f"In all: {', '.join(filter(None, shown))}"
    left_out = assumptions.left_out_of_best(table.game, attack)
    yield from map(escape, dict.fromkeys([*attack.noted, *left_out]))
    if attack.weapon.type == "ranged" and not roll.miss:
        far = "check the distance" if attack.distance is None else f"{attack.distance} needed"
        yield f"Range {result.range}; {far}."
    for target in outcome.affected(attack, attack.spent):
        name = _name(table, target.figure) if target.figure else target.name
        yield bold(f"Against {name}")
        shields = names.counted(outcome.shields(target), "shield")
        yield f"{faces(target.faces)} · {shields}" if target.faces else shields
    left = 0 if roll.miss else outcome.surges_left(attack)
    unspent = f" {names.counted(left, 'surge')} unspent." if left else ""
    yield bold(f"As it stands: {declaration.preview(table.game, attack, attack.spent)}.") + unspent


def _name(table: Table, figure_id: int) -> str:
    figure = table.game.find(figure_id)
    return table.game.show(figure) if figure_lines.is_tracked(table, figure) else figure.name


def _seat(table: Table, seat: str, xp: int, hero_class: str = "") -> str:
    line = " · ".join(
        filter(None, (table.seat_names()[seat], hero_class, figure_lines.player(table, seat)))
    )
    return f"{line} · {xp} XP" if xp or table.game.campaign.running else line


def _how_to_start(game: Game) -> str:
    """The next step before a first quest against the bot."""
    if not game.heroes:
        return "Pick your hero below. Friends can each pick one too."
    if len(game.heroes) < MIN_HEROES:
        return "Press Start, and the bot brings a second hero. Or let friends pick theirs first."
    return "Press Start when everyone has a hero."


def _first_quest(game: Game) -> str:
    """Say which campaign the first quest against the bot begins."""
    tree = quest_order.chosen_campaign(game) or campaign_tree.OURS
    first = names.listed(quest_order.next_ready_made(game), "or")
    return f"{first} begins the campaign {tree.name}. {tree.about}".strip()


def campaign(table: Table) -> discord.Embed:
    game, state = table.game, table.game.campaign
    lines = [
        campaign_phase.ally_line(game),
        f"Gold: {state.gold}" if state.running or state.gold else "",
        f"Playing: {game.quest.name}" if game.quest else "",
    ]
    if state.running and not game.quest and (due := suggested(game)):
        lines.append(f"Next: {names.listed(due, 'or')}")
    if table.bot_lacks or ALLY in table.seats.bots:
        lines += bot_seats.lines(table)
    if is_gathering(table):
        lines = [_how_to_start(game), _first_quest(game)]
        lines += bot_seats.lines(table) if game.heroes and table.bot_lacks else ()
    elif len(game.heroes) < MIN_HEROES and not asks_group(table):
        lines.append("Choose heroes, take your seats, then start the quest.")
    if not (game.quest or is_gathering(table)):
        lines.append(waiting_text.defenses_question(table))
    lines.append(f"Dice: {'your own' if table.settings.dice == 'table' else 'the bot rolls'}")
    seats = [_seat(table, seat_of(hero), hero.xp, hero.hero_class) for hero in game.heroes]
    seats.append(_seat(table, OVERLORD, state.overlord_xp))
    items = [f"{name} · {hero.name}" for hero in game.heroes for name in gear.earned(game, hero)]
    items += [f"{item.name} · the party" for item in state.items if item.hero is None]
    items += [f"{relic.name} · the overlord" for relic in state.relics]
    sections: list[Section] = [
        ("Seats", map(escape, seats)),
        ("Items", map(escape, items[:30])),
        ("More items", map(escape, items[30:])),
        ("Quests", campaign_phase.results(game)),
    ]
    title = f"{_campaign_name(game)} · {stats_text.act_name(state.act)}"
    return embed(title, map(escape, lines), sections, ALLY_GOLD)


def _campaign_name(game: Game) -> str:
    """Name the campaign. Its default name is not shown until a quest has started."""
    state = game.campaign
    if not state.running:
        return "One-off game"
    chosen = state.name != campaign_tree.USUAL or game.quest or state.history
    return state.name if chosen else "New campaign"
