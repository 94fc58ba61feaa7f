"""The site works on other hosts and in another browser: offline, over HTTPS, and in WebKit."""

import base64
import hashlib
import json
import os
import shutil
import ssl
import subprocess
from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from helpers import need
from kaluki.site.builds import seal
from kaluki.site.server import Handler
from serving import launch, served
from tool_uses import TOOLS, expect_shown
from visiting import QUICK_START, WHOLE_CHROMIUM, saved_copy, tap

pytestmark = pytest.mark.xdist_group("site")


class DropsHtml(Handler):
    """This host sends `x.html` on to `x`, as several static hosts do. It can also hang."""

    is_hanging, released = Event(), Event()

    def do_GET(self):
        path, mark, query = self.path.partition("?")
        if self.is_hanging.is_set():
            self.released.wait()
        elif path.endswith(".html"):
            self.send_response(308)
            plain = path.removesuffix("index.html").removesuffix(".html")
            self.send_header("Location", plain + mark + query)
            self.end_headers()
        else:
            if os.path.isfile(self.translate_path(f"{path}.html")):
                self.path = f"{path}.html"
            super().do_GET()


class KnowsFewTypes(Handler):
    """This host knows no type for .mjs, like stock nginx, nor for .wasm, like nginx before 1.21."""

    def guess_type(self, path):
        is_known = path.endswith((".html", ".css", ".js", ".svg", ".png"))
        return super().guess_type(path) if is_known else "application/octet-stream"


def replaceable():
    """Return a host that serves the book until its `status` is set, and then another program."""

    class Replaceable(Handler):
        status = None

        def do_GET(self):
            if not self.status:
                return super().do_GET()
            is_a_page = self.path.endswith(".html")
            self.send_response(200 if is_a_page else self.status)
            self.send_header("Content-Type", "text/html")
            self.send_header("Location", "/sign-in.html")
            self.end_headers()
            return self.wfile.write(b"<h1>Another program</h1>")

    return Replaceable


def certificate(folder):
    """Return a server's context, and the hash by which Chromium trusts this key alone."""
    key, signed = folder / "key.pem", folder / "certificate.pem"
    openssl = need("openssl")
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1"
    subprocess.run([openssl, *request.split(), "-keyout", key, "-out", signed], check=True)
    public = subprocess.check_output([openssl, "pkey", "-in", key, "-pubout", "-outform", "DER"])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(signed, key)
    return context, base64.b64encode(hashlib.sha256(public).digest()).decode()


@pytest.fixture
def secure(browser, tmp_path):
    tls, trusted = certificate(tmp_path)
    trust = f"--ignore-certificate-errors-spki-list={trusted}"
    launched = launch(browser.browser_type, need(*WHOLE_CHROMIUM), *QUICK_START, trust)
    yield launched, tls
    DropsHtml.released.set()
    launched.close()


def mark_an_exercise(page):
    exercise = page.locator(".solver:has([name=model])").first
    exercise.locator("[type=submit]").click()
    expect(exercise.locator(".outcome")).to_contain_text("Not yet")


def test_every_tool_works_from_the_copy_when_a_secure_host_hangs_and_when_it_is_gone(secure, book):
    browser, tls = secure
    with served(book, DropsHtml, tls) as root:
        page = browser.new_context(base_url=root, viewport={"width": 390, "height": 720}).new_page()
        page.goto("games/classic.html")
        assert page.url == f"{root}games/classic"
        expect(page.locator(".toast")).to_contain_text("now works offline")
        expect(page.locator(".offline")).to_have_text("Ready offline.")
        app = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert app["errors"] == []
        assert json.loads(app["data"])["display"] == "standalone"
        assert app["manifest"]["startUrl"] == root
        DropsHtml.is_hanging.set()
        page.goto("tools/scores")
        expect_shown(page, TOOLS["scores"].use(page, tap))
        DropsHtml.released.set()
    for name in TOOLS.keys() - {"scores"}:
        page.goto(f"tools/{name}.html")
        expect_shown(page, TOOLS[name].use(page, tap))
    page.goto("course/formulas.html")
    mark_an_exercise(page)
    page.goto(root)
    expect(page.locator("h1")).to_contain_text("The Kaluki Rulebook")
    page.goto("#v=1&q=can+an+ace+be+low&rules=bicycle")
    expect(page.locator(".best .verdict").first).to_contain_text("Yes.")


