"""A report claims only what was compared, and comes even if the run is cut short."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kaluki.crosscheck.adapter import examiner
from kaluki.crosscheck.adapter.verdicts import judge
from kaluki.crosscheck.cases.case import case_for, without_pins
from kaluki.crosscheck.known import known_from
from kaluki.crosscheck.report import as_junit, as_text
from kaluki.rulesets.library import load
from programs import GAMES, Program, causes, doubled_card_in_a_run, guessed

CLASSIC = load("classic")
SLOW = """
import json, sys, time
for line in sys.stdin:
    is_hello = json.loads(line)["op"] == "hello"
    time.sleep(0 if is_hello else 0.02)
    print(json.dumps({"protocol": 1, "ops": ["meld"]} if is_hello else {"legal": True}), flush=True)
"""


@pytest.mark.parametrize(("legal", "cause"), [(True, "allows meld"), (False, "refuses meld")])
def test_one_verdict_for_everything_is_one_finding_and_no_house_rule(legal, cause):
    report = Program(CLASSIC, "meld", lambda *_: {"legal": legal}).report()
    assert (report["rules"], guessed(report), causes(report)) == ("classic", {}, [cause])


@pytest.mark.parametrize("miscounted", [lambda best: [*best, "pair"], lambda best: best[1:]])
def test_a_poker_reply_must_have_one_best_hand_for_each_player(miscounted):
    def edit(program, request, reply):
        return {**reply, "best": miscounted(reply["best"])}

    report = Program(load("caliente"), "poker", edit).report("caliente")
    assert (report["ok"], report["counts"]["agreed"]) == (False, 0)


def test_games_that_stop_before_a_move_bear_out_no_rule():
    def only_deals(program, request, reply):
        return {"unsupported": True} if request["op"] == "move" else None

    caliente = load("caliente")
    report = Program(caliente.changed({"poker.betting": "dealer"}), GAMES, only_deals).report()
    assert (report["ok"], report["counts"]["agreed"], guessed(report)) == (False, 0, {})
    assert "stopped before a legal move" in as_text(report)
    played = Program(caliente.changed({"poker.betting": "dealer"}), GAMES).report("caliente")
    assert guessed(played) == {"poker.betting": "dealer"}


@pytest.fixture
def a_second_for_each_answer(monkeypatch):
    """Return a fault that moves the examiner's clock on, so that no test is timed."""
    seconds = [0]

    def tick(*_):
        seconds[0] += 1

    monkeypatch.setattr(examiner, "monotonic", lambda: seconds[0])
    return tick


def test_a_small_budget_is_spent_on_what_tells_most(a_second_for_each_answer):
    plays = load("romme", {"penalty.joker": 50})
    program = Program(plays, "meld opening penalty swap", a_second_for_each_answer)
    report = program.report(budget=500)
    assert (report["rules"], guessed(report)) == ("romme", {"penalty.joker": 50})
    assert (report["cut_short"], report["compared"] <= 500) == ("budget", True)
    assert report["unasked"] > 4000 and all(report["ops"].values())


def test_a_run_that_is_cut_short_is_no_pass_for_known_failures(a_second_for_each_answer):
    run = Program(CLASSIC, "meld", a_second_for_each_answer).run("classic", budget=100)
    assert "PASS so far, but the run was cut short" in as_text(run.report())
    assert "skipped" in as_junit(run.report())
    known = known_from(["allows run-sequence", "allows run-length", "allows set-suits"])
    program = Program(CLASSIC, "meld", doubled_card_in_a_run, a_second_for_each_answer)
    report = program.run("classic", known=known, budget=100).report(must_be_whole=True)
    assert (report["ok"], report["findings"], report["no_longer_failing"]) == (False, [], [])


def test_a_budget_that_is_enough_changes_nothing(a_second_for_each_answer):
    program = Program(CLASSIC, "penalty", a_second_for_each_answer)
    report = program.report("classic", budget=10**6)
    assert (report, report["unasked"]) == (program.report("classic"), 0)


def test_a_list_is_not_written_from_a_run_that_is_cut_short(kaluki):
    Path("known.txt").write_text("allows run-sequence\n")
    options = "crosscheck --json --budget 0.5 --write-known known.txt --"
    result = kaluki(options, sys.executable, "-c", SLOW)
    assert (result.exit_code, json.loads(result.stdout)["unasked"] > 0) == (1, True)
    assert Path("known.txt").read_text() == "allows run-sequence\n"


def test_a_slow_program_is_told_how_long_it_will_take_and_ctrl_c_gives_the_report():
    command = [sys.executable, "-m", "kaluki", "crosscheck", "--json", "--"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(
        [*command, sys.executable, "-c", SLOW], preexec_fn=heed_interrupts, **pipes
    ) as run:
        assert any("the whole run will take about" in line for line in run.stderr)
        run.send_signal(signal.SIGINT)
        report = json.loads(run.communicate()[0])
    assert (run.returncode, report["cut_short"], report["ok"]) == (130, "interrupted", False)
    assert report["compared"] and report["unasked"] and report["findings"]


def test_a_known_failure_is_not_called_mended_because_its_cases_are_no_longer_asked():
    def ignores_the_kind(program, request, reply):
        reads_two_ways = len(request["meld"]) - request["meld"].count("JK") == 1
        whole = {"op": "meld", "cards": request["meld"] + request["cards"]}
        return {"legal": program.truth(whole).get("legal")} if reads_two_ways else None

    known = known_from(["allows set-rank"])
    assert Program(CLASSIC, "layoff", ignores_the_kind).report("classic", known=known)["ok"]
    mended = Program(CLASSIC, "layoff").report("classic", known=known)
    assert mended["no_longer_failing"] == ["allows set-rank"]


def test_a_program_that_needs_sorted_runs_is_told_what_to_say_in_its_hello():
    def sorted_runs_only(program, request, reply):
        runs = [each["cards"] for each in reply["readings"] if each["kind"] == "run"]
        is_sorted = request["cards"] in map(without_pins, runs)
        return {"legal": False} if runs and not is_sorted else None

    assert "set `order` to `ascending`" in as_text(
        Program(CLASSIC, "meld", sorted_runs_only).report()
    )
    assert "`order`" not in as_text(Program(CLASSIC, "meld", doubled_card_in_a_run).report())


def test_a_suit_twice_in_a_set_is_found_though_runs_arrive_sorted():
    def neighbours_only(program, request, reply):
        cards = request["cards"]
        is_apart = len(cards) == 3 and cards[0] == cards[2] != cards[1] and "JK" not in cards
        return {"legal": True} if is_apart and cards[0][:-1] == cards[1][:-1] else None

    program = Program(CLASSIC, "meld", neighbours_only, order="ascending", jokers="positional")
    assert causes(program.report("classic")) == ["allows set-suits"]


def test_a_listed_house_rule_does_not_keep_the_line_of_a_mended_bug_alive():
    known = known_from(["plays penalty.joker=50", "wrong-points penalty"])
    report = Program(CLASSIC.changed({"penalty.joker": 50}), "penalty").report(
        "classic", known=known
    )
    assert (report["ok"], report["no_longer_failing"]) == (False, ["wrong-points penalty"])


def test_a_reply_with_no_verdict_does_not_agree_that_a_case_is_illegal():
    request = {"op": "layoff", "meld": ["5H", "6H", "7H"], "cards": ["KS"]}
    case, answer = case_for(CLASSIC, request, "a misfit"), {"result": ["5H", "6H", "7H", "KS"]}
    assert judge(CLASSIC, case, answer).status == "unsupported"
    assert judge(CLASSIC, case, {"legal": False}).status == "agreed"
