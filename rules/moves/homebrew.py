"""A table’s own cards."""

from msgspec import structs

from rules import invariants
from rules.cards import reader
from rules.cards.library import built_in
from rules.cards.schema import Cards
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Move
from rules.text import names


def _use_homebrew(ctx: Context, homebrew: Cards) -> None:
    # A new Game, because the old one has its library cached.
    ctx.table.game = structs.replace(ctx.game, homebrew=homebrew)
    invariants.check(ctx.game)


class AddHomebrew(Move, frozen=True):
    file: bytes

    def apply(self, ctx: Context) -> None:
        known, added = ctx.game.cards.by_kind(), reader.read_file(self.file, ctx.game.cards)
        _use_homebrew(ctx, ctx.game.homebrew | added)
        for kind, cards in added.by_kind().items():
            for verb, old in (("Added", False), ("Corrected", True)):
                if found := [name for name in cards if (name in known[kind]) == old]:
                    ctx.say(f"{verb} {kind}: {names.listed(found)}.")


class RemoveHomebrew(Move, frozen=True):
    name: str

    def apply(self, ctx: Context) -> None:
        own = ctx.game.homebrew.by_kind().values()
        name = names.match(self.name, {n: n for cards in own for n in cards}, "homebrew card")
        kept = Cards() | ctx.game.homebrew
        for cards in kept.by_kind().values():
            cards.pop(name, None)
        try:
            _use_homebrew(ctx, kept)
        except Refusal as refusal:
            raise Refusal(f"{name} is still in use. {refusal.text} Remove that first.") from None
        printed = any(name in cards for cards in built_in().cards.by_kind().values())
        ctx.say(f"{name} is {'as printed again' if printed else 'removed'}.")
