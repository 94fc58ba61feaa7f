"""A newcomer goes from the home page to a finished first hand, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from kaluki.rulesets.library import main_names
from kaluki.site.live.links import link_with
from visiting import tap

pytestmark = pytest.mark.xdist_group("site")
PHONE = {"viewport": {"width": 390, "height": 720}}
AT_REST = "!document.querySelector('[aria-busy=true], .shield')"
WORDS = """(part) => {
    for (const card of part.querySelectorAll(".card")) card.replaceWith(" card ");
    return part.innerText.match(/[\\p{L}\\p{N}][^\\s]*/gu).length;
}"""


def follow_a_hint(page):
    tap(page, "Hint")
    tap(page, "Do that")
    page.locator(".answer .doubt").wait_for(state="detached")


def pick(page, *cards):
    for card in cards:
        page.locator(f".picks [data-value='{card}'][aria-pressed=false]").first.click()


def held(page):
    return page.locator(".picks button").evaluate_all("(all) => all.map((c) => c.dataset.value)")


@pytest.mark.parametrize("name", ["classic", "caliente"])
def test_from_the_home_page_to_a_finished_first_hand(visit, name):
    page = visit("index.html", **PHONE)
    page.add_init_script("Math.random = () => 0.25")  # The last hand is then always the same.
    page.get_by_role("link", name="Learn a game").click()
    page.locator(f".ways a[href='{name}.html']").click()
    page.get_by_role("link", name="Start the lessons").click()
    for number in range(1, 9):
        expect(page.locator(".words h2")).to_contain_text(f"{number}. ")
        page.wait_for_function(AT_REST)
        for part in (".words h2", ".picks", ".choices button"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=1)
        while not page.locator(".ruling.yes").count():
            follow_a_hint(page)
        expect(page.locator(".ruling.yes")).to_be_in_viewport(ratio=1)
        page.locator(".choices").get_by_text("Next: ").click()
    expect(page.locator(".answer")).to_contain_text("kinder than most")
    while "This hand" not in page.inner_text(".answer"):
        follow_a_hint(page)
        expect(page.locator(".seat", has_text="(you)")).to_be_in_viewport()
    page.get_by_role("link", name="step through this game").click()
    expect(page.locator(".answer")).to_contain_text("Every move is legal")
    page.goto("tools/learn.html")
    expect(page.locator(".path .done")).to_have_count(10)


def test_the_first_lesson_is_played_while_the_engine_loads(visit, axe):
    page, waiting = visit("games/classic.html", first_visit=True), []
    page.context.route("**/*.wasm", lambda route: waiting.append(route))
    page.get_by_role("link", name="Start the lessons").click()
    expect(page.locator(".words h2")).to_have_text("1. Make a set")
    twice = max(held(page), key=held(page).count)
    others = sorted({card for card in held(page) if card[:-1] == twice[:-1]} - {twice})
    pick(page, twice, twice, others[0])
    tap(page, "Lay as a meld")
    expect(page.locator(".status")).to_contain_text("Loading")
    waiting[0].continue_()
    expect(page.locator(".answer")).to_contain_text("a set holds each suit once at most")
    assert axe(page) == []
    pick(page, twice, *others)
    tap(page, "Lay as a meld")
    expect(page.locator(".verdict")).to_contain_text("Right")
    first = page.inner_text(".melds")
    tap(page, "More like this")
    expect(page.locator(".melds")).not_to_have_text(first, use_inner_text=True)
    follow_a_hint(page)
    expect(page.locator(".answer")).to_contain_text("0 of 2 right at the first try")


def test_the_steps_in_the_page_are_the_ones_that_its_engine_gives(visit):
    script = """async () => {
        const { startEngine } = await import("../_static/js/engine.js");
        const { ask } = startEngine(document.querySelector("[data-tool]"));
        const built = JSON.parse(document.querySelector("[data-tool] script").text);
        const pairs = [];
        for (const [rules, steps] of Object.entries(built)) {
            for (const one of steps) {
                pairs.push([one, await ask("learn", { rules, step: one.step })]);
            }
        }
        return pairs;
    }"""
    pairs = visit("tools/learn.html").evaluate(script)
    assert len(pairs) > 20 and all(built == live for built, live in pairs)


def test_a_familys_own_rules_change_the_lessons_and_keep_the_progress(visit, tmp_path):
    def adopt(points):
        text = (
            f'format = 1\nextends = "classic"\n[run]\nace = "either"\n[opening]\npoints = {points}'
        )
        (tmp_path / f"{points}.toml").write_text(text)
        page.goto("tools/house.html")
        page.locator("input[type=file]").set_input_files(tmp_path / f"{points}.toml")
        expect(page.locator(".overview")).to_contain_text(str(points))
        page.get_by_role("link", name="lessons", exact=True).click()

    page = visit("index.html")
    adopt(45)
    expect(page.locator(".in-brief")).to_contain_text("worth 45 points")
    tap(page, "Lesson 2: Make a run")
    expect(page.locator(".teaches")).to_contain_text("or come before the 2")
    follow_a_hint(page)
    expect(page.locator(".log .card").first).to_have_accessible_name(re.compile("^ace"))
    adopt(50)
    tap(page, "Lesson 5: Open")
    expect(page.locator(".teaches")).to_contain_text("at least 50 points")
    expect(page.get_by_role("button", name="Lesson 2: Make a run, done")).to_be_visible()
    tap(page, "Lesson 8: Count the score")
    page.fill("[name=points]", "a lot")
    tap(page, "Check")
    expect(page.locator(".answer")).to_contain_text("one number")
    page.get_by_role("link", name="A practice hand").click()
    expect(page.locator(".picks button")).to_have_count(13)


def test_a_link_to_the_drills_and_their_stored_count_go_on_in_the_lessons(visit):
    page = visit("tools/replay.html")
    page.evaluate("""async () => {
        const { newDocument, save } = await import("../_static/js/storage.js");
        const state = { rules: "bicycle", shuffle: 0.5, asked: 9, right: 7, given: null };
        save("drills", newDocument(state));
    }""")
    page.goto("tools/drills.html#rules=bicycle")
    page.wait_for_url("**/learn.html")
    expect(page.locator("[name=rules]")).to_have_value("bicycle")
    tap(page, "Start the lessons")
    follow_a_hint(page)
    tap(page, "More like this")
    follow_a_hint(page)
    expect(page.locator(".answer")).to_contain_text("7 of 11 right")


def test_each_chapter_opens_on_one_screen_and_is_short(visit):
    page = visit("index.html", **PHONE)
    for name in [*main_names("rummy"), *main_names("stops"), "house"]:
        page.goto(f"games/{name}.html")
        expect(page.get_by_role("link", name="Start the lessons")).to_be_in_viewport(ratio=1)
        assert page.locator("article").bounding_box()["height"] < 9 * 720, name
        page.locator(".sketch").evaluate("(drawing) => drawing.remove()")
        assert 80 < page.locator(".in-brief").evaluate(WORDS) <= 130, name
        assert page.locator("article").evaluate(WORDS) <= 1300, name


def test_a_game_that_is_picked_while_own_rules_wait_for_the_engine_stays_on_show(visit):
    link = link_with('format = 1\nextends = "classic"\n')
    page, waiting = visit(f"tools/house.html#{link}", first_visit=True), []
    tap(page, "Make these our rules")
    expect(page.locator(".toast")).to_contain_text("Saved")
    page.context.route("**/*.wasm", lambda route: waiting.append(route))
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.goto("tools/learn.html")
    expect(page.locator("[name=rules]")).to_have_value(re.compile("^ours-"))
    page.select_option("[name=rules]", "caliente")
    tap(page, "Start the lessons")
    waiting[0].continue_()
    expect(page.locator(".words h2")).to_have_text("1. The board")
