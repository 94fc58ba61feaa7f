"""Ctrl-C ends a long command, and all the processes that it started."""

import os
import re
import signal
import subprocess
import sys

import pytest

AT_ONCE = "from kaluki.cli import main, progress; progress.SECONDS_OF_QUIET = 0; main()"


NOT_STORED = "--rules bicycle --with value.ace=14"


@pytest.mark.parametrize("command", [f"edges {NOT_STORED}", "prove", f"book -o book {NOT_STORED}"])
def test_plain_lines_show_in_a_pipe_and_ctrl_c_ends_all_of_it(command, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", AT_ONCE, *command.split()],
        cwd=tmp_path,
        env={**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        line = next(line for line in process.stderr if " of " in line and " 0 of " not in line)
        assert re.fullmatch(r"\w+: [\w -]+, \d+ of \d+ \(\d+ s\)\n", line)
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when every worker has gone too.
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out, "Traceback" in err) == (130, "", False), err
    assert {path.name for path in tmp_path.iterdir()} <= {"cache"}
