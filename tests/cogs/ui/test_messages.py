import sys

from cogs.ui.messages import Message


def test_a_sent_picture_is_freed_without_waiting_for_garbage_collection():
    picture = bytes(range(256))
    message = Message(file=("map.png", picture, ""))
    references = sys.getrefcount(picture)
    [file] = message.to_send()["files"]
    assert sys.getrefcount(picture) > references
    file.close()  # As discord.py does after sending.
    del file
    assert sys.getrefcount(picture) == references
