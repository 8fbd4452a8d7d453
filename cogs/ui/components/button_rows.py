"""Laying out offers and questions as buttons and selects. What does not fit goes under More."""

from collections.abc import Sequence
from math import ceil
from typing import Self

import discord
import msgspec
from discord import ButtonStyle, ComponentType

from cogs.panel.offer_types import BUTTONS, MORE, OPTIONS, PANEL, Group, Offer, Page, Tone
from cogs.ui.components import ids
from cogs.ui.components.forms import Payload, select_option
from cogs.ui.components.ids import Screen
from cogs.ui.text import clip
from rules.engine.referee import Command
from rules.errors import Choice, Question
from rules.moves.base import Move

ROWS = 5
_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_SELECT = ComponentType.string_select.value
_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary.value,
    Tone.ACT: ButtonStyle.primary.value,
    Tone.ONWARD: ButtonStyle.success.value,
    Tone.HOSTILE: ButtonStyle.danger.value,
}
_BACK = Offer("Back", PANEL)


class Layout(discord.ui.View):
    """A message's rows of buttons and selects, with no callbacks.

    Clicks go to `Clicks.on_interaction`, which reads them from their ids. Rows are kept as
    Discord's own payloads, and discord.py keeps nothing in memory for a sent message.
    """

    def __init__(self, screen: Screen, version: int) -> None:
        super().__init__(timeout=None)
        self.rows: list[list[Payload]] = []
        self.ids = ids.IdMaker(screen, version)
        self.targets: frozenset[int] = frozenset()
        """The figures that its offers attack."""

    def is_finished(self) -> bool:
        """Always True, so that discord.py does not store the view.

        `stop` has no effect on a view that was made in a thread.
        """
        return True

    def to_components(self) -> list[Payload]:
        return [{"type": _ROW, "components": row} for row in self.rows]

    @classmethod
    def of(
        cls,
        version: int,
        groups: Sequence[Group],
        *,
        screen: Screen = Screen.PLAY,
        questions: Sequence[tuple[Move, Question]] = (),
        home: Page = PANEL,
    ) -> Self:
        """Lay out a select for each question, then the groups of offers.

        A long menu turns its pages by reopening `home`.
        """
        layout, too_long = cls(screen, version), []
        layout.targets = frozenset(o.target for group in groups for o in group.offers if o.target)
        for move, question in questions:
            if len(question.choices) <= OPTIONS and len(layout.rows) < ROWS - 1:
                layout._question_select(
                    Command(move), question.key, question, question.choices, question.prompt
                )
            else:
                too_long.append(Offer(f"{question.prompt}…", move))
        for group in _fit_into_rows([Group(too_long), *groups], ROWS - len(layout.rows)):
            if group.menu:
                layout._menu(group, home)
            else:
                layout._buttons(group.offers)
        return layout

    @classmethod
    def asking(cls, version: int, command: Command, question: Question, screen: Screen) -> Self:
        """Lay out the answers to one question that a command has raised."""
        layout = cls(screen, version)
        if question.most:
            layout._choose_any(command, question)
        elif len(question.choices) <= 2 * BUTTONS and not any(c.detail for c in question.choices):
            tone = Tone.HOSTILE if len(question.choices) == 1 else Tone.ACT
            answers = [
                Offer(choice.label, command.answered(question.key, choice.value), tone)
                for choice in question.choices
            ]
            layout._buttons([*answers, _BACK])
        else:
            layout._choose_one(command, question)
        return layout

    def _choose_one(self, command: Command, question: Question) -> None:
        """A select for each 25 choices, and a button that turns to the next 100."""
        choices, per_page = question.choices, OPTIONS * (ROWS - 1)
        pages = ceil(len(choices) / per_page)
        page = _page_of(command, question) % max(1, pages)
        shown = choices[page * per_page :][:per_page]
        for start in range(0, len(shown), OPTIONS):
            part = shown[start : start + OPTIONS]
            if len(choices) <= OPTIONS:
                title = "Choose one"
            elif _are_in_order(choices):
                title = f"{part[0].label} … {part[-1].label}"
            else:  # A range such as "I4 … H4" would not say what the menu holds.
                title = "Or one of these" if start else "Choose one"
            self._question_select(command, question.key, question, part, title)
        turned = command.answered(question.key + ids.PAGE, page + 1)
        more = Offer(f"More choices ({page + 1} of {pages})", turned, Tone.ACT)
        self._buttons([more, _BACK] if pages > 1 else [_BACK])

    def _choose_any(self, command: Command, question: Question) -> None:
        """Lay out a question that takes several answers.

        A select sends only its own values, so a long list is asked 25 choices at a time.
        """
        key, page = question.key, _page_of(command, question)
        part = question.choices[page * OPTIONS :][:OPTIONS]
        if (page + 1) * OPTIONS < len(question.choices):
            turned = command.answered(key + ids.PAGE, page + 1)
            self._question_select(
                turned, key + ids.SO_FAR, question, part, "Choose any; more follow"
            )
            self._buttons([Offer("None of these", turned, Tone.ACT), _BACK])
            return
        so_far = command.answers.get(key + ids.SO_FAR, [])
        self._question_select(command, key, question, part, "Choose any")
        done = Offer("No more" if so_far else "None", command.answered(key, so_far), Tone.ACT)
        self._buttons([done, _BACK])

    def _question_select(
        self, command: Command, key: str, question: Question, choices: Sequence[Choice], title: str
    ) -> None:
        options = [
            select_option(choice.label, msgspec.json.encode(choice.value).decode(), choice.detail)
            | {"default": choice.current}
            for choice in choices
        ]
        custom_id = self.ids.make(command, ids.ANY + key if question.most else key)
        self._select(custom_id, title, options, question.most)

    def _menu(self, group: Group, home: Page) -> None:
        offers = group.offers
        if len(offers) > OPTIONS:
            per_page = OPTIONS - 1
            pages = ceil(len(offers) / per_page)
            page = home.turned_to % pages if home.menu == group.menu else 0
            turned = home._replace(menu=group.menu, turned_to=page + 1)
            more = Offer("More choices…", turned, detail=f"This is page {page + 1} of {pages}")
            offers = [*offers[page * per_page :][:per_page], more]
        options = [select_option(o.label, self.ids.pack(o.move), o.detail) for o in offers]
        # Discord refuses a select in which two options have one value.
        distinct = {option["value"]: option for option in reversed(options)}
        options = [option for option in options if distinct[option["value"]] is option]
        self._select(self.ids.make(PANEL), group.menu, options)

    def _buttons(self, offers: Sequence[Offer]) -> None:
        made = [
            {
                "type": _BUTTON,
                "style": _STYLES[offer.tone],
                "label": clip(offer.label, 80),
                "custom_id": self.ids.make(offer.move),
            }
            for offer in offers
        ]
        self.rows += [made[start : start + BUTTONS] for start in range(0, len(made), BUTTONS)]

    def _select(self, custom_id: str, title: str, options: list[Payload], most: int = 0) -> None:
        # The set-up panel's selects do stand for a lasting choice, so there it may be remembered.
        stamp = "-" * ids.STAMP if self.ids.screen is Screen.SETUP else ids.stamp()
        for option in options:
            option["value"] = stamp + option["value"]
        select = {
            "type": _SELECT,
            "custom_id": custom_id,
            "placeholder": clip(title, 150),
            "options": options,
            "min_values": 0 if most else 1,
            "required": not most,
            "max_values": min(most, len(options)) or 1,
        }
        self.rows.append([select])


def _page_of(command: Command, question: Question) -> int:
    page = command.answers.get(question.key + ids.PAGE)
    return page if isinstance(page, int) else 0


def _height(group: Group) -> int:
    return 1 if group.menu else ceil(len(group.offers) / BUTTONS)


def _fit_into_rows(groups: Sequence[Group], rows: int) -> list[Group]:
    """Fit the groups into `rows` rows, by moving rows from the bottom into the More menu."""
    more = [offer for group in groups if group.menu == MORE for offer in group.offers]
    kept = [group for group in groups if group.offers and group.menu != MORE]
    while sum(map(_height, kept)) + bool(more) > rows:
        last = kept.pop()
        staying = (_height(last) - 1) * BUTTONS
        more = [*last.offers[staying:], *more]
        if staying:
            kept.append(Group(last.offers[:staying]))
    return [*kept, Group(more, MORE)] if more else kept


def _are_in_order(choices: Sequence[Choice]) -> bool:
    """Whether the labels rise: numbers by their value, and other labels by their first letter."""
    labels = (choice.label for choice in choices)
    keys = [("", int(each)) if each.isdecimal() else (each[:1].casefold(), 0) for each in labels]
    return keys == sorted(keys)
