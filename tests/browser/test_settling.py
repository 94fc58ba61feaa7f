"""An argument is settled in plain words, for the reader's game, in few taps."""

import pytest
from playwright.sync_api import expect

from helpers import TITLE
from visiting import tap, unfold

pytestmark = pytest.mark.xdist_group("site")
CLIPBOARD = ["clipboard-read", "clipboard-write"]
OWN_RULES = """format = 1
extends = "british"
title = "Gran's"
[swap]
into = "hand"
[clause.no-sets-of-aces]
says = "Nobody lays a set of aces."
requires = "kind != 'set' or any(c.rank != 'A' and not c.wild for c in cards)"
"""


def ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.get_by_label("Your question").press("Enter")
    return page.locator(".best")


def pick(page, game):
    page.locator("[name=game]").select_option(game)


def copied_link(page):
    tap(page, "Copy a link to this answer")
    return page.evaluate("navigator.clipboard.readText()")


def test_an_answer_in_words_needs_no_engine_and_fits_on_the_screen(visit, axe):
    page = visit("index.html", first_visit=True)
    page.context.route("**/_live/**", lambda route: route.abort())
    expect(ask(page, "can i pinch a wild").locator(".who")).to_have_text(TITLE)
    pick(page, "classic")
    best = ask(page, "can i add two melds together to go down")
    expect(best.locator(".taken")).to_have_text("Can I add melds together to open?")
    expect(best.locator(".verdict").first).to_contain_text("No. One meld must reach")
    expect(best.locator(".ruling").first).to_contain_text("The text says two things")
    expect(best.locator(".ruling").first).to_be_in_viewport(ratio=1)
    expect(best.get_by_role("button", name="Does it matter?")).to_be_in_viewport()
    unfold(page, "Other games")
    expect(best.locator(".others li", has_text="Kalooki 51")).to_contain_text("Yes.")
    assert axe(page) == []
    other = page.locator(".next-best button").first
    meant = other.inner_text()
    other.click()
    expect(best.locator(".taken")).to_have_text(meant)
    page.go_back()
    expect(best.locator(".taken")).to_have_text("Can I add melds together to open?")
    expect(ask(page, "how many points to open")).to_contain_text("It takes 40 points")
    best.get_by_role("link", name="Change it and try again").click()
    expect(page.locator("[name=melds]")).to_have_value("9S 10S JS QS")


def test_with_no_rule_the_box_says_so_and_leads_to_the_topics(visit):
    page = visit("index.html")
    pick(page, "bicycle")
    expect(ask(page, "can we play <b>in teams</b>")).to_be_empty()
    expect(page.locator(".no-rule")).to_be_visible()
    page.get_by_role("link", name="Sets and runs").click()
    listed = page.locator("#can-an-ace-be-low")
    expect(listed).to_contain_text("Yes. An ace is high or low")
    listed.get_by_role("link").click()
    expect(page.locator(".best .who")).to_have_text("Bicycle's Kaluki")


def test_the_engine_starts_with_the_first_letter_and_rules_on_cards(visit):
    page = visit("index.html")
    pick(page, "british")
    assert not page.workers
    with page.expect_worker():
        page.get_by_label("Your question").press("d")
    best = ask(page, "does KS KH joker plus 3D 4D 5D open?")
    expect(best.locator(".verdict")).to_contain_text("Opens, with 42")
    expect(best.locator(".asked .card")).to_have_count(6)
    unfold(page, "Other games")
    expect(best.locator(".others li", has_text="Classic")).to_contain_text("Does not open")
    expect(ask(page, "do three kings and 4h 5h 6h open")).to_contain_text("Which suits")
    expect(ask(page, "can i take the joker from 9c 9d jk")).to_contain_text("You can win back")


def test_a_link_from_a_newer_book_is_refused_until_the_reader_asks_for_themselves(visit):
    page = visit("more/arguments.html#v=9&q=can+an+ace+be+low")
    expect(page.locator(".best")).to_contain_text("comes from a newer rulebook")
    expect(ask(page, "can an ace be low")).to_contain_text("An ace is never low")


def test_the_sites_search_box_gives_the_answer_first(visit):
    page = visit("search.html?q=does+a+flush+beat+a+straight")
    expect(page.locator(".best .verdict").first).to_contain_text("flush, straight, three")
    expect(page.locator(".best .verdict").first).to_be_in_viewport()


