"""These fixtures give a test a cache of its own, and tell it what Z3 is asked."""

import json
import shutil

import pytest

from kaluki.files import cache_folder
from kaluki.proofs.encoding.solver import Solver
from kaluki.proofs.store import stored


@pytest.fixture
def findings(monkeypatch, tmp_path):
    """Put a copy of the stored findings in their place, under an empty cache."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(stored, "FOLDER", shutil.copytree(stored.FOLDER, tmp_path / "findings"))
    return stored.FOLDER


@pytest.fixture
def queries(monkeypatch):
    """Give a list that grows by one with each query to Z3."""
    asked, find = [], Solver.find
    monkeypatch.setattr(Solver, "find", lambda *call: asked.append(call) or find(*call))
    return asked


def titles_solved_here():
    paths = (cache_folder() / "proofs").glob("*.json")
    return sorted(json.loads(path.read_text())["title"] for path in paths)
