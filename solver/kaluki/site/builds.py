"""Seal a built site, and keep the last few, so that nothing is built twice."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

from kaluki.digests import digest
from kaluki.files import bundled, cache_folder

MARKER = ".kaluki-book"
_BUILDS_KEPT = 3


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _digest(folder: Path, names: Iterable[str]) -> str:
    hashed = hashlib.sha256()
    for name in names:
        hashed.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return hashed.hexdigest()[:16]


def fingerprint(house_json: str) -> str:
    """Hash all that a build is made from: the house rules, our files and what is installed."""
    parts = [house_json, *sorted(f"{each.name} {each.version}" for each in distributions())]
    for folder in (Path(__file__).parent.parent, bundled("rules"), bundled("docs")):
        parts.append(_digest(folder, (n for n in files_in(folder) if not n.endswith(".pyc"))))
    return digest(parts)


def _contents(site: Path) -> dict[str, object]:
    files = [name for name in files_in(site) if name != MARKER]
    return {"format": 1, "files": files, "digest": _digest(site, files)}


def seal(site: Path) -> None:
    """Add the script that keeps an offline copy, and the list of what a rebuild may replace."""
    files = [n for n in files_in(site) if n[0] != "." and not n.endswith((".map", ".inv"))]
    build = json.dumps({"version": _digest(site, files), "files": files})
    script = Path(__file__).with_name("service-worker.js").read_text(encoding="utf-8")
    (site / "sw.js").write_text(f"const BUILD = {build};\n{script}", encoding="utf-8")
    (site / ".nojekyll").touch()
    (site / MARKER).write_text(json.dumps(_contents(site)), encoding="utf-8")


def cached_build(inputs: str) -> Path | None:
    """Return the cached build with this fingerprint, if it is still whole."""
    site = cache_folder() / "books" / inputs
    with suppress(OSError, ValueError, RecursionError):
        if json.loads((site / MARKER).read_text(encoding="utf-8")) == _contents(site):
            return site
    return None


def cache_build(site: Path, inputs: str) -> None:
    """Copy a build into the cache, if that can be written, and drop the oldest builds."""
    books = cache_folder() / "books"
    with suppress(OSError):
        books.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(books / inputs, ignore_errors=True)
        for old in sorted(books.iterdir(), key=os.path.getmtime, reverse=True)[_BUILDS_KEPT - 1 :]:
            shutil.rmtree(old)
        with tempfile.TemporaryDirectory(dir=books) as scratch:
            shutil.copytree(site, Path(scratch, inputs)).rename(books / inputs)
