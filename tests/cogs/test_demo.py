"""What `make demo` opens on."""

import demo
from tests.support.server import labels_of


async def test_the_demo_opens_on_our_first_quest_with_one_player_in_every_seat(server):
    for command, options in demo.quest_opening(server.ann):
        answer = await server.room.slash(command, **options)
        assert not answer.private, answer
    table = await server.room.table()
    assert table.game.quest_file.name == demo.QUEST
    assert [hero.hero_class for hero in table.game.heroes] == [*demo.CLASSES.values()]
    assert all(figure.spaces for figure in table.game.figures)
    assert table.secrets.hand
    assert len(table.players()) == 1
    assert {"Syndrael goes", "Activate Serena", "My hand"} <= {*labels_of(server.room.panel)}
    assert "Beacon" in answer
