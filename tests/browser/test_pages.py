"""The built site works in real Chromium, at a phone's size."""

import json
import re

import pytest
from playwright.sync_api import expect

from helpers import CASES, TITLE, run
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load
from visiting import TOOLS, tap, unfold

pytestmark = pytest.mark.xdist_group("site")


def test_a_chapter_reads_without_javascript_and_names_stay_text(visit):
    page = visit("games/house.html", java_script_enabled=False)
    expect(page.locator("h1")).to_contain_text(TITLE)
    expect(page.locator("article")).to_contain_text("A joker never stands for a king.")
    expect(page.locator("article")).to_contain_text("A player who never opened scores <100>.")
    expect(page.get_by_role("img", name="ace of hearts").first).to_be_visible()


def test_settle_by_tapping_then_switch_a_question_and_send_the_link(visit):
    page = visit("tools/settle.html")
    page.select_option("[name=op]", "opening")
    page.select_option("[name=rules]", "classic")
    page.fill("[name=melds]", "KS KH JK /")  # The engine is still loading.
    for rank in ("three", "four", "five"):
        tap(page, f"{rank} of diamonds")
    expect(page.locator(".verdict")).to_contain_text("Does not open, with 30")
    tap(page, "Read it that way")
    expect(page.locator(".verdict")).to_contain_text("Opens, with 42")
    expect(visit(page.url).locator(".verdict")).to_contain_text("Opens, with 42")


def test_a_worked_example_opens_in_settle_it(visit):
    page = visit("games/caliente.html")
    page.get_by_role("link", name="Change it and try again").first.click()
    expect(page.locator(".verdict")).to_contain_text("Player 1 wins: full house")


def test_the_browser_gives_the_same_replies_as_cpython(visit):
    script = """async (requests) => {
        const { startEngine } = await import("./_static/js/engine.js");
        const tool = document.createElement("div");
        tool.innerHTML = '<p class="status">';
        const { ask } = startEngine(tool);
        return Promise.all(requests.map((request) => ask("ask", request)));
    }"""
    requests = [case["request"] for case in CASES] + [
        {"op": "play", "rules": "jamaican", "seed": 5},
        {"op": "fly"},
    ]
    assert visit("index.html").evaluate(script, requests) == json.loads(
        json.dumps(list(map(Oracle().answer, requests)))
    )


def test_a_practice_hand_explains_a_refusal_and_can_be_played_out_by_hints(visit):
    page = visit("tools/practice.html#seed=3")
    tap(page, "Draw from the stock")
    page.locator(".picks button").first.click()
    tap(page, "Lay as a meld")
    expect(page.locator(".answer")).to_contain_text("The rule:")
    for _ in range(200):
        if page.get_by_role("button", name="Deal again").count():
            break
        tap(page, "Hint")
        tap(page, "Do that")
        page.locator(".answer .doubt").wait_for(state="detached")
    expect(page.locator(".answer")).to_contain_text("This hand")


def test_does_it_matter_plays_hands_only_when_asked_and_stops(visit, axe):
    page = visit("generated/rules/caliente.html")
    question = page.locator(".odds[data-key='claim.combination']").first
    expect(question.get_by_role("button")).to_have_text("Does it matter?")
    assert not page.workers
    question.get_by_role("button").dblclick()
    expect(question.get_by_role("button")).to_have_text("Play more hands")
    first = question.locator(".reach").first.bounding_box()["width"]
    expect(question.locator(".announced")).to_contain_text("200 hands")
    asked = run(
        "odds --rules caliente --hands 200 --json --versus",
        "claim.combination=" + load("caliente").choices["claim.combination"].others[0],
    )
    pays = json.loads(asked.output)["versus"]["measures"]["pays_789"]["value"]
    question.locator("summary").click()
    expect(question.get_by_role("row", name="7-8-9 pays")).to_contain_text(f"{pays:.1%}")
    assert axe(page) == []
    question.get_by_role("button").click()
    expect(question.locator(".announced")).to_contain_text("400 hands")
    assert question.locator(".reach").first.bounding_box()["width"] < first
    question.get_by_role("button").click()
    question.get_by_role("button", name="Stop").press("Enter")
    expect(question.get_by_role("button")).to_have_text("Play more hands")
    expect(question.locator(".announced")).not_to_contain_text("600 hands")


def test_replay_steps_through_both_games_and_referees_a_pasted_record(visit):
    page = visit("tools/replay.html")
    tap(page, "A hand of Caliente")
    expect(page.locator(".frame .board")).to_contain_text("4 coins")
    first = page.inner_text(".frame")
    tap(page, "Next")
    assert page.inner_text(".frame") != first
    tap(page, "Back")
    assert page.inner_text(".frame") == first
    page.fill(
        "textarea",
        "kaluki record 1\nrules: classic\nplayers: <i>A, B\n<i>A: draw\n<i>A: meld AH 2H 3H",
    )
    tap(page, "Referee it")
    expect(page.locator(".answer")).to_contain_text("Line 5 is illegal: <i>A: meld")


def test_something_went_wrong_is_asked_by_choosing_and_has_a_link(visit):
    page = visit("tools/settle.html")
    page.select_option("[name=op]", "mistake")
    page.select_option("[name=what]", "failing-to-follow")
    page.select_option("[name=noticed]", "same-hand")
    expect(page.locator(".answer .verdict").first).to_contain_text("The stop stands")
    page.reload()
    expect(page.locator(".answer .verdict").first).to_contain_text("The stop stands")
    expect(page.locator("[name=noticed]")).to_have_value("same-hand")


