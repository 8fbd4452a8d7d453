"""The embed that says where a table stands."""

from collections.abc import Iterator

import discord

from cogs.ui.embeds import ALLY_GOLD, HEROES_BLUE, OVERLORD_RED, Section, embed
from cogs.ui.text import bold, escape
from rules import dice
from rules.board.model import span
from rules.cards import describe
from rules.cards.library import Kind
from rules.cards.schema import Condition
from rules.combat import attacks, outcome
from rules.encounter import allowance, turns
from rules.figures import conditions
from rules.moves.quest import suggested
from rules.state import MIN_HEROES, Attack, Figure, Game, Phase, Quest
from rules.state.table import OVERLORD, Table, seat_of
from rules.text import names


def status(table: Table) -> discord.Embed:
    game, quest = table.game, table.game.quest
    if quest is None:
        return campaign(table)
    title, color = _heading(game, quest)
    title = f"Round {quest.round} · {title}"
    if quest.attack:
        # Short, so that a phone shows the roll and its buttons together.
        made = embed(title, _attack(game, quest.attack), color=color)
    else:
        made = embed(title, map(escape, _due(game, quest)), _roster(table), color)
    facts = (
        quest.name[0].upper() + quest.name[1:],
        f"Encounter {quest.encounter}",
        describe.act_name(quest.act),
        f"Overlord: {_player(table, OVERLORD)}",
    )
    return made.set_footer(text=" · ".join(facts))


def _heading(game: Game, quest: Quest) -> tuple[str, int]:
    active = game.active
    if quest.hold is not None:
        return "On hold", OVERLORD_RED
    handed_over = quest.phase is Phase.OVERLORD and turns.only_movement_left(game)
    if active and active.kind is Kind.ALLY and not handed_over:
        return f"{active.name}’s activation", ALLY_GOLD
    if quest.phase is Phase.OVERLORD:
        return "Overlord’s turn", OVERLORD_RED
    if quest.phase is Phase.LAST_CHANCE and game.ally:
        return f"Last chance for {game.ally.name}", ALLY_GOLD
    return f"{active.name}’s turn" if active else "Heroes’ turn", HEROES_BLUE


def _due(game: Game, quest: Quest) -> Iterator[str]:
    if quest.hold is not None:
        yield f"The overlord is playing a card. {quest.hold}"
    if game.active:
        acting = [game.active]
    elif quest.phase is Phase.OVERLORD:
        acting = []
    else:
        acting = turns.waiting_heroes(game)
        if game.ally and turns.ally_waiting(game):
            acting.append(game.ally)
        yield f"Still to go: {names.listed(figure.name for figure in acting)}."
    if (turn := game.turn) and (active := game.active):
        left = f", {names.counted(turn.movement, 'movement point')} left" if turn.movement else ""
        if active.kind is not Kind.ALLY:
            yield f"{active.name}: {names.counted(turn.actions, 'action')} taken{left}."
        else:
            attack = ", attack used" if turn.attacks else ""
            yield f"{names.counted(allowance.actions_left(turn), 'action')} left{attack}{left}."
    for figure in acting:
        if figure.defeated:
            yield f"{figure.name} is knocked out, and may stand up or be revived."
        for condition in figure.conditions:
            tested = figure is game.active and condition in (Condition.POISONED, Condition.DISEASED)
            if not tested:
                yield f"{condition.label}: {figure.name} {conditions.SUMMARY[condition]}."
    for note in quest.notes:
        yield f"📌 {note}"


def _attack(game: Game, attack: Attack) -> Iterator[str]:
    roll, result = outcome.rolled(attack), outcome.of(attack, attack.spent)
    added = outcome.boost(attack.weapon, (attack.surges[index] for index in attack.spent))
    shown = [
        dice.describe(roll._replace(range=0)),
        f"+{names.counted(added.damage, 'heart')}" if added.damage and not roll.miss else "",
        f"Pierce {added.pierce}" if added.pierce and not roll.miss else "",
    ]
    attacker = game.show(game.find(attack.attacker))
    yield bold(f"{attacker} attacks: {', '.join(filter(None, shown))}")
    if attack.weapon.type == "ranged" and not roll.miss:
        far = "check the distance" if attack.distance is None else f"{attack.distance} needed"
        yield f"Range {result.range}; {far}."
    for target in outcome.affected(attack, attack.spent):
        name = game.show(game.find(target.figure)) if target.figure else target.name
        yield escape(f"Against {name}: {names.counted(outcome.shields(target), 'shield')}")
    left = 0 if roll.miss else outcome.surges_left(attack)
    unspent = f" {names.counted(left, 'surge')} unspent." if left else ""
    yield bold(f"As it stands: {attacks.preview(attack, attack.spent)}.") + unspent


