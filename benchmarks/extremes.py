"""The largest tables and files that the bot accepts, and a usual mapped table beside them."""

from benchmarks.tables import CLASSES, KEEP
from rules.board.files import mapfile
from rules.board.model import MAX_BARRIERS, MAX_SIDE, MAX_TILES, MAX_TOKENS, Space
from rules.cards.read import card_reader
from rules.moves.campaign import quest, rewards
from rules.moves.table import party, settings
from rules.quests.quest_types import MAX_ENCOUNTERS
from tests.support import shared_maps
from tests.support.game import ANN, Play

_MIDDLE = MAX_SIDE // 2
_CROWD = ("Goblin Archer", "Zombie", "Cave Spider", "Flesh Moulder", "Barghest")


def _table(map_text: bytes, every_skill: bool) -> Play:
    play = Play(heroes=0, start=False)
    play.do(settings.ChangeSettings(cards="bot"))
    for hero, (hero_class, *skills) in CLASSES.items():
        play.do(party.AddHero(hero, ANN, hero_class))
        cards = play.game.cards.class_skill.values()
        if every_skill:
            skills = [card.name for card in cards if card.hero_class == hero_class and card.xp]
        play.game.find(hero).skills += skills
    for skill in play.game.library.skills_of("Serena") if every_skill else ["Holy Hammer"]:
        play.do(rewards.RewardSkill(skill))
    play.do(quest.StartQuest("Measured", map=mapfile.read(map_text)))
    return play


def usual_table() -> Play:
    return _table(KEEP, every_skill=False)


def brawl() -> Play:
    """Every skill is learnt, and 45 monsters ring the party, all in sight and within a shot."""
    play = _table(largest_map(), every_skill=True)
    ring = [
        Space(_MIDDLE + dx, _MIDDLE + dy)
        for dx in range(-8, 9, 2)
        for dy in range(-8, 9, 2)
        if max(abs(dx), abs(dy)) > 4
    ]
    game, pattern = play.game, play.game.monsters
    for index in range(45 - len(pattern)):
        game.last_id += 1
        copied = pattern[index % len(pattern)]
        name, label = f"{copied.group} {index + 10}", f"M{index}"
        game.figures.append(type(copied)(game.last_id, copied.kind, name, label, copied.card))
    for monster, space in zip(game.monsters, ring, strict=False):
        monster.spaces = (space,)
    return play


def largest_map() -> bytes:
    rows = ["E" * 4 + "." * (MAX_SIDE - 4), *["." * MAX_SIDE] * (MAX_SIDE - 1)]
    doors = (Space(index % MAX_SIDE, 2 + index // MAX_SIDE) for index in range(MAX_BARRIERS))
    middle = [Space(_MIDDLE + step, _MIDDLE) for step in range(-2, 3)]
    lists = [
        *(f"{'open' if space.x % 2 else 'door'} {space}-{space.step(0, 1)}" for space in doors),
        *(f"search {Space(x, _MIDDLE + 3)}" for x in range(MAX_TOKENS)),
        f"hero {' '.join(map(str, middle[:4]))}",
        f"ally {middle[4]}",
    ]
    for row, name in enumerate(_CROWD[:4], 50):
        lists.append(f"figure {name} {Space(0, row)} {Space(1, row)}")
        lists.append(f"figure {name} master {Space(2, row)}")
    return "\n".join([*rows, *lists]).encode()


def largest_link() -> str:
    tiles = [
        shared_maps.piece("16", 4 * (index % 10), 4 * (index // 10), side="A", angle="0")
        for index in range(MAX_TILES)
    ]
    return shared_maps.link({"mapVersion": "1.5.3", "tiles": tiles})


def largest_quest() -> bytes:
    encounter = f"[[encounter]]\nally = 'theirs'\nmap = '''\n{largest_map().decode()}\n'''\n"
    return f"name = 'Sprawl'\n{encounter * MAX_ENCOUNTERS}".encode()


def largest_card_file() -> bytes:
    power = """
[[ability."Knack {0}".powers]]
when = "{1}"
subject = {{ side = "hero" }}
effects = [{{ do = "test", who = "subject", attributes = ["might"], failed = [{{ do = "suffer", who = "it", damage = 1 }}] }}]
"""  # noqa: E501
    cards = (
        f'[ability."Knack {index}"]\ntext = "?"\n'
        + "".join(power.format(index, when) for when in ("falls", "suffers", "own turn"))
        for index in range(card_reader.MAX_CARDS)
    )
    return "".join(cards).encode()