def test_the_interview_gives_a_rule_file(visit):
    page = visit("tools/interview.html")
    tap(page, "Rummy, with sets and runs, like Kaluki")
    tap(page, "15")
    expect(page.locator(".answer .asked")).to_contain_text("How many can play")
    page.fill("[name=number]", "9")
    tap(page, "Answer")
    expect(page.locator(".problem")).to_contain_text("from 2 to 8")
    page.fill("[name=number]", "7")
    tap(page, "Answer")
    expect(page.locator("#answers")).to_contain_text("Your answers (3)")
    page.locator("[data-action=answer]").first.click()
    unfold(page, "Your answers (4)")
    tap(page, "Change: How many can play, at most?")
    expect(page.locator(".answer")).to_contain_text("You said: 7")
    tap(page, "Leave it as it is")
    expect(page.locator(".answer")).not_to_contain_text("You said")
    page.get_by_role("button", name="Change: ").nth(3).click()
    expect(page.locator(".answer")).to_contain_text("You said")
    page.fill("[name=words]", 'Gran’s "word" is {law}')
    tap(page, "Answer")
    tap(page, "Skip the rest")
    page.get_by_label("A meld holds one joker at most.").check()
    tap(page, "Finish")
    expect(page.locator(".answer")).to_contain_text("Your answers (5)")
    with page.expect_download() as download:
        tap(page, "Save the rule file")
    saved = load(str(download.value.path()))
    assert saved.unchecked[0].endswith('Gran’s "word" is law')
    assert [saved[k] for k in ("penalty.joker", "players.max", "meld.one_joker")] == [15, 7, True]


def test_failures_give_a_plain_message(visit, book):
    expect(visit("tools/settle.html#v=9&op=meld").locator(".answer")).to_contain_text(
        "link is damaged"
    )
    expect(
        visit((book / "tools/settle.html").as_uri()).locator("[data-tool] > .status")
    ).to_contain_text("cannot run from a file")
    page = visit("index.html", first_visit=True)
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto("tools/settle.html")
    page.fill("[name=cards]", "5H 6H")
    expect(page.locator("[data-tool] > .status")).to_contain_text("could not be loaded")
    expect(page.locator("[name=cards]")).to_have_value("5H 6H")


def test_pages_fit_a_phone_and_axe_finds_nothing_serious(visit, axe):
    page = visit("index.html")
    reading = ["index", "games/classic", "games/caliente", "generated/mistakes/classic"]
    reading += ["generated/rules/caliente", "programs/guide", "programs/protocol"]
    reading += ["course/solver", "more/theorems", "games/index", "more/glossary", "search"]
    reading += ["generated/sheets/classic", "generated/boards/caliente", "more/arguments"]
    reading += ["generated/hands/classic"]
    reading += ["games/house-rules", "games/relatives", "more/atlas"]
    for path in [f"{name}.html" for name in reading] + [f"tools/{tool}.html" for tool in TOOLS]:
        page.goto(f"{path}#v=1&op=meld&cards=AH+2H+3H" if "settle" in path else path)
        if any(tool in path for tool in ("settle", "practice", "interview")):
            page.locator(".answer .verdict, .answer button, .table button").first.wait_for()
        assert axe(page) == [], path


def test_each_summary_and_board_prints_on_one_sheet(visit, book):
    page = visit("index.html")
    kinds = ("sheets", "boards", "mistakes")
    paths = [each for kind in kinds for each in book.glob(f"generated/{kind}/*.html")]
    assert {path.parent.name for path in paths} == set(kinds)
    for path in paths:
        page.goto(path.relative_to(book).as_posix())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, path


def test_a_summary_has_a_print_button_and_a_chapters_links_keep_its_game(visit):
    page = visit("generated/sheets/caliente.html")
    page.evaluate("() => { window.print = () => (document.title = 'printed') }")
    tap(page, "Print")
    expect(page).to_have_title("printed")
    for link in ("Start the lessons", "practice hand", "keep the score"):
        page.goto("games/tripoley.html")
        page.locator("article").get_by_role("link", name=link, exact=True).click()
        expect(page.locator("[name=rules]")).to_have_value("tripoley")


def test_bicycle_lists_the_options_of_its_source_and_no_suggestion_of_ours(visit):
    options = visit("generated/rules/bicycle.html").locator("#other-ways-to-play")
    for words in ("500", "each suit once at most", "more real cards than jokers"):
        expect(options).to_contain_text(words)
    expect(options).not_to_contain_text("Our suggestion")


def test_search_puts_a_players_pages_first_and_knows_their_words(visit):
    page = visit("index.html")
    for query, first in {
        "wild card": "glossary.html#term-Wild-card",
        "lay off": "glossary.html#term-Lay-off",
        "Kalooki": "glossary.html#term-Kalooki",
        "Galiente": "glossary.html#term-Galiente",
    }.items():
        page.goto(f"search.html?q={query}")
        expect(page.locator("ul.search a").first).to_have_attribute("href", re.compile(first))
    assert "most_of_one_suit" in (page.request.get("generated/rules/classic.html").text())
    page.goto("search.html?q=most_of_one_suit")
    expect(page.locator("#search-results")).to_contain_text(re.compile("finished|did not match"))
    expect(page.locator("ul.search a[href*='generated/rules']")).to_have_count(0)
