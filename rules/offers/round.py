"""What can happen in a round."""

from collections.abc import Iterator

from rules.cards.library import Kind
from rules.cards.schema import Condition
from rules.encounter import allowance, turns
from rules.figures import conditions, positions
from rules.moves import actions, damage, figures, history, maps, quest, rounds
from rules.moves.attack import DeclareAttack
from rules.moves.walk import Walk
from rules.offers.model import Group, Offer, Tone
from rules.offers.seats import seat_offers
from rules.powers import abilities
from rules.state import Figure, Game, Phase
from rules.state.table import Table


def round_offers(table: Table) -> list[Group]:
    game, state = table.game, table.game.require_quest()
    active, ally = game.active, game.ally
    lead = [
        Offer("Resume", rounds.Resume(), Tone.HOSTILE),
        Offer("Place the party at the entrance", maps.PlaceParty(), Tone.ONWARD),
    ]
    if ally and game.board and not ally.spaces:
        lead.append(Offer(f"Place {ally.name}…", maps.PlaceAlly()))
    acting = active or (ally if state.phase is not Phase.OVERLORD else None)
    if acting:
        lead += _turn(table, acting)
    groups = [Group(lead)]
    waiting = [
        figure
        for figure in (game.monsters if state.phase is Phase.OVERLORD else game.heroes)
        if figure is not active and not turns.obstacle(game, figure)
    ]
    if state.phase is Phase.OVERLORD:
        groups.append(Group([Offer("End the overlord’s turn", rounds.EndOverlord(), Tone.HOSTILE)]))
        groups.append(Group([_start(game, monster) for monster in waiting], "Activate…"))
        attacks = [Offer(f"{game.show(m)} attacks", DeclareAttack(m.id)) for m in waiting]
        groups.append(Group(attacks, "Attack with…"))
    else:
        done = [
            Offer(f"{hero.name} done", rounds.EndTurn(hero.id), Tone.ONWARD) for hero in waiting
        ]
        if len(waiting) > 1 and not active:
            done.append(Offer("All done", rounds.EndHeroes()))
        rising = [Offer(f"{h.name} stands up", rounds.StandUp(h.id), Tone.ACT) for h in waiting]
        groups.append(Group(rising + done))
        groups.append(
            Group([o for hero in waiting for o in _hero_menu(game, hero)], "A hero acts…")
        )
    return [*groups, Group([*_MORE, *seat_offers(table)], "More…")]


def _start(game: Game, figure: Figure) -> Offer:
    return Offer(game.show(figure), rounds.StartTurn(figure.id))


def _hero_menu(game: Game, hero: Figure) -> Iterator[Offer]:
    yield Offer(f"{hero.name} starts the turn", rounds.StartTurn(hero.id))
    yield Offer(f"{hero.name} attacks", DeclareAttack(hero.id))
    if hero.spaces:
        yield Offer(f"{hero.name} moves", Walk(hero.id))


def _turn(table: Table, figure: Figure) -> Iterator[Offer]:
    """Everything the acting figure might do; for the ally, also before it has activated."""
    game, id = table.game, figure.id
    is_ally, started = figure.kind is Kind.ALLY, figure is game.active
    first = f"{figure.name}: "
    if not started and any(condition in conditions.TESTED for condition in figure.conditions):
        yield Offer(f"Activate {figure.name}", rounds.StartTurn(id), Tone.ACT)
    for condition in conditions.SHAKEN_OFF:
        verb = "Put out" if condition is Condition.BURNING else "Shake off"
        yield Offer(f"{verb} {condition.label}", actions.ShakeOff(id, condition), Tone.ACT)
    if figure.kind is Kind.HERO:
        yield Offer("Stand up", rounds.StandUp(id), Tone.ACT)

    def usual(attack: bool) -> bool:
        """A monster may do more by command, for a card, but is not invited to."""
        return not (figure.is_monster and allowance.excess(game, figure, attack))

    if (is_ally or figure.spaces) and (usual(False) or allowance.turn_of(game, figure).movement):
        yield Offer(f"{first}Move", Walk(id), Tone.ACT)
    if usual(True):
        yield Offer(f"{first}Attack", DeclareAttack(id), Tone.ACT)
    for name, ability in abilities.usable(game, figure).items():
        if usual(ability.kind == "strike"):
            yield Offer(name, actions.UseAbility(id, name), Tone.ACT)
    yield Offer("Revive", actions.Revive(id), Tone.ACT)
    if is_ally or positions.grid(game, figure):
        yield Offer("Door", actions.UseDoor(id))
    if is_ally:
        yield Offer("Quest action", actions.Special(id))
    if figure.kind is Kind.HERO:
        yield Offer("Rest", actions.Rest(id))
    if started:
        yield Offer(f"{figure.name} done", rounds.EndTurn(id), Tone.ONWARD)
    elif not turns.waiting_heroes(game):
        yield Offer(f"Skip {figure.name}", rounds.SkipAlly(), Tone.ONWARD)


_MORE = [
    Offer("Damage…", damage.Damage()),
    Offer("Heal…", damage.Heal()),
    Offer("Suffer fatigue…", damage.SufferFatigue()),
    Offer("Recover fatigue…", damage.RecoverFatigue()),
    Offer("Add a condition…", damage.AddCondition()),
    Offer("Remove a condition…", damage.RemoveCondition()),
    Offer("Attribute test…", damage.AttributeTest()),
    Offer("Add monsters…", figures.AddMonsters()),
    Offer("Hold the turn (overlord)", rounds.Hold()),
    Offer("Undo the last move", history.Undo()),
    Offer("Next encounter…", quest.NextEncounter(quest.ASK)),
    Offer("End the quest…", quest.EndQuest()),
]
