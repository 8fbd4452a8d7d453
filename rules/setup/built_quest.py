"""The quest file that players build at the table, a rule at a time."""

import re

from msgspec import structs

from rules.cards.read.error_messages import Mistake, mistakes_in
from rules.cards.schema.card_types import Cards
from rules.errors import Refusal
from rules.quests import campaign_tree, validate_names
from rules.quests.quest_types import MAX_ENCOUNTERS, Encounter, QuestFile
from rules.setup import as_set_up
from rules.state import Game

Problems = dict[int, str]
"""Why a block does not work, by its position in the encounter."""


def checked(encounter: Encounter, cards: Cards, first: bool) -> tuple[Encounter, Problems]:
    """Check and compile an encounter, keeping the blocks that do not work out of play.

    A block can stop working through no change of its own, as when another map is laid out.
    """
    sound, problems = dict(enumerate(encounter.blocks)), Problems()
    with mistakes_in("The encounter"):
        while True:
            trial = structs.replace(encounter, blocks=tuple(sound.values()), compiled=None)
            try:
                spelt = validate_names.encounter(trial, cards, first)
            except Mistake as mistake:
                if not (sound and mistake.path.startswith("blocks")):
                    raise
                named = re.match(r"blocks\[(\d+)]", mistake.path)
                position = list(sound)[int(named[1]) if named else -1]
                problems[position] = mistake.problem[0].upper() + mistake.problem[1:]
                del sound[position]
            else:
                blocks = dict(enumerate(encounter.blocks))
                blocks.update(zip(sound, spelt.blocks, strict=True))
                return structs.replace(spelt, blocks=tuple(blocks.values())), problems


def encounter_of(game: Game) -> Encounter:
    """Return the running encounter as its file has it, or as it stands if it has none."""
    if game.require_quest().encounter > MAX_ENCOUNTERS:
        raise Refusal(f"A quest’s file holds the rules of at most {MAX_ENCOUNTERS} encounters.")
    return game.encounter or as_set_up.described(game, Encounter())


def file_with(game: Game, encounter: Encounter) -> QuestFile:
    """Return the quest's file, or a new one, with this as the running encounter."""
    quest = game.require_quest()
    file = game.quest_file or QuestFile(
        name=quest.name,
        act=2 if quest.act == 2 else None,
        route=campaign_tree.route(quest.name) or (),
        encounters=(encounter,),
    )
    earlier = game.quest_file.encounters if game.quest_file else ()
    encounters = [*earlier, *[Encounter()] * (quest.encounter - len(earlier))]
    encounters[quest.encounter - 1] = encounter
    return structs.replace(file, encounters=tuple(encounters))


def keep(game: Game, encounter: Encounter) -> None:
    """Make this the running encounter of the quest's file."""
    quest = game.require_quest()
    if game.quest_file is None:
        quest.built_from = quest.encounter
    game.quest_file = file_with(game, encounter)


def follows_the_table(game: Game) -> bool:
    """Whether the players are still setting up an encounter of a quest that they build."""
    quest = game.quest
    if not (quest and 0 < quest.built_from <= quest.encounter <= MAX_ENCOUNTERS):
        return False
    return not (quest.begun or game.play_has_begun)


def follow_set_up(game: Game) -> None:
    """Bring the file up to date with the set-up, until Begin or else the first turn."""
    if not follows_the_table(game):
        return
    encounter = as_set_up.described(game, game.encounter or Encounter())
    if encounter != game.encounter:
        first = game.require_quest().encounter == 1
        keep(game, checked(encounter, game.cards, first)[0] if encounter.blocks else encounter)
