async def test_a_restart_greets_no_server_that_the_bot_was_already_in(server):
    await server.restart()
    await server.env.advance_time(60)
    await server.restart()
    assert server.room.history == []
