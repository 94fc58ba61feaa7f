"""The House rules page and the solver work in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from helpers import NO_JOKER_ACES, house, run
from kaluki.site.live import own_rules
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.links import link_with, rules_in_link
from visiting import double_tap, tap, unfold

pytestmark = pytest.mark.xdist_group("site")
CLASSIC = 'format = 1\nextends = "classic"\n'
NANAS = f'{CLASSIC}title = "Nana’s <b>rules"\n{NO_JOKER_ACES}'


def with_rules(visit, text):
    page = visit(f"tools/house.html#{link_with(text)}")
    tap(page, "Make these our rules")
    expect(page.locator(".toast")).to_contain_text("Saved")
    return page


def answer_to(page, button, box=".solver"):
    page.locator(box).get_by_role("button", name=button).click()
    return page.locator(box).locator(".outcome:has(*)")


def test_rules_made_by_tapping_are_ruled_on_as_the_command_line_rules_on_their_file(visit, axe):
    page, fetched = visit("tools/house.html"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.locator("[data-ready]").wait_for()
    tap(page, "Start")
    unfold(page, "Change the game's own rules", "Opening")
    page.get_by_label("How many points open?").fill("45")
    page.keyboard.press("Enter")
    expect(page.locator(".overview")).to_contain_text("It takes 45 points")
    unfold(page, "Add named house rules")
    page.locator("details:has(> #use-one-joker) > summary").click()
    page.get_by_label("A meld holds one joker at most.").check()
    unfold(page, "Write a rule of your own")
    page.get_by_label("A new rule, in words").fill("A joker never stands for an ace.")
    page.fill("#new-clause textarea", "‘A’ not in joker_rank")
    tap(page, "Add this rule")
    expect(page.locator("#new-clause .problem")).to_contain_text("joker_ranks")
    expect(page.locator("#new-clause .problem")).to_be_in_viewport()
    page.fill("#new-clause textarea", "‘A’ not in joker_ranks")
    double_tap(page, "Add this rule")
    expect(page.locator(".overview li")).to_have_count(3)
    with page.expect_download() as download:
        tap(page, "Save as a file")
    file = download.value.path()
    assert not [url for url in fetched if "z3-" in url]

    def command(words):
        return json.loads(run(words.replace("FILE", str(file)), "--json").stdout)

    assert command("lint FILE")["faults"] == []
    expect(answer_to(page, "Check our rules")).to_contain_text("No fault found")
    unfold(page, "Ready questions", "A question of your own")
    counted = command("count true --rules FILE")["count"]
    expect(answer_to(page, "How many melds")).to_contain_text(f"{counted:,} legal melds")
    (case,) = command("find true --most value --limit 1 --rules FILE")["cases"]
    expect(answer_to(page, "most valuable")).to_contain_text(f"worth {case['reply']['value']}")
    page.select_option("[name=kind]", "prove")
    page.fill("[name=formula]", "naturals >= 2")
    (proof,) = command("prove 'naturals >= 2' --why --rules FILE")["theorems"]
    expect(answer_to(page, "Ask the solver").locator("li")).to_have_count(len(proof["because"]))
    page.fill("[name=formula]", "value > 9")
    (proof,) = command("prove 'value > 9' --rules FILE")["theorems"]
    cards = "+".join(proof["example"]["request"]["cards"])
    link = answer_to(page, "Ask the solver").get_by_role("link", name="Change it")
    expect(link).to_have_attribute("href", re.compile(re.escape(f"cards={cards}")))
    differences = command("compare classic FILE")["differences"]
    compared = answer_to(page, "How do they differ")
    expect(compared).to_contain_text(f"{len(differences)} differences from Classic")
    assert axe(page) == []
    compared.locator(".edge", has_text="stands for an ace").locator(".asked").click()
    expect(page.locator(".glance")).to_contain_text("Not a meld. Our rules")


def test_the_slimmed_python_refuses_bad_rules_in_the_same_words_as_cpython(visit):
    formulas = ["joker", "size ==", "size.x", "f(1)", "[1][0]", "size + 'a'", "(" * 99, "é", "1e9"]
    texts = [f'{CLASSIC}[clause.a]\nsays = "A."\nrequires = "{each}"' for each in formulas]
    ends = ["x = 1979-05-27", "[opening]\npoint = 1", "use = 'one-jocker'", "title = '\\u0000"]
    texts += [CLASSIC + end for end in ends]
    messages = [{"text": "", "edit": "text", "fields": {"text": text}} for text in texts]
    script = """async (messages) => {
        const { startEngine } = await import("../_static/js/engine.js");
        const { ask } = startEngine(document.querySelector("[data-tool]"));
        return Promise.all(messages.map((message) => ask("house", message)));
    }"""
    replies = visit("tools/replay.html").evaluate(script, messages)
    assert replies == [Bridge("").use("house", message) for message in messages]
    assert all("error" in reply for reply in replies)


def test_own_rules_are_a_choice_in_every_tool_and_a_ruling_carries_them(visit):
    page = with_rules(visit, NANAS)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    for tool in ("replay", "scores", "practice", "settle"):
        page.goto(f"tools/{tool}.html")
        expect(page.locator("[name=rules]").first).to_contain_text("Nana’s <b>rules")
    page.select_option("[name=rules]", label="Nana’s <b>rules")
    page.fill("[name=cards]", "QH KH JK=AH")
    expect(page.locator(".answer")).to_contain_text("A joker never stands for an ace")
    stranger = visit(page.url)
    expect(stranger.locator(".answer")).to_contain_text("A joker never stands for an ace")
    assert stranger.evaluate("JSON.stringify(localStorage)").count("joker_ranks") == 0


def test_a_link_never_replaces_the_readers_rules_unasked_and_they_can_be_opened_again(visit):
    page = with_rules(visit, NANAS)
    theirs = "tools/house.html#" + link_with(f'{CLASSIC}title = "Theirs"')
    title = page.get_by_label("What you call them")
    page.goto(theirs)
    tap(page, "No, thanks")
    page.reload()
    expect(title).to_have_value("Nana’s <b>rules")
    page.goto(theirs)
    tap(page, "Make these our rules")
    expect(title).to_have_value("Theirs")
    unfold(page, "Earlier rules")
    tap(page, "Open: Nana’s <b>rules")
    expect(title).to_have_value("Nana’s <b>rules")


def test_a_file_is_opened_and_a_bad_one_changes_nothing(visit, tmp_path):
    page = visit("tools/house.html")
    page.locator("[data-ready]").wait_for()
    page.set_input_files("[type=file]", house(tmp_path, NO_JOKER_ACES, "bicycle"))
    expect(page.locator(".overview")).to_contain_text("This is Bicycle's Kaluki, except")
    page.set_input_files("[type=file]", house(tmp_path, "[opening]\npoints = 'x'"))
    expect(page.locator("#upload .problem")).to_contain_text("Line 4")
    expect(page.locator(".overview")).to_contain_text("Bicycle")


def test_stop_ends_the_solver_and_an_exercise_is_then_marked(visit):
    page, last = visit("course/formulas.html"), ".solver >> nth=-1"
    first = page.locator(".solver").first
    first.locator("[name=rules]").select_option("bicycle")
    first.locator("[name=kind]").select_option("count")
    first.locator("[name=formula]").fill("not legal and any(c.face == 'QS' for c in cards)")
    assert not page.workers
    tap(page, "Ask the solver")
    expect(first.locator(".working")).to_contain_text("Working: ")
    with page.workers[0].expect_event("close"):
        tap(page, "Stop")
    expect(first.locator(".outcome")).to_have_text("Stopped.")
    expect(answer_to(page, "Mark it", last)).to_contain_text("Not yet")
    page.locator(last).locator("textarea").fill("not (kind == 'set' and jokers > 0)")
    expect(answer_to(page, "Mark it", last)).to_contain_text("Right.")
    page.reload()
    expect(page.locator(last).locator(".outcome")).to_contain_text("Right.")
    expect(page.locator(last).locator("textarea")).to_have_value(re.compile("jokers > 0"))
    page.locator(last).get_by_role("button", name="Start again").click()
    page.reload()
    expect(page.locator(last).locator("textarea")).not_to_have_value(re.compile("jokers > 0\\)"))


def test_a_solver_that_cannot_be_fetched_says_so(visit):
    page = visit("course/formulas.html", first_visit=True)
    page.context.route("**/solver.zip", lambda route: route.abort())
    expect(answer_to(page, "Mark it", ".solver >> nth=-1")).to_contain_text("could not be loaded")


def test_copy_save_print_and_check_use_what_was_just_typed(visit):
    page = with_rules(visit, CLASSIC)
    page.evaluate("""() => {
        navigator.clipboard.writeText = async (link) => { window.copied = link; };
        window.print = () => { window.printed = document.querySelector(".sheet").textContent; };
    }""")
    unfold(page, "Change the game's own rules", "Opening", "Write a rule of your own")
    points = page.get_by_label("How many points open?")
    points.fill("45")
    page.get_by_label("A new rule, in words").fill("No humming.")
    with page.expect_download() as download:
        tap(page, "Save as a file")
    assert re.search(r"(?s)points = 45.*No humming", download.value.path().read_text())
    points.fill("46")
    tap(page, "Copy a link")
    copied = page.wait_for_function("window.copied").json_value()
    assert own_rules.unpacked(rules_in_link(copied.partition("#")[2]))["opening.points"] == 46
    points.fill("47")
    tap(page, "Print a summary")
    assert "47" in page.wait_for_function("window.printed").json_value()
    page.evaluate("window.printed = null")
    points.fill("many")
    tap(page, "Print a summary")
    expect(page.locator(".refusal")).to_be_in_viewport()
    points.fill("300")
    assert page.evaluate("window.printed") is None
    expect(answer_to(page, "Check our rules")).to_contain_text("It takes 300 points to open")


def test_settle_it_says_that_the_rules_have_changed_and_goes_on_by_the_new_ones(visit):
    editor = with_rules(visit, CLASSIC)
    page = editor.context.new_page()
    page.goto("tools/settle.html")
    page.fill("[name=cards]", "AH 2H 3H")
    expect(page.locator(".answer")).to_contain_text("Not a meld")
    unfold(editor, "Edit the rule file")
    editor.fill("#file textarea", f'{CLASSIC}run.ace = "either"')
    tap(editor, "Use this text")
    notice = page.locator(".new-rules")
    expect(notice).to_contain_text(re.compile("have changed.*It was: .*By the new: A run"))
    expect(page.locator("form [name=rules] :checked").last).to_contain_text("as they were")
    page.goto("tools/settle.html")
    tap(page, "Go on by the new rules")
    expect(notice).to_have_count(0)
    expect(page.locator(".answer")).not_to_contain_text("Not a meld")


def test_the_interview_is_short_and_saves_the_ticks_that_are_on_the_screen(visit):
    page = visit("tools/interview.html")
    tap(page, "Rummy, with sets and runs, like Kaluki")
    for answered in range(1, 11):
        expect(page.locator("#answers")).to_contain_text(f"Your answers ({answered})")
        page.locator("[data-action=answer]").first.click()
    page.get_by_label("A meld holds one joker at most.").check()
    with page.expect_download() as download:
        page.locator("[data-action=save]").click()
    assert "one-joker" in download.value.path().read_text()
    expect(page.locator(".verdict")).to_contain_text("You play")
    unfold(page, "Your answers (12)")
    tap(page, "Change: Do you also play any of these house rules?")
    expect(page.get_by_label("A meld holds one joker at most.")).to_be_checked()
    tap(page, "Leave it as it is")
    tap(page, "Go on")
    expect(page.locator(".answer")).to_contain_text("to go.")


@pytest.mark.parametrize("pause", [0, 1500])
def test_one_setting_after_another_is_typed_with_the_cursor_where_it_was_put(visit, pause):
    page = with_rules(visit, CLASSIC)
    unfold(page, "Change the game's own rules")
    page.locator("#settings details").evaluate_all("(all) => all.map((each) => each.open = true)")
    for key, typed in (("penalty.joker", "25"), ("opening.points", "30"), ("match.limit", "80")):
        page.locator(f"[id='set-{key}'] [name=value]").click()
        page.wait_for_timeout(pause)
        for _ in range(3):
            page.keyboard.press("Backspace")
        page.keyboard.type(typed, delay=100)
    page.locator("h1").click()
    changes = [re.compile(rf"\b{each}\b") for each in (30, 25, 80)]
    for each in changes:
        expect(page.locator(".overview")).to_contain_text(each)
