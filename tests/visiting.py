"""One built book and one Chromium, for every test that reads the site at a phone's size."""

import pytest
from playwright.sync_api import expect

from browser import axe_source, chromium, served
from helpers import house, need, run

expect.set_options(timeout=60_000)
TITLE = "Our <b>*rules*</b> {{ 1 }}"
HOUSE_RULES = """
[clause.no-joker-kings]
says = "A joker never stands for a king."
requires = "count(c.wild and c.rank == 'K' for c in cards) == 0"

[fact.score.points]
means = "A player who never opened scores <100>."
equals = "sum(c.penalty for c in hand) if opened else 100"

[formula.hand-factor]
equals = "2 if any(c.wild for c in hand) else 1"
"""
AXE_RUN = """async (options) => {
    await Promise.allSettled(document.getAnimations().map((fade) => fade.finish()));
    return (await axe.run(options)).violations;
}"""
# Each test starts Python afresh, so compiling it for speed would not pay.
QUICK_START = ("--disable-gpu", "--js-flags=--liftoff-only", "--disable-ipc-flooding-protection")
TOOLS = ["settle", "drills", "practice", "replay", "scores", "interview", "house"]


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    rules = house(folder, f'title = "{TITLE}"\n{HOUSE_RULES}', "british", "sunday.toml")
    result = run("book -o", folder / "sub-path", "--rules", rules)
    assert result.exit_code == 0, result.output
    return folder / "sub-path"


@pytest.fixture(scope="session")
def browser():
    need("npm")
    with chromium(need("chromium", "chromium-browser", "google-chrome"), *QUICK_START) as launched:
        yield launched


@pytest.fixture
def visit(browser, book):
    contexts, troubles = [], []
    with served(book) as root:

        def open_page(path, **options):
            options = {
                "viewport": {"width": 360, "height": 740},
                "service_workers": "block",
                **options,
            }
            contexts.append(browser.new_context(base_url=root, **options))
            page = contexts[-1].new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", lambda e: "Failed to fetch" in e.message or troubles.append(e))
            page.on(
                "request",
                lambda r: (
                    r.url.startswith((root, "blob:", "data:", "file:")) or troubles.append(r.url)
                ),
            )
            page.goto(path)
            return page

        yield open_page
        for context in contexts:
            context.close()
    assert troubles == []


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """Gives the serious faults of a page as it stands, in both colour schemes."""
    source = axe_source(need("npm"), tmp_path_factory.mktemp("axe"))
    # The dark scheme changes only colours, so only the checks of colour are run again.
    checks = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}

    def faults(page):
        page.evaluate(source)
        found = []
        for scheme, options in checks.items():
            page.emulate_media(color_scheme=scheme)
            for each in page.evaluate(AXE_RUN, {"resultTypes": ["violations"], **options}):
                if each["impact"] in ("serious", "critical"):
                    found.append((scheme, each["id"], each["nodes"][0]["html"]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("wider than the screen")
        return found

    return faults


def unfold(page, *headings):
    for heading in headings:
        page.locator("details:not([open]) > summary:visible", has_text=heading).first.click()


# The second tap is timed by the page itself, so that a busy machine cannot make it a late one.
TAP_AGAIN = """() => addEventListener("click", ({ clientX, clientY }) => {
    const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 2 });
    setTimeout(() => document.elementFromPoint(clientX, clientY).dispatchEvent(tap), 150);
}, { once: true, capture: true })"""


def double_tap(page, name):
    """Twice on one spot, whatever is there by the second time."""
    control = page.get_by_role("button", name=name, exact=True).first
    control.click(trial=True)
    page.evaluate(TAP_AGAIN)
    control.click()
    page.wait_for_timeout(200)
