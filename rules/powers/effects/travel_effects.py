"""The verbs of travel (CAMP-9)."""

from rules import decks
from rules.cards.verbs import deck_verbs
from rules.powers.effects.run import Run, perform
from rules.state.decks import KeptCard
from rules.state.steps import PendingEffects, Scope


@perform.register
def travel(effect: deck_verbs.TravelVerb, run: Run) -> None:
    """Draw and resolve a travel card for the next icon, or arrive if none is left."""
    ctx = run.ctx
    if not effect.icons:
        decks.shuffle(ctx.table, "travel", with_discards=True)
        ctx.say("The party arrives.")
        return
    icon = effect.icons[0]
    run.next([deck_verbs.TravelVerb(icons=effect.icons[1:])])
    name = decks.take(ctx, "travel")
    if name is None:
        ctx.say(f"{icon.capitalize()}: no travel card is left.")
        return
    decks.discard(run.game, "travel", name)
    event = run.game.cards.travel[name].events.get(icon)
    ctx.say(f"{icon.capitalize()} ({name}): {event.text if event else 'Nothing happens.'}")
    if event:
        # Travel events do not affect the ally or familiars.
        party = {"party": [hero.id for hero in run.game.heroes]}
        ctx.then(PendingEffects(list(event.effects), Scope(name, "heroes", party), text=event.text))


@perform.register
def skip(effect: deck_verbs.Skip, run: Run) -> None:
    """Skip the next travel icon."""
    for step in reversed(run.ctx.quest.steps):
        match step:
            case PendingEffects(effects=[deck_verbs.TravelVerb(icons=[skipped, *rest]), *_]):
                step.effects[0] = deck_verbs.TravelVerb(icons=tuple(rest))
                run.ctx.say(f"The party skips the {skipped}.")
                return


@perform.register
def keep(effect: deck_verbs.Keep, run: Run) -> None:
    """Let a hero or the overlord keep the travel card."""
    state = run.game.campaign.decks
    drawn = state.discards.get("travel", [])
    if run.card not in drawn:
        return
    hero = next(iter(run.figures(effect.who)), None) if effect.who else None
    if effect.who and hero is None:
        run.ctx.say("No hero in this party can keep it.")
        return
    drawn.remove(run.card)
    state.found.append(KeptCard("travel", run.card, hero.id if hero else None))
    run.ctx.say(f"{hero.name if hero else 'The overlord'} keeps {run.card}.")
