"""A whole evening is kept on a phone that is offline, with all that goes wrong at a table."""

import json

import pytest
from playwright.sync_api import expect

from helpers import run
from kaluki.site.live.links import link_with
from serving import served
from visiting import saved_copy, tap, unfold

pytestmark = pytest.mark.xdist_group("site")
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PLAYERS = ["Ann", "Bo", "Cy", "Di"]
COUNT_TAPS = "() => { window.taps = 0; onpointerup = () => { window.taps += 1; }; }"


@pytest.fixture
def offline(browser, book):
    """Give a page whose host has gone."""
    with served(book) as root:
        page = saved_copy(browser, root, **PHONE)
    page.set_default_timeout(60_000)
    yield page
    page.context.close()


def start(page, rules):
    page.goto("tools/scores.html")
    page.select_option("#start [name=rules]", rules)
    page.fill("[name=players]", "Ann, Bo, Cy, Dy")
    tap(page, "Start")
    expect(page.locator(".totals li")).to_have_count(4)


def expect_totals(page, *figures):
    expect(page.locator(".totals strong")).to_have_text([*map(str, figures)])


def taps_in(page, enter):
    """Count the taps that an entry takes, until it is on the sheet."""
    entries = page.locator(".grid tbody tr").count()
    page.evaluate(COUNT_TAPS)
    enter()
    expect(page.locator(".grid tbody tr")).to_have_count(entries + 1)
    return page.evaluate("window.taps")


def hand(page, winner, *left):
    """Type each loser's number into whichever field has the focus, as on a phone's keyboard."""

    def enter():
        tap(page, f"{winner}: out")
        page.keyboard.type("\n".join(map(str, left)))
        tap(page, "Add the hand")

    return taps_in(page, enter)


def round_of(page, won, bet, left):
    def enter():
        for label in won:
            page.get_by_label(label, exact=True).click()
        for name in (f"Everybody bet {bet}", *left, "Add the round"):
            tap(page, name)

    return taps_in(page, enter)


def rename(page, old, new):
    unfold(page, "Change a name")
    page.select_option("#rename [name=seat]", label=old)
    page.fill("#rename [name=name]", new)
    tap(page, "Rename")
    expect(page.locator(".totals .name")).to_contain_text(PLAYERS)


def change_the_rules(page, base, line):
    text = f'format = 1\nextends = "{base}"\n{line}\n'
    page.goto(f"tools/house.html#{link_with(text)}")
    tap(page, "Make these our rules")
    page.locator(".uses").get_by_role("link", name="score keeper").click()
    expect(page.locator(".new-rules")).to_contain_text("Your house rules have changed")


def fine(page, name, amount, button):
    unfold(page, "A fine")
    page.select_option("#fine [name=seat]", label=name)
    page.fill("#fine [name=amount]", amount)
    taps_in(page, lambda: tap(page, button))


def exported(page):
    """Return what the command line makes of the sheet's two exports, which must agree."""
    replies = []
    for button in ("Export CSV", "Export"):
        with page.expect_download() as download:
            tap(page, button)
        replies.append(json.loads(run("score --json", download.value.path()).stdout))
    assert replies[0]["rows"] == replies[1]["rows"]
    return replies[1]


def test_a_match_of_classic(offline, axe):
    page = offline
    start(page, "classic")
    assert hand(page, "Ann", 20, 35, 60) == 2
    rename(page, "Dy", "Di")
    hand(page, "Bo", 12, 50, 45)
    expect_totals(page, 12, 20, 85, 105)
    change_the_rules(page, "classic", "match.limit = 120")
    expect(page.locator(".new-rules")).to_contain_text("It was: A player with more than 150")
    tap(page, "Go on by the new rules")
    expect(page.locator(".evening")).to_contain_text("Ann leads. Over 120 is out.")
    tap(page, "Correct hand 2 (Bo out)")
    tap(page, "Put a hand before it")
    expect(page.locator(".next")).to_contain_text("A forgotten entry. Hand 2")
    hand(page, "Cy", 4, 9, 10)
    expect_totals(page, 16, 29, 85, 115)
    page.reload()
    expect(page.locator("[data-ready] .totals")).to_contain_text("Di: 115")
    hand(page, "Ann", 7, 8, 9)
    tap(page, "Di buys in")
    expect_totals(page, 16, 36, 93, 93)
    tap(page, "Bo: out")
    page.keyboard.type("900\n5\n6\n")
    expect(page.locator(".refusal")).to_contain_text("has not been added")
    tap(page, "Keep it, but don't count it")
    expect(page.locator(".grid")).to_contain_text("not counted")
    assert axe(page) == []
    tap(page, "End the night now, and settle up")
    expect(page.locator(".settling")).to_contain_text("Won by Ann")
    fine(page, "Ann", "25", "Add it")
    expect(page.locator(".settling")).to_contain_text("Won by Bo")
    tap(page, "Undo")
    expect(page.locator(".settling")).to_contain_text("Won by Ann")
    tap(page, "Redo")
    expect_totals(page, 41, 36, 93, 93)
    reply = exported(page)
    assert (reply["scores"], reply["winners"]) == ([41, 36, 93, 93], [1])
    owed = [
        f"{PLAYERS[d['from']]} pays {d['amount']} to {PLAYERS[d['to']]}." for d in reply["debts"]
    ]
    expect(page.locator(".settling li")).to_have_text(owed)


def test_a_night_of_caliente(offline, axe):
    page = offline
    start(page, "caliente")
    won = ["Bo won the poker", "Ann won 10H", "Cy won JH", "Bo won QH", "Dy won KH", "Cy won 7-8-9"]
    left = ["Ann: out", "Bo: 2 left", "Cy: 3 left", "Dy: 1 left"]
    assert round_of(page, won, 2, left) <= 12
    expect_totals(page, 104, 104, 95, 93)
    rename(page, "Dy", "Di")
    left = ["Ann: 4 left", "Bo: out", "Cy: 1 left", "Di: 2 left"]
    round_of(page, ["Di won the poker", "Cy won QH-KH"], 1, left)
    change_the_rules(page, "caliente", "coins.ante = 2")
    tap(page, "Go on by the new rules")
    expect(page.locator(".answer")).to_contain_text("The evening began under Caliente")
    page.get_by_role("button", name="Correct round 2").click()
    tap(page, "Put a hand before it")
    expect(page.locator(".next")).to_contain_text("A forgotten entry. Round 2")
    round_of(page, ["Ann won the poker", "Ann won JH"], 3, left)
    page.reload()
    expect(page.locator("[data-ready] .next")).to_contain_text("Round 4")
    assert axe(page) == []
    round_of(page, ["Cy won the poker"], 1, left)
    tap(page, "End the night now, and settle up")
    tap(page, "Share the board out instead")
    expect(page.locator(".settling")).to_contain_text("The night is over")
    fine(page, "Cy", "3", "Fine them")
    reply = exported(page)
    expect_totals(page, *reply["coins"])
    assert sum(reply["coins"]) + sum(reply["board"].values()) == 400
