"""Wording a whole turn's gists as one short line for each figure, as far as their order allows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cogs.ui import narration
from cogs.ui.recap import THE_OVERLORD
from db.records import Summary
from rules.events import THE_ATTACK

_WOUND = re.compile(rf"suffers \d+ from {THE_ATTACK}")
_HARM = re.compile(r"suffers (\d+) from ([^,]+)(,.*)?")
_SEARCH = re.compile(r"searches at (\w+)")
_USE = re.compile(r"uses (.+)|takes the action “(.+)”")
_FATIGUE = re.compile(r"(?:suffers|recovers) \d+ fatigue \(now (\d+)\)")
_ROUND_BEGINS = re.compile(r"Round \d+ begins\.")
_TURN_ENDS = re.compile(r".+ (?:is done|ends the overlord’s turn)\.")


def lines(told: Sequence[Summary]) -> list[str]:
    """Return the escaped lines, each with its figure's name in bold."""
    told = _without_the_obvious(told) or told
    joined = _with_cards_in_brackets(_with_wounds_in_attacks(_without_searched_tokens(told)))
    shortened = _with_harm_added_up(_with_fatigue_once(joined))
    named_once = _with_cards_named_once(shortened)
    worded = (gist._replace(text=re.sub("^→", "attacks", gist.text)) for gist in named_once)
    return narration.summary(worded, bold_names=True)


def round_begins(number: int) -> Summary:
    """Make the line that separates two rounds in a report of the bot's moves."""
    return Summary("", f"Round {number} begins.")


def _extended(gist: Summary, more: str) -> Summary:
    return gist._replace(text=gist.text + more)


def _without_the_obvious(told: Sequence[Summary]) -> list[Summary]:
    """Leave out that a turn is over, and that a condition is gone once its figure has ended it."""
    kept: list[Summary] = []
    for gist in told:
        ended = (gist.figure, gist.text.replace("is no longer ", "gets rid of ", 1))
        repeats = ended[1] != gist.text and kept and (kept[-1].figure, kept[-1].text) == ended
        if not (repeats or (not gist.figure and _TURN_ENDS.fullmatch(gist.text))):
            kept.append(gist)
    # With nothing after it, the call to the heroes names the new round.
    return kept[:-1] if kept and _ROUND_BEGINS.fullmatch(kept[-1].text) else kept


def _without_searched_tokens(told: Sequence[Summary]) -> list[Summary]:
    """Leave out that a search token is gone where a search has said as much."""
    searched = (found[1] for gist in told if (found := _SEARCH.fullmatch(gist.text)))
    implied = {f"The search token at {space} is gone." for space in searched}
    return [gist for gist in told if gist.text not in implied]


def _with_wounds_in_attacks(told: Sequence[Summary]) -> list[Summary]:
    """Add to an attack what its target suffered in a later move, as after a pause for a card."""
    joined: list[Summary] = []
    for gist in told:
        if joined and gist.figure and gist.figure == joined[-1].target:
            if wound := _WOUND.match(gist.text):
                joined[-1] = _extended(joined[-1], gist.text[wound.end() :])
                continue
            if _FATIGUE.fullmatch(gist.text) and joined[-1].text.endswith("knocked out"):
                continue  # Every knocked-out hero has full fatigue.
        joined.append(gist)
    return joined


def _with_cards_in_brackets(told: Sequence[Summary]) -> list[Summary]:
    """Put the cards that the overlord or the target played on an attack in brackets after it."""
    joined: list[Summary] = []
    for gist in told:
        cards: list[str] = []
        while gist.target and joined and _is_card_of(joined[-1], (THE_OVERLORD, gist.target)):
            card = joined.pop()
            cards.insert(0, f"{card.figure.replace(THE_OVERLORD, 'the overlord')} {card.text}")
        joined.append(_extended(gist, f" ({'; '.join(cards)})") if cards else gist)
    return joined


def _is_card_of(gist: Summary, players: Sequence[str]) -> bool:
    return gist.figure in players and gist.text.startswith(("uses ", "plays "))


def _with_fatigue_once(told: Sequence[Summary]) -> Iterator[Summary]:
    """End a figure's line with the fatigue that it is left with, in place of each change."""
    for figure, in_a_row in groupby(told, key=lambda gist: gist.figure):
        gists = list(in_a_row)
        others = [gist for gist in gists if not _FATIGUE.fullmatch(gist.text)]
        yield from others or gists
        changes = [found[1] for gist in gists if (found := _FATIGUE.fullmatch(gist.text))]
        if others and changes:
            yield Summary(figure, f"has {changes[-1]} fatigue")


def _with_harm_added_up(told: Iterable[Summary]) -> list[Summary]:
    """Add up the damage that a figure suffers from one cause several times in a row."""
    joined: list[Summary] = []
    for gist in told:
        same_figure = joined and joined[-1].figure == gist.figure
        earlier = _HARM.fullmatch(joined[-1].text) if same_figure else None
        harm = _HARM.fullmatch(gist.text)
        if earlier and harm and earlier[2] == harm[2]:
            total = int(earlier[1]) + int(harm[1])
            joined[-1] = gist._replace(text=f"suffers {total} from {harm[2]}{harm[3] or ''}")
        else:
            joined.append(gist)
    return joined


def _with_cards_named_once(told: Iterable[Summary]) -> Iterator[Summary]:
    """Drop "from Card" from a test or a wound that directly follows that card or action."""
    for _, gists in groupby(told, key=lambda gist: gist.figure):
        card = ""
        for gist in gists:
            short = re.sub(rf" (?:against|from) {re.escape(card)}(?=,|$)", "", gist.text)
            if card and short != gist.text:
                yield gist._replace(text=short)
            else:
                used = _USE.fullmatch(gist.text)
                card = (used[1] or used[2]) if used else ""
                yield gist
