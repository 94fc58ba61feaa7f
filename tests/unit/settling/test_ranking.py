"""A question in plain words finds its argument, alike on the command line and in the page."""

import json
import re
import subprocess

import pytest

from asked import marks, questions
from helpers import NO_JOKER_ACES, ROOT, extended, need
from kaluki.rulesets.library import load, main_names
from kaluki.settling.arguments import arguments, matters_with_no_rule
from kaluki.settling.mentions import NAMES_CARDS
from kaluki.settling.ranking import ranker
from kaluki.settling.search_index import search_index
from kaluki.settling.settle import settle
from kaluki.site.runtime import lunr_script

ODD_QUESTIONS = ["", "???", "constructor __proto__", "jok* title:ace^9 +run", "Rommé", "大 ace"]
IN_NODE = """
import { readFileSync } from "node:fs";
import lunr from "./lunr.cjs";
import { Ranker } from "./ranking.mjs";
globalThis.lunr = lunr;
const { index, asked, house, cards } = JSON.parse(readFileSync(0, "utf8"));
const ranker = new Ranker(index);
console.log(JSON.stringify(asked.map(([question, game]) => {
  const { terms, named } = ranker.query(question);
  const { ids, isSure } = ranker.rank(terms, game, house);
  const namesCards = new RegExp(cards).test(question.toLowerCase());
  return [question, terms, named, ids, isSure, ranker.isPutAlike(ids[0], terms), namesCards];
})));
"""


def best(question, rules="classic"):
    found = settle(question, load(rules) if isinstance(rules, str) else rules)
    return next(((each.argument.id, each.rules.name) for each in found.answers), None)


@pytest.mark.parametrize(
    ("question", "rules", "answer"),
    [
        ("how much is an ace worth", "classic", ("ace-value", "classic")),
        ("does a flush beat a straight", "classic", ("poker-ranking", "caliente")),
        ("does a flush beat a straight", "tripoley", ("poker-ranking", "tripoley")),
        ("can i pick up from the discard pile", "british", ("take-the-discard", "british")),
        ("CAN I KEEP THE JOKER?!", "british", ("keep-the-joker", "british")),
        ("must i use a pinched wild right away", "british", ("use-the-joker", "british")),
        ("how many jokres in the dekc", "classic", ("jokers-in-the-pack", "classic")),
        ("is the ace high or low", "caliente", ("card-order", "caliente")),
        ("how many calls in jamaican kalooki", "classic", ("call-limit", "jamaican")),
        ("how many cards in kalooki 51", "classic", ("cards-dealt", "kalooki-51")),
        ("who invented kalooki", "classic", None),
        ("can we play in teams", "classic", None),
        ("how do you knock in gin", "classic", None),
        ("zzzz qqqq", "classic", None),
    ],
)
def test_a_question_finds_its_answer_for_the_game_in_hand(question, rules, answer):
    assert best(question, rules) == answer


@pytest.mark.parametrize(
    ("question", "begins"),
    [
        ("can I discard an ace?", "Yes. Any rank"),
        ("do i still need 40 if im going out in one", "Yes. A whole hand"),
        ("can i add to a meld if im not down yet", "No. Cards are added"),
        ("can I open without a pure run?", "An opening needs no run"),
        ("is it illegal to discard a joker?", "A joker may be discarded."),
        ("Is Q K A 2 a run?", "No. A run never goes round"),
    ],
)
def test_a_yes_or_no_is_given_only_the_way_round_that_the_question_is_put(question, begins):
    assert settle(question, load("classic")).answers[0].answer.startswith(begins)


def test_a_rule_set_that_a_question_names_keeps_the_changes_and_may_be_denied():
    changed = load("classic", {"opening.points": 45})
    assert "45" in settle("how many points to open in british", changed).answers[0].answer
    assert best("we don't play jamaican, can an ace be low?") == ("ace-low", "classic")


def test_a_rule_in_words_is_listed_beside_the_answer_that_it_may_overrule():
    ours = extended(load("classic"), '[clause.young]\nsays = "The youngest player starts."')
    assert "The youngest player starts." in [
        e.answer for e in settle("who starts", ours).answers[:2]
    ]


