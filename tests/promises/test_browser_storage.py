"""Today's book opens what the release's book left in a browser."""

import runpy
import shutil

import pytest
import release
from playwright.sync_api import expect

from kaluki.rulesets.library import load
from serving import served
from tool_uses import expect_shown
from visiting import tap

pytestmark = pytest.mark.xdist_group("site")
for_the_first_storage = pytest.mark.skipif(not release.IS_THE_FIRST, reason="only 1.0.0 had it")
for_documents = pytest.mark.skipif(release.IS_THE_FIRST, reason="1.0.0 stored no documents")


@pytest.fixture
def host(tmp_path):
    return shutil.copytree(release.BOOK, tmp_path / "book")


@pytest.fixture
def page(browser, host):
    with served(host) as root, browser.new_context(base_url=root, service_workers="block") as tab:
        tab.set_default_timeout(60_000)
        tab.route("**", lambda route: route.continue_())  # This turns the HTTP cache off.
        yield tab.new_page()


def publish(book, host):
    shutil.rmtree(host)
    shutil.copytree(book, host)


def keep_score(page, name):
    page.goto("tools/scores.html")
    page.select_option("form.start [name=rules]", name)
    for players in ("Di, Ed, Flo", "Ann, Bo, Cy"):  # The second sheet puts the first aside.
        page.fill("form.start [name=players]", players)
        tap(page, "Start")
        tap(page, f"{players.split(',')[0]}: kaluki")
        page.fill("[name=seat-1]", "23")
        page.fill("[name=seat-2]", "KH, 5S")
        tap(page, "Add the hand")
        expect(page.locator(".answer")).to_contain_text("hand 1")
        page.locator("[data-action=new]").click()
    return page.evaluate("localStorage['kaluki scores /book/']")


def practise(page, name):
    page.goto("tools/practice.html")
    tap(page, "Hint")
    page.select_option("[name=rules]", name)
    page.wait_for_function("(name) => Object.values(sessionStorage)[0].includes(name)", arg=name)
    for _ in range(3):
        tap(page, "Hint")
        tap(page, "Do that")
        page.locator(".answer .doubt").wait_for(state="detached")
    return hand_shown(page)


def hand_shown(page):
    page.locator("[data-action=pick], [data-action=move]").first.wait_for()
    picks = page.locator("[data-action=pick], .pick[data-action=move]")
    values = picks.evaluate_all("(all) => all.map((each) => each.dataset.value)")
    return sorted(each.removeprefix("lead ") for each in values)


@for_the_first_storage
@pytest.mark.parametrize("name", release.RULE_SETS)
def test_a_sheet_and_a_game_outlast_the_new_book(page, host, book, name):
    sheet = keep_score(page, name) if load(name).game.name == "rummy" else None
    hand = practise(page, name)

    publish(book, host)
    page.reload()
    expect(page.locator(".playing")).to_have_text(load(name).title)
    assert hand_shown(page) == hand
    if sheet:
        (old,) = release.ask({"op": "sheet", "sheet": sheet})
        page.goto("tools/scores.html")
        for player, score in zip(old["players"], old["scores"], strict=True):
            expect(page.locator(".totals")).to_contain_text(f"{player}: {score}")
        expect(page.locator(".earlier li")).to_have_count(1)


def use_as_its_own_tests_did(page, tool):
    """Use a tool of the release, and return what its page then shows, by selector."""
    page.goto(f"tools/{tool}.html")
    shown = runpy.run_path(release.FOLDER / "tests/tool_uses.py")["TOOLS"][tool].use(page, tap)
    expect_shown(page, shown)
    return shown


@for_documents
@pytest.mark.parametrize("tool", ["settle", "practice", "replay", "scores", "interview", "house"])
def test_a_tools_document_and_its_draft_outlast_the_new_book(page, host, book, tool):
    shown = use_as_its_own_tests_did(page, tool)
    publish(book, host)
    new_tab = page.context.new_page()
    page.close()
    new_tab.goto(f"tools/{tool}.html")
    expect_shown(new_tab, shown)


@for_documents
def test_the_count_of_the_drills_goes_on_in_the_lessons(page, host, book):
    use_as_its_own_tests_did(page, "drills")
    publish(book, host)
    page.goto("tools/learn.html#rules=caliente")
    for name in ("Start the lessons", "Hint", "Do that", "More like this", "Hint", "Do that"):
        tap(page, name)
    expect(page.locator(".answer")).to_contain_text("of 4 right")
