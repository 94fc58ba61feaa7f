"""The score keeper works in a browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import TITLE, run
from tool_uses import stored, use_scores
from visiting import double_tap, tap, unfold

pytestmark = pytest.mark.xdist_group("site")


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


@pytest.mark.parametrize("rules, is_another", [("classic", False), ("british", True)])
def test_a_chapters_link_knows_the_game_of_an_imported_sheet(visit, tmp_path, rules, is_another):
    (tmp_path / "s.txt").write_text("rules: Classic\nplayers: Ann, Bo\nhand: Ann out; Bo 23\n")
    page = visit("tools/scores.html")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "s.txt")
    expect(page.locator(".totals")).to_contain_text("Bo: 23")
    page.goto(f"games/{rules}.html")
    page.get_by_role("link", name="keep the score").first.click()
    expect(page.locator("[data-ready]")).to_contain_text("Bo: 23")
    tap(page, "Ann: out")  # By now the engine has answered.
    expect(page.get_by_text("is of another game").first).to_be_visible(visible=is_another)


UNMARKED = "kaluki scores 1\nrules: kalooki-51\nplayers: Ann, Bo\nhand: Ann kaluki; Bo 20\n"


@pytest.mark.parametrize("store", ["first", "second"])
def test_a_stored_sheet_with_no_revision_is_stamped_and_keeps_its_totals(visit, store):
    page = visit("index.html")
    document = {"format": 1, "id": "a", "touched": 1, "past": [], "future": [], "draft": {}}
    old = {
        "first": {"kaluki scores /sub-path/": UNMARKED},
        "second": {
            "kaluki /sub-path/ scores a": json.dumps({**document, "state": {"sheet": UNMARKED}})
        },
    }
    page.evaluate("(old) => Object.assign(localStorage, old)", old[store])
    page.goto("tools/scores.html")
    expect(page.locator(".totals")).to_contain_text("Bo: 40")
    with page.expect_download() as download:
        tap(page, "Export")
    assert json.loads(run("score --json", download.value.path()).stdout)["scores"] == [0, 40]
    tap(page, "Use the corrected rules")
    expect(page.locator(".totals")).to_contain_text("Bo: 45")


def test_an_imported_sheet_with_no_revision_gets_todays_rules_and_can_keep_its_own(visit, tmp_path):
    (tmp_path / "s.txt").write_text(UNMARKED)
    page = visit("tools/scores.html")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "s.txt")
    expect(page.locator(".totals")).to_contain_text("Bo: 45")
    page.reload()
    tap(page, "Keep the old totals")
    expect(page.locator(".totals")).to_contain_text("Bo: 40")


def test_an_imported_grid_is_asked_about_one_question_at_a_time(visit, tmp_path):
    (tmp_path / "s.csv").write_text("Rd,Ann,Bo,Cy,Pot\n1,0,20,30,15\n2,0,45,40,20\n")
    page = visit("tools/scores.html")
    page.locator("[name=rules]").select_option("classic")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "s.csv")
    tap(page, "Import it under those rules")
    expect(page.get_by_text("Not a player")).to_be_visible()
    for answer in ("Not a player", "Running totals"):
        tap(page, answer)
    expect(page.locator(".totals li")).to_have_text(["Ann: 0", "Bo: 45", "Cy: 40"])
