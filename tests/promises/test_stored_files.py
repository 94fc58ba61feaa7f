"""The release writes each kind of file for each of its rule sets, and today's code opens it."""

import json
import re
import shutil
from random import Random

import pytest
import release

import kaluki as today
from kaluki.rulesets.library import load

each_rule_set = pytest.mark.parametrize("name", release.RULE_SETS)
WORDS = ("news", "expected", "summary", "details")
INTERVIEW = """
import json, random, sys, kaluki
chance, answers = random.Random(json.load(sys.stdin)), {}
while "question" in (reply := kaluki.ask({"op": "interview", "answers": answers})):
    question = reply["question"]
    options = [each["name"] for each in question.get("house_rules", ())][:1]
    answers[question["id"]] = options or chance.choice(question["options"])
print(json.dumps({"answers": answers, **reply}))
"""
EVERY_ANSWER = """
import json, kaluki
offered = []
for game in kaluki.ask({"op": "interview", "answers": {}})["question"]["options"][:2]:
    answers = {}
    while "question" in (reply := kaluki.ask({"op": "interview", "answers": answers, "all": True})):
        id, options = reply["question"]["id"], reply["question"]["options"]
        offered += [(id, option) for option in options]
        answers[id] = game if id == "game" else "don't know"
print(json.dumps(offered))
"""
ADAPTER = """
import json, sys, kaluki
is_rummy = kaluki.rules(sys.argv[1]).game.name == "rummy"
for request in map(json.loads, sys.stdin):
    if request["op"] == "hello":
        reply = {"protocol": 1, "ops": ["meld" if is_rummy else "poker"]}
    else:
        right = kaluki.ask({**request, "explain": False})
        if is_rummy:
            reply = {"legal": right["legal"] and "JK" not in request["cards"]}
        else:
            reply = {"winners": right["winners"][:1]}
    print(json.dumps(reply), flush=True)
"""


def is_rummy(name):
    return load(name).game.name == "rummy"


def outcome(reply, name):
    """Return a reply without its words, or Caliente's `debts`, which counted coins already paid."""
    left_out = WORDS if is_rummy(name) else (*WORDS, "debts")
    return {field: value for field, value in reply.items() if field not in left_out}


@each_rule_set
@pytest.mark.parametrize("players", [3, 4])
def test_a_game_ends_as_it_did_and_goes_on(kaluki, name, players):
    options = "--rules", name, "--players", players, "--seed", players, "--hands", 4
    played = json.loads(release.kaluki("play", "--bots-only", "--json", "--save=g.txt", *options))
    refereed = json.loads(kaluki("referee --json g.txt").stdout)
    assert refereed["legal"]
    old = outcome(played["position"], name)
    # The release showed the next deal's contract, and a kaluki's player as not having opened.
    old.pop("contract", None)
    assert set(old.pop("opened", ())) <= set(refereed["position"].get("opened", ()))
    assert release.within(old, refereed["position"]) == old
    assert kaluki("play --resume g.txt --bots-only --bot plain --hands 1").exit_code == 0
    assert kaluki("referee g.txt").exit_code == 0


def _typed_hand(name, chance):
    left = [str(chance.randint(20, 45) if is_rummy(name) else chance.randint(1, 9)) for _ in "ABC"]
    winner = chance.choice(["out", "kaluki"]) if is_rummy(name) else "out won poker"
    left[chance.randrange(3)] = winner
    return left


@each_rule_set
def test_a_score_sheet_adds_up_the_same(name):
    chance = Random(name)
    (old,) = release.ask({"op": "sheet", "rules": name, "players": ["Ann", "Bo", "Cy"]})
    while len(old["rows"]) < 5 and not (old["winners"] or old.get("out")):
        said = map(" ".join, zip(old["players"], _typed_hand(name, chance), strict=True))
        line = f"{'hand' if is_rummy(name) else 'round'}: {'; '.join(said)}"
        (old,) = release.ask({"op": "sheet", "sheet": old["sheet"], "line": line})
    if old.get("may_buy_in"):
        line = f"buy-in: {old['players'][old['may_buy_in'][0]]}"
        (old,) = release.ask({"op": "sheet", "sheet": old["sheet"], "line": line})
    fields = ("legal", "rows", "winners", "scores", "money", "pool", "coins", "board")
    totals = {field: old[field] for field in fields if field in old}
    assert totals["rows"]
    new = today.ask({"op": "sheet", "sheet": old["sheet"]})
    if "corrected" in new:  # It then says how to keep the old totals.
        kept = old["sheet"].replace("players:", "revision: 1\nplayers:")
        new = today.ask({"op": "sheet", "sheet": kept})
    assert release.within(totals, new) == totals


