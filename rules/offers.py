"""What can happen next. Candidates go through each move's own `check`, so no rule is repeated."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rules import abilities, combat, conditions, quests, strike, turns, where
from rules.cards import describe
from rules.cards.library import Kind
from rules.cards.schema import Condition
from rules.context import Context
from rules.errors import Question, Refusal
from rules.moves import (
    actions,
    campaign,
    figures,
    harm,
    keeping,
    maps,
    party,
    quest,
    rewards,
    rounds,
)
from rules.moves import open_attack as roll
from rules.moves.attack import DeclareAttack
from rules.moves.base import Move
from rules.moves.walk import Walk
from rules.referee import allowed
from rules.state import Attack, Figure, Game, Phase
from rules.table import OVERLORD, Table


class Tone(Enum):
    PLAIN = auto()
    ACT = auto()
    ONWARD = auto()
    """The usual way on."""
    HOSTILE = auto()


class Offer(NamedTuple):
    label: str
    move: Move
    tone: Tone = Tone.PLAIN


class Group(NamedTuple):
    """A row of buttons, or with a title, a menu. Earlier groups matter more."""

    offers: list[Offer]
    menu: str = ""


def offers(table: Table) -> list[Group]:
    game = table.game
    if game.quest is None:
        groups = _between_quests(table)
    elif game.quest.attack:
        groups = _open_attack(table, game.quest.attack)
    else:
        groups = _round(table)
    # Once play is under way, free seats are under "More". After an import, nobody is seated yet.
    if not (game.quest and table.players()):
        groups.append(Group(list(seats(table))))
    return _legal(table, groups)


def setup_offers(table: Table) -> tuple[list[tuple[Move, Question]], list[Group]]:
    """The set-up panel: standing questions, then buttons."""
    questions: list[tuple[Move, Question]] = []
    for move in (party.ChooseHeroes(), rewards.ChooseAlly(), rewards.ChooseSkills()):
        try:
            move.check(Context(table))
        except Question as question:
            questions.append((move, question))
        except Refusal:
            continue
    state, own_dice = table.game.campaign, table.settings.dice == "table"
    switches = [
        Offer("Start quest", quest.StartQuest("", "ours" if state.ally else "none"), Tone.ONWARD),
        Offer(
            f"Switch to {'one-off' if state.running else 'campaign'}",
            campaign.SetCampaign(not state.running),
        ),
        Offer(
            f"Switch to {describe.act_name(3 - state.act)}",
            campaign.SetCampaign(act=1 if state.act == 2 else 2),
        ),
        Offer(
            "Let the bot roll" if own_dice else "Use our own dice",
            keeping.ChangeSettings("bot" if own_dice else "table"),
        ),
    ]
    return questions, _legal(table, [Group(list(seats(table))), Group(switches)])


def seats(table: Table) -> Iterator[Offer]:
    for seat, name in table.free_seats().items():
        yield Offer(f"Play {'the overlord' if seat == OVERLORD else name}", party.Claim(seat))


def _legal(table: Table, groups: list[Group]) -> list[Group]:
    kept = (Group([o for o in g.offers if allowed(table, o.move)], g.menu) for g in groups)
    return [group for group in kept if group.offers]


def _between_quests(table: Table) -> list[Group]:
    game, state = table.game, table.game.campaign
    last = state.history[-1].quest if state.history else ""
    earned = quests.ALLY_REWARDS.get(last)
    allies = [
        Offer(
            f"{'Swap to' if state.ally else 'Gain'} {name}",
            rewards.RewardAlly(name),
            Tone.ONWARD if name == earned else Tone.PLAIN,
        )
        for name in game.cards.ally
    ]
    skills = [
        Offer(f"Learn {name}", rewards.RewardSkill(name), Tone.ACT)
        for name in game.library.skills_of(state.ally)
    ]
    loot = [
        Offer("Gold…", rewards.RewardGold()),
        Offer("Heroes +1 XP", rewards.RewardXp(1)),
        Offer("Overlord +1 XP", rewards.RewardXp(1, "overlord")),
        Offer("Item…", rewards.RewardItem()),
    ]
    due = quest.suggested(game)
    onward = [Offer(name, quest.StartQuest(name, quest.ASK)) for name in due]
    onward.append(Offer("Another quest…", quest.StartQuest("", quest.ASK)))
    learning = Group(skills + allies, "Ally rewards…" if len(skills + allies) > 5 else "")
    return [learning, Group(loot), Group(onward, "Start the next quest…")]


def _open_attack(table: Table, attack: Attack) -> list[Group]:
    best = strike.best_spend(table.game, attack)
    finish = [
        Offer(f"Resolve: {combat.preview(attack, attack.spent)}", roll.Resolve(), Tone.ONWARD)
    ]
    if best != attack.spent:
        added = "; ".join(describe.surge(attack.surges[i]) for i in best if i not in attack.spent)
        label = f"Best: {added} → {combat.preview(attack, best)}"
        finish = [
            Offer(label, roll.Resolve(True), Tone.ONWARD),
            finish[0]._replace(tone=Tone.PLAIN),
        ]
    surges = [
        Offer(
            f"{'✓' if index in attack.spent else '⚡' * surge.cost} {describe.surge(surge)}",
            roll.SpendSurge(index),
            Tone.ACT if index in attack.spent else Tone.PLAIN,
        )
        for index, surge in enumerate(attack.surges)
    ]
    cards = [Offer("Reroll…", roll.Reroll()), Offer("Add to the roll…", roll.AddToRoll())]
    cards.append(Offer("Distance…", roll.SetDistance()))
    cards += [Offer("Hold", rounds.Hold()), Offer("Resume", rounds.Resume(), Tone.HOSTILE)]
    return [Group(finish), Group(surges), Group(cards)]


def _round(table: Table) -> list[Group]:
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
    return [*groups, Group([*_MORE, *seats(table)], "More…")]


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
        return not (figure.is_monster and turns.beyond_allowance(game, figure, attack))

    if (is_ally or figure.spaces) and (usual(False) or turns.turn_of(game, figure).movement):
        yield Offer(f"{first}Move", Walk(id), Tone.ACT)
    if usual(True):
        yield Offer(f"{first}Attack", DeclareAttack(id), Tone.ACT)
    for name, ability in abilities.usable(game, figure).items():
        if usual(ability.kind == "strike"):
            yield Offer(name, actions.UseAbility(id, name), Tone.ACT)
    yield Offer("Revive", actions.Revive(id), Tone.ACT)
    if is_ally or where.grid(game, figure):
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
    Offer("Damage…", harm.Damage()),
    Offer("Heal…", harm.Heal()),
    Offer("Suffer fatigue…", harm.SufferFatigue()),
    Offer("Recover fatigue…", harm.RecoverFatigue()),
    Offer("Add a condition…", harm.AddCondition()),
    Offer("Remove a condition…", harm.RemoveCondition()),
    Offer("Attribute test…", harm.AttributeTest()),
    Offer("Add monsters…", figures.AddMonsters()),
    Offer("Hold the turn (overlord)", rounds.Hold()),
    Offer("Undo the last move", keeping.Undo()),
    Offer("Next encounter…", quest.NextEncounter(quest.ASK)),
    Offer("End the quest…", quest.EndQuest()),
]
