from pathlib import Path
from random import Random

import pytest

import kaluki
from helpers import RUMMY, STOPS
from kaluki.errors import InputError
from kaluki.operations.interview.questions import question_bank
from kaluki.proofs.questions.compare import compare
from kaluki.rulesets.library import load


def ask(answers, **more):
    return kaluki.ask({"op": "interview", "answers": answers, **more})


def interview(rules, house_rules="none", **more):
    """Give each reply in turn to a player who follows these rules."""
    bank, answers = question_bank(rules.game), {}
    own = {"game": bank.described, "house-rules": house_rules}
    while "question" in (reply := ask(answers, **more)):
        yield reply
        asked = reply["question"]
        answer = own.get(asked["id"]) or bank.questions[asked["id"]].answer(rules)
        is_taken = answer in asked["options"] or "numbers" in asked or "house_rules" in asked
        answers[asked["id"]] = answer if is_taken else "don't know"
    yield reply


def saved(reply, folder):
    (folder / "found.toml").write_text(reply["file"])
    return load(str(folder / "found.toml"))


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_a_shipped_rule_set_is_recognised_within_five_questions(name):
    replies = list(interview(load(name)))
    assert (replies[-1]["nearest"], replies[-1]["changes"]) == (name, {})
    assert {reply["nearest"] for reply in replies[5:]} == {name}
    assert len(replies) <= 48


@pytest.mark.parametrize("name", RUMMY + STOPS)
def test_a_short_interview_gives_a_rule_set_after_twelve_questions_and_can_go_on(name):
    first, *_, last = interview(load(name), short=True)
    assert (first["left"], len(last["asked"])) == (12, 12)
    assert (last["nearest"], last["changes"]) == (name, {})
    going_on = ask({each["id"]: each["answer"] for each in last["asked"]})
    assert going_on["left"] == last["skipped"] > 0


def test_the_command_asks_whether_to_go_on_after_twelve_questions(kaluki):
    twelve = "a\n" + "?\n" * 10 + "\n"
    stopped = kaluki("interview", input=twelve + "\n").output
    assert ("12. Do you also play" in stopped, "\n13. " in stopped) == (True, False)
    assert "\n13. " in kaluki("interview", input=twelve + "y\n").output


def test_a_relative_is_recognised_once_its_own_rules_are_ticked():
    *_, reply = interview(load("scala-40"), ["one-joker", "no-first-round-out"])
    assert (reply["nearest"], reply["changes"]["discard.fitting"]) == ("scala-40", "allowed")


def test_a_relative_brings_no_rule_that_was_not_ticked(tmp_path):
    played = load("scala-40", {"meld.one_joker": False})
    *_, reply = interview(played)
    found = saved(reply, tmp_path)
    assert reply["nearest"] == "scala-40"
    assert (found["meld.one_joker"], found["out.first_round"]) == (False, True)


@pytest.mark.parametrize("own", [{"stakes.kaluki": 7}, {"score.kaluki_factor": 4}])
def test_a_number_is_asked_for_and_never_worked_out_from_a_yes(own, tmp_path):
    played = load("kalooki-51", {"score.kaluki_extra": 0, **own})
    *_, reply = interview(played)
    assert own.items() <= saved(reply, tmp_path).values.items()


def test_a_number_that_had_to_be_guessed_is_listed_as_assumed():
    reply = ask({"kaluki-bonus": "yes", "kaluki-extra": "0", "kaluki-factor": "don't know"})
    assert "score.kaluki_factor" in [each["key"] for each in reply["assumed"]]
    near_classic = {"counting": load("classic").sentence("opening.count"), "ace-low": "no"}
    (difference,) = ask({**near_classic, "kaluki-bonus": "yes"})["differences"]
    assert difference.endswith("(This is our guess.)")


def test_a_number_that_the_nearest_rules_had_no_use_for_is_among_the_differences():
    *_, reply = interview(load("classic", {"match.end": "deals", "match.deals": 1}))
    assert load("classic", {"match.deals": 1}).sentence("match.deals") in reply["differences"]


def test_a_number_of_ones_own_is_offered_again_where_it_counts(tmp_path):
    *_, reply = interview(load("british", {"penalty.ace": 20}))
    assert ("red-ace-penalty", "20") in [(each["id"], each["answer"]) for each in reply["asked"]]
    assert saved(reply, tmp_path)["penalty.red_ace"] == 20


def test_the_command_warns_of_answers_that_make_no_game(kaluki):
    shown = kaluki("interview", input="a\ndone\nlongest-when-laid=2\n").output
    assert "Check this: No meld at all is legal" in shown


