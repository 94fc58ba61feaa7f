"""Named house rules work in every place that takes rules."""

import json
from pathlib import Path

import pytest

import kaluki
import selfplay
from helpers import CHECKED, NAMED, RELATIVES, RUMMY, clause_text, extended, house
from kaluki.crosscheck.adapter.verdicts import judge
from kaluki.crosscheck.cases import house as house_cases, plays, stops
from kaluki.crosscheck.cases.case import case_for
from kaluki.errors import InputError
from kaluki.proofs.questions.named_rules import example_of, without_and_with
from kaluki.protocol.examples import example_outcome, example_reply
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.catalogue import as_used, changes_for, read_use
from kaluki.rulesets.library import export, load, restore


def outcome(rules, request):
    try:
        return example_outcome(rules, request, example_reply(rules, request))
    except InputError as error:
        return error.message


@pytest.mark.parametrize("rule", CHECKED)
def test_each_has_an_example_that_it_decides(rule):
    (before, after), request = without_and_with(rule), example_of(rule)
    assert outcome(before, request) != outcome(after, request)
    assert isinstance(outcome(after, request), dict)


def test_each_is_known_again_from_its_settings():
    for rule in NAMED:
        if isinstance(rule.usual, int) and "{}" in rule.sets.values():
            other = 4 if rule.usual == 3 else 3
            assert f"{rule.name}={other}" in as_used(rule.game, rule.changes(other))
        assert rule.name in as_used(rule.game, rule.changes())


@pytest.mark.parametrize("broke", ["no-coins", "last-player"])
def test_a_night_with_all_the_stops_rules_keeps_its_coins(broke):
    used = ["dealer-antes-double", "short-ante", "no-spare-with-money", "left-leads-first"]
    rules = load("tripoley", {**changes_for(used), "night.end": broke, "coins.start": 20})
    view = selfplay.play(rules, 4, seed=1, wild=0.2).position(None)
    assert view["winners"]
    assert (sum(map(bool, view["coins"])) == 1) == (broke == "last-player")


def test_a_file_a_flag_a_request_a_record_and_a_sheet_all_name_them(kaluki, tmp_path):
    path = house(tmp_path, 'use = ["One Joker", "hand-cap=30"]')
    request = {"op": "meld", "rules": "classic", "cards": "5H JK JK", "use": ["one-joker"]}
    for reply in (
        json.loads(kaluki("meld 5H JK JK --json --rules", path).stdout),
        json.loads(kaluki("meld 5H JK JK --json --rules classic --use one-joker").stdout),
        Oracle().ask(request),
    ):
        assert reply["broken"] == ["one-joker"]
    head = "rules: classic\nuse: no-upcard, hand-cap=30\nplayers: Ann, Bo\n"
    Path("r.txt").write_text(f"kaluki record 1\n{head}Ann: take 5H")
    Path("s.txt").write_text(f"kaluki scores 1\n{head}hand: Ann out; Bo 90")
    assert "No card is turned up" in kaluki("referee r.txt").output
    assert "Bo: 30" in kaluki("score s.txt").output
    assert restore(export(load(path)))["score.cap"] == 30


