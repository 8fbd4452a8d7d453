"""Consistency checks for a game that comes from outside, such as an imported file."""

from collections.abc import Iterable, Iterator

from rules.attack import outcome
from rules.board import tiles
from rules.board.grid import grid_of
from rules.board.model import Board, Space, Terrain, rectangle
from rules.cards.read import card_reader, validate_references
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.errors import Refusal
from rules.figures import gear, roster
from rules.quests import validate_names
from rules.quests.quest_types import QuestFile
from rules.state import MAX_HEROES, MIN_HEROES, Attack, Figure, Game, Quest
from rules.state.limits import MAX_ALLIES
from rules.state.steps import PendingEffects, PendingQuestion, WalkInProgress, Window
from rules.text import names


def check(game: Game) -> None:
    """Raise a `Refusal` that names the first inconsistency in the game, if there is one."""
    if game.homebrew:
        validate_references.check_references(game.cards)
    if problem := next(_problems(game), None):
        raise Refusal(problem)


def _problems(game: Game) -> Iterator[str]:
    """Yield the game's inconsistencies. Use only the first: later checks rely on earlier ones."""
    cards, campaign, ids = game.cards, game.campaign, [figure.id for figure in game.figures]
    if len(game.homebrew) > card_reader.MAX_CARDS:
        yield f"A table holds at most {card_reader.MAX_CARDS} homebrew cards."
    if len(set(ids)) < len(ids) or max(ids, default=0) > game.last_id:
        yield "Its figures’ ids are repeated or out of range."
    if len({names.identity(figure.name) for figure in game.figures} - {""}) < len(ids):
        yield "Two figures share a name, or one has none."
    if len(game.heroes) > MAX_HEROES or (game.quest and len(game.heroes) < MIN_HEROES):
        yield f"A game has {MIN_HEROES} to {MAX_HEROES} heroes, not {len(game.heroes)}."
    if len(game.allies) > MAX_ALLIES:
        yield f"At most {MAX_ALLIES} allies can be in play."
    if len({ally.card for ally in game.allies}) < len(game.allies):
        yield "Two allies in play share a card."
    if campaign.ally and campaign.ally not in cards.ally:
        yield f"The party’s ally, {campaign.ally}, needs a card."
    for skill in campaign.skills:
        if skill not in cards.skill or campaign.skills.count(skill) > 1:
            yield f"The party’s skill {skill} needs a card, and can be held once."
    for item in campaign.items:
        if item.hero is not None and item.hero not in (hero.id for hero in game.heroes):
            yield f"{item.name} belongs to a hero who is not there."
        if item.equipped and (item.hero is None or item.name not in cards.item):
            yield f"{item.name} is equipped, so it needs a card and a hero."
    relics = [relic.name for relic in campaign.relics]
    for relic in relics:
        if relic not in cards.relic or relics.count(relic) > 1:
            yield f"The overlord’s relic {relic} needs a card, and can be held once."
    if game.quest_file:
        yield from _quest_file_problems(game, game.quest_file)
    for file in game.campaign_file.quests if game.campaign_file else ():
        yield from _map_problems(file)
    if game.board:
        yield from _board_problems(game.board)
    for figure in game.figures:
        yield from _figure_problems(game, figure)
        yield from _held_card_problems(game, figure)
    taken = [space for figure in game.standing for space in figure.spaces]
    if len(set(taken)) < len(taken):
        yield "Two figures stand in one space."
    if game.quest:
        yield from _quest_problems(game.quest, ids)
        yield from _step_problems(game, game.quest)


def _quest_file_problems(game: Game, file: QuestFile) -> Iterator[str]:
    if game.quest is None or (game.is_ready_made and not game.encounter):
        yield f"No encounter of {file.name} is under way."
    if card := validate_names.missing_card(file, game.cards):
        yield f"{file.name} needs the card “{card}”."
    yield from _map_problems(file)


def _map_problems(file: QuestFile) -> Iterator[str]:
    for encounter in file.encounters:
        if encounter.map:
            yield from _board_problems(encounter.map.board)


def _figure_problems(game: Game, figure: Figure) -> Iterator[str]:
    kinds = {Kind.MINION: "monster", Kind.MASTER: "monster"}
    cards = game.cards.by_kind().get(kinds.get(figure.kind, figure.kind), {})
    if (figure.card or figure.kind is Kind.ALLY) and figure.card not in cards:
        yield f"{figure.name} needs the card “{figure.card}”."
    for slot, item in (("weapon", figure.weapon), ("armor", figure.armor)):
        if item and item not in game.library.items(slot):
            yield f"{figure.name} needs the {slot} “{item}”."
    if figure.kind is not Kind.HERO and not game.quest:
        yield f"{figure.name} is in play, but no quest is under way."
    if len(set(figure.conditions)) < len(figure.conditions):
        yield f"{figure.name} has a condition twice."
    if figure.away and figure.kind is not Kind.ALLY:
        yield f"{figure.name} is away, which only an ally can be."
    if figure.spaces and figure.spaces != rectangle(min(figure.spaces), max(figure.spaces)):
        yield f"{figure.name} stands on spaces that do not make a rectangle."
    if figure.spaces and not _on_floor(game, figure.spaces):
        yield f"{figure.name} stands where there is no floor."


