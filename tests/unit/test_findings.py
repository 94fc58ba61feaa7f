"""The stored findings are complete, and finding them again shows any difference.

`make test-all` finds them all again. These tests do so for one scope.
"""

import pytest

from kaluki import findings
from kaluki.digests import digest
from kaluki.proofs.questions.edges import edge_goals
from kaluki.proofs.spaces.staged import StagedSpace
from kaluki.proofs.store import stored
from kaluki.proofs.store.goals import fits, new_finding
from kaluki.rulesets.library import load
from mutants import Formula, Mutant

JAMAICAN = load("jamaican")


def test_every_search_has_a_stored_finding_that_fits_and_no_finding_is_left_over(queries):
    used = []

    def look_up(goal):
        finding = stored.stored_finding(goal.kind, goal.key)
        assert fits(finding, goal), f"{goal.kind}: {goal.title} is stale. Run `make findings`."
        used.append((goal.kind, finding))
        return finding["found"]

    for job in findings.jobs():
        job(look_up)
    assert findings.differences(stored.FOLDER, findings.files_of(used)) == []
    assert queries == []
    assert {kind for kind, _ in used} >= {
        "theorems",
        "edges",
        "comparisons",
        "boundaries",
        "course",
    }


@pytest.fixture
def check(monkeypatch, tmp_path, capsys):
    """Store one scope's findings, and return a function that checks them and gives the diff."""

    def main(rules, *arguments):
        (goal,) = edge_goals(rules, ["call"])
        monkeypatch.setattr(findings, "jobs", lambda: [lambda solve: solve(goal)])
        return findings.main(list(arguments))

    def checked(rules=JAMAICAN):
        before, _ = (tmp_path / "edges.json").read_text(), capsys.readouterr()
        problem = main(rules, "--check")
        assert (tmp_path / "edges.json").read_text() == before
        return capsys.readouterr().out if problem else ""

    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    (tmp_path / "left-over.json").write_text("{}")
    assert main(JAMAICAN) is None
    assert checked() == ""
    return checked


def test_a_changed_clause_is_caught(check):
    formula = Formula("rummy", "call", ("clause", "call-limit"), "")
    shown = check(Mutant(formula, "calls_made < call.limit - 1").rules(JAMAICAN))
    assert '-   "key"' in shown
    assert "Cy: call" in shown


def test_a_changed_encoding_is_caught_though_its_number_was_not_raised(check, monkeypatch):
    order = StagedSpace._order
    monkeypatch.setattr(StagedSpace, "_order", lambda s: [n * -1 for n in order(s)])
    shown = check()
    assert "Cy: call" in shown
    assert '-   "key"' not in shown


def test_a_tampered_finding_is_caught_though_its_check_was_made_to_fit(check, tmp_path):
    (goal,) = edge_goals(JAMAICAN, ["call"])
    finding = new_finding(goal)
    finding["found"]["call-limit"]["verdict"] = "proved"
    finding["check"] = digest([goal.key, finding["rulings"], finding["found"]])
    assert fits(finding, goal)
    (tmp_path / "edges.json").write_text(stored.file_text([finding]))
    assert '-     "verdict": "proved"' in check()


def test_a_file_that_nothing_writes_is_caught(check, tmp_path):
    (tmp_path / "left-over.json").write_text("{}")
    assert "left-over.json as stored" in check()