def test_a_new_build_is_offered_and_replaces_the_old_copy(secure, book, tmp_path):
    browser, tls = secure
    copy = Path(shutil.copytree(book, tmp_path / "copy"))
    with served(copy, tls=tls) as root:
        page = saved_copy(browser, root)
        (copy / "more/glossary.html").write_text("<h1>Newer</h1>")
        seal(copy)
        page.reload()
        expect(page.locator("h1")).to_contain_text("Glossary")
        page.evaluate("navigator.serviceWorker.ready.then((copy) => copy.update()).then(() => {})")
        tap(page, "Reload")
        expect(page.locator("h1")).to_have_text("Newer")
    assert len(page.evaluate("caches.keys()")) == 1


def test_on_loopback_a_new_build_shows_at_once_and_then_works_offline(browser, book, tmp_path):
    copy = Path(shutil.copytree(book, tmp_path / "copy"))
    with served(copy) as root:
        page = saved_copy(browser, root)
        glossary = copy / "more/glossary.html"
        glossary.write_text(glossary.read_text().replace("<h1>", "<h1>Newer "))
        seal(copy)
        page.reload()
        expect(page.locator("h1")).to_contain_text("Newer")
        expect(page.locator(".offline")).to_have_text("Ready offline.")
    page.reload()
    expect(page.locator("h1")).to_contain_text("Newer")
    page.context.close()


@pytest.mark.parametrize("status", [200, 302, 403, 404])
def test_the_copy_gives_way_to_another_program_on_its_port(browser, book, status):
    host = replaceable()
    with served(book, host) as root:
        page = saved_copy(browser, root)
        page.evaluate("localStorage.sheet = 'kept'")
        host.status = status
        page.reload()
        expect(page.locator("h1")).to_have_text("Another program")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert page.evaluate("caches.keys()") == []
        host.status = None
        page.reload()
        expect(page.locator(".offline")).to_have_text("Ready offline.")
        assert page.evaluate("localStorage.sheet") == "kept"
    page.reload()
    expect(page.locator("h1")).to_contain_text("Glossary")
    page.context.close()


def test_a_host_in_trouble_does_not_cost_the_copy_but_one_without_the_book_does(secure, book):
    (browser, tls), host = secure, replaceable()
    with served(book, host, tls) as root:
        page = saved_copy(browser, root)
        for host.status in (302, 403, 500, 503, 404):
            page.reload()
            expect(page.locator("h1")).to_contain_text("Glossary")
            page.wait_for_timeout(500)
        page.reload()
        expect(page.locator("h1")).to_have_text("Another program")


def test_the_engine_and_the_solver_run_on_a_host_that_knows_few_types(browser, book):
    with served(book, KnowsFewTypes) as root, browser.new_context(base_url=root) as context:
        page = context.new_page()
        page.goto("tools/settle.html#v=1&op=meld&cards=5H+6H+7H")
        expect(page.locator(".verdict").first).to_contain_text("A run worth 18")
        page.goto("course/formulas.html")
        mark_an_exercise(page)


def test_no_page_says_ready_while_the_engine_fails(browser, book, tmp_path):
    copy = Path(shutil.copytree(book, tmp_path / "copy"))
    (script,) = copy.glob("_live/*/pyodide.js")
    script.write_text("not JavaScript")
    with served(copy) as root, browser.new_context(base_url=root) as context:
        page = context.new_page()
        for path in ("tools/settle.html", "more/glossary.html"):
            page.goto(path)
            expect(page.locator(".offline")).to_contain_text("the engine failed")
            expect(page.locator(".toast")).to_be_hidden()
        shutil.rmtree(copy)
        shutil.copytree(book, copy)
        script.parent.rename(script.parent.with_name("mended"))
        manifest = copy / "_live/manifest.json"
        manifest.write_text(manifest.read_text().replace(script.parent.name, "mended"))
        seal(copy)
        page.goto("tools/settle.html")
        expect(page.locator(".offline")).to_have_text("Ready offline.")


