"""A card that asks for too much work is named on the panel or page that had to leave it out."""

import threading

from rules.powers.overlord import playable_cards
from tests.support.greedy_cards import nested, toml

POWERS = toml(
    [{"when": "own turn", "if": [{"of": nested(8)}], "effects": [{"do": "say", "text": "Hi"}]}]
)


async def crowded(room, card):
    await room.start()
    for group in ("Zombie", "Goblin Archer", "Cave Spider"):
        await room.slash("monster add", name=group)
    await room.slash("homebrew add", file=("cards.toml", f"{card}\npowers={POWERS}".encode()))


async def test_the_panel_names_the_card_and_keeps_its_buttons(room):
    await crowded(room, '[ally.Serena]\nabilities=["Zap"]\n[ability.Zap]')
    panel = (await room.slash("ally activate")).message
    assert "I cut short Zap" in panel.embeds[0].author.name
    assert panel.components


async def test_the_hand_names_the_card_and_is_worked_out_off_the_event_loop(
    server, room, monkeypatch
):
    await crowded(room, '[overlord.Zap]\ndeck="Basic"\ntrait="event"')
    await room.slash("settings", cards="bot")
    for amount in (15, 1):
        await room.slash("overlord draw", amount=amount, by=server.olga)
    await room.slash("fix round", turn="overlord")
    to_play, threads = playable_cards.playable_now, []

    def watched(table):
        threads.append(threading.current_thread())
        return to_play(table)

    monkeypatch.setattr(playable_cards, "playable_now", watched)
    hand = await room.slash("overlord hand", by=server.olga)
    assert hand.private
    assert "I cut short Zap" in hand
    assert threads
    assert threading.main_thread() not in threads
