"""What an evening does to every tool: double taps, reloads, lost tabs and a failing engine."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from helpers import run
from visiting import TITLE, double_tap, tap, unfold

pytestmark = pytest.mark.xdist_group("site")
RECORD = "kaluki record 1\nrules: classic\nplayers: A, B\nA: draw\nA: meld AH 2H 3H\n"


def press(page, name):
    """By the keyboard alone: Tab until the control has the focus."""
    control = page.get_by_role("button", name=name, exact=True).first
    control.wait_for()
    page.locator("[data-tool]").evaluate("(tool) => { tool.tabIndex = -1; tool.focus() }")
    handle = control.element_handle()
    for _ in range(80):
        page.keyboard.press("Tab")
        if handle.evaluate("(each) => each === document.activeElement"):
            return page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


def use_settle(page, act):
    page.select_option("[name=rules]", "classic")
    for rank in ("five", "six", "seven"):
        act(page, f"{rank} of hearts")
    return {".answer": "A run worth 18", "[name=cards]": "5H 6H 7H"}


def use_drills(page, act):
    page.select_option("[name=rules]", "caliente")
    act(page, "Legal")
    act(page, "Next")
    act(page, "Legal")
    return {".quiz": "of 2 so far", "[name=rules]": "caliente"}


def use_practice(page, act):
    page.goto("tools/practice.html#rules=classic&seed=3")
    act(page, "Draw from the stock")
    expect(page.locator(".drawn")).to_have_accessible_name("king of clubs new")
    act(page, "eight of clubs")
    act(page, "Discard")
    return {".choices": "Your turn", ".playing": "Classic Kaluki"}


def use_replay(page, act):
    page.fill("textarea", RECORD)
    act(page, "Referee it")
    return {".answer": "Line 5 is illegal", "textarea": RECORD}


def use_scores(page, act):
    page.select_option("[name=rules]", "british")
    page.fill("[name=players]", "Ann, Bo, Cy, Di")
    act(page, "Start")
    for _ in range(2):
        act(page, "Ann: out")
        for seat, points in enumerate(("80", "81", "5"), 1):
            page.fill(f"[name=seat-{seat}]", points)
        act(page, "Add the hand")
        expect(page.locator("[name=seat-3]")).to_have_value("")
    act(page, "Bo buys in")
    expect(page.locator(".totals")).to_contain_text("Bo: 10")
    page.fill("[name=seat-1]", "17")
    return {".totals": "Cy: 162 (out)", "[name=seat-1]": "17"}


def use_interview(page, act):
    act(page, "Rummy, with sets and runs, like Kaluki")
    act(page, "The melds of the turn are added together.")
    return {".answer": "Your answers (2)"}


def use_house(page, act):
    act(page, "Start")
    unfold(page, "Write a rule of your own")
    page.get_by_label("A new rule, in words").fill("No humming.")
    act(page, "Add this rule")
    expect(page.locator(".overview li")).to_have_count(1)
    page.get_by_label("A new rule, in words").fill("No whist")
    return {".overview": "No humming.", "#new-clause [name=says]": "No whist"}


class Tool(NamedTuple):
    use: Callable  # gives what the page then shows, by selector
    without_the_engine: tuple[str, ...] = ()  # those parts of it that need none


TOOLS = {
    "settle": Tool(use_settle, ("[name=cards]",)),
    "drills": Tool(use_drills, (".quiz",)),
    "practice": Tool(use_practice),
    "replay": Tool(use_replay, ("textarea",)),
    "scores": Tool(use_scores, (".totals", "[name=seat-1]")),
    "interview": Tool(use_interview),
    "house": Tool(use_house),
}


def expect_shown(page, shown):
    for selector, text in shown.items():
        part = page.locator(selector).first
        if selector == "textarea" or "[name=" in selector:
            expect(part).to_have_value(text)
        else:
            expect(part).to_contain_text(text)
    expect(page.locator(".refusal")).to_have_count(0)


def stored(page):
    return page.evaluate("Object.keys(localStorage).sort().map((key) => localStorage[key])")


@pytest.mark.parametrize("name", TOOLS)
def test_work_done_by_double_taps_outlasts_a_reload_a_failed_engine_and_a_lost_tab(visit, name):
    path = f"tools/{name}.html"
    page = visit(path)
    shown = TOOLS[name].use(page, double_tap)
    expect_shown(page, shown)

    page.context.route("**/*.wasm", lambda route: route.abort())
    page.reload()
    expect_shown(page, {each: shown[each] for each in TOOLS[name].without_the_engine})
    if name != "drills":
        expect(page.locator(".status")).to_contain_text("Nothing you entered is lost")
        page.context.unroute("**/*.wasm")
        tap(page, "Try again")
    expect_shown(page, shown)

    # A tab that a phone discards gets no warning, and this one loses its history as well.
    page.close(run_before_unload=False)
    page = page.context.new_page()
    page.goto(path)
    expect_shown(page, shown)


@pytest.mark.parametrize("name", TOOLS)
def test_work_done_by_keyboard_is_announced_and_is_there_after_back(visit, axe, name):
    page = visit(f"tools/{name}.html")
    shown = TOOLS[name].use(page, press)
    expect_shown(page, shown)
    expect(page.locator("#announced")).not_to_be_empty()
    assert axe(page) == []
    page.evaluate("window.isTheSamePage = true")
    page.goto("more/glossary.html")
    page.go_back(wait_until="commit")
    assert page.evaluate("window.isTheSamePage")
    text = page.evaluate("document.querySelector('[data-tool]').textContent")
    assert all(words in text for selector, words in shown.items() if selector.startswith("."))


def test_a_slow_engine_shows_a_links_question_copies_it_and_keeps_early_taps(visit):
    page, held = visit("index.html", permissions=["clipboard-read", "clipboard-write"]), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto("tools/settle.html#v=1&op=opening&rules=bicycle&melds=5H+6H+7H+8H+9H+10H&ordered=1")
    expect(page.locator(".held:visible .card")).to_have_count(6)
    page.locator(".held:visible button").first.click()
    tap(page, "Remove")
    tap(page, "jack of hearts")
    page.locator(".held:visible button").first.click()
    tap(page, "Move right")
    tap(page, "Copy the link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("#v=1&op=opening&rules=bicycle&melds=7H+6H+8H+9H+10H+JH")
    expect(page.locator(".verdict")).to_have_count(0)
    held[0].continue_()
    expect(page.locator(".verdict")).to_contain_text("Does not open, with 50")


@pytest.mark.parametrize(
    ("name", "box", "text"), [("replay", "record", RECORD), ("settle", "cards", "9C 9D 9S")]
)
def test_a_box_that_was_entered_before_its_script_came_stays_empty(visit, name, box, text):
    page, held = visit(f"tools/{name}.html"), []
    TOOLS[name].use(page, tap)
    page.goto("index.html")
    page.route(f"**/js/{name}.js", lambda route: held.append(route))
    with page.expect_request(f"**/js/{name}.js"):
        page.goto(f"tools/{name}.html", wait_until="domcontentloaded")
    page.focus(f"[name={box}]")
    held[0].continue_()
    expect(page.locator(".earlier")).to_be_visible()
    page.keyboard.insert_text(text)
    expect(page.locator(f"[name={box}]")).to_have_value(text)


def test_another_reading_holds_only_where_it_was_chosen_and_shows_beside_the_ruling(visit):
    page = visit("tools/settle.html#v=1&op=opening&melds=KS+KH+KD+/+9D+10D+JD")
    bicycle = page.locator(".glance li", has_text="Bicycle")
    page.locator(".doubt", has_text="How is an opening counted?").get_by_role("button").click()
    expect(page.locator(".chips")).to_contain_text("Changed in Classic Kaluki: The melds")
    expect(page.locator(".chips")).to_be_in_viewport()
    expect(page.locator(".glance li", has_text="Classic")).to_contain_text("Opens")
    expect(bicycle).to_contain_text("Does not open")
    page.select_option("[name=op]", "stops")
    page.fill("[name=hands]", "5H 9D / 7C")
    page.fill("[name=leader]", "3")
    expect(page.locator(".gist")).to_contain_text("There is no player 3, with 2 hands given.")
    page.fill("[name=leader]", "1")
    expect(page.locator(".answer .verdict").first).to_contain_text("leads next")
    expect(page.locator(".chips")).to_have_count(0)

    page.goto("tools/settle.html#v=1&op=meld&cards=2C+2D+2H")
    unfold(page, "Earlier questions")
    tap(page, "Open: Caliente lead: 5H 9D / 7C; 1")
    expect(page.locator("[name=hands]")).to_have_value("5H 9D / 7C")

    page.goto("tools/replay.html")
    page.fill("textarea", RECORD.replace("AH 2H 3H", "KH KS KD\nA: meld 9D 10D JD\nA: discard 2C"))
    tap(page, "Referee it")
    tap(page, "Read it that way")
    expect(page.locator(".answer")).to_contain_text("Every move is legal")
    expect(page.locator(".chips")).to_contain_text("added together")


def test_the_pad_moves_between_fields_and_shows_a_whole_hand(visit):
    hand = "KS KH KD JK 3D 4D 5D 9C 2S 7H 7C QD AS 6C 6D 8S"
    page = visit(f"tools/settle.html#v=1&op=best&hand={hand}")
    expect(page.locator("[name=hand]")).to_have_attribute("inputmode", "none")
    cards = page.locator(".held:visible .card")
    page.locator("[name=hand]").click()
    for place in (0, 15):
        cards.nth(place).scroll_into_view_if_needed()
        expect(cards.nth(place)).to_be_in_viewport(ratio=1)
    for name in ("Next field", "two of hearts", "Next meld", "ace of hearts", "Delete", "Undo"):
        tap(page, name)
    expect(page.locator("[name=table]")).to_have_value("2H / AH")


def test_a_wrong_drill_answer_gets_no_tick_and_points_may_be_named(visit):
    page = visit("tools/drills.html#rules=classic")
    expect(page.locator(".drills[data-rules=jamaican]")).to_contain_text("Deal 1 asks for 3 sets")
    page.evaluate("""() => {
        for (const drill of document.querySelectorAll(".drills[data-rules=classic] .edge")) {
            const isFirst = !drill.previousElementSibling.matches(".edge");
            if (!(isFirst && "number" in drill.dataset)) drill.remove();
        }
    }""")
    worth = page.locator(".drills[data-rules=classic] .edge").get_attribute("data-answer")
    tap(page, "Start again")
    for typed, verdict in ((f"{worth} points", "✓ Right"), ("999", "✗ Not quite")):
        page.fill(".quiz input", typed)
        tap(page, "Check")
        expect(page.locator(".marked")).to_contain_text(verdict)
        expect(page.locator(".quiz .mark:visible")).to_have_count(0)
        tap(page, "Next")


def test_practice_seats_five_prompts_for_a_call_and_takes_a_turn_back(visit):
    page = visit("tools/practice.html#rules=classic&seed=3")
    tap(page, "Take the discard")
    expect(page.locator(".picks button")).to_have_count(14)
    tap(page, "Take it back")
    expect(page.locator(".picks button")).to_have_count(13)
    tap(page, "Draw from the stock")
    expect(page.locator(".picks button")).to_have_count(14)
    expect(page.get_by_role("button", name="Take it back")).to_have_count(0)
    page.select_option("[name=rules]", "jamaican")
    page.select_option("[name=players]", "5")
    expect(page.locator(".playing")).to_have_text("Classic Kaluki")
    tap(page, "New game")
    expect(page.locator(".seat")).to_have_count(5)
    while "may call" not in page.inner_text(".prompt"):
        tap(page, "Hint")
        tap(page, "Do that")
        page.locator(".answer .doubt").wait_for(state="detached")
    unfold(page, "Earlier games")
    tap(page, "Open: Classic Kaluki, 2 players, hand 1")
    expect(page.locator(".picks button")).to_have_count(14)


def test_a_sheet_is_corrected_undone_redone_exported_and_imported(visit, tmp_path):
    page = visit("tools/scores.html")
    use_scores(page, tap)
    totals = page.locator(".totals")
    tap(page, "Correct hand 1 (Ann out)")
    tap(page, "Di: cards")
    for name in ("Clear", "king of hearts", "Save the correction"):
        tap(page, name)
    expect(totals).to_contain_text("Di: 15")
    expect(totals).to_be_in_viewport()
    double_tap(page, "Undo")
    expect(totals).to_contain_text("Bo: 10")
    tap(page, "Redo")
    tap(page, "Add the hand")
    expect(page.locator(".refusal")).to_be_in_viewport()
    with page.expect_download() as download:
        tap(page, "Export")
    assert json.loads(run("score --json", download.value.path()).stdout)["scores"] == [
        0,
        15,
        162,
        15,
    ]
    with page.expect_download() as download:
        tap(page, "Export CSV")
    tap(page, "New sheet")
    expect(page.locator("[name=players]")).to_be_in_viewport()
    page.set_input_files("[type=file]", download.value.path())
    page.select_option("[name=rules]", "british")
    tap(page, "Import it under those rules")
    expect(page.locator(".earlier li")).to_have_count(1)
    expect(totals).to_contain_text("Di: 15")
    unfold(page, "Earlier sheets")
    for action in ("Remove", "Bring back", "Open"):
        tap(page, f"{action}: British Kaluki: Ann, Bo, Cy, Di (2 played)")
    expect(page.locator("[name=seat-1]")).to_have_value("17")


def test_what_release_one_stored_still_opens_and_nothing_unreadable_is_lost(visit):
    page = visit("index.html")
    sheet = "kaluki scores 1\nrules: saturday\nplayers: =Ann, Bo\nhand: =Ann out; Bo KH\n"
    old = {"kaluki scores /sub-path/": sheet, "kaluki scores /sub-path/ earlier 5": "rubbish"}
    page.evaluate("(old) => Object.assign(localStorage, old)", old)
    record = (
        "kaluki record 1\nrules: british\nplayers: South, North\ndealer: North\nseed: 4\n\ndeal\n"
    )
    key = "kaluki practice /sub-path/tools/practice.html"
    page.evaluate("([key, text]) => sessionStorage.setItem(key, text)", [key, record])
    page.goto("tools/practice.html")
    expect(page.locator(".playing")).to_have_text("British Kaluki")
    page.goto("tools/scores.html")
    expect(page.locator(".notice")).to_contain_text("“saturday”")
    tap(page, TITLE)
    expect(page.locator(".totals")).to_contain_text("Bo: 10")
    with page.expect_download() as download:
        tap(page, "Export CSV")
    assert "Entry,'=Ann points" in Path(download.value.path()).read_text()
    unfold(page, "Earlier sheets")
    tap(page, "Open: A sheet (0 played)")
    expect(page.locator(".notice")).to_contain_text("left as it is")
    assert any(re.search('"sheet":"rubbish"', each) for each in stored(page))


def test_an_example_sheet_does_not_displace_the_evenings_and_two_tabs_agree(visit):
    page = visit("tools/scores.html")
    use_scores(page, tap)
    other = page.context.new_page()
    other.goto("generated/rules/classic.html")
    other.locator("a.try[href*='scores.html']").first.click()
    expect(other.locator(".totals")).to_contain_text("Player 1")
    other.goto("tools/scores.html")
    tap(other, "Cy buys in")
    expect(page.locator(".totals")).to_contain_text("Cy: 10")


@pytest.mark.parametrize(
    "tool, text, shown",
    [
        ("scores", "rules: classic\nplayers: Ann, Bo\nhand: Ann out; Bo 23\n", "Bo: 23"),
        ("house", 'format = 1\nextends = "bicycle"\ntitle = "Early bird"\n', "Early bird"),
    ],
)
def test_a_file_that_is_chosen_before_the_script_arrives_is_read(
    visit, tmp_path, tool, text, shown
):
    (tmp_path / "chosen").write_text(text)
    page, held = visit("index.html"), []
    page.route(f"**/js/{tool}.js", lambda route: held.append(route))
    with page.expect_request(f"**/js/{tool}.js"):
        page.goto(f"tools/{tool}.html", wait_until="commit")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "chosen")
    held[0].continue_()
    expect(page.locator("[data-tool]")).to_contain_text(shown)


@pytest.mark.parametrize("rules, is_another", [("classic", False), ("british", True)])
def test_a_chapters_link_knows_the_game_of_an_imported_sheet(visit, tmp_path, rules, is_another):
    (tmp_path / "s.txt").write_text("rules: Classic\nplayers: Ann, Bo\nhand: Ann out; Bo 23\n")
    page = visit("tools/scores.html")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "s.txt")
    expect(page.locator(".totals")).to_contain_text("Bo: 23")
    page.goto(f"games/{rules}.html")
    page.get_by_role("link", name="keep the score").first.click()
    expect(page.locator("[data-ready]")).to_contain_text("Bo: 23")
    tap(page, "Ann: out")  # by which time the engine has answered
    expect(page.get_by_text("is of another game").first).to_be_visible(visible=is_another)


def test_an_undo_during_a_correction_closes_it_and_a_second_tab_copies_a_question(visit):
    page = visit("tools/scores.html")
    use_scores(page, tap)
    tap(page, "Correct buy-in: Bo")
    expect(page.locator(".next h2")).to_have_text("Correct buy-in")
    tap(page, "Undo")
    expect(page.locator(".next h2")).to_have_text("Hand 3")
    page.goto("tools/settle.html")
    use_settle(page, tap)
    other = page.context.new_page()
    other.goto("tools/settle.html")
    expect(other.locator("[name=cards]")).to_have_value("5H 6H 7H")
    tap(other, "Clear")
    expect(page.locator(".earlier li")).to_have_count(1)
    expect(page.locator("[name=cards]")).to_have_value("5H 6H 7H")
