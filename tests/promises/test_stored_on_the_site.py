"""Today's book opens links into the release's book, and what that left in a browser."""

import html
import re
import shutil
from urllib.parse import parse_qsl, urlencode

import pytest
import release
from playwright.sync_api import expect

from helpers import run
from kaluki.rulesets.library import load
from kaluki.site.live.bridge import Bridge
from serving import served
from visiting import tap

pytestmark = pytest.mark.xdist_group("site")
SETTLE = """
import json, sys
from kaluki.site.live.bridge import Bridge
bridge = Bridge("")
forms = [bridge.use("link", {"link": link})["form"] for link in json.load(sys.stdin)]
print(json.dumps([bridge.use("settle", form) for form in forms]))
"""
REPLAY = """
import json, sys
from kaluki.site.live.bridge import Bridge
print(json.dumps([Bridge("").use("replay", message) for message in json.load(sys.stdin)]))
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "book"
    result = run("book -o", folder)
    assert result.exit_code == 0, result.output
    return folder


def links_to(tool):
    texts = (path.read_text() for path in release.BOOK.rglob("*.html"))
    found = (link for text in texts for link in re.findall(rf'tools/{tool}\.html#([^"]+)"', text))
    return sorted(set(map(html.unescape, found)))


def verdicts(markup):
    return set(re.findall(r'class="ruling (yes|no)\b', markup))


def anchors(page):
    return set(re.findall(r' id="([^"]+)"', page.read_text()))


def test_every_page_is_still_there(book):
    pages = [page.relative_to(release.BOOK) for page in release.BOOK.rglob("*.html")]
    assert len(pages) > 40
    assert [page for page in pages if not (book / page).exists()] == []


@pytest.mark.parametrize("name", release.RULE_SETS)
def test_every_rule_that_still_has_a_bearing_keeps_its_anchor(book, name):
    page, rules = f"generated/rules/{name}.html", load(name)
    idle = {f"setting-{key}" for key in rules.choices if not rules.matters(key)}
    assert anchors(release.BOOK / page) - anchors(book / page) <= idle


def test_every_question_that_it_links_to_gets_its_verdicts_but_for_a_corrected_default():
    links, bridge = links_to("settle"), Bridge("")
    links += [
        f"v=1&op=meld&rules={name}&cards=AH+2H+3H&with=run.ace%3Dlow" for name in ("", "classic")
    ]
    as_it_was = urlencode([("with", "tripoley:lead.first_card=any")])
    for old in release.python(SETTLE, links):
        link, expected = old["link"], verdicts(old["html"])
        if verdicts(now := bridge.use("settle", {"link": link})["html"]) != expected:
            link = f"{link.replace('v=1', 'v=2')}&{as_it_was}"
            link += "&players=4" if "depends on the number of players" in now else ""
            assert verdicts(bridge.use("settle", {"link": link})["html"]) == expected, link
    assert len(links) > 400


def test_every_record_that_it_could_open_from_a_link_still_opens():
    messages, bridge = (
        [{"rules": "", **dict(parse_qsl(link))} for link in links_to("replay")],
        Bridge(""),
    )
    opened = [
        message
        for message, old in zip(messages, release.python(REPLAY, messages), strict=True)
        if "error" not in old
    ]
    assert len(opened) > 40
    assert [message for message in opened if "error" in bridge.use("replay", message)] == []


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


@pytest.mark.parametrize("name", release.RULE_SETS)
def test_a_sheet_and_a_game_in_the_browser_outlast_the_new_book(browser, book, tmp_path, name):
    host = tmp_path / "book"
    shutil.copytree(release.BOOK, host)
    with served(host) as root, browser.new_context(base_url=root, service_workers="block") as tab:
        page = tab.new_page()
        page.set_default_timeout(60_000)
        page.route("**", lambda route: route.continue_())  # This turns the HTTP cache off.
        sheet = keep_score(page, name) if load(name).game.name == "rummy" else None
        hand = practise(page, name)

        shutil.rmtree(host)
        shutil.copytree(book, host)
        page.reload()
        expect(page.locator(".playing")).to_have_text(load(name).title)
        assert hand_shown(page) == hand
        if sheet:
            (old,) = release.ask({"op": "sheet", "sheet": sheet})
            page.goto("tools/scores.html")
            for player, score in zip(old["players"], old["scores"], strict=True):
                expect(page.locator(".totals")).to_contain_text(f"{player}: {score}")
            expect(page.locator(".earlier li")).to_have_count(1)
