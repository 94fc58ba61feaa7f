"""The interview and "Does it matter?" are used as their worker uses them, with no browser."""

import re
import tomllib

from helpers import reply_to
from kaluki.operations.interview.sitting import game_question
from kaluki.rulesets.library import load
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.tools import odds

use = Bridge("").use


def test_the_interview_writes_down_an_answer_that_was_on_no_list():
    answers = {"points": "45", "ace-low": "don't know"}
    message = {"answers": answers, "in_words": {"ace-low": "Ask <Gran>."}, "done": True}
    reply = use("interview", message)
    assert "Your answers (2)" in reply["html"]
    assert "Ask &lt;Gran&gt;." in reply["html"]
    written = tomllib.loads(reply["file"])
    assert written["opening"]["points"] == 45
    assert written["clause"]["our-ace-low"]["says"].endswith("Ask <Gran>.")


def changing(answers, **more):
    return use("interview", {"answers": answers, "done": False, **more})


def test_changing_the_ticked_rules_starts_from_the_ticks():
    shown = changing({"house-rules": "pure-run, hand-cap=80"}, again="house-rules")["html"]
    assert sorted(re.findall(r'value="([\w-]+)" checked', shown)) == ["hand-cap", "pure-run"]
    assert 'name="hand-cap" value="80"' in shown


def test_changing_an_answer_keeps_all_the_others_that_still_mean_something():
    answers = {"ace-low": "no", "ace-penalty": "15", "red-ace-penalty": "20", "points": "45"}
    kept = dict(changing(answers, changed="ace-penalty")["answers"])
    assert kept == {"ace-low": "no", "ace-penalty": "15", "points": "45"}
    assert "not an answer" in changing({**kept, "points": "999"}, changed="points")["error"]
    rummy, stops = game_question()["options"][:2]
    assert len(changing({"game": rummy, **kept}, changed="game")["answers"]) == 4
    assert changing({"game": stops, **kept}, changed="game")["answers"] == [("game", stops)]


def test_changing_an_answer_drops_its_follow_up_but_shows_a_real_clash():
    answers = {"ending": load("classic").sentence("match.end"), "deals": "7", "ace-low": "no"}
    assert [*dict(changing(answers, changed="ending")["answers"])] == ["ending", "ace-low"]
    assert "cannot all hold" in changing({**answers, "corner": "yes"}, changed="ending")["html"]


def test_does_it_matter_stops_after_a_run_with_the_figures_of_the_command(monkeypatch):
    monkeypatch.setattr(odds, "HANDS_IN_A_RUN", 30)
    message = {"rules": "caliente", "key": "claim.combination", "other": 0}
    while not (reply := use("odds", message))["done"]:
        pass
    report = reply_to("odds --rules caliente --hands 30 --versus claim.combination=any-time")
    assert "30 hands" in reply["sentence"]
    assert f"{report['versus']['measures']['pays_789']['value']:.1%}" in reply["table"]
