"""Text is UTF-8 by every way in. Anything else is refused with its line and the cure."""

import base64
from pathlib import Path

import pytest

from kaluki.errors import InputError
from kaluki.files import text_of
from kaluki.site.live.bridge import Bridge

SHEET = "kaluki scores 1\nrules: classic\nplayers: Łukasz, Bo\nhand: Łukasz out; Bo 7\n"
RECORD = "kaluki record 1\nrules: classic\nplayers: Łukasz, Bo\nŁukasz: draw\n"
RULES = 'format = 1\nextends = "classic"\ntitle = "Łukasz"\n'
KNOWN = "kaluki known-failures 2\nseed: 0\n# Łukasz\n"
# Each encoding has the line at which the texts above stop being UTF-8.
OTHERS = {"cp1250": 3, "utf-16": 1, "utf-16-le": 1, "utf-16-be": 1, "utf-32": 1}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("fault", [b"\xa3", b"\0", b"\xc5", b"\xa3\n\0", b"\0\n\xa3"])
def test_the_first_faulty_line_is_named(newline, mark, fault):
    good = mark + f"Łukasz{newline}Zoë{newline}".encode()
    assert text_of("f", good, 100) == "Łukasz\nZoë\n"
    with pytest.raises(InputError, match="f: line 3 is not UTF-8"):
        text_of("f", good + fault, 100)


@pytest.mark.parametrize(("encoding", "line"), OTHERS.items())
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("score f.toml", SHEET),
        ("referee f.toml", RECORD),
        ("play --resume f.toml", RECORD),
        ("rules f.toml", RULES),
        ("crosscheck --known f.toml -- no-such-adapter", KNOWN),
    ],
    ids=lambda value: value.split()[0],
)
def test_a_command_refuses_another_encoding(kaluki, command, text, encoding, line):
    Path("f.toml").write_bytes(text.encode(encoding))
    result = kaluki(command)
    assert result.exit_code == 2
    for words in (f"f.toml: line {line} is not UTF-8", "Notepad", "CSV UTF-8"):
        assert words in result.stderr


@pytest.mark.parametrize(("encoding", "line"), OTHERS.items())
@pytest.mark.parametrize(
    ("tool", "edit", "text"),
    [("scores", "import", SHEET), ("house", "file", RULES)],
    ids=["scores", "house"],
)
def test_a_page_refuses_another_encoding(tool, edit, text, encoding, line):
    def upload(data):
        form = {"data": base64.b64encode(data).decode()}
        return Bridge("").use(tool, {"sheet": "", "text": "", "edit": edit, "fields": form})

    assert upload(text.encode("utf-8-sig")).keys().isdisjoint(["error"])
    error = upload(text.encode(encoding))["error"]
    assert f"line {line} is not UTF-8" in error
    assert "CSV UTF-8" in error