def test_each_of_the_books_wordings_finds_its_own_argument():
    lost = {
        wording: found
        for argument in arguments().values()
        for wording in (argument.asks, *argument.also)
        for found in [ranker().rank(ranker().query(wording).terms, argument.game.name, {})]
        if not found.is_sure or found.ids[0] != argument.id
    }
    assert lost == {}


def test_no_matter_without_a_rule_gets_an_answer():
    wordings = (each for matter in matters_with_no_rule().values() for each in matter)
    answered = {
        each: best(each, name) for each in wordings for name in main_names() if best(each, name)
    }
    assert answered == {}


def test_a_house_files_own_rule_is_found_and_hides_no_other():
    ours = extended(load("british"), NO_JOKER_ACES)
    (first, *_), _ = settle("can a wild stand for an ace", ours)
    assert (first.answer, first.who_says) == ("A joker never stands for an ace.", "A house rule.")
    assert best("how much is an ace worth", ours) == ("ace-value", "house")
    assert best("how many jokers in british kalooki", ours) == ("jokers-in-the-pack", "house")


def test_the_questions_that_were_not_tuned_on_score_as_the_figures_page_says():
    found = marks("held-out")
    figures = (ROOT / "docs/about/figures.md").read_text(encoding="utf-8")
    for right in (found.right_first, found.in_top_three):
        assert f"{right} of {found.answerable}" in figures
    assert f"{found.left_unanswered} of {found.unanswerable}" in figures


def test_the_page_ranks_every_question_as_the_command_does(tmp_path):
    need("npm")
    (tmp_path / "lunr.cjs").write_bytes(lunr_script())
    (tmp_path / "ranking.mjs").write_bytes(
        (ROOT / "solver/kaluki/site/static/js/ranking.js").read_bytes()
    )
    (tmp_path / "rank.mjs").write_text(IN_NODE)
    labelled = (each for name in ("tuned", "held-out", "cards") for each in questions(name))
    asked = [(each["question"], load(each["rules"]).game.name) for each in labelled]
    asked += [(each, "rummy") for each in ODD_QUESTIONS]
    house = {"house-aces": "A joker never stands for an ace."}
    sent = {"index": search_index(), "asked": asked, "house": house, "cards": NAMES_CARDS}
    command = [need("node"), tmp_path / "rank.mjs"]
    ran = subprocess.run(command, input=json.dumps(sent).encode(), capture_output=True, check=True)
    for (question, game), in_node in zip(asked, json.loads(ran.stdout), strict=True):
        terms, named = ranker().query(question)
        names_cards = bool(re.search(NAMES_CARDS, question.lower()))
        ids, is_sure = ranker().rank(terms, game, house)
        is_alike = ranker().is_put_alike("".join(ids[:1]), terms)
        assert in_node == [question, terms, named, ids, is_sure, is_alike, names_cards]


@pytest.mark.parametrize(
    ("question", "name", "id"),
    [
        ("what is a sequence", "caliente", "sequence"),
        ("what does call mean", "caliente", "betting"),
        ("he had the 8 of hearts and didn't play it", "caliente", "failing-to-follow"),
        ("what is the pool", "classic", "pool"),
    ],
)
def test_a_word_of_a_games_own_lessons_is_answered_for_that_game(question, name, id):
    assert best(question, load(name)) == (id, name)


@pytest.mark.parametrize(
    "question",
    [
        "can I go out by adding 8H to 5H 6H 7H",
        "can I add my last card 8H to 5H 6H 7H",
        "can I swap 7H for the joker in 5H 6H JK and keep it",
    ],
)
def test_a_legal_move_in_a_turn_that_cannot_end_so_gets_a_no(question):
    (first, *_), _ = settle(question, load("british"))
    assert first.is_yes is False


def test_the_call_up_is_explained():
    (first, *_), _ = settle("what is the call-up?", load("british"))
    assert "calling up, pays" in first.answer


def test_a_rule_that_is_stated_one_way_round_is_not_called_unstated():
    (first, *_), _ = settle("who leads after a stop", load("caliente"))
    assert first.who_says.startswith("Partly stated by one family's written account.")
    assert "Must a black stop be followed by a red lead?" in first.who_says