def test_a_player_may_still_be_called_use():
    record = "kaluki record 1\nrules: classic\nplayers: Use, Revision\nUse: draw\n"
    assert kaluki.ask({"op": "referee", "record": record})["moves"] == 1


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ('["one-jokr"]', r"house.toml:3: `use`.*Did you mean `one-joker`"),
        ('["one-joker=2"]', "takes no number"),
        ('["hand-cap=lots"]', "`hand-cap`: `lots` is not a whole number from 1 to 5000"),
        ('["never-discard=X"]', "not a rank"),
        ('["no-poker"]', "is a rule for Caliente, not Kaluki"),
        ('["hand-cap=80", "hand-cap=90"]', "clash: both set `score.cap`"),
        ("[3]", "not the name of a rule"),
        ("{ a = 1 }", "not a list of names"),
        (json.dumps(["one-joker"] * 101), "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_name_is_refused_with_its_place(tmp_path, use, message):
    with pytest.raises(InputError, match=message):
        load(house(tmp_path, f"use = {use}"))


def test_an_older_file_keeps_its_own_clause_of_a_named_rules_id():
    rules = extended(load("classic"), '[clause.pure-run]\nsays = "Mine."\nrequires = "jokers == 0"')
    assert kaluki.meld("5H 6H JK", rules).broken == ("pure-run",)


def test_a_rule_in_words_is_kept_printed_and_marked(kaluki, tmp_path):
    house(tmp_path, 'use = ["no-phones"]\n[clause.tea]\nsays = "The loser makes the tea."')
    marked = ["No phones at the table.", "The loser makes the tea."]
    assert json.loads(kaluki("rules house.toml --json").stdout)["unchecked"] == marked
    for command in ("rules house.toml", "lint house.toml", "compare classic house.toml"):
        shown = kaluki(command).output
        assert all(words in shown for words in (*marked, "not checked")), command


def test_a_clause_that_was_meant_to_be_checked_still_needs_its_formula():
    with pytest.raises(InputError, match="`requires` is missing"):
        extended(load("classic"), '[clause.mine]\nsays = "Mine."\nscope = "turn"')


def test_the_list_and_one_rule_in_full(kaluki):
    listed = json.loads(kaluki("rules --house --json").stdout)["house_rules"]
    assert [each["name"] for each in listed] == [rule.name for rule in NAMED]
    assert "no-poker" not in kaluki("rules --house --rules british").output
    shown = json.loads(kaluki("rules --house longest-when-laid=4 --json").stdout)
    assert len(shown["example"]["cards"]) == 5
    assert "the most in a new meld is 4" in shown["refusals"][0]


def test_a_limit_when_laid_ends_with_the_turn():
    rules = {"rules": "classic", "use": ["longest-when-laid=4"], "opened": True, "op": "turn"}
    moves = ["meld 5H 6H 7H 8H", "add 9H to 1", "discard 2C"]
    at_once = kaluki.ask({**rules, "hand": "5H 6H 7H 8H 9H 2C", "moves": moves})
    later = kaluki.ask({**rules, "hand": "9H 2C", "table": "4H 5H 6H 7H 8H", "moves": moves[1:]})
    assert (at_once["broken"], later["legal"]) == (["longest-when-laid"], True)


def test_compare_does_not_take_a_limit_when_laid_for_one_that_lasts(kaluki, tmp_path):
    house(tmp_path, 'use = ["longest-when-laid"]', name="laid.toml")
    house(tmp_path, clause_text("size <= 5"), name="always.toml")
    assert (
        "layoff" not in json.loads(kaluki("compare laid.toml always.toml --json").stdout)["agree"]
    )


def test_the_starter_who_only_discards_lays_nothing():
    head = "kaluki record 1\nrules: classic\nuse: starter-discards\nplayers: Ann, Bo\n"
    reply = kaluki.ask({"op": "referee", "record": f"{head}Ann: meld KC KD KH KS"})
    assert (reply["broken"], len(reply["position"]["hands"][0])) == (["move-order"], 14)


def test_four_copies_of_a_card_are_all_laid():
    request = {"op": "best", "rules": "bicycle", "use": ["big-pack"], "opened": True}
    assert kaluki.ask({**request, "hand": "5H 5H 5H 5H 6H 7H 5S 5S 5S 5S"})["laid"] == 10


def test_calls_are_paid_into_the_pool():
    head = "kaluki scores 1\nrules: jamaican\nuse: call-price=2\nplayers: Ann, Bo, Cy\n"
    reply = kaluki.ask({"op": "sheet", "sheet": f"{head}calls: Ann 3, Cy"})
    assert (reply["money"], reply["pool"]) == ([-6, 0, -2], 8)


def test_relatives_load_by_name_and_stay_out_of_the_side_by_side_view(kaluki):
    assert list(json.loads(kaluki("meld 5H 6H 7H --json").stdout)["replies"]) == RUMMY
    listed = kaluki("rules").output
    assert all(name in listed for name in RELATIVES)


def test_a_file_may_not_set_again_what_its_named_rule_sets():
    with pytest.raises(InputError, match=r"score.cap`: a rule in `use` sets this to `100`"):
        extended(load("classic"), 'use = ["hand-cap"]\n[score]\ncap = 50')


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("whole-hand-opens", "opening"),
        ("beat-the-last", "opening"),
        ("rising-opening", "opening"),
        ("runs-grow-by-deal", "opening"),
        ("no-fitting-discard", "turn"),
        ("no-first-round-take", "turn"),
        ("no-first-round-out", "turn"),
        ("no-take-on-one-card", "turn"),
        ("unopened-100", "penalty"),
        ("unopened-double", "score"),
        ("first-round-bonus", "score"),
        ("dealer-antes-double", "score"),
    ],
)
def test_a_cross_check_asks_what_tells_a_rule_from_its_base(name, op):
    base, played = without_and_with(read_use(name)[0])
    source = house_cases.requests if base.game.name == "rummy" else stops.house_requests
    cases = filter(None, (case_for(base, request) for _, request in source(base, op, 0, True)))
    answered = ((case, case_for(played, case.request)) for case in cases)
    assert any(other and judge(base, case, other.truth).differs for case, other in answered)


def test_a_cross_check_asks_where_a_whole_suit_is_enough_and_where_not():
    rules = kaluki.rules("jamaican")
    cases = [case_for(rules, request) for _, request in plays.rare_openings(rules, 0, False)]
    assert any(case.truth["legal"] for case in cases)
    assert cases[-1].truth["broken"] == ["opening-contract"]


def test_a_cross_check_lets_a_meld_grow_past_the_limit_on_new_ones():
    rules = kaluki.rules("classic", use=["longest-when-laid=3"])
    case = case_for(rules, {"op": "layoff", "meld": ["5H", "6H", "7H"], "cards": ["8H"]})
    assert judge(rules, case, case.truth).status == "agreed"
