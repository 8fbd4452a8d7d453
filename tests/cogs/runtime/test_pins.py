async def test_a_status_unpinned_by_hand_is_pinned_again(room):
    [status] = room.channel.pinned_messages()
    await status.unpin()
    await room.slash("settings", pin=True)
    assert [message.id for message in room.channel.pinned_messages()] == [status.id]
