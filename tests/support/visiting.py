"""One Chromium serves every test that reads the site at a phone's size."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from helpers import need
from serving import axe_source, chromium, served

expect.set_options(timeout=60_000)
AXE_RUN = """async (options) => {
    await Promise.allSettled(document.getAnimations().map((fade) => fade.finish()));
    return (await axe.run(options)).violations;
}"""
# Each test starts Python afresh, so compiling it for speed would not pay.
QUICK_START = ("--disable-gpu", "--js-flags=--liftoff-only", "--disable-ipc-flooding-protection")
WHOLE_CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
TOOLS = ["settle", "learn", "practice", "replay", "scores", "interview", "house"]


@pytest.fixture(scope="session")
def browser():
    """Prefer Chromium's headless shell, which opens a page in half the time."""
    need("npm")
    path = need("chromium-headless-shell", *WHOLE_CHROMIUM)
    with chromium(path, *QUICK_START, "--enable-bfcache") as launched:
        yield launched


class Regulars:
    """These are browser profiles that keep the engine's snapshot from one test to the next."""

    def __init__(self, browser, root):
        self.browser, self.root, self.idle = browser, root, []

    def new_profile(self, **options):
        phone = {"viewport": {"width": 360, "height": 740}, "service_workers": "block"}
        context = self.browser.new_context(base_url=self.root, **{**phone, **options})
        context.set_default_timeout(60_000)
        return context

    def take(self):
        return self.idle.pop() if self.idle else self.new_profile()

    def give_back(self, context):
        """Wipe all that a reader has left. The snapshot holds nothing of theirs."""
        context.unroute_all(behavior="ignoreErrors")
        for page in context.pages:
            page.close()
        page = context.new_page()
        page.goto("_static/favicon.svg")
        page.evaluate("localStorage.clear()")
        page.close()
        self.idle.append(context)


@pytest.fixture(scope="session")
def regulars(browser, book):
    with served(book) as root:
        yield Regulars(browser, root)


@pytest.fixture
def visit(regulars):
    """Give a function that opens a page for a new reader, who has nothing stored.

    The engine starts from a snapshot if there is one. A test of starting asks for a `first_visit`.
    """
    troubles, own = [], (regulars.root, "blob:", "data:", "file:")
    with ExitStack() as afterwards:

        def open_page(path, first_visit=False, **options):
            if first_visit or options:
                context = afterwards.enter_context(regulars.new_profile(**options))
            else:
                context = regulars.take()
                afterwards.callback(regulars.give_back, context)
            page = context.new_page()
            page.on("pageerror", lambda e: "Failed to fetch" in e.message or troubles.append(e))
            page.on("request", lambda r: r.url.startswith(own) or troubles.append(r.url))
            page.goto(path)
            return page

        yield open_page
    assert troubles == []


def saved_copy(browser, root, **options):
    """Return a page whose browser has the whole offline copy."""
    page = browser.new_context(base_url=root, **options).new_page()
    page.goto("more/glossary.html")
    expect(page.locator(".offline")).to_have_text("Ready offline.")
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """Give a function that lists a page's serious accessibility faults, in both colour schemes."""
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
    """Tap twice on one spot, whatever is there by the second time."""
    control = page.get_by_role("button", name=name, exact=True).first
    control.click(trial=True)
    page.evaluate(TAP_AGAIN)
    control.click()
    page.wait_for_timeout(200)
