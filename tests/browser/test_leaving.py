"""A page is left while it loads. This needs the whole Chromium, whose tab once crashed then."""

import pytest
from playwright.sync_api import expect

from helpers import need
from serving import launch
from tool_uses import TOOLS
from visiting import QUICK_START, WHOLE_CHROMIUM, Regulars, tap

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture
def regulars(regulars, browser):
    with launch(browser.browser_type, need(*WHOLE_CHROMIUM), *QUICK_START) as whole:
        yield Regulars(whole, regulars.root)


def test_a_tab_that_is_left_while_its_engine_arrives_does_not_crash(visit):
    """The crash is a matter of milliseconds, so several moments are tried."""
    for pause in range(0, 60, 3):
        page = visit("tools/replay.html", first_visit=True)
        TOOLS["replay"].use(page, tap)
        page.wait_for_timeout(pause)
        page.goto("more/glossary.html")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Glossary")
        page.context.close()
