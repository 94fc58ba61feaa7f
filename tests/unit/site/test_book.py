"""Test how the book is built."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from helpers import need
from kaluki.errors import InputError
from kaluki.site import book, downloads, presolve, runtime


def test_a_folder_that_it_did_not_make_is_left_alone(kaluki):
    Path("mine").mkdir()
    Path("mine/index.html").write_text("precious")
    assert kaluki("book -o mine").exit_code == 2
    assert [path.read_text() for path in Path("mine").iterdir()] == ["precious"]


def test_without_npm_it_still_builds_and_a_rebuild_keeps_added_files(kaluki, monkeypatch, tmp_path):
    pages = iter(["old.html", "new.html"])

    @contextmanager
    def one_page(scratch, site, house):
        site.mkdir()
        (site / next(pages)).write_text("page")
        yield

    monkeypatch.setattr(presolve, "solve_what_is_new", lambda *_: None)
    monkeypatch.setattr(book, "_sphinx_running", one_page)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert "Install Node.js" in kaluki("book -o out").output
    Path("out/CNAME").write_text("ours")
    assert kaluki("book -o out").exit_code == 0
    assert {path.name for path in Path("out").glob("[!.]*")} == {"CNAME", "new.html", "sw.js"}


def test_a_runtime_with_the_wrong_hash_is_refused(monkeypatch, tmp_path):
    npm = tmp_path / "npm"
    npm.write_text(f"#!/bin/sh\necho other > {downloads.PYODIDE.replace('@', '-')}.tgz\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(InputError, match="hash"):
        downloads.fetch_pyodide()


@pytest.mark.parametrize(("value", "builds"), [(31, True), (32, False)])
def test_an_example_with_a_wrong_result_fails_the_build(tmp_path, value, builds):
    conf = "extensions = ['myst_parser', 'kaluki.site.pages']\ninclude_patterns = ['index.md']"
    (tmp_path / "conf.py").write_text(conf)
    page = (
        f"# T\n```{{example}} meld\n:rules: classic\n:cards: QH "
        f"KH AH\n:expect: value={value}\n```\n"
    )
    (tmp_path / "index.md").write_text(page)
    command = [sys.executable, "-m", "sphinx", "-W", "-q", tmp_path, tmp_path / "out"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode == 0, "the engine gives 31" in result.stderr) == (builds, not builds)


def test_a_book_is_built_again_only_if_something_changed(kaluki, monkeypatch, tmp_path):
    builds = []

    def build(scratch, site, house, progress):
        builds.append(house)
        site.mkdir()
        (site / "index.html").write_text("page")
        book.seal(site)
        return ""

    monkeypatch.setattr(book, "_build", build)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    kaluki("book -o out")
    Path("out/index.html").write_text("scribbled on")
    kaluki("book -o out")
    kaluki("book -o elsewhere")
    assert (len(builds), Path("out/index.html").read_text()) == (1, "page")
    next(tmp_path.glob("kaluki/books/*/index.html")).write_text("damaged")
    kaluki("book -o out")
    assert (len(builds), Path("out/index.html").read_text()) == (2, "page")
    kaluki("book -o out --rules classic --with run.ace=either")
    assert len(builds) == 3


def failing(folder, name, words):
    """Write a program that fails with these words, unless it is told to be silent."""
    program = folder / name
    program.write_text(f'#!/bin/sh\ncase "$*" in *silent*) ;; *) echo {words} >&2;; esac\nexit 9\n')
    program.chmod(0o755)
    return str(program)


def test_what_npm_says_is_shown(monkeypatch, tmp_path):
    failing(tmp_path, "npm", "certificate has expired")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(downloads.NoRuntime, match=r"status 9.\s+certificate has expired"):
        downloads.fetch_pyodide()


@pytest.mark.parametrize("words", ["No module named pip", "hash"])
def test_without_z3_or_slimming_the_tools_are_built_and_the_causes_named(
    monkeypatch, tmp_path, words
):
    def download_another(folder):
        Path(folder, downloads.Z3_WHEEL).write_bytes(b"other")

    need("npm")
    if words == "hash":
        monkeypatch.setattr(downloads, "_pip_download", download_another)
    pyodide = downloads.fetch_pyodide()
    monkeypatch.setattr(runtime, "fetch_pyodide", lambda: pyodide)
    monkeypatch.setattr(sys, "executable", failing(tmp_path, "python", words))
    failing(tmp_path, "node", "too old a Node")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    no_z3, not_slim = runtime.install_runtime(tmp_path / "_live", "")
    assert words in no_z3
    assert "too old a Node" in not_slim
    manifest = json.loads((tmp_path / "_live/manifest.json").read_text())
    assert manifest["solver"] is None
    assert (tmp_path / "_live" / manifest["folder"] / "engine.zip").exists()
    assert not list(tmp_path.rglob("*.whl"))
