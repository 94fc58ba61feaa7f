"""Time the site on loopback, with gzip. A real network adds the time for the bytes.

For a best play only the verdicts are timed. Its open questions follow after a pause in typing.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from kaluki.site.book import build_book

sys.path.append(str(Path(__file__).parent.parent / "support"))
from serving import chromium, served

QUESTIONS = {
    "meld": ("cards", ["AH 2H 3H", "5H 6H JK", "9C 9D 9H 9S JK", "QS JK JK", "7D 8D 10D"]),
    "opening": ("melds", ["KS KH JK / 3D 4D 5D", "9H 10H JH QH KH", "AC AD AH / 2C 3C 4C 5C"]),
    "best": (
        "hand",
        [
            "KS KH KD JK 3D 4D 5D 9C 2S 7H 7C QD AS 6C",
            "2C 3C 5D 6D 8H 8S 9C 10S JH QH KD AC 4S JK",
            "5H 6H 7H 7C 7S 2D 9D JD QS KC 3S 4C AH 10C",
        ],
    ),
}
TIME_TO_RULING = """([name, text]) => new Promise((done) => {
    const input = document.querySelector(`[name=${name}]`), started = performance.now();
    new MutationObserver(() => done(performance.now() - started))
        .observe(document.querySelector(".answer"), { childList: true });
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
})"""

# Each hint is one choice of the careful bot, with the worker's drawing and messages on top.
HINTS_IN_A_HAND = """async ([rules, seed, players]) => {
    const { startEngine } = await import("../_static/js/engine.js");
    window.engine ??= startEngine(document.querySelector("[data-tool]"));
    const ask = (message) => window.engine.ask("ask", { op: "play", ...message });
    let reply = await ask({ rules, seed, players });
    const times = [];
    while (!["between", "over"].includes(reply.view.phase)) {
        const { record } = reply, started = performance.now();
        await window.engine.ask("practice", { record, hint: true });
        times.push(performance.now() - started);
        reply = await ask({ record, move: (await ask({ record, hint: true })).hint.move });
    }
    return times;
}"""


def live_tools():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not (path and shutil.which("npm")):
        yield False, "the site was not measured: it needs Chromium and npm"
        return
    with tempfile.TemporaryDirectory() as folder:
        build_book(Path(folder, "book"), None)
        with served(Path(folder, "book")) as root, chromium(path) as browser:
            yield from _measure(browser, root)
            yield from _bot_moves(browser, root)
            yield from _first_proof(browser, root)


def _measure(browser, root):
    times = []
    for _ in range(3):
        page, finished = browser.new_context(service_workers="block").new_page(), []
        page.context.on("response", finished.append)
        started = perf_counter()
        page.goto(f"{root}tools/settle.html#v=1&op=meld&cards=AH+2H+3H")
        page.wait_for_selector(".verdict")
        times.append(perf_counter() - started)
        page.wait_for_timeout(3000)
    size = sum(int(response.headers.get("content-length", 0)) for response in finished)
    yield (
        True,
        f"first live answer, empty cache, on loopback: {median(times):.1f} s, {size / 1e6:.1f} MB",
    )
    for op, (name, texts) in QUESTIONS.items():
        page.select_option("[name=op]", op)
        page.wait_for_timeout(1000)
        slowest = max(page.evaluate(TIME_TO_RULING, [name, text]) for text in texts)
        yield (
            slowest <= 100,
            f"then `{op}` under every rule set, slowest: {slowest:.0f} ms (at most 100)",
        )


def _bot_moves(browser, root):
    page = browser.new_context(service_workers="block").new_page()
    page.goto(f"{root}tools/replay.html")
    page.wait_for_timeout(5000)
    for name in ("classic", "british", "bicycle", "jamaican", "caliente"):
        hands = (page.evaluate(HINTS_IN_A_HAND, [name, seed, 3]) for seed in range(8))
        times = [each for hand in hands for each in hand]
        yield (
            max(times) <= 200,
            f"the careful bot in the page, {name}: median {median(times):.0f} ms, "
            f"slowest of {len(times)} {max(times):.0f} ms (at most 200)",
        )


def _first_proof(browser, root):
    """Time a first proof in the page and on the command line, and then a second in the page."""
    claim, given = "size <= 4", "legal and kind == 'set'"
    command = [sys.executable, "-m", "kaluki", "prove", claim, "--given", given, "--why"]
    first, again, native = [], [], []
    for _ in range(3):
        started = perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        native.append(perf_counter() - started)
        page, fetched = browser.new_context(service_workers="block").new_page(), []
        page.goto(f"{root}course/formulas.html")
        page.context.on("response", fetched.append)
        box = page.locator(".solver").first
        box.locator("[name=kind]").select_option("prove")
        box.locator("[name=formula]").fill(claim)
        box.get_by_text("More options").click()
        box.locator("[name=given]").fill(given)
        for times in (first, again):
            started = perf_counter()
            box.get_by_role("button", name="Ask the solver").click()
            box.get_by_text("Proved.").wait_for()
            times.append(perf_counter() - started)
            page.wait_for_timeout(1000)
        sizes = {each.url: int(each.headers.get("content-length", 0)) for each in fetched}
        page.context.close()
    own = sum(size for url, size in sizes.items() if "/z3-" in url)
    yield (
        True,
        f"a first proof in the page, empty cache: {median(first):.1f} s, "
        f"{median(first) / median(native):.1f} x `kaluki prove` from a cold start; the next "
        f"{median(again):.1f} s; {sum(sizes.values()) / 1e6:.1f} MB, {own / 1e6:.1f} MB of it "
        "for the solver alone",
    )
