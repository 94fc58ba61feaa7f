"""Test a reader's own rules, and their questions, as the page's two workers handle them."""

import base64
import json
import zlib

import pytest

from helpers import NO_JOKER_ACES
from house_page import edited, solved, text_after, use
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.document import LARGEST_FILE
from kaluki.rulesets.library import load
from kaluki.rulesets.packing import packed
from kaluki.site.live import own_rules
from kaluki.site.live.links import link_to
from kaluki.site.solver.bridge import SolverBridge

CLASSIC = 'format = 1\nextends = "classic"\n'


@pytest.mark.parametrize("name", ["british", "caliente"])
def test_each_named_rule_can_be_ticked_and_unticked(name):
    start = text_after("", "start", rules=name)
    for rule in catalogue(load(name).game):
        ticked = text_after(start, "use", rule=rule, on="on")
        assert f'"{rule}"' in ticked
        assert text_after(ticked, "use", rule=rule) == start


def test_an_edit_keeps_the_comments_and_the_case_of_a_file_as_it_was_saved(tmp_path):
    lines = ["\ufeff# Gran's", "FORMAT = 1", "Extends = 'Classic'", "", "[Opening]"]
    saved = "\r\n".join([*lines, "Points = 45 # hers"])
    text = text_after("", "file", data=base64.b64encode(saved.encode()).decode())
    text = text_after(text, "set", key="opening.points", value="50")
    assert "# Gran's" in text
    assert "Points = 50 # hers" in text
    (tmp_path / "saved.toml").write_text(text)
    assert load(str(tmp_path / "saved.toml"))["opening.points"] == 50


@pytest.mark.parametrize(
    ("edit", "fields", "words"),
    [
        ("set", {"key": "opening.points", "value": "many"}, "number"),
        ("use", {"rule": "hand-cap", "on": "on", "value": "x"}, "number"),
        ("clause", {"says": "No.", "requires": "joker == 0"}, "jokers"),
        ("clause", {"says": " ", "requires": "true"}, "sentence"),
        ("text", {"text": CLASSIC + "\n[opening]\npionts = 3"}, "Line 5"),
        ("text", {"text": 'format = 1\nextends = "../x.toml"'}, "cannot reach other files"),
        ("text", {"text": CLASSIC + "#" * LARGEST_FILE}, "200,000"),
    ],
)
def test_a_bad_edit_is_refused_by_its_cause(edit, fields, words):
    assert words in edited(CLASSIC, edit, **{"clause": "", "scope": "meld", **fields})["error"]


def test_what_a_link_brings_stays_text():
    trap = "<img src=x onerror=alert(1)>"
    text = f'{CLASSIC}title = "{trap}"\n# </textarea>{trap}\n'
    text += f'[clause.a]\nsays = "{trap}"\nrefusal = "{trap}"\nrequires = "jokers == 0"\n'
    text += f'[clause.b]\nsays = "{trap}"\n[fact.meld.c]\nmeans = "{trap}"\nequals = "1"\n'
    page = edited(text, "")
    question = {"op": "meld", "cards": "5H 6H JK"}
    drawn = [
        *(page[part] for part in ("overview", "editor", "questions", "sheet")),
        use("house.offer", {"link": page["link"]})["html"],
        use("settle", {"link": link_to(question, page["own"]["name"], house=text)})["html"],
        *(
            SolverBridge("", lambda *_: None).handle(json.dumps(asked), "[]")
            for kind in ("lint", "compare")
            for asked in [{"kind": kind, "rules": page["own"]["name"], "other": "classic"}]
        ),
    ]
    assert all("&lt;img" in each and "<img" not in each for each in drawn)


@pytest.mark.parametrize(
    ("packed", "words"),
    [
        (packed(CLASSIC + NO_JOKER_ACES)[:-9], "cut short"),
        ("%2A%2A", "damaged"),
        (base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode(), "200,000"),
        (packed("x = " + "[" * 500), "deep"),
    ],
    ids=["short", "noise", "huge", "deep"],
)
def test_a_link_meets_the_limits_of_a_file(packed, words):
    assert words in use("house.offer", {"link": f"v=2&house={packed}"})["error"]
    assert words in use("settle", {"link": f"v=2&op=meld&house={packed}"})["error"]


def test_rules_from_a_link_cannot_pass_for_a_game_of_the_book():
    posing = own_rules.from_text(f'{CLASSIC}title = "british kaluki"')
    assert posing.title == "british kaluki (house rules)"


def test_the_check_names_a_rule_that_leaves_no_way_to_open():
    text = text_after(
        CLASSIC, "clause", clause="", scope="meld", says="Three.", requires="size == 3"
    )
    assert "Three." in solved(text, kind="lint")
    assert "No fault found" in solved(CLASSIC + NO_JOKER_ACES, kind="lint")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("jokers == 0 or kind == ‘run’", "Right."),
        ("jokers == 0", "should be true of this case"),
        ("true", "should not be"),
        ("legal", "give the answer away"),
        ("jokers =", "formula"),
    ],
)
def test_an_exercise_is_marked_by_what_a_formula_means(formula, words):
    model = "kind != 'set' or jokers == 0"
    assert words in solved(CLASSIC, kind="mark", formula=formula, model=model, without="legal")
