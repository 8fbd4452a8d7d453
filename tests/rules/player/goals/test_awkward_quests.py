"""Whole games of quests whose steps undo each other, share a doer, or ask a question."""

from rules import api
from rules.player import bot_player
from rules.player.free_powers import MOST_IN_A_TURN
from rules.player.goals import read_goals
from tests.support import quests
from tests.support.goal_quests import PARTY, dice, play_unopposed

WIN = 'effects = [{ do = "win" }]'
A_IS_TWO = f'when = "round ends", if = [{{ fact = "counter", name = "A", at_least = 2 }}], {WIN}'


def field(*powers):
    listed = ",\n".join(f"{{ {power} }}" for power in powers)
    text = f"""
        name = "Field"
        [[encounter]]
        counters = {{ A = 0, B = 0 }}
        groups = [{{ card = "Zombie", at = "I1-J2" }}]
        map = '''
        . . . . E E . . . .
        . . . . E E . . . .
        objective "Bell" A1
        objective "Book" H1
        '''
        heroes.powers = [{listed}]
    """
    return api.new_table(quests.read(text), PARTY, dice(1))


def test_a_figure_gives_up_on_a_free_power_that_gets_nowhere():
    undone = '{ do = "count", name = "A" }, { do = "count", name = "A", amount = 0, set = true }'
    table = field(f'name = "Wind", when = "own turn", effects = [{undone}]', A_IS_TWO)
    roller, seat, moves = dice(1), api.awaited(table).seats[0], []
    while seat in api.awaited(table).seats and len(moves) < 30:
        move = bot_player.choose_move(api.view(table, seat), seat, "normal", len(moves))
        api.play(table, seat, move, roller)
        moves.append(getattr(move.move, "card", None))
    assert 1 < moves.count("Wind") <= MOST_IN_A_TURN
    assert seat not in api.awaited(table).seats


def test_two_tokens_that_one_figure_must_carry_are_not_fetched_by_two():
    both = '{ fact = "carrying", name = "Bell" }, { fact = "carrying", name = "Book" }'
    table = field(
        'name = "Take", when = "action", effects = [{ do = "take" }]',
        f'name = "Chant", when = "action", if = [{both}], {WIN}',
    )
    assert [errand.power for errand in read_goals(table, "heroes").errands] == ["Take"]
    assert play_unopposed(table, "heroes", rounds=5) == "heroes"


def test_it_chooses_the_option_that_moves_the_counter_that_wins():
    options = ", ".join(
        f'{{ label = "{label}", effects = [{{ do = "count", {fields} }}] }}'
        for label, fields in (
            ("Other", 'name = "B"'),
            ("Back", 'name = "A", amount = -1'),
            ("On", 'name = "A"'),
        )
    )
    turn = f'name = "Turn", when = "action", effects = [{{ do = "choose", options = [{options}] }}]'
    assert play_unopposed(field(turn, A_IS_TWO), "heroes", rounds=2) == "heroes"


def test_it_names_a_number_that_moves_the_counter_that_wins():
    asks = '{ do = "remember", as = "n", up_to = 2 }, { do = "count", name = "A", amount = "n" }'
    turn = f'name = "Turn", when = "action", effects = [{asks}]'
    assert play_unopposed(field(turn, A_IS_TWO), "heroes", rounds=2) == "heroes"