def assert_it_sets_what_it_did(path, but_for=()):
    (old,) = release.ask({"op": "rules", "rules": str(path)})
    new = json.loads(json.dumps(today.ask({"op": "rules", "rules": str(path)})))
    values = {each["key"]: each["value"] for each in new["settings"]}
    rules = load(str(path))
    differing = {
        each["key"]
        for each in old["settings"]
        if values.get(each["key"], each["value"]) != each["value"] and rules.matters(each["key"])
    }
    assert differing <= set(but_for)
    assert {each["id"] for each in old["clauses"]} <= {
        *rules.clauses,
        *(id for scope in rules.game.scopes for id in rules.game.scope(scope).formulas),
    }


@each_rule_set
def test_a_copy_of_a_rule_set_sets_what_it_did(tmp_path, name):
    copy = shutil.copy(release.FOLDER / f"rules/{name}.toml", tmp_path / "ours.toml")
    extends = re.search(r'(?m)^extends = "(.*)"', copy.read_text())
    assert_it_sets_what_it_did(copy, release.corrected(extends[1]) if extends else ())


def test_every_answer_that_the_interview_offered_is_still_read():
    offered = release.python(EVERY_ANSWER)
    assert len(offered) > 50
    for id, answer in offered:
        assert today.ask({"op": "interview", "answers": {id: answer}, "done": True})["asked"]


@pytest.mark.parametrize("seed", range(8))
def test_an_interviews_answers_and_its_rule_file_are_read(tmp_path, seed):
    old = release.python(INTERVIEW, seed)
    (tmp_path / "ours.toml").write_text(old["file"])
    assert_it_sets_what_it_did(tmp_path / "ours.toml", release.corrected(old["nearest"]))
    new = today.ask({"op": "interview", "answers": old["answers"], "done": True})
    rules, as_written = load(new["nearest"], new["changes"]), load(str(tmp_path / "ours.toml"))
    answered = [key for key in old["changes"] if as_written.matters(key)]
    assert answered
    assert {key: rules[key] for key in answered} == {key: as_written[key] for key in answered}


def is_saved_by_another_reading(vector, reply):
    """A turn is now legal if it is so with a plain joker in another place than it was written."""
    if vector["request"]["op"] != "turn" or vector["expect"]["legal"] or not reply["legal"]:
        return False
    written = [move["cards"] for move in vector["request"]["moves"] if move["move"] == "meld"]
    as_laid = [[card.partition("=")[0] for card in meld] for meld in reply["table"]]
    return any("JK" in meld and meld not in as_laid for meld in written)


@each_rule_set
def test_vectors_expect_what_they_did_under_the_rules_of_their_day(name):
    vectors = list(map(json.loads, release.kaluki("vectors", "--rules", name).splitlines()))
    changes, wrong = release.corrected(name), []
    for vector in vectors:
        new = today.ask({**vector["request"], "with": changes, "explain": False})
        old = outcome(vector["expect"], name)
        if release.within(old, new) != old and not is_saved_by_another_reading(vector, new):
            wrong.append((vector, new))
    assert len(vectors) > 100
    assert wrong[:3] == [], len(wrong)


@each_rule_set
def test_a_list_of_known_failures_still_covers_them(kaluki, tmp_path, name):
    """The program has a bug of its own, and plays by the release's defaults."""
    adapter = tmp_path / "adapter.py"
    adapter.write_text(ADAPTER)
    command = "--rules", name, "--json", "--", release.PYTHON, adapter, name
    old = json.loads(release.kaluki("crosscheck", "--write-known", "known.txt", *command))
    assert old["failing"]
    new = json.loads(kaluki("crosscheck --known known.txt", *command).stdout)
    assert new["known_failures"]
    assert (new["findings"], new["no_longer_failing"]) == ([], [])
    diagnosis = new["diagnosis"] or {"with": {}, "corrected": []}
    assert set(diagnosis["with"]) == set(diagnosis["corrected"])
