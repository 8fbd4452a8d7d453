"""The choices outside the rounds: set-up, travel, and the time between quests."""

from rules.api import OVERLORD, Command
from rules.figures import readiness
from rules.moves.base import Move
from rules.moves.campaign.campaign_phase import Ready
from rules.player.levels import Level
from rules.player.preparation import equipment, monsters, placing, spending_xp, table_choices
from rules.player.preparation.people import seats_of_people
from rules.player.thinking import Thinking
from rules.setup import arrivals
from rules.state import Figure, Game
from rules.state.table import Table, seat_of


def prepare(thinking: Thinking) -> Command | None:
    """Choose a move of set-up, travel or the campaign phase. None if there is none to make."""
    quest = thinking.game.quest
    move: Move | Command | None
    if quest is None:
        move = _between_quests(thinking)
    elif question := table_choices.question_about_the_ally(thinking.game):
        move = table_choices.answer_about_the_ally(thinking, question)
    elif quest.steps or (quest.hold is not None and thinking.seat != OVERLORD):
        move = None
    elif quest.winner:
        move = table_choices.move_on(thinking)
    else:
        move = _set_up(thinking)
    return Command(move) if isinstance(move, Move) else move


def play_must_wait(thinking: Thinking) -> bool:
    """Whether no card or turn may be played yet, so that only `prepare` can have a move."""
    quest = thinking.game.quest
    if quest is None or table_choices.question_about_the_ally(thinking.game):
        return True
    if quest.steps:
        return False
    return bool(quest.winner or quest.unchosen) or waits_for_a_person(thinking.table, thinking.seat)


def waits_for_a_person(table: Table, seat: str) -> bool:
    """Whether the bot's hero holds back, since its turn would end a person's chance to travel."""
    people = seats_of_people(table, "heroes")
    return bool(people) and seat not in people and table_choices.travel_is_open(table, seat)


def is_time_to_prepare(game: Game) -> bool:
    """Whether a seat that the game does not wait for may have something to prepare."""
    quest = game.quest
    if quest is None or quest.winner or arrivals.unplaced(game):
        return True
    return not game.play_has_begun


def choose_move_while_waiting(view: Table, seat: str, level: Level, seed: int) -> Command | None:
    """Choose a move for a seat that the game does not wait for. It never takes a turn."""
    if not is_time_to_prepare(view.game):
        return None
    return prepare(Thinking(view.cached(), seat, level, seed))


def _set_up(thinking: Thinking) -> Move | Command | None:
    if thinking.seat == OVERLORD:
        return (
            monsters.give_relic(thinking)
            or monsters.choose_open_group(thinking)
            or placing.place_a_figure(thinking)
        )
    hero = _own_hero(thinking)
    return (
        placing.place_a_figure(thinking)
        or (equipment.equip(thinking, hero) if hero else None)
        or table_choices.travel(thinking)
    )


def _between_quests(thinking: Thinking) -> Move | None:
    held_by_a_person = thinking.seat in seats_of_people(thinking.table, thinking.side)
    if held_by_a_person or thinking.game.campaign_is_over:
        return None
    return improve(thinking) or _say_ready(thinking) or table_choices.start_next_quest(thinking)


def improve(thinking: Thinking) -> Move | None:
    """Choose the next step in spending the seat's XP, building its deck or equipping its hero."""
    if thinking.seat == OVERLORD:
        return spending_xp.buy_overlord_card(thinking) or spending_xp.build_deck(thinking)
    if (hero := _own_hero(thinking)) is None:
        return None
    is_all_bots = not seats_of_people(thinking.table, "heroes")
    return (
        (equipment.take_unclaimed_item(thinking, hero) if is_all_bots else None)
        or spending_xp.learn_skill(thinking, hero)
        or equipment.equip(thinking, hero)
    )


def _say_ready(thinking: Thinking) -> Move | None:
    phase, xp = thinking.game.campaign.phase, readiness.xp_by_seat(thinking.game)[thinking.seat]
    return Ready() if phase and phase.ready.get(thinking.seat, -1) < xp else None


def _own_hero(thinking: Thinking) -> Figure | None:
    """Return the seat's hero, unless the bot is only standing in for a person."""
    if thinking.seat in seats_of_people(thinking.table, thinking.side):
        return None
    return next((hero for hero in thinking.game.heroes if seat_of(hero) == thinking.seat), None)
