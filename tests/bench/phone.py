"""Time the first answers on a slow phone, beside earlier releases and a bare start of Pyodide.

Chromium's own throttles do not reach workers. So the server slows the network, and the whole
browser is paused for three parts of every four.
"""

import json
import os
import shutil
import signal
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from threading import Event, Lock, Thread

import released
from playwright.sync_api import sync_playwright

from kaluki.site.book import build_book
from kaluki.site.downloads import fetch_pyodide
from kaluki.site.server import Handler

sys.path.append(str(Path(__file__).parent.parent / "support"))
from serving import served

BYTES_A_SECOND, ROUND_TRIP = 9_000_000 / 8, 0.15
RUNS, PAUSED = 0.005, 0.015
ROUNDS = 3
QUESTION = "tools/settle.html#v=1&op=meld&cards={}"
COPY_IS_SAVED = """async () => {
    const worker = navigator.serviceWorker;
    while (!worker.controller) await new Promise((later) => setTimeout(later, 100));
}"""
IN_WORDS = "index.html#v=1&q=can+i+keep+the+joker"
FIRST_LESSON = "tools/learn.html#rules=classic&start=1"
ON_CARDS = {
    "in Settle it": "tools/settle.html#v=1&op=opening&rules=classic&melds=KS+KH+JK/3D+4D+5D",
    "in the box": "index.html#v=1&q=does+KS+KH+joker+plus+3D+4D+5D+open",
}
BARE_PAGE = """<script>
new Worker("start.js", { type: "module" }).onmessage = ({ data }) => {
  document.body.innerHTML = `<p class="verdict">${data}</p>`;
};
</script><body>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.js";
postMessage((await loadPyodide()).runPython("1 + 1"));
"""


class SlowLink(Handler):
    line = Lock()  # All connections share it.

    def do_GET(self):
        time.sleep(ROUND_TRIP)
        write = self.wfile.write

        def write_slowly(data):
            for start in range(0, len(data), 16_000):
                piece = data[start : start + 16_000]
                with self.line:
                    time.sleep(len(piece) / BYTES_A_SECOND)
                write(piece)

        self.wfile.write = write_slowly
        super().do_GET()


def _browser_group(profile):
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if f"--user-data-dir={profile}".encode() in command.read_bytes():
                return os.getpgid(int(command.parent.name))
        except OSError:
            continue
    raise LookupError("Chromium's processes were not found")


@contextmanager
def slow_processor(profile):
    group, done = _browser_group(profile), Event()
    assert group != os.getpgrp()

    def stutter():
        while not done.wait(RUNS):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(PAUSED)
            os.killpg(group, signal.SIGCONT)

    thread = Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _visit(playwright, profile, url, saves_a_copy=True):
    """Time a visit in a browser that has just been started, with whatever its profile holds."""
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), viewport={"width": 390, "height": 720}
    )
    page = browser.new_page()
    page.wait_for_timeout(1000)
    with slow_processor(profile):
        started = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector(":is(.verdict, .picks):visible", timeout=120_000)
        seconds = time.perf_counter() - started
    if saves_a_copy:
        page.evaluate(COPY_IS_SAVED)
        page.wait_for_timeout(8000)
    browser.close()
    return seconds


def first_and_repeat(books, rounds=ROUNDS):
    """Return each book's median seconds for two visits. The second asks about other cards."""
    times = {book: [] for book in books}
    with sync_playwright() as playwright:
        for book in books * rounds:
            with tempfile.TemporaryDirectory() as profile, served(book, SlowLink) as root:
                urls = [root + QUESTION.format(cards) for cards in ("AH+2H+3H", "5H+6H+JK")]
                times[book].append([_visit(playwright, profile, url) for url in urls])
    return [[median(each) for each in zip(*times[book], strict=True)] for book in books]


