"""The atlas reads on a phone, shows the games that a reader chooses, and takes their own rules."""

import re

import pytest
from playwright.sync_api import expect

from helpers import NO_JOKER_ACES
from kaluki.site.live.links import link_with
from visiting import tap

pytestmark = pytest.mark.xdist_group("site")


def row_of(within, title):
    return within.locator("tbody tr").filter(has_text=title).first


def test_a_row_is_read_without_a_tap_and_a_tap_leads_to_its_example(visit):
    page = visit("more/atlas.html")
    row = row_of(page, "An ace below the two")
    expect(row.locator(".case .card").first).to_be_visible()
    expect(row.locator("td[data-game=classic]")).to_contain_text("no")
    expect(row.locator("td[data-game=bicycle]")).to_contain_text("yes")
    headers = row.locator("xpath=ancestor::table").get_by_role("columnheader")
    expect(headers).to_have_count(row.get_by_role("cell").count() + 1)
    row.locator("summary").first.click()
    row.locator("a[href*='settle.html']").first.click()
    expect(page.locator("[name=cards]")).to_have_value(re.compile("^A"))
    expect(page.locator(".answer .verdict").first).to_be_visible()


def test_only_the_rows_that_part_the_chosen_games_stay_and_the_address_keeps_them(visit):
    page = visit("more/atlas.html#games=classic,british")
    expect(row_of(page, "An ace below the two")).to_be_hidden()
    expect(page.locator("#melds .agreed")).to_be_visible()
    page.get_by_label("Bicycle", exact=True).check()
    page.reload()
    row = row_of(page, "An ace below the two")
    expect(row.locator("td[data-game]:visible")).to_have_count(3)
    expect(page.locator("#caliente-beside-tripoley td[data-game=tripoley]").first).to_be_visible()


def test_a_reader_adds_their_own_rules(visit):
    start = 'format = 1\nextends = "classic"\ntitle = "Nana’s <b>rules"\npenalty.joker = 30\n'
    text = start + NO_JOKER_ACES
    page = visit(f"tools/house.html#{link_with(text)}")
    tap(page, "Make these our rules")
    expect(page.locator(".toast")).to_contain_text("Saved")
    page.goto("more/atlas.html")
    tap(page, "Add them")
    outcome = page.locator(".solver .outcome")
    expect(outcome).to_contain_text("Proved: no point is missing")
    expect(outcome.get_by_role("columnheader", name="Nana’s <b>rules").first).to_be_visible()
    marks = row_of(outcome, "A joker never stands for an ace").locator("td[data-game]")
    expect(marks).to_have_text([re.compile("yes"), re.compile("no")])
    expect(outcome.get_by_role("table").last.get_by_role("cell").last).to_contain_text("30")
    expect(outcome).not_to_contain_text("penalty.joker")


@pytest.mark.parametrize("page_before", ["edges", "comparison"])
def test_the_addresses_of_the_pages_that_it_replaces_lead_to_it(visit, page_before):
    expect(visit(f"more/{page_before}.html")).to_have_url(re.compile("more/atlas.html$"))
