"""Today's book opens the addresses and the links of the release's book."""

import html
import re
from urllib.parse import parse_qsl, urlencode

import pytest
import release

from kaluki.rulesets.library import load
from kaluki.site.live.bridge import Bridge

pytestmark = pytest.mark.xdist_group("site")
SETTLE = """
import json, sys
from kaluki.site.live.bridge import Bridge
bridge, links = Bridge(""), json.load(sys.stdin)
# Release 1.0.0 first turned a link into a form.
forms = [bridge.use("link", {"link": link})["form"] if %s else {"link": link} for link in links]
print(json.dumps([{**form, **bridge.use("settle", form)} for form in forms]))
"""
WITH_HOUSE_RULES = r"""
import json
from kaluki.site.live import links, own_rules
text = 'format = 1\nextends = "classic"\n[run]\nace = "either"\n'
name = own_rules.unpacked(own_rules.packed(text)).name
print(json.dumps(links.link_with(text, op="meld", rules=name, cards="AH 2H 3H")))
"""
REPLAY = """
import json, sys
from kaluki.site.live.bridge import Bridge
print(json.dumps([Bridge("").use("replay", message) for message in json.load(sys.stdin)]))
"""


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


@pytest.mark.parametrize("name", sorted(p.stem for p in release.BOOK.glob("generated/rules/*")))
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
    for old in release.python(SETTLE % release.IS_THE_FIRST, links):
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


@pytest.mark.skipif(release.IS_THE_FIRST, reason="a link of 1.0.0 carried no rules")
def test_a_link_that_carries_house_rules_is_ruled_on_by_them():
    link = release.python(WITH_HOUSE_RULES)
    assert link.startswith("v=2")
    assert "A run worth 16" in Bridge("").use("settle", {"link": link})["html"]
