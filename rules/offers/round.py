"""What can happen in a round."""

from collections.abc import Iterator

from rules.encounter import turns
from rules.moves import damage, figures, history, maps, quest, rounds
from rules.moves.attack import DeclareAttack
from rules.moves.walk import Walk
from rules.offers.model import MORE, Group, Offer, Tone
from rules.offers.seats import seat_offers
from rules.offers.turn import turn_offers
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
    groups = [Group(lead)]
    if acting:
        groups += turn_offers(table, acting)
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
    return [*groups, Group([*_MORE, *seat_offers(table)], MORE)]


def _start(game: Game, figure: Figure) -> Offer:
    return Offer(game.show(figure), rounds.StartTurn(figure.id))


def _hero_menu(game: Game, hero: Figure) -> Iterator[Offer]:
    yield Offer(f"{hero.name} starts the turn", rounds.StartTurn(hero.id))
    yield Offer(f"{hero.name} attacks", DeclareAttack(hero.id))
    if hero.spaces:
        yield Offer(f"{hero.name} moves", Walk(hero.id))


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
