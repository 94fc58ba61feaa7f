"""Imitate what Windows does differently. These tests run on Linux, so they are no trial of it."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from kaluki.cli import main
from kaluki.crosscheck.adapter.process import CommandAdapter

SHEET = "kaluki scores 1\nrules: classic\nplayers: Łukasz, Bo\nhand: Łukasz out; Bo 7\n"


@pytest.fixture
def redirected(tmp_path, monkeypatch):
    """Give a function that returns the bytes of a command, as Windows would redirect them."""
    monkeypatch.chdir(tmp_path)
    Path("sheet.txt").write_bytes(SHEET.encode())

    def run(command):
        written = io.BytesIO()
        stream = io.TextIOWrapper(written, "cp1252", newline="\r\n", write_through=True)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            patch.setattr(sys, "stderr", stream)
            main(command.split(), standalone_mode=False)
        return written.getvalue()

    return run


@pytest.mark.parametrize("command", ["score sheet.txt", "score sheet.txt --csv", "meld Łukasz"])
def test_redirected_output_is_utf8_with_no_doubled_return(redirected, command):
    output = redirected(command)
    assert "Łukasz".encode() in output
    assert b"\r\r" not in output


def test_an_adapter_that_is_a_cmd_file_starts(tmp_path, monkeypatch):
    script = tmp_path / "adapter.cmd"
    script.write_text("#!/bin/sh\nread hello\necho '{\"protocol\": 1}'\n")
    script.chmod(0o755)
    which = shutil.which

    def which_on_windows(name):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            patch.setattr(shutil, "_win_path_needs_curdir", lambda *_: True, raising=False)
            return which(name)

    monkeypatch.setattr(shutil, "which", which_on_windows)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PATHEXT", ".cmd")
    with CommandAdapter(["adapter"], 60, []) as adapter:
        assert adapter.hello == {"protocol": 1}
