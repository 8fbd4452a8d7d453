"""Whatever goes wrong in the bot's turn, the table is not left waiting."""

import logging

import pytest

from cogs.runtime.bot import chooser, commit, runner
from db.database import Database, StorageError
from rules import decks
from rules.api import Command
from rules.engine import referee
from rules.moves.play.overlord_hand import ArmCard, DisarmCard, armable
from rules.moves.play.rounds import EndTurn, StartTurn
from rules.player import bot_player, plain_moves
from tests.support.bot_table import JAIN, bot_lines, end_the_heroes_turn, pinged, round_of, seat


def errors_in(caplog):
    """Take the logged errors, which would otherwise fail the test."""
    found = [record.message for record in caplog.records if record.levelno >= logging.ERROR]
    caplog.clear()
    return found


def breaks(view, *_):
    raise ZeroDivisionError


def cheats(view, *_):
    return Command(StartTurn(view.game.monsters[0].id), anyway=True)


@pytest.mark.parametrize("choose", [breaks, cheats])
async def test_a_failed_choice_ends_that_figures_activation(server, monkeypatch, caplog, choose):
    room, real, calls = await seat(server.room), bot_player.choose_move, []

    def fails_once(*question):
        calls.append(question)
        return (choose if len(calls) == 1 else real)(*question)

    monkeypatch.setattr(bot_player, "choose_move", fails_once)
    await end_the_heroes_turn(room)
    first, *later = await bot_lines(room)
    assert first.text.endswith("is done.")
    assert any("moves to" in line.text for line in later)
    assert await round_of(room) == (2, "heroes")
    assert len(errors_in(caplog)) == 1


async def test_a_move_that_breaks_off_midway_leaves_nothing_behind(server, monkeypatch, caplog):
    room, real = await seat(server.room), referee.play_legal_move
    gold = (await room.game()).campaign.gold

    def breaks_once(table, *_):
        monkeypatch.setattr(referee, "play_legal_move", real)
        table.game.campaign.gold += 100
        raise ZeroDivisionError

    monkeypatch.setattr(referee, "play_legal_move", breaks_once)
    await end_the_heroes_turn(room)
    assert (await room.game()).campaign.gold == gold
    assert await round_of(room) == (2, "heroes")
    assert len(errors_in(caplog)) == 1


async def test_a_bot_that_goes_round_in_circles_still_ends_its_turn(server, monkeypatch):
    def dithers(view, *_):
        if view.secrets.armed:
            return Command(DisarmCard(view.secrets.armed[0].card))
        return Command(ArmCard(next(c for c in decks.hand(view) if armable(view.game, c))))

    room = await seat(server.room)
    monkeypatch.setattr(bot_player, "choose_move", dithers)
    monkeypatch.setattr(chooser, "MOST_MOVES_IN_A_TURN", 2)
    await end_the_heroes_turn(room)
    assert await round_of(room) == (2, "heroes")


async def test_the_bot_never_plays_a_persons_figure(server, monkeypatch):
    room = await seat(server.room, [JAIN])
    monkeypatch.setattr(bot_player, "choose_move", lambda v, *_: Command(EndTurn(v.game.ally.id)))
    await room.slash("turn end", who="Syndrael")
    game = await room.game()
    assert (game.heroes[1].acted, game.ally.acted) == (True, False)


@pytest.mark.parametrize("cause", ["no plain move", "too many moves"])
async def test_a_bot_that_cannot_go_on_tells_the_people(server, monkeypatch, caplog, cause):
    room = await seat(server.room)
    if cause == "too many moves":
        monkeypatch.setattr(runner, "MOST_MOVES_IN_A_ROW", 3)
    else:
        monkeypatch.setattr(bot_player, "choose_move", lambda *_: None)
        monkeypatch.setattr(plain_moves, "to_go_on", lambda *_: [])
    await end_the_heroes_turn(room)
    assert commit.STUCK_WITH_SECRETS in room.panel.content
    assert pinged(room.panel) == [str(server.ann.id)]
    assert len(errors_in(caplog)) == 1


async def test_a_stuck_bot_with_no_secrets_offers_its_seat(server, monkeypatch, caplog):
    room = await seat(server.room, [JAIN])
    monkeypatch.setattr(runner, "MOST_MOVES_IN_A_ROW", 0)
    await room.slash("turn end", who="Syndrael")
    assert commit.STUCK in room.panel.content
    assert errors_in(caplog)


async def test_a_move_that_could_not_be_stored_is_tried_again(server, monkeypatch):
    room, write = await seat(server.room), Database.commit

    async def full_disk(database, statements, syncing=None):
        statements = list(statements)
        if any("The bot" in parameters for _, parameters in statements):
            raise StorageError("the disk is full")
        await write(database, statements, syncing)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "commit", full_disk)
        await end_the_heroes_turn(room)
        assert await round_of(room) == (1, "overlord")
    await server.env.advance_time(61)
    assert await round_of(room) == (2, "heroes")
