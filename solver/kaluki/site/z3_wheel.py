"""Fetch the build of Z3 that its makers publish for Pyodide."""

import hashlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from kaluki.files import cache_folder

VERSION, PLATFORM, PYTHON = "5.3.3.0", "pyemscripten_2026_0_wasm32", "3.14"
WHEEL = f"z3_solver-{VERSION}-py3-none-{PLATFORM}.whl"
SHA256 = "9381d9516345f53b21a8f4df243c5d608e9625aac658c3fb3975457bad260f60"
_LIBRARY = "z3/lib/libz3.so"  # The wheel also has a second copy and C headers, which we leave out.


class NoSolver(Exception):
    """Z3 could not be fetched. The book can be built, but its readers cannot ask new questions."""


def _is_the_pinned_one(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256


def _download(folder: str) -> None:
    wanted = ["--python-version", PYTHON, "--platform", PLATFORM, f"z3-solver=={VERSION}"]
    options = ["--quiet", "--no-deps", "--only-binary", ":all:", "--retries", "1", "--dest", folder]
    command = [sys.executable, "-m", "pip", "download", *options, *wanted]
    subprocess.run(command, check=True, capture_output=True, timeout=300)


def fetch_wheel() -> Path:
    cached = cache_folder() / WHEEL
    if _is_the_pinned_one(cached):
        return cached
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            _download(folder)
            if not _is_the_pinned_one(Path(folder, WHEEL)):
                raise NoSolver(f"pip gave a {WHEEL} whose hash is not the pinned one.")
            Path(folder, WHEEL).replace(cached)
    except (OSError, subprocess.SubprocessError):
        hint = f"Build again once it can, or put that file in {cached.parent}."
        raise NoSolver(f"pip could not fetch {WHEEL}. {hint}") from None
    return cached


def z3_files() -> dict[str, bytes]:
    with zipfile.ZipFile(fetch_wheel()) as wheel:
        names = [n for n in wheel.namelist() if n.startswith("z3/") and n.endswith(".py")]
        return {name: wheel.read(name) for name in (*names, _LIBRARY)}
