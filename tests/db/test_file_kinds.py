import pytest

from db.saves.file_kinds import FileKind, kind_of
from rules.cards.schema.card_types import Cards


@pytest.mark.parametrize("heading", [*Cards.__struct_fields__, "class"])
def test_a_file_with_any_one_kind_of_card_is_known_for_a_card_file(heading):
    assert kind_of(f'[{heading}."Our Own"]\ntext = "Ours"\n') is FileKind.CARDS
