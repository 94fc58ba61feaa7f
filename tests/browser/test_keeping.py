"""What a reader enters is kept, and the page is honest about how safely."""

import pytest
from playwright.sync_api import expect

from tool_uses import RECORD, stored
from visiting import tap

pytestmark = pytest.mark.xdist_group("site")
FILL_STORAGE = """() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
            localStorage.filler = filler + "x".repeat(size);
            filler = localStorage.filler;
        } catch {}
    }
}"""


def begin_the_lessons(page):
    page.select_option("[name=rules]", "caliente")
    tap(page, "Start the lessons")


@pytest.mark.parametrize(("agrees", "words"), [("true", "has agreed"), ("false", "has not agreed")])
def test_the_browser_is_asked_at_the_first_save_and_its_answer_is_shown(visit, agrees, words):
    page = visit("tools/replay.html")
    expect(page.locator(".keeping")).to_contain_text("has not agreed")
    expect(page.locator(".keeping")).to_be_hidden()
    page.evaluate(f"asked = 0; void (navigator.storage.persist = async () => ++asked && {agrees})")
    for text in ("kaluki", RECORD):
        page.fill("textarea", text)
    expect(page.locator(".keeping")).to_be_visible()
    expect(page.locator(".keeping")).to_contain_text(words)
    assert page.evaluate("asked") == 1


def test_when_storage_is_full_undo_gives_way_and_only_then_does_the_page_warn(visit):
    page = visit("tools/learn.html")
    begin_the_lessons(page)
    page.goto("tools/replay.html")
    page.fill("textarea", RECORD * 20)
    page.select_option("[name=rules]", "classic")
    page.select_option("[name=rules]", "british")
    page.evaluate(FILL_STORAGE)
    page.fill("textarea", RECORD * 40)
    page.reload()
    expect(page.locator("textarea")).to_have_value(RECORD * 40)
    assert any("caliente" in each for each in stored(page))
    page.fill("textarea", RECORD * 400)
    expect(page.locator(".keeping")).to_contain_text("will not keep")


@pytest.mark.parametrize("shelf", ["replay", "practice"])
def test_no_record_or_game_is_dropped_for_being_old(visit, shelf):
    page = visit("tools/learn.html")
    page.evaluate(
        """async (shelf) => {
            const { newDocument, save } = await import("../_static/js/storage.js");
            for (let n = 0; n < 40; n++) save(shelf, newDocument({ record: "old" }));
        }""",
        shelf,
    )
    if shelf == "replay":
        page.goto("tools/replay.html#v=1&record=new")
        page.fill("textarea", RECORD)
    else:
        page.goto("tools/practice.html#rules=classic&seed=3")
        tap(page, "Draw from the stock")
        expect(page.locator(".drawn")).to_be_visible()
    assert sum('"record":"old"' in each for each in stored(page)) == 40


def test_a_browser_that_is_too_old_is_told_so(visit):
    page = visit("tools/learn.html", first_visit=True)
    begin_the_lessons(page)
    expect(page.locator(".problem")).to_have_count(0)
    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.locator(".problem")).to_contain_text("too old")
