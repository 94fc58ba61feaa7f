"""The first book and `make test`, beside release 1.0.0. Both are cloned and set up afresh."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).parent.parent.parent
RELEASE = re.search(r"(?m)^RELEASE := (\w+)", (ROOT / "Makefile").read_text())[1]
FETCH_PYODIDE = "from kaluki.site.runtime import fetch_pyodide; fetch_pyodide()"


def seconds(folder, *command):
    """With a cache of its own, beside the checkout."""
    environment = {**os.environ, "CI": "true", "XDG_CACHE_HOME": f"{folder}-cache"}
    started = perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed in {folder}:\n{done.stdout}{done.stderr}")
    return perf_counter() - started


@contextmanager
def checkouts():
    """Ours has the working tree's files. Installing and downloading are not timed."""
    with tempfile.TemporaryDirectory() as scratch:
        ours, release = Path(scratch, "ours"), Path(scratch, "release")
        ignored = shutil.ignore_patterns(".venv", ".git", "build", ".*_cache", "__pycache__")
        shutil.copytree(ROOT, ours, ignore=ignored)
        subprocess.run(["git", "clone", "-q", ROOT, release], check=True)
        subprocess.run(["git", "-C", release, "checkout", "-q", RELEASE], check=True)
        seconds(ours, "make", ".venv/has-dev", ".venv/node-tools")
        seconds(release, "make", ".venv/has-dev")
        for folder in (ours, release):
            seconds(folder, ".venv/bin/python", "-c", FETCH_PYODIDE)
        yield ours, release


def book():
    command = ".venv/bin/kaluki", "book", "-o", "build/book"
    with checkouts() as (ours, release):
        first, before, again = (seconds(folder, *command) for folder in (ours, release, ours))
    yield (
        first <= 0.4 * before,
        f"a first book: {first:.0f} s, {first / before:.2f} x 1.0.0's {before:.0f} s (at most 0.4)",
    )
    yield again <= 5, f"a rebuild with nothing changed: {again:.1f} s (at most 5)"


def tests():
    with checkouts() as folders:
        now, before = (seconds(folder, "make", "test") for folder in folders)
    yield (
        now <= 0.5 * before,
        f"`make test`: {now:.0f} s, {now / before:.2f} x 1.0.0's {before:.0f} s (at most 0.5)",
    )
