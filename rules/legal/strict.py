"""The strict test of a move.

A move's own `check` is lenient, because a typed command may be playing a card that the bot does
not know. This adds the rules that it leaves to the players, such as two actions a turn.

The others are a monster's one attack, one group at a time, and each seat's own figures. Any hero's
seat may still trade, buy and sell for the others, or end all the heroes' turns at once.
"""

from rules.cards.values import Condition, Kind
from rules.context import Context
from rules.engine import before_begin
from rules.engine.referee import Command
from rules.errors import Question, Refusal
from rules.figures import gear
from rules.legal import imagined, quest_actions, seats, turn_limits
from rules.movement.action_positions import ActionPosition
from rules.moves.base import Action, Move
from rules.moves.campaign import (
    campaign_phase,
    classes,
    equipment,
    quest,
    shop,
    travel,
)
from rules.moves.manual import maps, reinforcements
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.move_and_act import Approach
from rules.moves.play.use_power import Respond, UsePower
from rules.moves.play.walk import Walk
from rules.state import Figure, Game
from rules.state.steps import PendingQuestion
from rules.state.table import OVERLORD, Table
from rules.text import names
from rules.turns import action_limits


def is_legal(table: Table, seat: str | None, move: Move | Command) -> bool:
    """Whether the seat may make the move now. With None, whether any seat may."""
    try:
        check(table, seat, move if isinstance(move, Command) else Command(move))
    except Refusal:
        return False
    return True


def check(table: Table, seat: str | None, command: Command) -> None:
    """Raise a Refusal that says why the move is not legal, if it is not."""
    move, game = command.move, table.game
    if command.anyway:
        raise Refusal("A legal move bends no rule.")
    if not move.PURPOSE.is_move_of_the_game:
        raise Refusal(f"{type(move).__name__} is bookkeeping, and not a move of the game.")
    before_begin.check(game, move)
    on_hold = game.quest is not None and game.quest.hold is not None
    if seat is not None or on_hold:
        owners = seats.seats_for(table, move)
        if seat not in (None, *owners):
            raise Refusal("That move belongs to another seat.")
        if on_hold and (seat not in (None, OVERLORD) or OVERLORD not in owners):
            raise Refusal("The overlord is holding the turn.")
    try:
        move.check(Context(table, answers=command.answers, strict=True))
    except Question as question:
        raise Refusal(f"The move leaves this open: {question.prompt}") from None
    _check_strict_rules(table, command)


def _check_strict_rules(table: Table, command: Command) -> None:
    """Check the rules that a move's own `check` leaves to the players."""
    move, game = command.move, table.game
    if _uses_options_for_typed_commands(move):
        raise Refusal("A legal move brings no dice, distance or route of its own.")
    if isinstance(move, rounds.StartTurn | rounds.EndTurn) and move.who is None:
        raise Refusal("Say whose turn it is.")
    if isinstance(move, Action):
        _check_action(table, move)
    elif isinstance(move, Respond):
        _check_answer(table, command)
    elif game.quest:
        _check_in_a_quest(game, move)
    else:
        _check_between_quests(game, move)


def _uses_options_for_typed_commands(move: Move) -> bool:
    match move:
        case DeclareAttack():
            return bool(move.rolled or move.pool or move.defense) or move.distance is not None
        case UsePower() | actions.Revive() | rounds.StandUp():
            return bool(move.rolled)
        case travel.Travel():
            return bool(move.icons)
    return False


def _check_action(table: Table, move: Action) -> None:
    game = table.game
    figure = game.find(move.actor)
    turn_limits.check_may_act(game, figure)
    match move:
        case Walk():
            _check_walk(game, figure, move)
        case Approach():
            _check_approach(table, figure, move)
        case DeclareAttack():
            turn_limits.check_may_attack(game, figure)
            _check_target_is_known(game, figure, move)
        case actions.UseAbility():
            _check_strict_rules(table, Command(move.underlying_move(game)))
        case actions.ShakeOff(condition=Condition.STUNNED):
            turn_limits.check_action_left(game, figure, even_if_stunned=True)
        case actions.ShakeOff(other=other) if other and game.find(other).opposes(figure):
            raise Refusal(f"{figure.name} cannot discard an enemy’s condition.")
        case actions.UseDoor() if figure.kind is Kind.FAMILIAR:
            raise Refusal(f"{figure.name} cannot open or close a door.")
        case actions.Special() if figure.kind is Kind.FAMILIAR:
            raise Refusal(f"{figure.name} cannot take a quest’s action.")
        case actions.Special() if any(quest_actions.actions(table)):
            raise Refusal("This quest has its own actions. Choose one of those.")
        case actions.Special() if move.target:
            check(table, None, Command(DeclareAttack(move.actor, target=move.target)))
        case actions.Special() if move.attack:
            turn_limits.check_may_attack(game, figure)
        case _:
            turn_limits.check_action_left(game, figure)


def _check_target_is_known(game: Game, figure: Figure, move: DeclareAttack) -> None:
    """On a map, the target must be on it too. A typed attack takes any name on trust."""
    if figure.spaces and move.target is not None and not game.find(move.target).spaces:
        raise Refusal(f"{game.find(move.target).name} is not on the map.")