def test_a_tool_takes_over_the_engine_that_started_before_its_script(browser, book):
    need("npm")
    # The tool's script is held back until the engine has said that it is ready.
    hold_back = """new MutationObserver(() => {
        const tool = document.querySelector("[data-tool=settle]");
        if (tool && window.headStart) tool.dataset.tool = "../../held";
    }).observe(document, { childList: true, subtree: true })"""
    with served(book) as root:
        page = saved_copy(browser, root)
        assert not page.workers
        page.add_init_script(hold_back)
        page.goto(root + "tools/settle.html#v=1&op=meld&cards=5H+6H+7H")
        page.wait_for_function("headStart.missed.some(({ data }) => data.kind === 'ready')")
        page.evaluate(
            """import("../_static/js/settle.js")
                .then(({ start }) => start(document.querySelector("[data-tool]")))"""
        )
        expect(page.locator(".verdict").first).to_contain_text("A run worth 18")
        expect(page.locator("[data-tool] > .status")).to_be_empty()
        assert len(page.workers) == 1
    page.context.close()


@pytest.fixture
def webkit(tmp_path):
    driver_path = need("WebKitWebDriver")
    screen = subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    with screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
        # As in Chromium, compiling for speed does not pay.
        quick_start = {"JSC_useOMGJIT": "false"}
        environment = {**os.environ, **display, **quick_start}
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        try:
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def test_webkit_rules_keeps_a_score_and_runs_the_solver(webkit, book):
    need("npm")

    def find(selector):
        return WebDriverWait(webkit, 120).until(
            lambda _: webkit.find_element("css selector", selector)
        )

    def wait_for(selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        WebDriverWait(webkit, 120).until(lambda _: words in webkit.execute_script(script, selector))

    def click(selector):
        webkit.execute_script("arguments[0].click()", find(selector))

    with served(book) as root:
        webkit.get(f"{root}tools/settle.html#v=1&op=meld&rules=classic&cards=5H+6H")
        wait_for(".verdict", "Not a meld")
        click("[data-action=key][data-value='7H']")
        wait_for(".verdict", "A run worth 18")
        webkit.get(f"{root}index.html#v=1&q=can+an+ace+be+low&rules=bicycle")
        wait_for(".best .verdict", "Yes.")
        webkit.get(f"{root}tools/scores.html")
        find("[name=players]").send_keys("Ann, Bo", webdriver.Keys.ENTER)
        wait_for(".totals", "Bo: 0")
        webkit.refresh()
        wait_for(".totals", "Bo: 0")
        webkit.get(f"{root}course/formulas.html")
        click(".solver:has([name=model]) [type=submit]")
        wait_for(".solver:has([name=model]) .outcome", "Not yet")


def test_a_later_visit_starts_from_a_snapshot_and_a_damaged_one_is_dropped(visit):
    page = visit("tools/settle.html#v=1&op=meld&cards=5H+6H+7H", first_visit=True)
    name = "kaluki-snapshot /sub-path/"
    entries = f"caches.open('{name}').then((cache) => cache.keys()).then((keys) => keys.length)"
    expect(page.locator(".verdict").first).to_contain_text("A run worth 18")
    for _ in range(300):
        if page.evaluate(entries):
            break
        page.wait_for_timeout(100)
    damage = """async (name) => {
        const cache = await caches.open(name);
        await cache.put((await cache.keys())[0], new Response(new Uint8Array(65536)));
    }"""
    page.goto("tools/practice.html")
    expect(page.locator(".prompt")).to_be_visible()
    page.evaluate(damage, name)
    page.reload()
    tap(page, "Try again")
    expect(page.locator(".prompt")).to_be_visible()
