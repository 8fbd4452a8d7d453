"""At the fullest table, every legal move can be made from the panel.

A move is legal if the referee plays it, to some effect and with no remark that it needs a card.
It is reached if some clicks, through pages and questions, leave the very same game.
"""

import random

import pytest
from msgspec import structs

from cogs.panel.panel import offers
from rules.board.model import Space
from rules.cards.schema.power_types import Weapon
from rules.cards.schema.sheet import Stats
from rules.cards.values import Condition, Kind
from rules.engine.referee import Command
from rules.errors import Refusal
from rules.moves.manual import damage
from rules.moves.manual.figures import SetFigure
from rules.moves.play import actions, activation_order, attack_roll, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from rules.state import Phase
from rules.turns import monster_groups
from tests.support.clicking import commands_of, endings, with_first_answers
from tests.support.game import OLGA, Play

SKILLS = {
    "Serena": ("Aura of Might", "Healing Aura", "Holy Hammer"),
    "Raythen": ("Backstrike", "Night Prowler", "Sharp Eyes"),
}
SIDE = 9
SPACES = [str(Space(x, y)) for y in range(SIDE) for x in range(SIDE)]


def fullest_table(ally, chance):
    """Fifty figures around the party, with a hero knocked out, a token and a door."""
    heroes = {"Ashrian": "D5", "Grisban": "E4", "Jain": "F5", "Tarha": "E6"}
    clear = {*heroes.values(), "E5", "D4", "F4"}
    spaces = ["D6", "F6", *chance.sample(sorted(set(SPACES) - clear - {"D6", "F6"}), 43)]
    lines = ["." * SIDE] * SIDE + ["search D4", "door E3-E4"]
    for index, name in enumerate(("Orc", "Troll", "Wight", "Giant", "Imp")):
        lines.append(f"figure {name} {' '.join(spaces[index::5])}")
    lines += [f"figure {name} {at}" for name, at in heroes.items()]
    play = Play(ally, *SKILLS[ally], heroes=4, map="\n".join([*lines, "ally E5"]))
    stats = Stats(
        health=6, speed=3, defense="gray", attack=Weapon(type="ranged", dice="blue yellow")
    )
    for monster in play.game.monsters:
        play.do(SetFigure(monster.id, stats))
    for hero in play.game.heroes:
        play.do(SetFigure(hero.id, weapon=chance.choice(("chipped", "crossbow"))))
        play.do(damage.Damage(hero.id, 2))
    play.do(damage.Damage("Tarha", 20))
    play.give("Jain", "burning")
    assert len(play.game.figures) == 50
    return play


def if_legal(table, move):
    try:
        after, said = with_first_answers(table, Command(move))
    except Refusal:
        return None
    return None if after.game == table.game or "a card must allow" in said else after


def candidates(table, chance):
    """Moves made up from the figures, spaces and cards alone."""
    game, quest = table.game, table.game.quest
    yield from (rounds.Hold(), rounds.Resume())
    if quest.attack:
        yield from (attack_roll.Resolve(True), attack_roll.Reroll(), attack_roll.AddToRoll())
        yield from map(attack_roll.SpendSurge, range(8))
        return
    for figure in chance.sample(game.figures, 2):
        yield from (damage.Damage(figure.id, 1), damage.Heal(figure.id, 1))
        yield damage.AddCondition(figure.id, chance.choice(list(Condition)))
    acting = monster_groups.up_next(game) or game.active
    if quest.phase is Phase.OVERLORD:
        yield from (rounds.EndOverlord(), activation_order.SkipGroup())
        if acting:
            yield from (activation_order.PickMonster(monster.id) for monster in game.monsters)
    elif quest.phase is Phase.LAST_CHANCE:
        # The referee also takes a skip before this, but only the command offers it then.
        yield rounds.SkipAlly()
        acting = game.ally
    elif not acting:
        yield from (rounds.EndHeroes(), rounds.StartTurn(game.ally.id))
        for hero in game.heroes:
            yield rounds.StandUp(hero.id) if hero.defeated else rounds.StartTurn(hero.id)
    if acting:
        yield from actions_of(game, acting)


def actions_of(game, figure):
    id = figure.id
    if figure is not game.ally or figure is game.active:
        yield rounds.EndTurn(id)
    yield actions.UseDoor(id)
    yield from (Walk(id, to=space) for space in SPACES)
    yield from (actions.ShakeOff(id, condition) for condition in Condition)
    for other in game.figures:
        if other.is_monster != figure.is_monster:
            yield DeclareAttack(id, target=other.id)
        elif other.kind is Kind.HERO:
            yield actions.Revive(id, other.id)
    if figure.kind is Kind.HERO:
        yield from (actions.Rest(id), actions.Search(id))
    if figure.kind is Kind.ALLY:
        yield actions.Special(id)
        yield from (actions.UseAbility(id, each.name) for each in game.sheet(figure).abilities)


def reached(table, panel, move, game):
    kinds = (type(move),)
    if isinstance(move, actions.UseAbility):
        kinds += (DeclareAttack,)
    similar = [command for command in panel if isinstance(command.move, kinds)]
    similar.sort(key=lambda command: command.move != move)
    wanted = structs.astuple(move)
    return any(end.game == game for command in similar for end in endings(table, command, wanted))


@pytest.mark.parametrize(("seed", "ally"), list(enumerate(SKILLS)))
def test_every_legal_move_is_reached_by_clicks(seed, ally):
    chance = random.Random(seed)
    play, missing, kinds = fullest_table(ally, chance), [], set()

    def check_then(kind):
        """Check the panel, and play a random legal move of this kind."""
        table, panel, onward = play.table, commands_of(offers(play.table)), []
        for move in candidates(table, chance):
            if after := if_legal(table, move):
                kinds.add(type(move))
                if not reached(table, panel, move, after.game):
                    missing.append(move)
                if isinstance(move, kind):
                    onward.append(after)
        play.table = chance.choice(onward)

    check_then(rounds.Hold)
    check_then(rounds.Resume)
    for name in (ally, "Jain"):
        play.do(rounds.StartTurn(name))
        check_then(DeclareAttack)
        check_then(attack_roll.Resolve)
        check_then(rounds.EndTurn)
    play.next_round()
    play.do(rounds.EndHeroes())
    check_then(rounds.SkipAlly)
    play.do(activation_order.PickMonster(play["Orc 1"].id), OLGA)
    for kind in (DeclareAttack, attack_roll.Resolve, rounds.EndOverlord):
        check_then(kind)
    assert not missing, "\n".join(map(repr, missing))
    assert {
        Walk,
        actions.UseAbility,
        actions.ShakeOff,
        rounds.StandUp,
        activation_order.PickMonster,
    } <= kinds
