"""The cache gives a stored finding only where it fits, and solves everything else afresh."""

import json
from dataclasses import replace

import pytest

from findings_folder import titles_solved_here
from helpers import NO_JOKER_ACES, clause_text, extended, house
from kaluki.digests import digest
from kaluki.files import cache_folder
from kaluki.proofs.encoding import solver
from kaluki.proofs.questions.compare import comparison_goal
from kaluki.proofs.questions.edges import edge_goals, edges
from kaluki.proofs.store import goals, stored
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.store.goals import new_finding, witnesses_in
from kaluki.proofs.store.keys import OPERATION_OF_SCOPE
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import own_claim, theorems_for
from kaluki.rulesets.library import export, load, shipped_names
from kaluki.site.pages.contents import Contents
from mutants import Formula, Mutant

CLASSIC, JAMAICAN = load("classic"), load("jamaican")


def goal_of(rules, scope):
    (goal,) = edge_goals(rules, [scope])
    return goal


def stored_result(goal):
    return stored.stored_finding(goal.kind, goal.key)["found"]


def test_a_shipped_rule_set_asks_z3_nothing_and_writes_nothing(kaluki, findings, queries):
    assert "run-ace-low" in kaluki("edges --rules classic").output
    assert "differences between" in kaluki("compare classic bicycle").output
    assert "may hold only one" in kaluki("rules --house one-joker").output
    assert (queries, titles_solved_here()) == ([], [])


def test_a_cross_check_of_a_shipped_rule_set_asks_z3_nothing(kaluki, findings, queries):
    assert "on a boundary" in kaluki("vectors --rules tripoley").output
    assert queries == []


def test_prove_runs_z3_every_time(kaluki, findings, queries):
    for _ in range(2):
        queries.clear()
        assert "1 of 1 proved" in kaluki("prove --rules caliente --theorem king-stops --why").output
        assert queries


def test_a_changed_clause_is_solved_afresh_and_only_once(findings, queries):
    formula = Formula("rummy", "call", ("clause", "call-limit"), "")
    changed = Mutant(formula, "calls_made < call.limit - 1").rules(JAMAICAN)

    def calls_that_break_the_limit(rules):
        found = {each.clause: each for each in edges(rules, scopes=["call"])}
        return found["call-limit"].cases[0]["request"]["record"].count("Cy: call")

    assert (calls_that_break_the_limit(JAMAICAN), queries) == (4, [])
    assert (calls_that_break_the_limit(changed), titles_solved_here()) == (3, ["jamaican call"])
    queries.clear()
    assert (calls_that_break_the_limit(changed), queries) == (3, [])
    assert goal_of(changed, "meld").key == goal_of(JAMAICAN, "meld").key


def test_raising_the_encoding_makes_a_finding_stale(findings, monkeypatch):
    before = stored_result(goal_of(JAMAICAN, "call"))
    monkeypatch.setattr(goals, "ENCODING", goals.ENCODING + 1)
    assert remembered(goal_of(JAMAICAN, "call")) == before
    assert titles_solved_here() == ["jamaican call"]