def _roster(table: Table) -> Iterator[Section]:
    game = table.game
    if game.ally:
        yield _ally_card(game, game.ally)
    yield "Heroes", [_figure(table, hero) for hero in game.heroes]
    # The map already says where they are, so there a group takes one line.
    groups: dict[str, list[str]] = {}
    monsters = []
    for monster in game.monsters:
        if monster.spaces and monster.card in game.cards.monster and not monster.conditions:
            short = game.show(monster).replace(monster.name, monster.label)
            groups.setdefault(monster.card, []).append(_progress(game, monster) + short)
        else:
            monsters.append(_figure(table, monster))
    grouped = [escape(f"{card}: {' · '.join(group)}") for card, group in groups.items()]
    monsters = grouped + monsters
    yield "Monsters", monsters[:15]
    yield "More monsters", monsters[15:]
    others = (f for f in game.standing if f.kind in (Kind.VILLAGER, Kind.FAMILIAR))
    yield "Others", [_figure(table, other) for other in others]


def _progress(game: Game, figure: Figure) -> str:
    if game.turn and game.turn.figure == figure.id:
        return "▶ "
    return "✓ " if figure.acted else ""


def ally_title(game: Game, ally: Figure) -> str:
    if ally.defeated:
        state = "defeated"
    elif ally is game.active:
        state = "activating"
    else:
        state = "face down" if ally.acted else "face up"
    return f"{game.show(ally)} · {state}"


def _ally_card(game: Game, ally: Figure) -> Section:
    if ally.defeated:
        return ally_title(game, ally), ["Out until the next encounter."]
    sheet = game.sheet(ally)
    powers = dict.fromkeys((*(a.name for a in sheet.abilities), *game.skills(ally.card)))
    lines = [
        " · ".join(
            (*_marks(ally), f"Speed {sheet.speed}", f"defense {dice.spell(sheet.defense_pool)}")
        ),
        ", ".join(powers),
        f"Attack: {describe.weapon(sheet.attack)}" if sheet.attack else "",
    ]
    return ally_title(game, ally), map(escape, lines)


def _marks(figure: Figure) -> list[str]:
    marks = []
    if figure.spaces:
        marks.append(f"at {span(figure.spaces)}")
    if figure.defeated:
        marks.append("knocked out")
    if figure.hidden:
        marks.append("cannot be targeted")
    return marks + [condition.label for condition in figure.conditions]


def _figure(table: Table, figure: Figure) -> str:
    game = table.game
    parts = [game.show(figure), *_marks(figure)]
    if figure.spaces and not names.begins(figure.label, figure.labelled):
        parts.append(f"{figure.label} on the map")
    if figure.fatigue:
        parts.insert(1, f"{figure.fatigue} fatigue")
    if figure.kind is Kind.HERO:
        parts.append(_player(table, seat_of(figure)))
    return escape(_progress(game, figure) + " · ".join(parts))


def _player(table: Table, seat: str) -> str:
    return player.name if (player := table.seats.taken.get(seat)) else "free seat"


def _seat(table: Table, seat: str, xp: int) -> str:
    line = f"{table.seat_names()[seat]} · {_player(table, seat)}"
    return f"{line} · {xp} XP" if xp or table.game.campaign.running else line


def campaign(table: Table) -> discord.Embed:
    game, state = table.game, table.game.campaign
    skills = names.listed(game.skills(state.ally))
    lines = [
        f"Ally: {state.ally or 'none'}" + (f", with {skills}" if skills else ""),
        f"Gold: {state.gold}" if state.running or state.gold else "",
        f"Playing: {game.quest.name}" if game.quest else "",
    ]
    if state.running and not game.quest and (due := suggested(game)):
        lines.append(f"Next: {names.listed(due, 'or')}")
    if len(game.heroes) < MIN_HEROES:
        lines.append("Choose heroes, take your seats, then start the quest.")
    lines.append(f"Dice: {'your own' if table.settings.dice == 'table' else 'the bot rolls'}")
    owners = {hero.id: hero.name for hero in game.heroes}
    seats = [_seat(table, seat_of(hero), hero.xp) for hero in game.heroes]
    seats.append(_seat(table, OVERLORD, state.overlord_xp))
    items = [f"{item.name} · {owners.get(item.hero or 0, 'the party')}" for item in state.items]
    sections: list[Section] = [
        ("Seats", map(escape, seats)),
        ("Items", map(escape, items[:30])),
        ("More items", map(escape, items[30:])),
        ("Quests", [escape(f"{p.quest} · won by the {p.winner}") for p in state.history[-15:]]),
    ]
    title = f"{state.name if state.running else 'One-off game'} · {describe.act_name(state.act)}"
    return embed(title, map(escape, lines), sections, ALLY_GOLD)
