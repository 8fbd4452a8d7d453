"""A quest's `whenever` rules, which fire as soon as their checks hold, however that came about."""

from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures.selectors import Selector, assume_no
from rules.powers import triggers, windows
from rules.state.steps import Scope, TurnChange, Window


def fire_next(ctx: Context, fired: set[str]) -> None:
    """Start the first such rule that holds, unless an attack, walk or card is under way.

    `fired` has the rules that this move has fired, so one that stays true does not loop.
    """
    game, quest = ctx.game, ctx.quest
    encounter = game.encounter
    if not (encounter and encounter.answers(Moment.WHENEVER)) or quest.winner or ctx.queued:
        return
    if quest.steps and not isinstance(quest.steps[-1], TurnChange):
        return
    for source in triggers.quest_sources(encounter, Moment.WHENEVER):
        who = source.power.subject
        figures = Selector(game, source.scope, assume_no).figures(who) if who else []
        for ids in [[figure.id] for figure in figures] if who else [[]]:
            window = Window(Moment.WHENEVER, Scope(roles={"subject": ids}))
            for match in triggers.matching(game, window, [source]):
                if match.key in fired or triggers.objection(ctx.table, match):
                    continue
                if triggers.confirmed(match, Selector(game, match.scope, assume_no)):
                    fired.add(match.key)
                    windows.use(ctx, match)
                    return
