"""Run `kaluki crosscheck` on the adapter that has a fault put in."""

import json
import sys

import pytest

from helpers import ROOT

FAULTY = ROOT / "tests/support/faulty_adapter.py"


@pytest.fixture
def check(kaluki):
    def run(fault, options="--rules classic", plays=None):
        result = kaluki(
            f"crosscheck --json {options} --",
            sys.executable,
            FAULTY,
            fault,
            json.dumps(plays or {}),
        )
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["ok"] else 1)
        return report

    return run
