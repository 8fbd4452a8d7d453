"""A random player for release 5e607ed, which has no list of legal moves but its panel's buttons.

It runs in a checkout of that release. For each seed that it reads, it plays an encounter and prints
the CPU seconds, the moves and the rounds.
"""

import random
import sys
import time
from importlib import import_module
from typing import Any

from msgspec import msgpack, structs

# These are the release's modules, which a type checker cannot see.
errors, referee = import_module("rules.errors"), import_module("rules.referee")
panel, tables = import_module("rules.offers.panel"), import_module("rules.state.table")
MOVES = import_module("rules.moves.registry").MOVES
QUESTS = import_module("rules.quests.library").shipped()

PLAYER = tables.Player(1, "Ann")
MOVES_OF_PLAY = {
    *("StartTurn", "EndTurn", "EndOverlord", "PickMonster", "PickCompanion", "StandUp"),
    *("Walk", "Approach", "DeclareAttack", "SpendSurge", "Resolve"),
    *("Rest", "Search", "Revive", "ReviveHero", "UseDoor", "ShakeOff", "UseAbility"),
    *("UsePower", "Pass", "Respond"),
}
"""The other buttons are bookkeeping, or skip figures, which today's random player never does."""
_decoder = msgpack.Decoder(tables.Table)


def _copy(table: Any) -> Any:
    bare = structs.replace(table, game=structs.replace(table.game, quest_file=None))
    copied = _decoder.decode(msgpack.encode(bare))
    copied.game.quest_file = table.game.quest_file
    return copied


def _play(table: Any, move: Any, chance: random.Random) -> Any:
    """Play a move on a copy. A question spoils the copy, so each answer starts the move again."""
    command = move if isinstance(move, referee.Command) else referee.Command(move)
    while True:
        played = _copy(table)
        try:
            referee.play(played, command, PLAYER, lambda _: chance.randrange(6))
        except errors.Question as question:
            command = command.answered(question.key, chance.choice(question.choices).value)
        else:
            return played


def _play_next(table: Any, chance: random.Random) -> Any:
    """Pick a kind of move, and then a button of that kind. The overlord's turn is ended last."""
    by_kind: dict[str, list[Any]] = {}
    for group in panel.offers(table):
        for offer in group.offers:
            kind = type(getattr(offer.move, "move", offer.move)).__name__
            if kind in MOVES_OF_PLAY:
                by_kind.setdefault(kind, []).append(offer.move)
    if len(by_kind) > 1:
        by_kind.pop("EndOverlord", None)
    return _play(table, chance.choice(chance.choice(list(by_kind.values()))), chance)


def play_encounter(quest: str, party: dict[str, str], seed: int) -> tuple[float, int, int]:
    chance = random.Random(seed)
    table = tables.Table(seats=tables.Seats(key=str(seed)), settings=tables.Settings(cards="bot"))
    for hero, hero_class in party.items():
        table = _play(table, MOVES["AddHero"](hero, PLAYER, hero_class), chance)
    table = _play(table, MOVES["StartQuest"](ally="Serena", file=QUESTS[quest]), chance)
    moves, start = 0, time.process_time()
    while not table.game.quest.winner:
        table, moves = _play_next(table, chance), moves + 1
    return time.process_time() - start, moves, table.game.quest.round


if __name__ == "__main__":
    quest_name, *heroes = sys.argv[1:]
    for line in sys.stdin:
        classes = dict(hero.split("=") for hero in heroes)
        print(*play_encounter(quest_name, classes, int(line)), flush=True)
