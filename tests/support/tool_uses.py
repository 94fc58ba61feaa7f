"""Use each tool of the site briefly, and say what the page should then show."""

from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import expect

from visiting import unfold

RECORD = "kaluki record 1\nrules: classic\nplayers: A, B\nA: draw\nA: meld AH 2H 3H\n"


def use_settle(page, act):
    page.select_option("[name=rules]", "classic")
    for rank in ("five", "six", "seven"):
        act(page, f"{rank} of hearts")
    return {".answer": "A run worth 18", "[name=cards]": "5H 6H 7H"}


def use_lessons(page, act):
    page.select_option("[name=rules]", "caliente")
    for name in ("Start the lessons", "Hint", "Do that", "Next: The poker"):
        act(page, name)
    return {".words": "2. The poker", "[name=rules]": "caliente"}


def use_practice(page, act):
    page.goto("tools/practice.html#rules=classic&seed=3")
    act(page, "Draw from the stock")
    expect(page.locator(".drawn")).to_have_accessible_name("king of clubs new")
    act(page, "eight of clubs")
    act(page, "Discard")
    return {".choices": "Your turn", ".playing": "Classic Kaluki"}


def use_replay(page, act):
    page.fill("textarea", RECORD)
    act(page, "Referee it")
    return {".answer": "Line 5 is illegal", "textarea": RECORD}


def use_scores(page, act):
    page.select_option("[name=rules]", "british")
    page.fill("[name=players]", "Ann, Bo, Cy, Di")
    act(page, "Start")
    for _ in range(2):
        act(page, "Ann: out")
        for seat, points in enumerate(("80", "81", "5"), 1):
            page.fill(f"[name=seat-{seat}]", points)
        act(page, "Add the hand")
        expect(page.locator("[name=seat-3]")).to_have_value("")
    act(page, "Bo buys in")
    expect(page.locator(".totals")).to_contain_text("Bo: 10")
    page.fill("[name=seat-1]", "17")
    return {".totals": "Cy: 162 (out)", "[name=seat-1]": "17"}


def use_interview(page, act):
    act(page, "Rummy, with sets and runs, like Kaluki")
    act(page, "15")
    return {".answer": "Your answers (2)"}


def use_house(page, act):
    act(page, "Start")
    unfold(page, "Write a rule of your own")
    page.get_by_label("A new rule, in words").fill("No humming.")
    act(page, "Add this rule")
    expect(page.locator(".overview li")).to_have_count(1)
    page.get_by_label("A new rule, in words").fill("No whist")
    return {".overview": "No humming.", "#new-clause [name=says]": "No whist"}


class Tool(NamedTuple):
    use: Callable  # It returns what the page should then show, by selector.
    without_the_engine: tuple[str, ...] = ()  # These selectors need no engine.


TOOLS = {
    "settle": Tool(use_settle, ("[name=cards]",)),
    "learn": Tool(use_lessons, ("[name=rules]",)),
    "practice": Tool(use_practice),
    "replay": Tool(use_replay, ("textarea",)),
    "scores": Tool(use_scores, (".totals", "[name=seat-1]")),
    "interview": Tool(use_interview),
    "house": Tool(use_house),
}


def expect_shown(page, shown):
    for selector, text in shown.items():
        part = page.locator(selector).first
        if selector == "textarea" or "[name=" in selector:
            expect(part).to_have_value(text)
        else:
            expect(part).to_contain_text(text)
    expect(page.locator(".refusal")).to_have_count(0)


def stored(page):
    return page.evaluate("Object.keys(localStorage).sort().map((key) => localStorage[key])")