def test_every_tool_starts_at_my_game_and_a_link_keeps_its_senders(visit):
    page = visit("index.html", permissions=CLIPBOARD)
    pick(page, "tripoley")
    expect(ask(page, "is the ace high")).to_contain_text("Q K A")
    link = copied_link(page)
    for tool in ("settle", "practice", "scores", "learn"):
        page.goto(f"tools/{tool}.html")
        expect(page.locator("[name=rules]").first).to_have_value("tripoley")
    page.goto("tools/settle.html")
    expect(page.locator("[name=op]")).to_have_value("poker")
    page.goto("tools/practice.html")
    expect(page.locator(".playing")).to_have_text("Tripoley")
    page.goto("index.html")
    pick(page, "bicycle")
    page.goto("tools/practice.html")
    expect(page.locator(".playing")).to_have_text("Bicycle's Kaluki")
    for tool in ("learn", "house"):
        page.goto(f"tools/{tool}.html")
        expect(page.locator("[name=rules]:visible").first).to_have_value("bicycle")

    receiver = visit("index.html")
    pick(receiver, "caliente")
    receiver.goto(link)
    expect(receiver.locator(".best")).to_contain_text("Q K A")
    receiver.reload()
    tap(receiver, "Use my game")
    expect(receiver.locator(".best .who")).to_have_text("Caliente")


def test_my_own_rules_are_answered_from_then_on_with_no_engine_and_go_with_a_link(visit):
    page = visit("tools/house.html", permissions=CLIPBOARD)
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": OWN_RULES.encode()}
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("article")).to_contain_text("Nobody lays a set of aces.")
    page.goto("index.html")
    expect(ask(page, "can i keep the joker")).to_contain_text("Yes. A freed joker may be kept")
    link = copied_link(page)
    page.context.route("**/_live/**", lambda route: route.abort())
    page.goto("more/arguments.html")
    expect(ask(page, "is a set of aces allowed")).to_contain_text("Nobody lays a set of aces.")
    receiver = visit(link)
    expect(receiver.locator(".best .who")).to_have_text("Gran's")
    expect(receiver.locator(".best")).to_contain_text("Yes. A freed joker may be kept")


def test_an_opening_of_two_melds_takes_at_most_ten_taps_and_its_cards_carry_over(visit):
    page = visit("tools/settle.html")
    pick(page, "british")
    kings = [f"king of {suit}" for suit in ("spades", "hearts", "clubs", "diamonds")]
    run = [f"{rank} of diamonds" for rank in ("three", "four", "five", "six")]
    taps = [*kings, "Open with another meld too", *run]
    for name in taps:
        tap(page, name)
    assert len(taps) <= 10
    expect(page.locator(".answer .verdict")).to_have_text("✓Opens, with 58 points.")
    page.select_option("[name=op]", "best")
    expect(page.locator("[name=hand]")).to_have_value("KS KH KC KD 3D 4D 5D 6D")
    page.select_option("[name=op]", "opening")
    expect(page.locator("[name=melds]")).to_have_value("KS KH KC KD / 3D 4D 5D 6D")


def test_the_pad_edits_the_cards_in_question_and_a_new_question_keeps_my_game(visit):
    page = visit("tools/settle.html#v=1&op=swap&rules=british&meld=9C+9D+JK&cards=9H")
    tap(page, "nine of spades")
    expect(page.locator("[name=cards]")).to_have_value("9H 9S")
    page.select_option("[name=rules]", "kalooki-40")
    tap(page, "New question")
    tap(page, "two of clubs")
    expect(page.locator("[name=meld]")).to_have_value("2C")
    expect(page.locator("[name=rules]")).to_have_value("kalooki-40")
    expect(page.locator("[name=game]")).to_have_value("kalooki-40")


def test_a_lead_needs_no_hands_and_an_old_link_keeps_its_first_player(visit):
    page = visit("tools/settle.html")
    page.select_option("[name=op]", "stops")
    tap(page, "seven of hearts")
    expect(page.locator(".answer .verdict")).to_contain_text("A legal lead.")
    page.fill("[name=hands]", "2D 3C / 7H 8H 4S")
    expect(page.locator(".answer")).to_contain_text("Player 2 has the first lead")
    page.goto("tools/settle.html#v=1&op=stops&rules=caliente&hands=2D+3C/7H+8H+4S&leads=7H")
    expect(page.locator(".answer")).to_contain_text("Player 1 has the first lead")


def test_my_own_melds_mean_that_i_have_opened_and_a_doubt_can_be_played_out(visit):
    page = visit("tools/settle.html#v=1&op=best&rules=classic&hand=8C+2D+KS&mine=5C+6C+7C")
    expect(page.locator(".answer .asked")).to_contain_text("You have opened")
    page.goto("tools/settle.html#v=1&op=opening&rules=classic&melds=KS+KH+KD/7D+8D+9D")
    tap(page, "Does it matter?")
    expect(page.locator(".odds .sentence")).to_contain_text("hands between")
    assert len(page.workers) == 1
