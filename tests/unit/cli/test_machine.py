"""Commands cope with full disks, closed pipes, file modes and signals."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import kaluki
from kaluki.errors import InputError
from kaluki.files import write_text

KALUKI = [sys.executable, "-m", "kaluki"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="LEFT OUT: it needs /dev/full")
@pytest.mark.parametrize("words", ["meld 5H 6H 7H", "--help", "rules", "schema request"])
def test_a_full_disk_is_an_error_and_no_traceback(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*KALUKI, *words.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"error: the output: No space left on device\n")


@pytest.mark.parametrize("words", ["meld 5H 6H 7H", "rules", "oracle"])
def test_a_closed_pipe_does_not_look_like_a_no(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*KALUKI, *words.split()],
        input=b'{"op": "hello"}\n',
        stdout=writing,
        stderr=subprocess.PIPE,
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_saving_keeps_the_mode_and_leaves_a_read_only_file(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("old")
    path.chmod(0o600)
    write_text(path, "new")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        write_text(path, "newer")
    assert (path.read_text(), os.listdir(tmp_path)) == ("new", ["game.txt"])


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_game_between_bots_is_saved_when_it_is_killed(tmp_path, ending):
    path, endless = tmp_path / "game.txt", "--rules bicycle --with match.target=5000"
    command = [*KALUKI, "play", "--bots-only", "--save", path, *endless.split()]
    heed = partial(signal.signal, ending, signal.SIG_DFL)  # The tests may run under nohup.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as game:
        shown = [game.stdout.readline() for _ in range(12)]
        game.send_signal(ending)
        game.communicate()
    assert game.returncode == 128 + ending
    assert path.read_text().count("discard") >= "".join(shown).count("discard") > 0


def test_a_whole_number_may_be_written_with_a_point():
    hand = {"winner": 0.0, "left": [0, 23.0]}
    request = {"op": "score", "rules": "classic", "players": 2.0, "hands": [hand]}
    assert kaluki.ask({**request, "with": {"match.limit": 20.0}})["out"] == [1]
    with pytest.raises(InputError, match="whole number"):
        kaluki.ask({**request, "players": 2.5})