def _held_card_problems(game: Game, figure: Figure) -> Iterator[str]:
    cards, name = game.cards, figure.name
    if (figure.hero_class or figure.skills) and figure.kind is not Kind.HERO:
        yield f"{name} has a class or its skills, which only a hero can."
    if figure.hero_class and figure.hero_class not in cards.hero_class:
        yield f"{name} needs the class “{figure.hero_class}”."
    for item in gear.starting(game, figure):
        if item not in cards.item:
            yield f"The class {figure.hero_class} needs the item “{item}”."
    for skill in figure.skills:
        if skill not in cards.class_skill or figure.skills.count(skill) > 1:
            yield f"{name}’s skill {skill} needs a card, and can be held once."
    for relic in figure.relics:
        if relic not in cards.relic or figure.relics.count(relic) > 1:
            yield f"{name}’s relic {relic} needs a card, and can be held once."
    if figure.relics and not figure.is_monster:
        yield f"{name} wields a relic of the overlord’s, which only a monster can."
    if figure.keeper is not None:
        if figure.kind is not Kind.FAMILIAR:
            yield f"{name} has a keeper, which only a familiar can."
        if figure.keeper not in (hero.id for hero in game.heroes):
            yield f"{name} is kept by a hero who is not there."
    if figure.last_spaces and not _on_floor(game, figure.last_spaces):
        yield f"{name} last stood where there is no floor."


def _on_floor(game: Game, spaces: Iterable[Space]) -> bool:
    return game.board is not None and all(map(grid_of(game.board).holds, spaces))


def _step_problems(game: Game, quest: Quest) -> Iterator[str]:
    """Yield the inconsistencies in the pending steps.

    A step may name a figure that has been removed. Such a step is dropped when it comes to run.
    """
    scopes = [lasting.scope for lasting in quest.in_force]
    named = [figure for lasting in quest.in_force for figure in lasting.whose]
    for below, step in zip([None, *quest.steps], quest.steps, strict=False):
        named.append(roster.figure_of(step) or 0)
        if isinstance(step, PendingEffects | Window):
            scopes.append(step.scope)
        if isinstance(step, PendingQuestion) and (
            below is None or isinstance(below, PendingQuestion)
        ):
            yield "A question is waiting, but nothing has asked it."
        if isinstance(step, PendingQuestion) and not (step.choices or step.private):
            yield "A question waits with no answer to choose."
        falling = isinstance(step, Window) and step.moment in (Moment.WOULD_FALL, Moment.FALLS)
        if falling and "subject" not in scopes[-1].roles:
            yield "A defeat is under way, but of no figure."
        if isinstance(step, WalkInProgress) and step.path and not _on_floor(game, step.path):
            yield "A move is under way where there is no floor."
        if isinstance(step, Attack) and not _references_exist(step, [f.id for f in game.figures]):
            yield "An attack under way names figures or surges that are not there."
    named += [figure for scope in scopes for role in scope.roles.values() for figure in role]
    if max(named, default=0) > game.last_id:
        yield "Something under way names a figure that was never in the game."


def _board_problems(board: Board) -> Iterator[str]:
    if any(len(row) != board.width or set(row) - set(Terrain) for row in board.rows):
        yield "The map’s rows are damaged."
    grid = grid_of(board)
    for barrier in board.barriers:
        for edge in barrier.edges:
            if len(rectangle(*edge)) != 2 or Terrain.WALL in map(grid.terrain, edge):
                yield f"The {barrier} is not on an edge between two spaces."
    for token in board.tokens:
        if not grid.holds(token.at):
            yield f"The token at {token.at} lies where there is no floor."
    yield from tiles.board_problems(board)


def _quest_problems(quest: Quest, ids: list[int]) -> Iterator[str]:
    acting = [turn.figure for turn in quest.turns]
    if not set(acting) <= set(ids) or len(set(acting)) < len(acting):
        yield "It is the turn of a figure that is not there."
    if quest.attack and not _is_valid_attack(quest.attack, ids):
        yield "The open attack names figures or surges that are not there."
    if quest.set_aside and not _references_exist(quest.set_aside, ids):
        yield "The attack that lacks its damage names figures or surges that are not there."
    for space in quest.arrivals.values():
        if not (quest.board and grid_of(quest.board).holds(space)):
            yield "Reinforcements arrive where there is no floor."


def _is_valid_attack(attack: Attack, ids: list[int]) -> bool:
    return _references_exist(attack, ids) and outcome.surges_left(attack) >= 0


def _references_exist(attack: Attack, ids: list[int]) -> bool:
    figures = {attack.attacker, *(target.figure for target in attack.targets)} - {None}
    surges = {*attack.spent, *(target.surge for target in attack.targets)} - {None}
    return (
        figures <= set(ids)
        and surges <= set(range(len(attack.surges)))
        and (attack.stage != "struck" or attack.landed < len(attack.targets))
        and len(set(attack.spent)) == len(attack.spent)
    )