@pytest.mark.parametrize(("seed", "name"), list(enumerate([*RUMMY[:3], *RUMMY[:3], *STOPS])))
def test_house_rules_are_recovered(seed, name, tmp_path):
    chance, bank = Random(seed), question_bank(load(name).game)
    changes = {k: chance.choice(bank.choices[k]) for k in chance.sample(sorted(bank.choices), 5)}
    played = load(name, {**bank.base.changes, **changes})
    *_, reply = interview(played)
    found = saved(reply, tmp_path)
    on_the_points_asked = played.changed({key: found.choices[key].value for key in bank.choices})
    assert compare(played, on_the_points_asked)["differences"] == []


def test_other_numbers_stakes_and_named_rules_are_written_down(tmp_path):
    own = {"opening.points": 45, "value.ace": 20, "match.limit": 175, "stakes.call_up": 3}
    own |= {"buyin.times": 4, "players.max": 7}
    *_, reply = interview(load("british", own), "pure-run, hand-cap=80")
    found = saved(reply, tmp_path)
    assert {key: found[key] for key in own} == own
    assert 'use = ["pure-run", "hand-cap=80"]' in reply["file"]


def test_an_answer_that_equals_a_default_is_no_longer_an_open_question(tmp_path):
    reply = ask({"go-out": "no"})
    assert reply["changes"] == {}
    assert saved(reply, tmp_path).choices["out.discard"].status == "house"


def test_what_bears_on_the_score_or_the_seats_is_asked_or_listed(tmp_path):
    reply = ask(
        {"counting": "The melds of the turn are added together.", "points": "51"}, done=True
    )
    found, assumed = saved(reply, tmp_path), {each["key"] for each in reply["assumed"]}
    assert reply["nearest"] == "kalooki-51"
    assert {"players.max", "score.kaluki_extra", "penalty.joker"} <= assumed
    assert all(f"#   {key}: {found.sentence(key)}" in reply["file"] for key in assumed)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"points": "301"}, "a whole number from 0 to 300"),
        ({"ace-value": 40}, "a multiple of 3"),
        ({"ace-low": "7"}, "not an answer"),
        ({"house-rules": "one-jokr"}, "Did you mean `one-joker`"),
        ({"house-rules": 5}, "not a list of names"),
    ],
)
def test_a_bad_answer_is_refused(answers, message):
    with pytest.raises(InputError, match=message):
        ask(answers)


def test_a_clash_is_the_smallest_group():
    answers = {
        "same-suit": "no",
        "ace-high": "yes",
        "ace-low": "no",
        "short-run": "yes",
        "corner": "yes",
    }
    assert [each["id"] for each in ask(answers)["clash"]] == ["ace-low", "corner"]


def test_the_command_writes_a_file_and_never_overwrites_unasked(kaluki):
    typed = "maybe\n?\nback\nb\ndone\nnonsense\nleft-leads-first dealer-antes-double = 3\n"
    assert kaluki("interview -o h.toml", input=typed).exit_code == 0
    assert (load("h.toml")["lead.first"], load("h.toml")["coins.dealer_ante"]) == ("left", 3)
    before = Path("h.toml").read_text()
    assert kaluki("interview -o h.toml", input="a\n").exit_code == 2
    assert Path("h.toml").read_text() == before


def test_a_ticked_rule_never_overrules_an_answer_unseen():
    reply = ask({"throw-joker": "yes", "ace-low": "no", "house-rules": "never-discard-joker"})
    assert [each["id"] for each in reply["clash"]] == ["throw-joker", "house-rules"]


def test_a_question_that_may_not_apply_says_so_and_still_takes_no_for_that():
    reply = kaluki.ask({"op": "interview", "answers": {"buy-in-score": "no"}})
    (asked,) = reply["asked"]
    assert asked["answer"] == asked["options"][-2] == "does not apply"
    assert "no" not in asked["options"]


@pytest.mark.parametrize(
    ("id", "as_stored", "today"),
    [
        (
            "board",
            "The compartments are 10H, JH, QH, KH, QH-KH, 7-8-9, the poker and the kitty.",
            "7-8-9",
        ),
        (
            "board",
            "The compartments are 10H, JH, QH, KH, AH, QH-KH, 8-9-10, the poker and the kitty.",
            "8-9-10",
        ),
        ("no-colour", "The lead passes left, and each player who passes pays the kitty.", "a fee"),
    ],
)
def test_an_answer_in_the_words_of_an_earlier_release_is_still_read(id, as_stored, today):
    (asked,) = kaluki.ask({"op": "interview", "answers": {id: as_stored}})["asked"]
    assert asked["answer"] in asked["options"]
    assert today in asked["answer"]
