"""Build the rulebook into a folder, all at once or not at all."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from kaluki.errors import InputError
from kaluki.files import bundled
from kaluki.progress import Progress, unwatched
from kaluki.rulesets.library import export
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.builds import MARKER, cache_build, cached_build, files_in, fingerprint, seal
from kaluki.site.downloads import NoRuntime
from kaluki.site.runtime import install_runtime, lunr_script


def _house_json(rules: RuleSet | None) -> str:
    if rules is None or not (rules.text or rules.changes):
        return ""
    house = export(rules)
    if not rules.text:
        text = f'format = 1\nextends = "{rules.name}"\ntitle = "House rules"'
        house |= {"name": "house", "texts": [text]}
    return json.dumps(house)


def _earlier_files(output: Path) -> list[str]:
    """List the files that the last build wrote in a folder. Only those may be replaced."""
    if not output.exists() or (output.is_dir() and not any(output.iterdir())):
        return []
    try:
        made = set(json.loads((output / MARKER).read_text(encoding="utf-8"))["files"])
    except (OSError, ValueError, KeyError, TypeError):
        problem = f"{output} was not made by `kaluki book`, so it is left alone"
        raise InputError(problem, "Name a new or empty folder.") from None
    return [name for name in files_in(output) if name in made or name == MARKER]


def build_book(output: Path, rules: RuleSet | None, progress: Progress = unwatched) -> str:
    """Build the book, and return a note on what it lacks, if anything."""
    if not all(map(find_spec, ("sphinx", "myst_parser", "furo", "tomlkit"))):
        hint = 'Install it with: pip install ".[site]"'
        raise InputError("building the book needs the `site` extra", hint)
    output, house, note = output.resolve(), _house_json(rules), ""
    earlier, inputs = _earlier_files(output), fingerprint(house)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output.parent, prefix=".kaluki-") as scratch:
            site = Path(scratch, "site")
            if cached := cached_build(inputs):
                shutil.copytree(cached, site)
            elif not (note := _build(Path(scratch), site, house, progress)):
                cache_build(site, inputs)
            _put_in_place(site, output, earlier)
    except OSError as error:
        raise InputError(f"{output}: cannot be written ({error.strerror})") from None
    return note


def _build(scratch: Path, site: Path, house: str, progress: Progress) -> str:
    from kaluki.site.presolve import solve_what_is_new

    solve_what_is_new(house, progress)
    progress("writing the pages")
    lunr = b""
    with _sphinx_running(scratch, site, house):
        try:
            note = "\n".join(install_runtime(scratch / "_live", house))
            lunr = lunr_script()
        except NoRuntime as error:
            note = f"The book is built without its live tools: {error}"
    if lunr:
        (site / "_static" / "answers" / "lunr.js").write_bytes(lunr)
    if (scratch / "_live" / "manifest.json").exists():
        (scratch / "_live").rename(site / "_live")
    seal(site)
    return note


@contextmanager
def _sphinx_running(scratch: Path, site: Path, house: str) -> Iterator[None]:
    """Run Sphinx in its own process while the block runs, and then wait for it."""
    source, log = scratch / "docs", scratch / "sphinx.log"
    ignored = shutil.ignore_patterns("generated", "_build")
    shutil.copytree(bundled("docs"), source, ignore=ignored, copy_function=shutil.copyfile)
    (source / "house.json").write_text(house, encoding="utf-8")
    options = ["-q", "-W", "--no-color", "-d", str(scratch / "doctrees")]
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", *options, str(source), str(site)]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as sphinx,
    ):
        try:
            yield
            status = sphinx.wait()
        finally:
            sphinx.kill()
    if status:
        said = log.read_text(encoding="utf-8", errors="replace").replace(f"{source}{os.sep}", "")
        raise InputError("the book did not build", said[-3000:].strip())


def _put_in_place(site: Path, output: Path, earlier: list[str]) -> None:
    """Move the site in file by file, so that whatever a user has added to the folder stays."""
    fresh = sorted(files_in(site), key=lambda name: name != MARKER)
    for name in fresh:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).replace(output / name)
    for name in set(earlier) - set(fresh):
        (output / name).unlink()
        if not any((output / name).parent.iterdir()):
            (output / name).parent.rmdir()