DAMAGE = {
    "an edited witness": lambda text: text.replace("Cy: call", "Bo: call"),
    "an edited verdict": lambda text: text.replace('"shown"', '"proved"'),
    "a lost field": lambda text: text.replace('"rulings"', '"other"'),
    "a file cut short": lambda text: text[: len(text) // 2],
    "an empty file": lambda text: "",
    "other JSON": lambda text: '{"entries": [3]}',
    "a list": lambda text: "[]",
    "nothing": lambda text: "null",
    "deep JSON": lambda text: "[" * 100_000,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_either_layer_is_solved_afresh(findings, damage):
    goal, path = goal_of(JAMAICAN, "call"), findings / "edges.json"
    whole = new_finding(goal)
    path.write_text(DAMAGE[damage](path.read_text()))
    assert remembered(goal) == whole["found"]
    (local,) = (cache_folder() / "proofs").iterdir()
    local.write_text(DAMAGE[damage](local.read_text()))
    assert remembered(goal) == whole["found"]
    assert json.loads(local.read_text()) == whole


def test_a_finding_under_another_goals_key_is_not_used(findings):
    goal, other = goal_of(JAMAICAN, "call"), goal_of(JAMAICAN, "move")
    (findings / "edges.json").write_text(
        stored.file_text([{**new_finding(other), "key": goal.key}])
    )
    assert "call-limit" in remembered(goal)


def test_a_witness_that_the_engine_rules_on_otherwise_is_not_shown(findings):
    goal = goal_of(JAMAICAN, "call")
    finding, whole = new_finding(goal), new_finding(goal)["found"]
    breaks, keeps = finding["found"]["call-limit"]["cases"]
    breaks["request"] = keeps["request"]
    finding["check"] = digest([goal.key, finding["rulings"], finding["found"]])
    (findings / "edges.json").write_text(stored.file_text([finding]))
    assert remembered(goal) == whole


def test_a_search_that_runs_out_of_time_is_not_kept(findings, monkeypatch):
    rules = load("bicycle", {"value.ace": 14})
    (theorem,) = (each for each in theorems_for(rules) if each.id == "joker-keeps-value")
    monkeypatch.setattr(solver, "SECONDS_PER_QUERY", 0.001)
    assert Prover(solve=remembered).prove(theorem, rules)["status"] == "undecided"
    assert titles_solved_here() == []


def test_a_cache_that_cannot_be_written_costs_only_time(findings, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert "call-limit" in remembered(goal_of(JAMAICAN.changed({"call.limit": 2}), "call"))


def test_a_family_may_call_a_clause_or_a_fact_request():
    text = clause_text("opened or not from_discards", "draw", id="request")
    rules = extended(CLASSIC, f'{text}[fact.finish.request]\nequals = "true"')
    assert len(remembered(goal_of(rules, "draw"))["request"]["cases"]) == 2
    proof = Prover(solve=remembered).prove(own_claim("not request", "true", "finish"), rules)
    assert proof["example"]["facts"]["request"] is True


def test_a_comparison_is_stale_once_a_setting_has_another_bearing(monkeypatch):
    pair = CLASSIC, CLASSIC.changed({"stock.reshuffles": 7})
    before = comparison_goal(pair).key
    monkeypatch.setattr(CLASSIC.game.settings["stock.reshuffles"], "only_if", "false")
    assert comparison_goal(pair).key != before


def test_the_cache_tells_house_facts_apart():
    def lowest_out(limit):
        rules = extended(CLASSIC, f'[formula.is-out]\nequals = "score > {limit}"')
        return edges(rules, scopes=["standing"])[-1].cases[0]["request"]["hands"][0]["left"][1]

    assert (lowest_out(10), lowest_out(20)) == (11, 21)


def test_rule_sets_share_findings_just_where_nothing_that_bears_on_them_differs():
    def is_shared(scope, rules):
        return goal_of(rules, scope).key == goal_of(CLASSIC, scope).key

    stakes, points = load("classic", {"match.limit": 99}), load("classic", {"opening.points": 41})
    assert is_shared("turn", stakes) and not is_shared("standing", stakes)
    assert is_shared("meld", points) and not is_shared("turn", points)
    assert not is_shared("layoff", extended(CLASSIC, NO_JOKER_ACES))
    assert is_shared("meld", extended(CLASSIC, '[fact.score.points]\nequals = "10"'))
    assert not is_shared("meld", extended(CLASSIC, clause_text("true", "buyin", id="set-suits")))


def test_settling_an_open_question_changes_the_goal_of_a_theorem_that_it_bears_on():
    (theorem,) = (each for each in theorems_for(CLASSIC) if each.id == "melds-have-three-cards")
    settled, renamed = CLASSIC.changed({"meld.min_naturals": 1}), replace(CLASSIC, name="ours")
    usual, *others = (Prover().goal(theorem, each).key for each in (CLASSIC, settled, renamed))
    assert [each == usual for each in others] == [False, True]


@pytest.mark.parametrize(
    ("text", "scopes"),
    [
        ('title = "Ours"', set()),
        ("[match]\nlimit = 200", {"standing", "buyin", "settlement", "call", "move"}),
        ("[opening]\npoints = 45", {"opening", "turn", "call", "move"}),
    ],
)
def test_a_familys_book_has_new_goals_only_where_their_file_bears(tmp_path, text, scopes):
    contents = Contents(json.dumps(export(load(house(tmp_path, text)))))
    new = [goal for goal in contents.goals if not stored.stored_finding(goal.kind, goal.key)]
    assert all("house" in goal.title for goal in new)
    assert {goal.title.split()[1] for goal in new if goal.kind == "edges"} <= scopes
    assert {goal.title.split(":")[0] for goal in new if ":" in goal.title} <= {*scopes, "draw"}
    assert bool(new) == bool(scopes)
    proved_again = {goal.title.split()[1] for goal in new if goal.kind == "theorems"}
    for theorem in (each for each in theorems_for(CLASSIC) if each.id in proved_again):
        assert theorem.scope in scopes or ("opening" in scopes and "opens" in repr(theorem))


@pytest.mark.parametrize("name", shipped_names())
def test_each_scope_is_shown_by_the_operation_that_its_key_covers(name):
    for goal in edge_goals(load(name)):
        ops = {request["op"] for request in witnesses_in(stored_result(goal))}
        assert ops == {OPERATION_OF_SCOPE[goal.title.split()[1]]}, goal.title
