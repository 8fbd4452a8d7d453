import threading

from rules.cards.read import parse_toml


async def test_an_upload_is_parsed_once_and_off_the_event_loop(room, monkeypatch):
    await room.start()
    parse, threads = parse_toml.parse, []

    def watched(text):
        threads.append(threading.current_thread())
        return parse(text)

    monkeypatch.setattr(parse_toml, "parse", watched)
    file = ("cards.toml", b'[ability.Lunge]\nkind = "strike"')
    assert "Added ability: Lunge" in await room.slash("homebrew add", file=file)
    assert [thread is threading.main_thread() for thread in threads] == [False]
