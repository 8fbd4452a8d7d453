"""Runs a reaction window: the point in play at which cards can react to a moment."""

from rules import decks
from rules.attack import apply_modifiers
from rules.cards.schema.card_types import is_feat
from rules.cards.verbs.special_verbs import Nearby
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.events import CardPlayed
from rules.figures import health, selectors
from rules.figures.selectors import Selector
from rules.powers import interruptible_walk, reactions, triggers
from rules.powers.effects.run import OWNER_STOOD
from rules.powers.overlord import hand_triggers, interrupts
from rules.powers.triggers import Match
from rules.state.steps import PendingEffects, Scope, TurnChange, Window


def run(ctx: Context, window: Window) -> None:
    """Use the next automatic or armed card at this moment, or wait for the players.

    When nothing is left to do, the effects that last until this moment end.
    """
    if window.moment is Moment.OWN_TURN:
        _play_for_activation(ctx, window)
        return
    attack = ctx.quest.latest_attack
    if attack and window.moment in triggers.AFTER_THE_ROLL and ctx.table.waits_for_reactions:
        # Whether a defense helps depends on the cards just used.
        apply_modifiers.refresh(ctx, attack)
    table, found = ctx.table, reactions.at(ctx.table, window)
    for match in (reaction.match for reaction in found if reaction.handling == "always"):
        triggers.done_at(ctx.game, window).append(match.key)
        oracle = selectors.ask_players(ctx, match.source.label)
        if triggers.confirmed(match, Selector(ctx.game, match.scope, oracle)):
            ctx.quest.steps.append(window)
            use(ctx, match)
            return
    if triggered := hand_triggers.first_triggered(table, window):
        armed, match = triggered
        table.secrets.armed.remove(armed)
        ctx.quest.steps.append(window)
        play_from_hand(ctx, match, armed.answers)
        return
    interrupts.note_playable_cards(ctx, window)
    offered = [reaction.match.scope.side for reaction in found if reaction.handling == "offer"]
    side = next((r.match.scope.side for r in found if r.handling == "wait"), None)
    # After a roll, the open attack's buttons offer the cards, so only a "wait" card stops play.
    if side is None and (not offered or window.moment in triggers.AFTER_THE_ROLL):
        _end_lasting_effects(ctx, window)
        return
    window.awaits = side
    moving = reactions.moving_side(ctx.game, window)
    window.offered_to = moving if table.waits_for_reactions and moving in offered else None
    ctx.wait(window)


def fire_whenever_rule(ctx: Context, fired: set[str]) -> None:
    """Start the quest's first `whenever` rule that holds, unless something is under way.

    `fired` has the rules that this move has fired, so one that stays true does not loop.
    """
    game, quest = ctx.game, ctx.quest
    encounter = game.encounter
    if not (encounter and encounter.answers(Moment.WHENEVER)) or quest.winner or ctx.queued:
        return
    if quest.setting_up or (quest.steps and not isinstance(quest.steps[-1], TurnChange)):
        return
    for source in triggers.quest_sources(encounter, Moment.WHENEVER):
        who = source.power.subject
        figures = Selector(game, source.scope, selectors.assume_no).figures(who) if who else []
        for ids in [[figure.id] for figure in figures] if who else [[]]:
            window = Window(Moment.WHENEVER, Scope(roles={"subject": ids}))
            for match in triggers.matching(game, window, [source]):
                if match.key in fired or triggers.objection(ctx.table, match):
                    continue
                if triggers.confirmed(match, Selector(game, match.scope, selectors.assume_no)):
                    fired.add(match.key)
                    use(ctx, match)
                    return


def _play_for_activation(ctx: Context, window: Window) -> None:
    """Play the Overlord card that a monster was activated for, if it still applies."""
    secrets, triggered = ctx.table.secrets, hand_triggers.first_triggered(ctx.table, window)
    secrets.armed = [armed for armed in secrets.armed if armed.moment is not Moment.OWN_TURN]
    if triggered:
        play_from_hand(ctx, triggered[1], triggered[0].answers)
    else:
        ctx.whisper(
            "overlord", "Your card can no longer be played on that activation, so you keep it."
        )


def play_from_hand(ctx: Context, match: Match, answers: dict[str, str] | None = None) -> None:
    """Play an Overlord card from the hand. It is discarded before it takes effect (DECK-3)."""
    interruptible_walk.catch_up(ctx)
    interrupts.finish_rewind(ctx)
    hand_triggers.mark_answered(ctx.game, match)
    decks.from_hand(ctx.table, match.source.card.name)
    ctx.reveal()
    reactions.ask_again(ctx.game)
    use(ctx, match, answers)


def use(ctx: Context, match: Match, answers: dict[str, str] | None = None) -> None:
    """Pay for a power, and start its effects."""
    source, power, owner = match.source, match.source.power, match.source.owner
    _announce(ctx, match)
    match.scope.numbers[OWNER_STOOD] = int(bool(owner and owner.standing))
    match.scope.numbers["feat"] = int(source.card.kind == "hero" and is_feat(power))
    if owner and (cost := triggers.fatigue_cost(ctx.game, source)):
        health.suffer_fatigue(ctx, owner, cost)
    if owner and power.exhaust:
        owner.exhausted.append(source.card.name)
    if owner and source.card.kind == "search" and not power.compulsory:
        ctx.game.campaign.decks.flip(owner.id, source.card.name)
    if power.once:
        ctx.quest.used[source.once_key] = power.once
    about = dict.fromkeys(source.keywords)
    text = triggers.text_of(ctx.game, match.source)
    ctx.then(PendingEffects(list(power.effects), match.scope, list(about), text, answers or {}))


def _announce(ctx: Context, match: Match) -> None:
    source, user = match.source, match.source.owner
    affects_nearby = any(isinstance(effect, Nearby) for effect in source.power.effects)
    if source.power.compulsory and (source.card.kind == triggers.QUEST or affects_nearby):
        return  # Its effects announce themselves.
    if match.window.moment in triggers.IN_A_TURN:
        user = next(iter(Selector(ctx.game, match.scope).role("subject")), user)
    if source.card.kind == "overlord":
        card, label = source.card.name, source.label
        played = label if label.startswith(card) else f"{card} ({label})"
        ctx.say(f"The overlord plays {played}.")
        ctx.record(CardPlayed("", played))
    elif source.power.compulsory:
        whose = f"{user.name}’s " if user and user.name != source.card.name else ""
        ability = (
            "’s ability" if source.label == source.card.name and source.card.kind == "hero" else ""
        )
        ctx.say(f"{whose}{source.label}{ability} takes effect.")
    elif user and source.card.kind == triggers.QUEST and source.power.when is Moment.ACTION:
        deed = f"takes the action “{source.label}”"
        ctx.say(f"{user.name} {deed}.")
        ctx.did(user, deed)
    elif user:
        ctx.say(f"{user.name} uses {source.label}.")
        ctx.record(CardPlayed(user.name, source.label))
    else:
        ctx.say(f"The overlord plays {source.label}.")
        ctx.record(CardPlayed("", source.label))


def _end_lasting_effects(ctx: Context, window: Window) -> None:
    subject: set[int] = set(window.scope.roles.get("subject", ()))

    def ends_now(until: list[Moment], whose: list[int]) -> bool:
        return window.moment in until and (not (subject and whose) or not subject.isdisjoint(whose))

    quest = ctx.quest
    quest.in_force = [
        lasting
        for lasting in quest.in_force
        if lasting.number > window.newest or not ends_now(lasting.until, lasting.whose)
    ]
