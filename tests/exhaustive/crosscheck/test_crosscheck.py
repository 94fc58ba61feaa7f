"""`kaluki crosscheck` is run on adapters with every kind of fault and house rule."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from adapter_runs import FAULTY
from helpers import NO_JOKER_ACES, ROOT, house, need
from kaluki.operations.registry import CHECKABLE_BY_GAME
from kaluki.protocol.oracle import Oracle

pytestmark = pytest.mark.xdist_group("crosscheck")


@pytest.mark.parametrize(
    ("fault", "rules", "problem", "clause", "cards"),
    [
        ("doubled", "classic", "Allows", "run-sequence", 3),
        ("span-only", "classic", "Allows", "run-sequence", 3),
        ("set-of-five", "classic", "Allows", "set-suits", 5),
        ("fourteen", "classic", "Allows", "run-ace-low", 14),
        ("last-suit", "classic", "Allows", "run-suit", 4),
        ("joker-13", "classic", "Gives the wrong `value`", None, 3),
        ("suit-blind", "bicycle", "Allows", "swap-card", 1),
        ("five-card", "british", "Leaves an illegal meld", "set-suits", 1),
        ("one-copy", "classic", "Legal, but not the best", None, 0),
        ("bad-play", "classic", "Returns an illegal play", None, 0),
        ("more-than", "classic", "Refuses", None, 0),
    ],
)
def test_a_fault_is_one_finding_and_no_house_rule(check, fault, rules, problem, clause, cards):
    report = check(fault, f"--rules {rules}")
    finding = report["findings"][0]
    assert report["diagnosis"] is None
    assert len(report["findings"]) == 1
    assert finding["problem"].startswith(problem)
    assert clause in [None, *(rule["id"] for rule in finding["rules"])]
    assert len(finding["request"].get("cards", ())) == cards


def test_a_lead_that_passes_for_ever_is_caught(check):
    finding = check("endless", "--rules caliente --timeout 2")["findings"][0]
    assert "no answer within" in finding["problem"]


@pytest.mark.parametrize(
    ("rules", "ops", "style"),
    [
        ("british", "meld opening penalty layoff swap best turn score start move", {}),
        ("caliente", "poker stops score start move", {}),
        ("classic", "meld opening", {"order": "ascending", "jokers": "positional"}),
        ("classic", "meld", {"jokers": "declared"}),
        ("classic", "meld", {"jokers": "none"}),
    ],
)
def test_a_correct_adapter_passes(check, monkeypatch, rules, ops, style):
    monkeypatch.setenv("OPS", ops)
    monkeypatch.setenv("STYLE", json.dumps(style))
    report = check("none", f"--rules {rules}")
    assert report["ok"]
    assert set(report["ops"]) == set(ops.replace("start move", "game").split())
    assert all(counts["agreed"] > 40 for counts in report["ops"].values())


@pytest.mark.parametrize(
    ("language", "program", "file"),
    [
        ("python", sys.executable, "a.py"),
        ("javascript", "node", "a.mjs"),
        ("java", "java", "A.java"),
    ],
)
def test_each_starter_passes_and_has_a_place_for_every_operation(kaluki, language, program, file):
    assert kaluki(f"adapter {language} -o {file}").exit_code == 0
    assert kaluki(f"adapter {language} -o {file}").exit_code == 2
    result = kaluki("crosscheck --json --timeout 60 --rules classic --", need(program), file)
    counts = json.loads(result.stdout)["ops"]
    assert (result.exit_code, list(counts.pop("meld"))) == (0, ["agreed"])
    assert {op: list(each) for op, each in counts.items()} == {
        op: ["unsupported"] for op in (*CHECKABLE_BY_GAME["rummy"][1:], "game")
    }
    hello = subprocess.run(
        [program, file], input='{"op": "hello"}\n', capture_output=True, text=True
    )
    assert json.loads(hello.stdout)["ops"] == Oracle().ask({"op": "hello"})["ops"]


def test_a_house_rule_is_diagnosed_and_its_file_then_passes(check):
    plays = {"rules": "classic", "with": {"opening.count": "sum", "run.ace": "either"}}
    report = check("none", plays=plays)
    assert (report["diagnosis"]["with"], report["findings"]) == (plays["with"], [])
    Path("offered.toml").write_text(report["diagnosis"]["file"])
    assert check("none", "--rules offered.toml", plays)["ok"]


@pytest.mark.parametrize("name", ["one-joker", "longest-when-laid=4", "flat-joker"])
def test_a_named_house_rule_is_a_diagnosis(check, name):
    plays = {"use": [name]}
    report = check("none", plays=plays)
    assert (report["diagnosis"]["use"], report["findings"]) == ([name], [])
    assert f'use = ["{name}"]' in report["diagnosis"]["file"]


def test_a_program_that_plays_by_a_default_since_corrected_is_told_so(check):
    plays = {"rules": "kalooki-40", "with": {"value.low_ace": "ace", "run.ace": "either"}}
    report = check("none", "--rules kalooki-40 --with run.ace=either", plays)
    assert report["diagnosis"]["corrected"] == ["value.low_ace"]


def test_two_settings_that_fit_only_together_are_found(check):
    plays = {"with": {"run.ace": "either", "run.both_aces": False}}
    assert check("plain", plays=plays)["diagnosis"]["with"] == plays["with"]


def test_the_nearest_rule_set_is_found(check):
    report = check("none", "", {"rules": "british"})
    assert (report["rules"], report["ok"]) == ("british", True)


def test_a_house_clause_is_checked(check, tmp_path):
    report = check("plain", f"--rules {house(tmp_path, NO_JOKER_ACES)}", {"rules": "classic"})
    assert "no-joker-aces" in [
        rule["id"] for finding in report["findings"] for rule in finding["rules"]
    ]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("crash", "exit status 7"),
        ("hang", "no answer"),
        ("flood", "flooded"),
        ("id", "wrong id"),
        ("type", "wrong type"),
    ],
)
def test_a_bad_adapter_is_reported_and_never_taken_to_say_illegal(check, fault, words):
    report = check(fault, "--rules classic --timeout 2")
    finding = next(each for each in report["findings"] if words in each["problem"])
    assert (report["ok"], report["counts"]["disagreed"]) == (False, 0)
    assert fault == "type" or "the last words" in finding["stderr"]
    assert report["counts"]["agreed"]
    for pid in Path("pids").read_text().split() if fault == "hang" else ():
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
        assert state.stdout.strip()[:1] in ("", "Z")


def test_a_case_that_was_never_asked_is_never_known(check):
    check("crash", "--rules classic --write-known known.txt")
    assert "abandoned" not in Path("known.txt").read_text()
    Path("known.txt").write_text("crash\nabandoned\n")
    report = check("crash", "--rules classic --known known.txt")
    assert (report["ok"], [each["asked"] for each in report["findings"]]) == (False, [False])


def test_a_finding_can_be_reproduced_by_its_command(check):
    finding = check("doubled")["findings"][0]
    output = subprocess.run(
        finding["reproduce"], shell=True, capture_output=True, text=True, check=True
    )
    assert json.loads(output.stdout.splitlines()[-1]).items() >= finding["answer"].items()


def test_a_list_written_by_release_1_still_holds(check):
    """The file is what 1.0.0 wrote for this adapter, with cases that cannot be dealt."""
    known = f"--rules classic --known {ROOT / 'tests/stored/doubled.known'}"
    assert check("doubled", known)["ok"]
    assert not check("set-of-five", known)["ok"]


def test_a_log_in_json_is_no_reply_and_a_nan_is_not_printed(kaluki, check):
    report = check("log")
    assert (report["findings"], report["stray_lines"][0]) == ([], '{"level": "info", "value": 3}')
    shown = kaluki("crosscheck --json --rules classic --", sys.executable, FAULTY, "nan").stdout
    report = json.loads(shown, parse_constant=lambda word: pytest.fail(word))
    assert "wrong type" in report["findings"][0]["problem"]
