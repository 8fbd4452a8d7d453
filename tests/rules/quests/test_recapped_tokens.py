"""What a recap tells of a quest's tokens."""

from cogs.ui import narration, recap
from rules.engine.referee import Command
from rules.tokens import objectives
from tests.rules.quests.test_shipped import BEACON, Party
from tests.rules.test_changes import Silently


def test_a_token_that_is_turned_up_and_cleared_in_one_move_shows_its_face():
    def open_a_cache(ctx):
        cache = next(token for token in ctx.game.board.tokens if token.face_down)
        objectives.remove(ctx, objectives.turn_up(ctx, cache))

    told = Party(BEACON, "Serena").submit(Command(Silently(open_a_cache)))
    turned_up, cleared = narration.summary(recap.gists(told))
    assert "Rations" in turned_up or "Oil" in turned_up
    assert cleared.endswith("is gone.")
