"""Build the rulebook into a folder, all at once or not at all."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from kaluki.errors import InputError
from kaluki.files import bundled
from kaluki.rulesets.library import export, shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.runtime import NoRuntime, install_runtime

MARKER = ".kaluki-book"
_MOST_WORKERS = 4


def _house_json(rules: RuleSet | None) -> str:
    if rules is None or not (rules.text or rules.changes):
        return ""
    if not rules.text:
        return json.dumps(
            {
                **export(rules),
                "name": "house",
                "texts": [f'format = 1\nextends = "{rules.name}"\ntitle = "House rules"'],
            }
        )
    return json.dumps(export(rules))


def _files(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()
    )


def _earlier_files(output: Path) -> list[str]:
    """What the last build wrote there. Only these may be replaced."""
    if not output.exists() or (output.is_dir() and not any(output.iterdir())):
        return []
    try:
        made = set(json.loads((output / MARKER).read_text(encoding="utf-8"))["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{output} was not made by `kaluki book`, so it is left alone",
            "Name a new or empty folder.",
        ) from None
    return [name for name in _files(output) if name in made or name == MARKER]


def build_book(
    output: Path, rules: RuleSet | None, progress: Callable[..., None] = lambda *_: None
) -> str:
    """Gives a note on what the book lacks, if anything."""
    if not all(map(find_spec, ("sphinx", "myst_parser", "furo"))):
        raise InputError(
            "building the book needs the `site` extra", 'Install it with: pip install ".[site]"'
        )
    output, house, note = output.resolve(), _house_json(rules), ""
    earlier = _earlier_files(output)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output.parent, prefix=".kaluki-") as scratch:
            site = Path(scratch, "site")
            _prove(house, progress)
            progress("writing the pages")
            _run_sphinx(Path(scratch), site, house)
            progress("packing the engine")
            try:
                install_runtime(site, house)
            except NoRuntime as error:
                note = f"The book is built without its live tools: {error}"
            _add_offline_copy(site)
            _put_in_place(site, output, earlier)
    except OSError as error:
        raise InputError(f"{output}: cannot be written ({error.strerror})") from None
    return note


def _prove(house: str, progress: Callable[..., None]) -> None:
    from kaluki.site.pages.shelf import prepare

    slugs = ["house"] * bool(house) + shipped_names()
    progress("asking Z3", 0, len(slugs))
    with ProcessPoolExecutor(min(_MOST_WORKERS, os.cpu_count() or 1), get_context("spawn")) as pool:
        for done, _ in enumerate(pool.map(partial(prepare, house), slugs), 1):
            progress("asking Z3", done, len(slugs))


def _run_sphinx(scratch: Path, site: Path, house: str) -> None:
    source = scratch / "docs"
    shutil.copytree(
        bundled("docs"),
        source,
        ignore=shutil.ignore_patterns("generated", "_build"),
        copy_function=shutil.copyfile,
    )
    (source / "house.json").write_text(house, encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "sphinx",
        "-q",
        "-W",
        "--no-color",
        "-d",
        str(scratch / "doctrees"),
        str(source),
        str(site),
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise InputError(
            "the book did not build", result.stderr.replace(f"{source}{os.sep}", "")[-3000:].strip()
        )


def _add_offline_copy(site: Path) -> None:
    files = [
        name
        for name in _files(site)
        if not name.startswith(".") and not name.endswith((".map", ".inv"))
    ]
    version = hashlib.sha256(b"".join((site / name).read_bytes() for name in files)).hexdigest()[
        :16
    ]
    script = (Path(__file__).parent / "service-worker.js").read_text(encoding="utf-8")
    (site / "sw.js").write_text(
        f"const BUILD = {json.dumps({'version': version, 'files': files})};\n{script}",
        encoding="utf-8",
    )
    (site / ".nojekyll").touch()
    (site / MARKER).write_text(json.dumps({"format": 1, "files": _files(site)}), encoding="utf-8")


def _put_in_place(site: Path, output: Path, earlier: list[str]) -> None:
    """File by file, so that whatever a user has added to the folder stays."""
    fresh = sorted(_files(site), key=lambda name: name != MARKER)
    for name in fresh:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).replace(output / name)
    for name in set(earlier) - set(fresh):
        (output / name).unlink()
        if not any((output / name).parent.iterdir()):
            (output / name).parent.rmdir()
