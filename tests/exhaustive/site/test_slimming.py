"""Node really runs the engine as the book is built."""

from helpers import need
from kaluki.site import runtime


def test_a_fault_that_slimming_meets_is_named(monkeypatch, tmp_path):
    need("npm")
    monkeypatch.setattr(runtime, "_unpack_solver", lambda *_: None)
    monkeypatch.setattr(runtime, "_engine_files", lambda: {"kaluki.py": b"import nothing_such"})
    (note,) = runtime.install_runtime(tmp_path / "_live", "")
    assert "No module named 'nothing_such'" in note
