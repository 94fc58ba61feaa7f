"""Text is UTF-8 by every way in. Anything else is refused with its line and the cure."""

import base64
import json
import sys
from pathlib import Path

import pytest

from kaluki.crosscheck.adapter.process import CommandAdapter
from kaluki.errors import InputError
from kaluki.files import cache_folder, text_of
from kaluki.protocol.oracle import Oracle
from kaluki.protocol.pipe import answer_line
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


@pytest.mark.parametrize(("encoding", "line"), OTHERS.items())
@pytest.mark.parametrize("command", ["play --seed 1", "interview"])
def test_standard_input_is_held_to_the_same(kaluki, command, encoding, line):
    typed = "?\n?\nŁukasz\n"
    assert kaluki(command, input=typed.encode("utf-8-sig")).stdout == (
        kaluki(command, input=typed.encode()).stdout.replace("game-2", "game-1")
    )
    result = kaluki(command, input=typed.encode(encoding))
    assert result.exit_code == 2
    assert f"standard input: line {line} is not UTF-8" in result.stderr


@pytest.mark.parametrize("encoding", OTHERS)
def test_the_pipe_refuses_another_encoding(encoding):
    request = '{"id": "Łukasz", "op": "hello"}'
    assert json.loads(answer_line(Oracle(), request.encode("utf-8-sig")))["id"] == "Łukasz"
    error = json.loads(answer_line(Oracle(), request.encode(encoding)))["error"]
    assert (error["code"], "is not UTF-8" in error["message"]) == ("bad-json", True)


@pytest.mark.parametrize("encoding", OTHERS)
def test_an_adapter_that_writes_another_encoding_is_told_so(encoding):
    def adapter(encoding):
        hello = '{"protocol": 1, "name": "Łukasz"}\n'.encode(encoding)
        script = f"import os, sys; os.write(1, {hello}); sys.stdin.read()"
        return CommandAdapter([sys.executable, "-c", script], 60, [])

    with adapter("utf-8-sig") as started:
        assert started.hello["name"] == "Łukasz"
    with pytest.raises(InputError, match="wrote a line that is not UTF-8"), adapter(encoding):
        pass


def test_the_cache_follows_xdg_cache_home(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == tmp_path / "kaluki"
