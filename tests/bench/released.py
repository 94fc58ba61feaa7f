"""A newcomer's first commands are timed beside a release. Both sides are set up afresh.

Each runs its own pages and its own tests, with an empty cache. Installing is not timed, but
fetching Pyodide and the page's Z3 is.
"""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

ROOT = Path(__file__).parent.parent.parent
MAKEFILE = ROOT / "Makefile"
FIRST_RELEASE, PEER = re.search(r"(?m)^RELEASES := (\w+) (\w+)", MAKEFILE.read_text()).groups()
PEER_VERSION = "1.1.0"
KALUKI = ".venv/bin/kaluki"
# An ace's value bears on more searches than any other number does.
ONE_NUMBER = 'format = 1\nextends = "classic"\n\n[value]\nace = 15\n'
ROUNDS = 3
TIMED = """
import pathlib, sys, time
from kaluki.cli import main
status = main(sys.argv[1:], standalone_mode=False)
pathlib.Path("processor-seconds").write_text(str(time.process_time()))
sys.exit(status)
"""


def cache_of(folder):
    return Path(f"{folder}-cache")


def seconds(folder, *command):
    """Run a command with a cache of its own, beside the checkout."""
    environment = {**os.environ, "CI": "true", "XDG_CACHE_HOME": str(cache_of(folder))}
    started = perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed in {folder}:\n{done.stdout}{done.stderr}")
    return perf_counter() - started


def first_seconds(folder, *command):
    shutil.rmtree(cache_of(folder) / "kaluki", ignore_errors=True)
    return seconds(folder, *command)


@contextmanager
def checkouts(commit):
    """Yield installed copies of our working tree and of a release. Installing is not timed."""
    with tempfile.TemporaryDirectory() as scratch:
        ours, release = Path(scratch, "ours"), Path(scratch, "release")
        ignored = shutil.ignore_patterns(".venv", ".git", "build", ".*_cache", "__pycache__")
        shutil.copytree(ROOT, ours, ignore=ignored)
        subprocess.run(["git", "clone", "-q", ROOT, release], check=True)
        subprocess.run(["git", "-C", release, "checkout", "-q", commit], check=True)
        for folder in (ours, release):
            seconds(folder, "make", ".venv/has-dev")
        yield ours, release


def beside_the_peer(what, now, before, most):
    ratio = f"{now / before:.2f} x {PEER_VERSION}'s {before:.1f} s"
    return now <= most * before, f"{what}: {now:.1f} s, {ratio} (at most {most})"


def first_crosscheck(folders):
    """Time a first cross-check of each side's own oracle, which is slow since it explains."""
    command = ".venv/bin/python", "-c", TIMED, "crosscheck", "--rules", "classic"

    def times_in(folder):
        in_all = first_seconds(folder, *command, "--", KALUKI, "oracle")
        return in_all, float((folder / "processor-seconds").read_text())

    rounds = [[each for folder in folders for each in times_in(folder)] for _ in range(ROUNDS)]
    waited, worked, waited_before, worked_before = map(median, zip(*rounds, strict=True))
    what = "a first cross-check of every operation of `classic`"
    yield beside_the_peer(f"{what}, in our own processor time", worked, worked_before, 0.25)
    yield beside_the_peer(f"{what}, with the wait for the adapter", waited, waited_before, 0.25)


def first_runs():
    book = KALUKI, "book", "-o", "build/book"
    with checkouts(PEER) as folders:
        yield from first_crosscheck(folders)
        for folder in folders:
            (folder / "house.toml").write_text(ONE_NUMBER)
        for what, command, most in [
            ("a first book with one number changed", (*book, "--rules", "house.toml"), 0.5),
            ("a first book", book, 0.3),
        ]:
            now, before = (first_seconds(folder, *command) for folder in folders)
            yield beside_the_peer(what, now, before, most)
        again = seconds(folders[0], *book)
    yield again <= 5, f"a rebuild with nothing changed: {again:.1f} s (at most 5)"


def tests():
    with checkouts(PEER) as (ours, release):
        for folder in (ours, release):
            seconds(folder, "make", ".venv/node-tools")
        quick, long = (first_seconds(ours, "make", target) for target in ("test", "test-all"))
        before = first_seconds(release, "make", "test")
    yield beside_the_peer("`make test`", quick, before, 0.2)
    yield beside_the_peer("both tiers of tests", quick + long, before, 0.8)
