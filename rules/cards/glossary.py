"""Definitions of the conditions, keywords and terrain that cards mention without explaining."""

from functools import cache
from importlib import resources

import msgspec

from rules.cards.values import Value
from rules.text import names


class GlossaryEntry(Value, frozen=True, kw_only=True):
    name: str
    text: str
    kind: str = ""
    also: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def goes_by(self, typed: str) -> bool:
        """Whether `typed` names this entry. Plurals and numbers, as in "Pierce 2", also match."""
        word = names.fold(typed).strip("0123456789")
        return any(names.fold(n) in (word, word.removesuffix("s")) for n in (self.name, *self.also))


@cache
def terms() -> dict[str, GlossaryEntry]:
    """Return the entries of glossary.toml by name."""
    data = (resources.files("rules.cards") / "glossary.toml").read_bytes()
    by_kind = msgspec.toml.decode(data, type=dict[str, list[GlossaryEntry]])
    return {
        term.name: msgspec.structs.replace(term, kind=kind)
        for kind, listed in by_kind.items()
        for term in listed
    }
