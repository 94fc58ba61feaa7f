"""Every tool survives an evening of double taps, reloads, lost tabs and a failing engine."""

import pytest
from playwright.sync_api import expect

from tool_uses import RECORD, TOOLS, expect_shown, use_scores, use_settle
from visiting import double_tap, tap, unfold

pytestmark = pytest.mark.xdist_group("site")
# The text is read at the moment of return, before an engine could redraw what had been wiped.
KEEP_THE_TEXT_ON_RETURN = """() => {
    const tool = document.querySelector("[data-tool]");
    window.textOnReturn = new Promise((keep) => onpageshow = () => keep(tool.textContent));
}"""


def press(page, name):
    """Press a button by the keyboard alone, with Tab until it has the focus and then Enter."""
    control = page.get_by_role("button", name=name, exact=True).first
    control.wait_for()
    page.locator("[data-tool]").evaluate("(tool) => { tool.tabIndex = -1; tool.focus() }")
    handle = control.element_handle()
    for _ in range(80):
        page.keyboard.press("Tab")
        if handle.evaluate("(each) => each === document.activeElement"):
            return page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


@pytest.mark.parametrize("name", TOOLS)
def test_work_done_by_double_taps_outlasts_a_reload_a_failed_engine_and_a_lost_tab(visit, name):
    path = f"tools/{name}.html"
    page = visit(path)
    shown = TOOLS[name].use(page, double_tap)
    expect_shown(page, shown)

    page.context.route("**/*.wasm", lambda route: route.abort())
    page.reload()
    expect_shown(page, {each: shown[each] for each in TOOLS[name].without_the_engine})
    expect(page.locator("[data-tool] > .status")).to_contain_text("Nothing you entered is lost")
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
    page.evaluate(KEEP_THE_TEXT_ON_RETURN)
    page.goto("more/glossary.html")
    page.go_back(wait_until="commit")
    text = page.evaluate("window.textOnReturn")
    assert text, "the page was loaded again"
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
    tap(page, "Copy a link")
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
    page.select_option("[name=leader]", "3")
    expect(page.locator(".gist")).to_contain_text("There is no player 3, with 2 hands given.")
    page.select_option("[name=leader]", "1")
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


def test_an_undo_during_a_correction_closes_it_and_a_second_tab_copies_a_question(visit):
    page = visit("tools/scores.html")
    use_scores(page, tap)
    tap(page, "Correct buys in, buy-in: Bo")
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
