"""The interview and "Does it matter?" are used as their worker uses them, with no browser."""

import tomllib

from helpers import reply_to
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


def test_does_it_matter_stops_after_a_run_with_the_figures_of_the_command(monkeypatch):
    monkeypatch.setattr(odds, "HANDS_IN_A_RUN", 30)
    message = {"rules": "caliente", "key": "claim.combination", "other": 0}
    while not (reply := use("odds", message))["done"]:
        pass
    report = reply_to("odds --rules caliente --hands 30 --versus claim.combination=any-time")
    assert "30 hands" in reply["sentence"]
    assert f"{report['versus']['measures']['pays_789']['value']:.1%}" in reply["table"]
