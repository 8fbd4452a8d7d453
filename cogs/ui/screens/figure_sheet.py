"""One figure's sheet: its numbers and cards, with what is ready and what is spent."""

from collections.abc import Iterator, Sequence

import discord

from cogs.panel.equipment import HABIT_NAMES, habit_of
from cogs.ui.components.embeds import ALLY_GOLD, HEROES_BLUE, OVERLORD_RED, Section, embed
from cogs.ui.status import figure_lines
from cogs.ui.text import bold, escape
from rules.cards.schema.power_types import Power
from rules.cards.schema.sheet import CardInPlay
from rules.cards.text import stats_text
from rules.cards.values import Kind
from rules.figures import gear, search_cards
from rules.moves.table import habits
from rules.state import Figure, Game
from rules.state.quest import once_key
from rules.state.table import Table
from rules.text import names

FEAT = "Heroic feat"
"""The name of the feat's power on every hero's card."""
CARDS_A_SECTION = 3
"""With their texts, more might not fit in one of Discord's fields."""
_HEADINGS = {
    "skill": "Skills",
    "item": "Equipped",
    "relic": "Relics",
    "search": "Search cards",
    "travel": "Travel cards",
}


def sheet(table: Table, figure: Figure) -> discord.Embed:
    game = table.game
    sections: list[Section] = [
        ("Carried", _carried(game, figure)),
        ("In force", _in_force(game, figure)),
        *_cards(table, figure),
        ("Used, and face down", _face_down(game, figure)),
    ]
    color = OVERLORD_RED if figure.is_monster else HEROES_BLUE
    title = " · ".join(filter(None, (game.show(figure), figure.hero_class)))
    lines = map(escape, _numbers(game, figure))
    return embed(title, lines, sections, ALLY_GOLD if figure.kind is Kind.ALLY else color)


def _numbers(game: Game, figure: Figure) -> Iterator[str]:
    numbers = game.sheet(figure)
    yield stats_text.stats(numbers)
    yield stats_text.scores(numbers)
    if numbers.attack:
        yield f"{figure.weapon or 'Attack'}: {stats_text.weapon(numbers.attack)}"
    state = figure_lines.marks(figure)
    if figure.fatigue:
        state.insert(0, f"{figure.fatigue} fatigue")
    if figure.kind is Kind.HERO and game.campaign.running:
        state.append(f"{figure.xp} XP")
    yield " · ".join(state)


def _cards(table: Table, figure: Figure) -> Iterator[Section]:
    numbers = table.game.sheet(figure)
    by_heading: dict[str, list[str]] = {"Abilities": []}
    for card in numbers.cards:
        heading = _HEADINGS.get(card.kind, "Abilities")
        by_heading.setdefault(heading, []).extend(_card(table, figure, card))
    for heading, lines in by_heading.items():
        for start in range(0, len(lines), CARDS_A_SECTION):
            yield f"More {heading.lower()}" if start else heading, lines[start:][:CARDS_A_SECTION]


def _card(table: Table, figure: Figure, card: CardInPlay) -> Iterator[str]:
    game = table.game
    notes = []
    if card.name in habits.reacting_cards(game, figure):
        notes.append(HABIT_NAMES[habit_of(table, figure, card.name)])
    if card.kind == "search" and (copies := search_cards.face_up(game, figure)[card.name]) > 1:
        notes.insert(0, f"×{copies}")
    if card.kind == "hero":
        printed = game.cards.hero[card.name]
        ability = _state(game, figure, card, [p for p in card.powers if p.name != FEAT])
        feat = _state(game, figure, card, [p for p in card.powers if p.name == FEAT])
        yield _line("Hero ability", [ability, *notes], printed.ability)
        yield _line(FEAT, [feat], printed.feat)
        return
    if card.name in game.cards.item:
        notes += stats_text.wearer_limits(game.cards.item[card.name])
    state = _state(game, figure, card, card.powers)
    written = (ability for ability in game.sheet(figure).abilities if ability.name == card.name)
    compiled = "".join(stats_text.effect(ability, figure.is_monster) for ability in written)
    yield _line(card.name, [state, *notes], compiled or game.library.text_of(card.name))


def _state(game: Game, figure: Figure, card: CardInPlay, own: Sequence[Power]) -> str:
    """Say whether a card's powers are ready, spent or exhausted.

    It is empty if none can be spent.
    """
    for power in own:
        if game.quest and once_key(figure.id, card.name, power) in game.quest.used:
            return f"spent this {power.once}"
        if power.exhaust and card.name in figure.exhausted:
            return "exhausted"
    return "ready" if any(power.exhaust or power.once for power in own) else ""


def _line(name: str, notes: list[str], text: str) -> str:
    heading = " · ".join((bold(name), *filter(None, notes)))
    return f"{heading}\n{escape(text)}" if text else heading


def _carried(game: Game, figure: Figure) -> list[str]:
    return [escape(", ".join(item.name for item in gear.spare(game, figure)))]


def _face_down(game: Game, figure: Figure) -> list[str]:
    return [escape(", ".join(card.name for card in search_cards.kept(game, figure) if card.used))]


def _in_force(game: Game, figure: Figure) -> Iterator[str]:
    for lasting in game.quest.in_force if game.quest else ():
        if any(figure.id in figures for figures in lasting.scope.roles.values()):
            until = names.listed(lasting.until, "or") or "the encounter ends"
            yield escape(f"{lasting.scope.card} · until: {until}")
