import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from helpers import NO_JOKER_ACES, ROOT, house, need
from kaluki.crosscheck.outcomes import FIELDS
from kaluki.oracle import Oracle
from kaluki.oracle.registry import CHECKABLE_BY_GAME
from kaluki.oracle.schemas import SCHEMAS
from kaluki.testing import assert_agrees

FAULTY = ROOT / "tests/adapters/faulty.py"
pytestmark = pytest.mark.xdist_group("crosscheck")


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


def test_a_finding_can_be_reproduced_by_its_command(check):
    finding = check("doubled")["findings"][0]
    output = subprocess.run(
        finding["reproduce"], shell=True, capture_output=True, text=True, check=True
    )
    assert json.loads(output.stdout.splitlines()[-1]).items() >= finding["answer"].items()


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


def test_the_javascript_example_passes(kaluki):
    assert (
        kaluki(
            "crosscheck --rules classic --", need("node"), ROOT / "docs/programs/adapter.mjs"
        ).exit_code
        == 0
    )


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


def test_every_field_that_is_compared_is_documented():
    rows = (ROOT / "docs/programs/guide.md").read_text().splitlines()
    for op, fields in FIELDS.items():
        row = next(row for row in rows if row.startswith(f"| `{op.replace('game', 'start')}`"))
        assert all(f"`{field}`" in row for field in fields), op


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


def test_a_bug_is_told_apart_from_a_house_rule(check):
    report = check("doubled", plays={"with": {"run.ace": "either"}})
    assert report["diagnosis"]["with"] == {"run.ace": "either"}
    assert [rule["id"] for finding in report["findings"] for rule in finding["rules"]] == [
        "run-sequence"
    ]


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


def test_stray_lines_and_an_empty_run_fail(check):
    assert check("stray")["stray_lines"][0] == "debug: got here"
    assert not check("shy")["ok"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["no-such-program"], "could not be started"),
        ([sys.executable, "-c", "1/0"], "ZeroDivisionError"),
        ([sys.executable, "-c", "print('{}')"], "`protocol`"),
    ],
)
def test_an_adapter_that_does_not_start(kaluki, command, words):
    result = kaluki("crosscheck --", *command)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_known_failures_must_keep_failing(check):
    check("doubled", "--rules classic --write-known known.txt --junit junit.xml")
    assert ElementTree.parse("junit.xml").getroot().get("failures") == "1"
    assert check("doubled", "--rules classic --known known.txt")["ok"]
    assert check("plain", "--rules classic --known known.txt")["no_longer_failing"]


def test_a_list_written_by_release_1_still_holds(check):
    """The file is what 1.0.0 wrote for this adapter, with cases that cannot be dealt."""
    known = f"--rules classic --known {ROOT / 'tests/stored/doubled.known'}"
    assert check("doubled", known)["ok"]
    assert not check("set-of-five", known)["ok"]


def test_a_case_that_was_never_asked_is_never_known(check):
    check("crash", "--rules classic --write-known known.txt")
    assert "abandoned" not in Path("known.txt").read_text()
    Path("known.txt").write_text("crash\nabandoned\n")
    report = check("crash", "--rules classic --known known.txt")
    assert (report["ok"], [each["asked"] for each in report["findings"]]) == (False, [False])


def test_every_failing_case_is_written_with_its_cause(check):
    report = check("doubled", "--rules classic --failures all.jsonl")
    lines = list(map(json.loads, Path("all.jsonl").read_text().splitlines()))
    assert sorted(line["id"] for line in lines) == report["failing"]
    assert {line["cause"] for line in lines} == {"allows run-sequence"}


def test_a_log_in_json_is_no_reply_and_a_nan_is_not_printed(kaluki, check):
    report = check("log")
    assert (report["findings"], report["stray_lines"][0]) == ([], '{"level": "info", "value": 3}')
    shown = kaluki("crosscheck --json --rules classic --", sys.executable, FAULTY, "nan").stdout
    report = json.loads(shown, parse_constant=lambda word: pytest.fail(word))
    assert "wrong type" in report["findings"][0]["problem"]


def test_a_closed_terminal_stops_the_adapter(tmp_path):
    adapter = (
        "import os, time; print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(99)"
    )
    command = [sys.executable, "-m", "kaluki", "crosscheck", "--timeout", "99", "--"]
    with subprocess.Popen([*command, sys.executable, "-c", adapter], cwd=tmp_path) as run:
        while not ((pid := tmp_path / "pid").exists() and pid.read_text()):
            time.sleep(0.05)
        run.send_signal(signal.SIGHUP)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


def test_a_function_is_checked_directly():
    oracle = Oracle()
    assert_agrees(lambda request: oracle.ask({**request, "explain": False}), "classic")
    with pytest.raises(AssertionError, match="Allows what the rules refuse"):
        assert_agrees(lambda request: {"legal": True}, "classic")


def test_vectors_are_reproducible_cases_with_stable_ids(kaluki):
    text = kaluki("vectors --rules classic --op meld --op penalty").stdout
    command = [sys.executable, "-m", "kaluki", "vectors", "--op", "meld", "--op", "penalty"]
    assert (
        subprocess.run(
            command, capture_output=True, text=True, env={**os.environ, "PYTHONHASHSEED": "9"}
        ).stdout
        == text
    )
    cases, validator = (
        list(map(json.loads, text.splitlines())),
        Draft202012Validator(SCHEMAS["case"]()),
    )
    assert len({case["id"] for case in cases}) == len(cases)
    for case in cases[::40]:
        validator.validate(case)
        assert case["expect"].items() <= Oracle().ask(case["request"]).items()