def compared(ours, release):
    (first, repeat), (first_before, repeat_before) = first_and_repeat([ours, release])
    yield (
        True,
        f"a slow phone's first visit: {first:.1f} s, "
        f"{first / first_before:.2f} x 1.0.0's {first_before:.1f} s",
    )
    yield (
        repeat <= 0.5 * repeat_before,
        f"its repeat visit: {repeat:.1f} s, "
        f"{repeat / repeat_before:.2f} x 1.0.0's {repeat_before:.1f} s (at most 0.5)",
    )


def first_answer():
    with released.checkouts(released.FIRST_RELEASE) as folders:
        for folder in folders:
            released.seconds(folder, ".venv/bin/kaluki", "book", "-o", "build/book")
        yield from compared(*(folder / "build/book" for folder in folders))


def bare_pyodide(folder):
    """Write a page that starts Pyodide as it is published, in a worker, and runs one sum.

    It compiles its library as it starts, which the site does as it is built.
    """
    with tarfile.open(fetch_pyodide()) as archive:
        archive.extractall(folder, filter="data")
    site = Path(folder, "package")
    # Our server compresses scripts that end in .js, so the peer's get that name too.
    for module in site.glob("pyodide*.mjs"):
        text = module.read_text(encoding="utf-8").replace("pyodide.asm.mjs", "pyodide.asm.js")
        module.with_suffix(".js").write_text(text, encoding="utf-8")
    (site / "start.js").write_text(BARE_WORKER)
    (site / "index.html").write_text(BARE_PAGE)
    return site


def slimmed(site, book):
    """Give a bare page the book's own small and compiled library, which is a harder peer."""
    manifest = json.loads((book / "_live" / "manifest.json").read_text())
    for name in ("python_stdlib.zip", "pyodide-lock.json"):
        shutil.copy(book / "_live" / manifest["folder"] / name, site)
    return site


def first_visits(visits, rounds=ROUNDS):
    """Return the median seconds of a first visit to each page. A visit is a folder and a path."""
    times = {visit: [] for visit in visits}
    with sync_playwright() as playwright:
        for folder, path in visits * rounds:
            with tempfile.TemporaryDirectory() as profile, served(folder, SlowLink) as root:
                seconds = _visit(playwright, profile, root + path, saves_a_copy=False)
                times[folder, path].append(seconds)
    return [median(times[visit]) for visit in visits]


def first_lesson():
    with tempfile.TemporaryDirectory() as scratch:
        build_book(book := Path(scratch, "book"), None)
        cards, ruling = first_visits([(book, FIRST_LESSON), (book, ON_CARDS["in Settle it"])])
    ratio = f"{cards / ruling:.2f} x its first ruling's {ruling:.1f} s"
    yield True, f"a slow phone's first lesson shows its cards in {cards:.1f} s, {ratio}"


def settling():
    with released.checkouts(released.PEER) as folders, tempfile.TemporaryDirectory() as scratch:
        for folder in folders:
            released.seconds(folder, released.KALUKI, "book", "-o", "build/book")
        ours, release = (folder / "build/book" for folder in folders)
        starts = [bare_pyodide(f"{scratch}/bare"), slimmed(bare_pyodide(f"{scratch}/slim"), ours)]
        peers = [(release, QUESTION.format("AH+2H+3H")), *((site, "index.html") for site in starts)]
        pages = [(ours, path) for path in (IN_WORDS, *ON_CARDS.values())]
        before, bare, slim, in_words, *on_cards = first_visits(peers + pages)
    yield released.beside_the_peer("a slow phone's first answer in words", in_words, before, 0.2)
    for where, seconds in zip(ON_CARDS, on_cards, strict=True):
        ratio = f"{seconds / bare:.2f} x a bare Pyodide start's {bare:.1f} s (at most 1.3)"
        yield seconds <= 1.3 * bare, f"its first ruling on cards {where}: {seconds:.1f} s, {ratio}"
        yield True, f"that is {seconds / slim:.2f} x a start with our slimmed library, {slim:.1f} s"
