"""The book is really built, once, with a house file in it."""

import gzip
import json
import re
import shutil
import zipfile
from urllib.parse import parse_qsl, unquote, urldefrag
from urllib.request import Request, urlopen

import pytest

from findings_folder import titles_solved_here
from helpers import links_to, need
from kaluki.proofs.theorems import theorem as theorems
from kaluki.rulesets.game import index
from kaluki.rulesets.library import load, main_names
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.markup import Html
from kaluki.site.live.summary import in_prose
from kaluki.site.pages.contents import contents_for
from kaluki.site.pages.page import Page
from kaluki.site.pages.templating import plain
from kaluki.text.teaching import paragraph, teaching
from serving import served

pytestmark = pytest.mark.xdist_group("site")


def test_every_link_and_anchor_leads_somewhere(book):
    pages = {path: path.read_text() for path in book.rglob("*.html")}
    assert len(pages) > 50
    for path, text in pages.items():
        for href in set(re.findall(r'href="(?!https?:)([^"]+)"', text)):
            target, anchor = urldefrag(href.replace("&amp;", "&"))
            target = (path.parent / unquote(target.partition("?")[0])).resolve() if target else path
            assert target.exists(), (path, href)
            if anchor and "=" not in anchor:
                assert f'id="{anchor}"' in pages[target], (path, href)


def test_no_example_is_one_that_the_referee_flags(book):
    pages = (path for path in book.rglob("*.html") if path.parent.name != "programs")
    assert [path.name for path in pages if "cannot be right" in path.read_text()] == []


def test_an_example_that_cannot_happen_fails_the_build():
    page, classic = Page(contents_for(""), ""), load("classic")
    hand = {"winner": 0, "left": [0, 10]}
    page.ruled(classic, {"op": "score", "players": 2, "hands": [hand]})
    with pytest.raises(ValueError, match="this example cannot happen"):
        page.ruled(classic, {"op": "score", "players": 2, "hands": [{**hand, "left": [0, 900]}]})


def test_the_atlas_has_a_column_for_the_books_own_rules(book):
    page = (book / "more/atlas.html").read_text()
    assert 'data-game="sunday"' in page
    assert "Going against this rule: A joker never stands for a king" in page


def test_a_ruling_that_turns_on_the_number_of_players_says_so(book):
    page = (book / "generated/rules/jamaican.html").read_text()
    assert "depends on the number of players" in page


def text_of(path):
    return Html(path.read_text()).striptags()


@pytest.mark.parametrize("name", [name for game in index() for name in main_names(game)])
def test_no_rule_is_lost_between_a_chapter_and_its_full_list(book, name):
    rules = load(name)
    chapter, full = text_of(book / f"games/{name}.html"), book / f"generated/rules/{name}.html"
    names = (each for listed in teaching(rules.game)["sheet"].values() for each in listed)
    for passage in (passage for each in names for passage in paragraph(rules, each)):
        words = in_prose(passage).striptags()
        assert words in chapter or words in text_of(full) or passage.keys == ("contract.deals",)
    keys = filter(rules.is_worth_showing, rules.choices)
    assert {full.read_text().count(f'id="setting-{key}"') for key in keys} == {1}


def test_a_chapter_tells_one_who_knows_another_game_just_what_differs(book):
    def beside(name, title):
        text = text_of(book / f"games/{name}.html")
        return text.partition(f"If you know {title}")[2].partition("See the cards")[0]

    bicycle = beside("bicycle", "Classic Kaluki")
    assert all(
        words in bicycle for words in ("15 cards", "51 points", "250", "the two: allowed here")
    )
    assert "13 cards" not in beside("british", "Classic Kaluki")
    assert "never stands for a king: not allowed here" in beside("house", "British Kaluki")


def test_the_glossary_is_in_order(book):
    page = (book / "more/glossary.html").read_text()
    for listed in page.split('simple glossary">')[1:]:
        terms = re.findall(r'(?:^|</dd>)\s*<dt id="term-([^"]+)', listed)
        assert len(terms) > 4 and terms == sorted(terms, key=str.lower)


def test_the_argument_about_aces_covers_both_games(book):
    across = json.loads((book / "_static/answers/across.json").read_text())
    for id in ("ace-high-or-low", "card-order"):
        assert all(each in across[id] for each in ("Bicycle", "Caliente", "In the poker, an ace"))


@pytest.fixture
def bridge(book):
    need("npm")
    return Bridge(json.loads((book / "_live/manifest.json").read_text())["house"])


def test_each_example_link_opens_on_a_ruling_and_none_on_json(book, bridge):
    for link in links_to(book, "settle"):
        assert "op=raw" not in link
        assert "problem" not in bridge.use("settle", {"link": link})["html"], link
    for link in links_to(book, "replay"):
        fields = {"rules": "", **dict(parse_qsl(link))}
        assert "error" not in bridge.use("replay", fields), link
    for fields in (dict(parse_qsl(link)) for link in links_to(book, "scores")):
        if "sheet" in fields:
            assert "error" not in bridge.use("scores", fields), fields


def test_only_the_house_rules_were_solved(book, book_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(book_cache))
    titles = titles_solved_here()
    assert "sunday meld" in titles
    assert [title for title in titles if "sunday" not in title] == []


def test_the_theorems_page_shows_each_theorem_and_how_to_repeat_it(book):
    page = (book / "more/theorems.html").read_text()
    ids = [theorem.id for game in index() for theorem in theorems.shipped(game)]
    assert [id for id in ids if f'id="{id}"' not in page] == []
    assert "kaluki prove --why" in re.sub("<[^>]*>", "", page)


def test_a_title_with_a_curly_apostrophe_gains_no_backslash():
    assert plain("Nana’s *rules*") == r"Nana’s \*rules\*"


def test_the_book_is_served_with_its_live_tools(book):
    need("npm")
    manifest = json.loads((book / "_live/manifest.json").read_text())
    engine = f"_live/{manifest['folder']}/pyodide.asm.wasm"
    with served(book) as root:
        with urlopen(root + "tools/settle.html") as page:
            assert b'data-tool="settle"' in page.read()
        with urlopen(Request(root + engine, headers={"Accept-Encoding": "gzip"})) as packed:
            assert packed.headers["Content-Type"] == "application/wasm"
            assert gzip.decompress(packed.read()) == (book / engine).read_bytes()
    assert (book / "_live" / manifest["solver"]["folder"] / "solver.zip").exists()


@pytest.mark.skipif(not shutil.which("node"), reason="Node compiles the archives")
def test_the_pages_python_is_compiled(book):
    archives = list((book / "_live").rglob("*.zip"))
    assert archives
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            assert not [name for name in archive.namelist() if name.endswith(".py")], path.name


def test_nothing_is_published_that_a_stock_host_or_an_older_phone_cannot_use(book):
    assert list(book.rglob("*.mjs")) == []
    # A browser drops a declaration that it does not know, and says nothing.
    recent = r"light-dark\(|color-mix\(|okl(?:ch|ab)\(|@container|@layer|subgrid|\d[dsl]v[hw]|&"
    assert re.findall(recent, (book / "_static/kaluki.css").read_text()) == []