def _check_walk(game: Game, figure: Figure, walk: Walk) -> ActionPosition | None:
    """Refuse a move action that the figure does not have. Returns where a walk on a map ends."""
    if figure.spaces and walk.spaces:
        raise Refusal("On a map, a walk names a space and not a distance.")
    if figure.spaces and walk.no_action and walk.fatigue and not walk.to:
        raise Refusal("Say where the walk ends, since that decides its fatigue.")
    turn = action_limits.turn_of(game, figure)
    route = walk.route(game, figure, turn) if figure.spaces and walk.to else None
    cost = route.cost if route else walk.spaces or None
    takes_action = walk.takes_action(game, figure, turn, cost)
    if takes_action:
        turn_limits.check_action_left(game, figure)
    if route is None:
        return None
    spaces = walk.filling(game, figure) or (route.end,)
    return ActionPosition(walk.fatigue, takes_action, route.cost, spaces)


def _check_approach(table: Table, figure: Figure, move: Approach) -> None:
    """Both halves must be legal: the walk from here, and the action from where the walk ends."""
    game, walk = table.game, move.walk()
    if move.heading_for or not (move.to and figure.spaces):
        raise Refusal("A walk and an action in one move need a space on the map to walk to.")
    walk.check(Context(table, strict=True))
    position = _check_walk(game, figure, walk)
    assert position
    route = walk.route(game, figure, action_limits.turn_of(game, figure))
    if route.damage or len(position.spaces) != len(figure.spaces):
        raise Refusal("Make that walk by itself, and then choose the action.")
    there = imagined.after_walking(table, figure, position)
    turn_limits.check_action_left(there.game, there.game.find(figure.id))
    move.check_arrived(there.game, there.game.find(figure.id))
    check(there, None, Command(move.action()))


def _check_answer(table: Table, command: Command) -> None:
    """Refuse an answer that is not on offer. With no answer, the question is only asked again."""
    question = table.game.require_quest().steps[-1]
    assert isinstance(question, PendingQuestion)
    answer = command.answers.get(question.key)
    choices = table.secrets.private_choices if question.private else question.choices
    if answer is None or not choices:
        return
    chosen = answer if isinstance(answer, list) and question.most else [answer]
    values = [choice.value for choice in choices]
    if len(chosen) > (question.most or 1) or any(value not in values for value in chosen):
        raise Refusal("That is not one of the question’s answers.")


def _check_in_a_quest(game: Game, move: Move) -> None:
    under_way = game.require_quest()
    match move:
        case rounds.StartTurn(who=who) | rounds.EndTurn(who=who) if who is not None:
            turn_limits.check_group_order(game, game.find(who))
        case UsePower(figure=who) if who is not None and not under_way.steps:
            # The move's own check has refused a fallen hero, unless the card allows one.
            turn_limits.check_may_act(game, game.find(who), game.find(who).defeated)
        case quest.NextEncounter() | quest.EndQuest():
            _check_encounter_is_over(game, move)
        case classes.Learn() | campaign_phase.Ready():
            raise Refusal("That is done between quests.")
        case maps.PlaceParty() | maps.PlaceAlly() | reinforcements.PlaceGroup() if under_way.steps:
            raise Refusal("A card or a question is waiting.")


def _check_encounter_is_over(game: Game, move: quest.NextEncounter | quest.EndQuest) -> None:
    under_way = game.require_quest()
    if not under_way.winner:
        raise Refusal("Nobody has won this encounter yet.")
    if under_way.steps:
        raise Refusal("A card or a question is waiting.")
    if isinstance(move, quest.EndQuest):
        if game.file_has_next_encounter:
            raise Refusal("Another encounter follows.")
        if move.winner not in (None, under_way.winner):
            raise Refusal(f"The {under_way.winner} won.")
    elif game.file_has_next_encounter and move.ally not in ("", quest.ASK):
        raise Refusal("The quest’s file says which ally joins.")


def _check_between_quests(game: Game, move: Move) -> None:
    """Refuse a move that leaves a choice open, since no question can wait between quests."""
    match move:
        case shop.Buy(hero=None):
            raise Refusal("Say which hero the item is for.")
        case equipment.Equip(off=False) if _needs_a_choice_of_room(game, move):
            raise Refusal(f"Put something away first, to make room for {move.item}.")
        case quest.StartQuest():
            if not (move.name or move.file):
                raise Refusal("Say which quest starts.")
            if move.act:
                raise Refusal("The campaign or the quest’s file decides the act.")
            if move.ally not in (allies := move.possible_allies(game)):
                raise Refusal(f"Say which ally joins: {names.listed(allies, 'or')}.")


def _needs_a_choice_of_room(game: Game, move: equipment.Equip) -> bool:
    """Whether any of several items could be put away to make room for this one."""
    item = game.cards.item.get(move.item)
    if item is None:
        raise Refusal(f"Give the item’s whole name, not “{move.item}”.")
    crowded = gear.crowding(game, game.hero(move.hero), item.name)
    return bool(crowded and len(set(crowded.items)) > 1 and item.hands != gear.HANDS)
