"""A question that names cards becomes the request that it means."""

from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from asked import questions
from helpers import reply_to, run
from kaluki.errors import InputError
from kaluki.operations.explaining.answers import full_answer
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load
from kaluki.settling.card_questions import for_the_referee, request_in


def read(question, rules="classic"):
    request = request_in(question, load(rules).game)
    return request and " | ".join(map(str, request.values()))


def test_a_labelled_question_gets_its_request_or_else_an_answer_in_words():
    found = [(request_in(e["question"], load(e["rules"]).game), e) for e in questions("cards")]
    assert [each for request, each in found if request not in (each["request"], None)] == []
    assert sum(request != each["request"] for request, each in found) <= 3


def test_no_question_about_a_rule_goes_to_the_referee():
    assert [e for e in questions("tuned") if read(e["question"], e["rules"])] == []


@pytest.mark.parametrize(
    ("question", "request_"),
    [
        ("does KS KH joker plus 3D 4D 5D open?", "opening | KS KH JK / 3D 4D 5D"),
        ("is 7h 8h joker a run?", "meld | 7H 8H JK"),
        ("is qs ks as a run", "meld | QS KS AS"),
        ("can i lay 7h 8h 9h as a run", "meld | 7H 8H 9H"),
        ("is 4s5s6s ok", "meld | 4S 5S 6S"),
        ("can i add 8c 9c 10c to 5c 6c 7c", "layoff | 5C 6C 7C | 8C 9C 10C"),
        ("can i lead 5h after kd", "stops | KD | 5H"),
        ("is 7h 8h 9h a run (30)? :) [urgent]", "meld | 7H 8H 9H"),
        ("is 4h 5h 6h a heart run?", "meld | 4H 5H 6H"),
        ("5h 6h and a pair of jokers - is it a run?", "meld | 5H 6H JK JK"),
        ("is 5h 6h with a joker for the 7h a run?", "meld | 5H 6H JK=7H"),
        ("is QH KH AH 2H against the rules?", "meld | QH KH AH 2H"),
        ("I have 4h 5h 6h left, is it a meld?", "meld | 4H 5H 6H"),
        ("what do AH 2H 3H count if I hold them at the end?", "penalty | AH 2H 3H"),
        ("can I swap 6h for the joker in my own 4h 5h jk?", "swap | 4H 5H JK | 6H | True"),
        ("does 10h Jh Qh Kh open in the third deal?", "opening | 10H JH QH KH | 3"),
        ("is 4h 5h 6h ok in deal 2?", None),
        ("can I add 7h to 4h 5h 6h before I have opened?", None),
        ("I haven't opened, can I swap my 6h for the joker in 4h 5h joker?", None),
        ("I've already opened, can I lay 4h 5h 6h and 9c 9d 9s?", None),
        ("Bob opened with 60, can I open with 10h Jh Qh Kh?", None),
        ("can I discard the 7h if 4h 5h 6h is on the table?", None),
        ("can I add 7h to 4h 5h 6h or 7c 7d 7s?", None),
        ("is QH KH joker ok with the joker as the ace of hearts?", None),
        ("can a set have two hearts and a club?", None),
        ("can I use 2s as jokers?", None),
        ("can I go out by adding 8H to 5H 6H 7H", None),
        ("can I add my last card 8H to 5H 6H 7H", None),
        ("can I swap 7H for the joker in 5H 6H JK and keep it", None),
        ("I have two sevens of hearts and a seven of spades, is that a set?", "meld | 7H 7H 7S"),
        ("are three eights of spades, hearts and clubs a set?", "meld | 8S 8H 8C"),
        ("are 2s and 3s worth 5", None),
        ("what can i add to 4c 5c 6c", None),
        ("can i take the joker from 9c 9d jk", None),
    ],
)
def test_the_words_round_the_cards_are_not_taken_for_cards(question, request_):
    assert read(question) == request_


def test_caliente_keeps_its_own_questions_about_cards():
    for question in (
        "who gets the pot for 7 8 9 of clubs",
        "does the sequence go QH KH AH?",
        "which is higher, KH or AH?",
        "I led 5H, must he play 6H?",
    ):
        assert read(question, "caliente") is None, question
    assert read("is 7h 8h joker a run", "caliente") == "meld | 7H 8H JK"


@pytest.mark.parametrize(
    ("question", "asked_back"),
    [
        ("do three kings and 4h 5h 6h open", "which suits are the `kings`"),
        ("is 10h to Kh enough to open?", "which cards are meant by 10H to KH"),
        ("can I open with jokers and KH KS?", "how many jokers"),
        ("is 5h 6h 7h 11h a run", "`11h` is not a card"),
        ("is 7h 8h 9 a run", "which suit is the nine"),
        ("can I open with Q Q Q and 5 6 7 of spades", "which suit is the queen"),
        ("do K K joker and 4 5 6 of hearts open", "which suit is the king"),
    ],
)
def test_a_card_with_no_suit_is_asked_about_and_never_dropped(question, asked_back):
    with pytest.raises(InputError, match=asked_back):
        read(question)


def test_the_command_gives_the_oracles_reply_and_its_status():
    asked = 'settle "does KS KH joker plus 3D 4D 5D open?"'
    (answer,) = reply_to(f"{asked} --with opening.count=sum")["answers"]
    assert answer["answer"] == "Opens, with 42 points."
    assert answer["reply"].items() <= Oracle().answer(answer["request"]).items()
    assert "opening-single" in reply_to(asked, status=1)["answers"][0]["about"]
    assert "Read as: Open with KS KH JK / 3D 4D 5D?" in run(asked).output


JUMBLE = """7h 8h 9h KS as a A 4s 10 joker jokers wild two of hearts three kings ♥ 5 =
( ) [ ] / | , - ? and to on or add swap open lead after left beat deal own"""


@given(
    st.lists(st.sampled_from(JUMBLE.split()), max_size=12), st.sampled_from(["classic", "caliente"])
)
def test_any_jumble_of_cards_and_words_gets_a_ruling_or_a_plain_error(words, name):
    with suppress(InputError):
        if asked := for_the_referee(" ".join(words), load(name)):
            assert full_answer(*asked).explanation.summary
