"""The embed that says where a table stands."""

from collections.abc import Iterable, Iterator

import discord

from cogs.ui.text import bold, clip, escape, faces, fit, size
from rules import combat, conditions, dice, names, strike, turns
from rules.board.model import span
from rules.cards import describe
from rules.cards.library import Kind
from rules.moves.quest import suggested
from rules.state import Attack, Figure, Game, Phase, Quest
from rules.table import OVERLORD, Table, seat_of

HEROES_BLUE, ALLY_GOLD, OVERLORD_RED, NEUTRAL = 0x0072B2, 0xE69F00, 0xD55E00, 0x999999

Section = tuple[str, Iterable[str]]


def embed(
    title: str, lines: Iterable[str], sections: Iterable[Section] = (), color: int = NEUTRAL
) -> discord.Embed:
    """An embed within Discord's limits, whatever goes in. Lines come escaped; headings do not."""
    made = discord.Embed(title=clip(escape(title), 200), description=fit(lines, 1600), color=color)
    room = 3800
    for heading, body in sections:
        name, value = clip(escape(heading), 150), fit(body, 1024)
        room -= size(name + value) if value else 0
        if value and room >= 0 and len(made.fields) < 25:
            made.add_field(name=name, value=value, inline=False)
    return made


def status(table: Table) -> discord.Embed:
    game, quest = table.game, table.game.quest
    if quest is None:
        return campaign(table)
    title, color = _heading(game, quest)
    lines = _attack(game, quest.attack) if quest.attack else map(escape, _due(game, quest))
    others = [f for f in game.standing if f.kind in (Kind.VILLAGER, Kind.FAMILIAR)]
    monsters = [_figure(table, monster) for monster in game.monsters]
    sections: list[Section] = [
        *([_ally_card(game, game.ally)] if game.ally else ()),
        ("Heroes", [_figure(table, hero) for hero in game.heroes]),
        ("Monsters", monsters[:15]),
        ("More monsters", monsters[15:]),
        ("Others", [_figure(table, other) for other in others]),
    ]
    made = embed(f"Round {quest.round} · {title}", lines, sections, color)
    overlord = table.seats.taken.get(OVERLORD)
    facts = (
        quest.name,
        f"Encounter {quest.encounter}",
        describe.act_name(quest.act),
        f"Overlord: {overlord.name if overlord else 'free seat'}",
    )
    return made.set_footer(text=" · ".join(facts))


def _heading(game: Game, quest: Quest) -> tuple[str, int]:
    active = game.active
    if quest.hold is not None:
        return "On hold", OVERLORD_RED
    if active and active.kind is Kind.ALLY:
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
        acting += [game.ally] if game.ally and turns.ally_waiting(game) else []
        yield f"Still to go: {names.listed(figure.name for figure in acting)}."
    if (turn := game.turn) and (active := game.active):
        left = f", {names.counted(turn.movement, 'movement point')} left" if turn.movement else ""
        if active.kind is not Kind.ALLY:
            yield f"{active.name}: {names.counted(turn.actions, 'action')} taken{left}."
        else:
            attack = ", attack used" if turn.attacks else ""
            yield f"{names.counted(turns.actions_left(turn), 'action')} left{attack}{left}."
    for figure in acting:
        if figure.defeated:
            yield f"{figure.name} is knocked out, and may stand up or be revived."
        for condition in figure.conditions:
            yield f"{condition.label}: {figure.name} {conditions.SUMMARY[condition]}."
    for note in quest.notes:
        yield f"📌 {note}"


def _attack(game: Game, attack: Attack) -> list[str]:
    roll, result = strike.rolled(attack), strike.outcome(attack, attack.spent)
    ranged = attack.weapon.type == "ranged"
    shown = dice.describe(roll._replace(range=roll.range if ranged else 0))
    lines = [bold(f"{game.find(attack.attacker).name} attacks: {shown}"), faces(attack.faces)]
    for target in attack.targets:
        if target.surge is None or target.surge in attack.spent:
            shields = names.counted(strike.shields(target), "shield")
            lines.append(f"{escape(f'Defense of {target.name}: {shields}')} {faces(target.faces)}")
    if ranged and not roll.miss:
        far = "on trust" if attack.distance is None else attack.distance
        lines.append(f"Range {result.range}, distance {far}.")
    lines.append(bold(f"As it stands: {combat.preview(attack, attack.spent)}."))
    if not roll.miss and (left := strike.surges_left(attack)):
        lines.append(f"{names.counted(left, 'surge')} unspent.")
    return lines


def ally_title(game: Game, ally: Figure) -> str:
    state = "activating" if ally is game.active else "face down" if ally.acted else "face up"
    return f"{game.show(ally)} · {'defeated' if ally.defeated else state}"


def _ally_card(game: Game, ally: Figure) -> Section:
    if ally.defeated:
        return ally_title(game, ally), ["Out until the next encounter."]
    sheet = game.sheet(ally)
    powers = dict.fromkeys((*(a.name for a in sheet.abilities), *game.skills(ally.card)))
    lines = [
        " · ".join(_marks(ally)),
        f"Speed {sheet.speed} · defense {dice.spell(sheet.defense_pool)} · {', '.join(powers)}",
        f"Attack: {describe.weapon(sheet.attack)}" if sheet.attack else "",
    ]
    return ally_title(game, ally), map(escape, lines)


def _marks(figure: Figure) -> list[str]:
    return [
        *([f"at {span(figure.spaces)}"] if figure.spaces else ()),
        *(["knocked out"] if figure.defeated else ()),
        *(["hidden"] if figure.hidden else ()),
        *(condition.label for condition in figure.conditions),
    ]


def _figure(table: Table, figure: Figure) -> str:
    game = table.game
    parts = [game.show(figure), *_marks(figure)]
    if figure.fatigue:
        parts.insert(1, f"{figure.fatigue} fatigue")
    if figure.kind is Kind.HERO:
        parts.append(_player(table, seat_of(figure)))
    mark = "▶ " if figure is game.active else "✓ " if figure.acted else ""
    return escape(mark + " · ".join(parts))


def _player(table: Table, seat: str) -> str:
    return player.name if (player := table.seats.taken.get(seat)) else "free seat"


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
    if len(game.heroes) < 2:
        lines.append("Choose heroes, take your seats, then start the quest.")
    owners = {hero.id: hero.name for hero in game.heroes}
    xp = " · {} XP" if state.running else ""
    seats = [
        f"{hero.name} · {_player(table, seat_of(hero))}{xp.format(hero.xp)}" for hero in game.heroes
    ]
    seats.append(f"Overlord · {_player(table, OVERLORD)}{xp.format(state.overlord_xp)}")
    items = [f"{item.name} · {owners.get(item.hero or 0, 'the party')}" for item in state.items]
    sections: list[Section] = [
        ("Seats", map(escape, seats)),
        ("Items", map(escape, items[:30])),
        ("More items", map(escape, items[30:])),
        ("Quests", [escape(f"{p.quest} · won by the {p.winner}") for p in state.history[-15:]]),
    ]
    title = f"{state.name if state.running else 'One-off game'} · {describe.act_name(state.act)}"
    return embed(title, map(escape, lines), sections, ALLY_GOLD)
