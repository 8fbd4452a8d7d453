import pytest

from rules.errors import Refusal
from rules.text import decoding

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SHORT = ["#.#\n", "×.\n..\n", "“Crypt”\n...\n", "Café – 1\n..\n", "[ally.Zoë]\nspeed = 4\n"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", [*SHORT, "~~##..^^\n" * 30, "# coding: cp1252\nCafé\n"])
def test_a_file_reads_the_same_in_every_encoding_that_editors_write(text, encoding):
    assert decoding.read_text(text.encode(encoding), 4096, "map file") == text


def test_a_picture_is_not_read_as_text():
    with pytest.raises(Refusal, match="must be plain text"):
        decoding.read_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", 4096, "map file")
